use yew::prelude::*;

/// A callback that calls the one from the latest render. It is for work that ends later, when what
/// this render's callback has captured may be outdated.
#[hook]
pub fn use_latest<T: 'static>(callback: Callback<T>) -> Callback<T> {
    let latest = use_mut_ref(|| callback.clone());
    latest.replace(callback);
    use_callback((), move |value, ()| {
        let callback = latest.borrow().clone();
        callback.emit(value);
    })
}
