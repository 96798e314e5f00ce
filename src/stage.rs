//! What `static/elements.js` calls: mounting the panel, and hearing of a panic.

use std::cell::OnceCell;

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, Element, ShadowRoot};
use yew::{AppHandle, Renderer, prelude::*};

use crate::{
    app::{App, AppProps},
    element::Host,
};

const STYLES: &str = concat!(
    include_str!("styles/base.css"),
    include_str!("styles/controls.css"),
    include_str!("styles/layout.css"),
    include_str!("styles/map.css"),
    include_str!("styles/report.css"),
    include_str!("styles/sets.css"),
);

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

#[derive(Default, Properties, PartialEq)]
struct RootProps {
    /// The number of this showing, so that each starts afresh.
    showing: u32,
    app: Option<AppProps>,
}

#[component]
fn Root(RootProps { showing, app }: &RootProps) -> Html {
    html! {
        if let Some(app) = app.clone() {
            <App key={*showing} ..app />
        }
    }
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

    pub fn show(&mut self, given: JsValue, host: Host) -> Result<(), JsValue> {
        let app = AppProps { given: serde_wasm_bindgen::from_value(given)?, host };
        self.root.update(RootProps { showing: self.showings, app: Some(app) });
        Ok(())
    }

    pub fn leave(&mut self) {
        self.root.update(RootProps::default());
        self.container.remove();
    }
}
