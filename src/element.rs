//! The boundary to the custom element: options come in, and events go out.

use js_sys::{Array, Function, Reflect};
use serde::Serialize;
use veglas_words::Lang;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, Element, ShadowRoot};
use yew::{AppHandle, Renderer};

use crate::{
    app::{App, AppProps},
    env::Theme,
};

const STYLES: &str = concat!(
    include_str!("styles/base.css"),
    include_str!("styles/controls.css"),
    include_str!("styles/layout.css"),
    include_str!("styles/report.css"),
);

/// What the host page has set on the element.
#[derive(Clone, PartialEq)]
pub(crate) struct Options {
    pub lang: Lang,
    pub theme: Theme,
    pub route: Option<String>,
    /// The panel is the whole page, so it offers language and theme and owns the landmarks.
    pub standalone: bool,
}

impl From<&JsValue> for Options {
    fn from(options: &JsValue) -> Self {
        let get = |name: &str| Reflect::get(options, &name.into()).unwrap_or_default();
        let text = |name| get(name).as_string();
        Self {
            lang: text("lang").and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default(),
            theme: Theme::from_name(&text("theme").unwrap_or_default()),
            route: text("route"),
            standalone: get("standalone").is_truthy(),
        }
    }
}

/// Sends events to the host page.
#[derive(Clone, PartialEq)]
pub(crate) struct Events(Function);

impl Events {
    pub fn send(&self, name: &str, detail: &impl Serialize) {
        if let Ok(detail) = detail.serialize(&serde_wasm_bindgen::Serializer::json_compatible()) {
            // The element only queues the event, which cannot fail.
            let _ = self.0.call2(&JsValue::NULL, &format!("veglas-{name}").into(), &detail);
        }
    }
}

#[wasm_bindgen]
pub struct Mounted {
    app: AppHandle<App>,
    events: Events,
    container: Element,
}

#[wasm_bindgen]
pub fn mount(root: &ShadowRoot, options: &JsValue, send: Function) -> Result<Mounted, JsValue> {
    // An adopted sheet passes a content security policy that a <style> element would not.
    let sheet = CssStyleSheet::new()?;
    sheet.replace_sync(STYLES)?;
    Reflect::set(root, &"adoptedStyleSheets".into(), &Array::of1(&sheet))?;

    let container = root.owner_document().ok_or("no document")?.create_element("div")?;
    container.set_class_name("mount");
    root.append_child(&container)?;
    let events = Events(send);
    let props = AppProps { options: options.into(), events: events.clone() };
    Ok(Mounted {
        app: Renderer::with_root_and_props(container.clone(), props).render(),
        events,
        container,
    })
}

#[wasm_bindgen]
impl Mounted {
    pub fn update(&mut self, options: &JsValue) {
        self.app.update(AppProps { options: options.into(), events: self.events.clone() });
    }

    pub fn destroy(self) {
        self.app.destroy();
        self.container.remove();
    }
}
