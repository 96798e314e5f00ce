//! The one thing that is chosen, for the map, the diagram, the tables and the host.

use std::rc::Rc;

use veglas_app::selection::Selection;
use yew::prelude::*;

use super::{use_host, use_latest};
use crate::{
    element::{Given, HostEvent},
    route::Route,
};

#[derive(Clone, Default, PartialEq)]
pub struct Chooser {
    pub chosen: Rc<Selection>,
    /// An empty selection chooses nothing.
    pub choose: Callback<Selection>,
    /// Rises each time that the user asks to see the chosen row.
    pub reveals: u32,
    pub reveal: Callback<()>,
}

#[hook]
pub fn use_chooser() -> Chooser {
    use_context().unwrap_or_default()
}

/// The host hears of what the user chooses, and not of what it has set itself.
#[hook]
pub fn use_new_chooser(given: &Given, route: &Route) -> Chooser {
    let (host, chosen, reveals) =
        (use_host(), use_state_eq(Rc::<Selection>::default), use_state(|| 0_u32));
    use_effect_with(given.selection_serial, {
        let (host, chosen, value) = (host.clone(), chosen.setter(), given.selection.clone());
        move |_| match serde_wasm_bindgen::from_value::<Option<Selection>>(value) {
            Ok(selection) => chosen.set(Rc::new(selection.unwrap_or_default())),
            Err(error) => host
                .emit(HostEvent::Error { code: "value", message: &format!("selection: {error}") }),
        }
    });
    let choose = use_callback((host, chosen.clone()), |selection: Selection, (host, chosen)| {
        if selection != ***chosen {
            host.emit(HostEvent::Select(Some(&selection).filter(|it| !it.is_empty())));
            chosen.set(Rc::new(selection));
        }
    });
    // A filter in the address changes no page.
    let page = route.to_string().split('?').next().map(str::to_owned);
    let leave = use_latest(choose.reform(|()| Selection::default()));
    use_on_change(page, move || leave.emit(()));
    let reveal = use_callback(reveals.clone(), |(), reveals| reveals.set(**reveals + 1));
    Chooser { chosen: Rc::clone(&chosen), choose, reveals: *reveals, reveal }
}

/// Runs `effect` when `value` has changed, and not at first.
#[hook]
pub fn use_on_change<T, F>(value: T, effect: F)
where
    T: PartialEq + 'static,
    F: FnOnce() + 'static,
{
    let has_run = use_mut_ref(|| false);
    use_effect_with(value, move |_| {
        if has_run.replace(true) {
            effect();
        }
    });
}
