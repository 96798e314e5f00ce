//! Builds what runs in a browser.

pub mod leaflet;
pub mod package;
pub mod site;
pub mod tools;
mod wasm;

use std::path::Path;

pub use wasm::{Builder, Profile};

pub fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
