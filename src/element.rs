//! The boundary to the custom elements: options come in, and events go out.

use std::cell::OnceCell;

use js_sys::{Array, Function, Reflect};
use serde::Serialize;
use veglas_words::Lang;
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, CssStyleSheet, Element, ShadowRoot, Storage};
use yew::{AppHandle, Renderer, prelude::*};

use crate::{app::App, env::Theme, show};

const STYLES: &str = concat!(
    include_str!("styles/base.css"),
    include_str!("styles/controls.css"),
    include_str!("styles/layout.css"),
    include_str!("styles/report.css"),
);

#[wasm_bindgen]
extern "C" {
    /// What the element does for the panel. `static/host.js` has it.
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// Queues a DOM event on the element.
    #[wasm_bindgen(method, js_name = emit)]
    fn emit_value(this: &Host, name: &str, detail: JsValue);

    /// Gives `[status, body]` from the engine in the browser.
    #[wasm_bindgen(method, catch, js_name = askEngine)]
    pub async fn ask_engine(
        this: &Host,
        method: &str,
        path: &str,
        headers: Vec<String>,
        body: &[u8],
    ) -> Result<JsValue, JsValue>;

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
}

impl Host {
    pub fn emit(&self, name: &str, detail: &impl Serialize) {
        if let Ok(detail) = detail.serialize(&serde_wasm_bindgen::Serializer::json_compatible()) {
            self.emit_value(name, detail);
        }
    }

    /// An event whose detail is an object of texts.
    pub fn emit_texts(&self, name: &str, members: &[(&str, &str)]) {
        let detail = js_sys::Object::new();
        for (member, text) in members {
            let _ = Reflect::set(&detail, &(*member).into(), &(*text).into());
        }
        self.emit_value(name, detail.into());
    }
}

thread_local! {
    static ON_PANIC: OnceCell<Function> = const { OnceCell::new() };
}

/// Has `tell` called with the message of a panic, after which nothing here can be used.
#[wasm_bindgen]
pub fn on_panic(tell: Function) {
    ON_PANIC.with(|cell| drop(cell.set(tell)));
    yew::set_custom_panic_hook(Box::new(|panic| {
        let message = panic.to_string().into();
        ON_PANIC.with(|cell| drop(cell.get().map(|tell| tell.call1(&JsValue::NULL, &message))));
    }));
}

/// Which of the three elements this is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shell {
    Panel,
    Preview,
    ChangeSet,
}

/// What the host page has set on the element.
#[derive(Clone, PartialEq)]
pub(crate) struct Options {
    pub shell: Shell,
    pub lang: Lang,
    /// With none, the page's `color-scheme` decides.
    pub theme: Option<Theme>,
    pub route: String,
    /// Rises each time the host sets the route, also to what it had before.
    pub route_serial: u32,
    /// The server that served the page, while another source has been chosen.
    pub home: Option<String>,
    /// The panel is the whole page, so it offers settings and owns the landmarks.
    pub standalone: bool,
    /// A base address, or the empty one for the engine in the browser.
    pub source: Option<String>,
    pub read_api: Option<String>,
    /// Who will submit, where nobody is signed in.
    pub user: Option<String>,
    /// Changes when the host's way of sending or signing in does.
    pub credentials: u32,
    /// `[name, text or bytes]` for each input that the host has set as a property.
    pub data: JsValue,
}

impl From<&JsValue> for Options {
    fn from(options: &JsValue) -> Self {
        let get = |name: &str| Reflect::get(options, &name.into()).unwrap_or_default();
        let text = |name| get(name).as_string();
        Self {
            shell: match text("shell").as_deref() {
                Some("preview") => Shell::Preview,
                Some("change-set") => Shell::ChangeSet,
                _ => Shell::Panel,
            },
            lang: text("lang").and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default(),
            theme: text("theme").as_deref().map(Theme::from_name),
            route: text("route").unwrap_or_default(),
            route_serial: get("routeSerial").as_f64().unwrap_or_default() as u32,
            home: text("home"),
            standalone: get("standalone").is_truthy(),
            source: text("source"),
            read_api: text("readApi"),
            user: text("user").map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()),
            credentials: get("credentials").as_f64().unwrap_or_default() as u32,
            data: get("data"),
        }
    }
}

#[derive(Default, Properties, PartialEq)]
struct RootProps {
    /// With the number of its showing, so that each starts afresh.
    shown: Option<(u32, Options, Host)>,
}

#[component]
fn Root(RootProps { shown }: &RootProps) -> Html {
    let app = |(nth, options, host): (u32, Options, Host)| show!(App { options, host }, key = nth);
    shown.clone().map(app).unwrap_or_default()
}

/// A place to show the panel. Yew never frees a root's listeners, so an element that is done with a
/// stage leaves it for the next one.
#[wasm_bindgen]
pub struct Stage {
    root: AppHandle<Root>,
    container: Element,
    showings: u32,
}

#[wasm_bindgen]
impl Stage {
    #[wasm_bindgen(constructor)]
    pub fn new(container: Element) -> Self {
        container.set_class_name("mount");
        let root = Renderer::with_root_and_props(container.clone(), RootProps::default()).render();
        Self { root, container, showings: 0 }
    }

    pub fn enter(&mut self, root: &ShadowRoot) -> Result<(), JsValue> {
        // An adopted sheet passes a content security policy that a <style> element would not.
        let sheet = CssStyleSheet::new()?;
        sheet.replace_sync(STYLES)?;
        Reflect::set(root, &"adoptedStyleSheets".into(), &Array::of1(&sheet))?;
        self.showings += 1;
        root.append_child(&self.container).map(drop)
    }

    pub fn show(&mut self, options: &JsValue, host: Host) {
        self.root.update(RootProps { shown: Some((self.showings, options.into(), host)) });
    }

    pub fn leave(&mut self) {
        self.root.update(RootProps::default());
        self.container.remove();
    }
}
