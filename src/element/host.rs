use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, Storage};

#[wasm_bindgen]
extern "C" {
    /// What the element does for the panel. `static/host.js` has it.
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// Queues a DOM event on the element.
    #[wasm_bindgen(method, js_name = emit)]
    pub(super) fn emit_value(this: &Host, name: &str, detail: JsValue);

    /// Gives `[status, body, fault code]` from the engine in the browser.
    #[wasm_bindgen(method, catch, js_name = askEngine)]
    pub async fn ask_engine(
        this: &Host,
        method: &str,
        path: &str,
        headers: Vec<String>,
        body: &[u8],
    ) -> Result<JsValue, JsValue>;

    /// Gives a function that opens a map.
    #[wasm_bindgen(method, catch, js_name = loadMap)]
    pub(super) async fn load_map(this: &Host) -> Result<JsValue, JsValue>;

    /// A text, if the page has a token for this address.
    #[wasm_bindgen(method, catch, js_name = tokenFor)]
    pub async fn token_for(this: &Host, url: &str) -> Result<JsValue, JsValue>;

    /// Whether the page wants requests to go through [`fetch`](Host::fetch).
    #[wasm_bindgen(method, getter, js_name = hasFetch)]
    pub fn has_fetch(this: &Host) -> bool;

    /// Whether the page has a `token` or a `fetch` of its own to sign requests with.
    #[wasm_bindgen(method, getter, js_name = signsIn)]
    pub fn signs_in(this: &Host) -> bool;

    #[wasm_bindgen(method, catch)]
    pub async fn fetch(
        this: &Host,
        request: web_sys::Request,
        body: &[u8],
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, getter)]
    pub fn closed(this: &Host) -> AbortSignal;

    #[wasm_bindgen(method)]
    pub fn uuid(this: &Host) -> String;

    /// Where to keep the sign-in across a reload. Only the standalone page has any.
    #[wasm_bindgen(method, getter)]
    pub fn memory(this: &Host) -> Option<Storage>;

    /// The same, for what is to outlast the tab.
    #[wasm_bindgen(method, getter, js_name = lastingMemory)]
    pub fn lasting_memory(this: &Host) -> Option<Storage>;
}
