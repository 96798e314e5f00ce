//! What the host page has set on the element.

use serde::{Deserialize, Deserializer};
use veglas_words::Lang;
use wasm_bindgen::JsValue;

/// All that `static/elements.js` hands over.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Given {
    pub options: Options,
    #[serde(deserialize_with = "lang")]
    pub lang: Lang,
    pub route: Option<String>,
    /// Rises each time the host sets the route, also to what it had before.
    pub route_serial: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub selection: JsValue,
    /// Rises each time the host sets the selection.
    pub selection_serial: u32,
    /// `[name, text or bytes]` for each input that the host has set as a property.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub data: JsValue,
}

impl Given {
    /// A host that gives data wants it judged, and the engine in the browser begins as a tutorial.
    pub fn opens_on_overview(&self) -> bool {
        self.options.shell == Shell::Panel
            && self.options.source.as_ref().is_some_and(|address| !address.is_empty())
            && js_sys::Array::from(&self.data).length() == 0
    }
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub shell: Shell,
    /// With none, the page's `color-scheme` decides.
    pub theme: Option<Theme>,
    /// The panel is the whole page, so it offers settings and owns the landmarks.
    pub standalone: bool,
    /// A base address, or the empty one for the engine in the browser.
    pub source: Option<String>,
    pub read_api: Option<String>,
    /// The server that served the page, while another source has been chosen.
    pub home: Option<String>,
    /// Who will submit, where nobody is signed in.
    pub user: Option<String>,
    /// The map's background: an address with `{z}`, `{x}` and `{y}`, or `kartverket` or `none`.
    pub tiles: Option<String>,
    pub tiles_credit: Option<String>,
    /// Changes when the host's way of sending or signing in does.
    pub credentials: u32,
}

impl Options {
    pub const KARTVERKET: &str = "https://cache.kartverket.no/v1/wmts/1.0.0/topograatone/default/webmercator/{z}/{y}/{x}.png";

    /// A background tells a third party where the user is looking, so an element has none unless its
    /// host asks.
    pub fn tile_address(&self) -> Option<&str> {
        match self.tiles.as_deref().map(str::trim) {
            None | Some("") => self.standalone.then_some(Self::KARTVERKET),
            Some(name) if name.eq_ignore_ascii_case("none") => None,
            Some(name) if name.eq_ignore_ascii_case("kartverket") => Some(Self::KARTVERKET),
            address => address,
        }
    }
}

/// Which of the three elements this is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shell {
    Preview,
    ChangeSet,
    #[default]
    #[serde(other)]
    Panel,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Light,
    Dark,
    #[serde(other)]
    Auto,
}

impl Theme {
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

fn lang<'de, D: Deserializer<'de>>(tag: D) -> Result<Lang, D::Error> {
    Ok(Lang::from_tag(&String::deserialize(tag)?).unwrap_or_default())
}
