//! The Rust side of `static/map.js`.

use js_sys::Function;
use serde::Serialize;
use veglas_geo::{Coord, Rect};
use wasm_bindgen::prelude::*;
use yew::{Callback, NodeRef};

use super::Host;

#[wasm_bindgen]
extern "C" {
    type MapView;

    #[wasm_bindgen(method)]
    fn draw(this: &MapView, style: &str, shapes: Vec<f64>);
    #[wasm_bindgen(method)]
    fn label(this: &MapView, labels: JsValue);
    #[wasm_bindgen(method)]
    fn follow(this: &MapView, bounds: Vec<f64>);
    #[wasm_bindgen(method, js_name = goTo)]
    fn go_to(this: &MapView, bounds: Vec<f64>, only_if_hidden: bool);
    #[wasm_bindgen(method)]
    fn home(this: &MapView);
    #[wasm_bindgen(method)]
    fn zoom(this: &MapView, steps: i32);
    #[wasm_bindgen(method)]
    fn repaint(this: &MapView);
    #[wasm_bindgen(method, js_name = setBackground)]
    fn set_background(this: &MapView, address: Option<&str>, onloaded: &JsValue);
    #[wasm_bindgen(method)]
    fn close(this: &MapView);
}

/// Where the user has clicked, or pressed Enter.
#[derive(Clone, Copy)]
pub struct MapPoint {
    pub at: Coord,
    /// How far off something may be and still be meant.
    pub reach: f64,
}

#[derive(Serialize)]
pub struct MapLabel {
    pub text: String,
    /// A class name.
    pub kind: &'static str,
    pub x: f64,
    pub y: f64,
}

/// It is closed when dropped.
pub struct Map(MapView);

impl Map {
    /// `None` if the library can't be loaded.
    pub async fn open(
        host: &Host,
        container: &NodeRef,
        onview: Callback<Rect>,
        onpoint: Callback<MapPoint>,
    ) -> Option<Self> {
        let open: Function = host.load_map().await.ok()?.unchecked_into();
        let onview = Closure::<dyn Fn(f64, f64, f64, f64)>::new(move |west, south, east, north| {
            onview.emit(Rect::new((west, south), (east, north)));
        });
        let onpoint = Closure::<dyn Fn(f64, f64, f64)>::new(move |x, y, reach| {
            onpoint.emit(MapPoint { at: Coord { x, y }, reach })
        });
        let view = open.call3(
            &JsValue::NULL,
            &container.get()?.into(),
            &onview.into_js_value(),
            &onpoint.into_js_value(),
        );
        Some(Self(view.ok()?.unchecked_into()))
    }

    /// Replaces all that has this style in `static/map-shapes.js`. A line with one corner is a point.
    pub fn draw<'a>(&self, style: &str, lines: impl IntoIterator<Item = &'a [Coord]>) {
        let mut numbers = Vec::new();
        for line in lines {
            numbers.push(line.len() as f64);
            numbers.extend(line.iter().flat_map(|corner| [corner.x, corner.y]));
        }
        self.0.draw(style, numbers);
    }

    pub fn label(&self, labels: &[MapLabel]) {
        serde_wasm_bindgen::to_value(labels).into_iter().for_each(|labels| self.0.label(labels));
    }

    /// Keeps this in view, until the user moves the map.
    pub fn follow(&self, content: Rect) {
        self.0.follow(corners(content));
    }

    /// Goes back to what it follows.
    pub fn home(&self) {
        self.0.home();
    }

    pub fn go_to(&self, place: Rect) {
        self.0.go_to(corners(place), false);
    }

    /// Moves only if none of it is in view.
    pub fn reveal(&self, place: Rect) {
        self.0.go_to(corners(place), true);
    }

    pub fn zoom(&self, steps: i32) {
        self.0.zoom(steps);
    }

    /// For when the colours have changed.
    pub fn repaint(&self) {
        self.0.repaint();
    }

    /// `onloaded` is told whether any tile of the view has failed.
    pub fn set_background(&self, address: Option<&str>, onloaded: Callback<bool>) {
        let onloaded = Closure::<dyn Fn(bool)>::new(move |has_failed| onloaded.emit(has_failed));
        self.0.set_background(address, &onloaded.into_js_value());
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        self.0.close();
    }
}

fn corners(rect: Rect) -> Vec<f64> {
    vec![rect.min().x, rect.min().y, rect.max().x, rect.max().y]
}
