//! The boundary to the custom elements: options come in, and events go out.

use js_sys::{Array, Reflect};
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

    /// Gives `[status, body, retryAfter]`. An address with no base is for the engine in the browser.
    #[wasm_bindgen(method, catch)]
    pub async fn send(
        this: &Host,
        method: &str,
        url: &str,
        headers: Vec<String>,
        body: &[u8],
        signal: &AbortSignal,
    ) -> Result<JsValue, JsValue>;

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
    pub theme: Theme,
    pub route: String,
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
            theme: Theme::from_name(&text("theme").unwrap_or_default()),
            route: text("route").unwrap_or_default(),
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
