//! Small services of the browser. Each does nothing where the browser refuses it.

use gloo_timers::{callback::Timeout, future::TimeoutFuture};
use js_sys::{Array, Date, Uint8Array};
use veglas_core::Timestamp;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, HtmlElement, Notification, Url,
    window,
};
use yew::NodeRef;

pub fn now() -> Timestamp {
    timestamp(Date::now())
}

pub fn timestamp(milliseconds: f64) -> Timestamp {
    Timestamp::from_millis(milliseconds as i64)
}

/// In the reader's own zone: `2027-01-02 14:05:09`.
pub fn local_time(time: Timestamp) -> String {
    let offset = Date::new(&(time.millis() as f64).into()).get_timezone_offset() as i64;
    time.plus_seconds(-offset * 60).to_string().get(..19).unwrap_or_default().replace('T', " ")
}

/// Reads a time in the reader's own zone: `2027-01-02T14:05:09`.
pub fn read_local_time(time: &str) -> Option<Timestamp> {
    Some(Date::parse(time)).filter(|millis| millis.is_finite()).map(timestamp)
}

pub fn focus(node: &NodeRef) {
    if let Some(element) = node.cast::<HtmlElement>() {
        let _ = element.focus();
    }
}

pub fn is_hidden() -> bool {
    window().and_then(|window| window.document()).is_some_and(|document| document.hidden())
}

pub fn has_lost_focus() -> bool {
    let focused = window().and_then(|window| window.document()?.active_element());
    focused.is_some_and(|element| element.tag_name() == "BODY")
}

/// Waits for a click that has begun to end. What moves before that takes the click with it.
pub async fn until_released() {
    let page = window().and_then(|window| window.document()?.document_element());
    // Firefox moves the focus before it makes anything active, so the first look waits too.
    loop {
        TimeoutFuture::new(15).await;
        if page.as_ref().is_none_or(|page| page.matches(":active") != Ok(true)) {
            return;
        }
    }
}

/// Lets the page be drawn, before work that will keep it from drawing.
pub async fn let_draw() {
    TimeoutFuture::new(35).await;
}

pub async fn until_visible() {
    while is_hidden() {
        TimeoutFuture::new(500).await;
    }
}

pub fn files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|nth| list.get(nth))).collect()
}

/// `None` for a folder, or a file that has gone.
pub async fn bytes(file: &File) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec())
}

pub fn download(name: &str, text: &str) {
    let start = || {
        // A type keeps the browser from adding `.txt`.
        let options = BlobPropertyBag::new();
        options.set_type("application/octet-stream");
        let blob = Blob::new_with_u8_array_sequence_and_options(
            &Array::of1(&Uint8Array::from(text.as_bytes())),
            &options,
        )?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let document = window().and_then(|window| window.document()).ok_or("no document")?;
        let link: HtmlAnchorElement = document.create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        Timeout::new(1000, move || drop(Url::revoke_object_url(&url))).forget();
        Ok::<_, JsValue>(())
    };
    let _ = start();
}

/// Says whether the text got to the clipboard.
pub async fn copy(text: &str) -> bool {
    let Some(window) = window().filter(|window| window.is_secure_context()) else { return false };
    JsFuture::from(window.navigator().clipboard().write_text(text)).await.is_ok()
}

/// The page's address, with `route` as its fragment.
pub fn address_of(route: &str) -> String {
    let address = window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    format!("{}{route}", address.split('#').next().unwrap_or_default())
}

pub fn print() {
    let _ = window().map(|window| window.print());
}

/// Brings an element to the top of the screen, and the keyboard to it.
pub fn reveal(node: &NodeRef) {
    focus(node);
    node.cast::<HtmlElement>().iter().for_each(|element| element.scroll_into_view());
}

/// The same, to the middle of the screen.
pub fn centre(node: &NodeRef) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Center);
    node.cast::<HtmlElement>()
        .iter()
        .for_each(|it| it.scroll_into_view_with_scroll_into_view_options(&options));
    focus(node);
}

pub fn ask_to_notify() {
    let _ = Notification::request_permission();
}

pub fn notify(text: &str) {
    let _ = Notification::new(text);
}
