//! The control panel. It lives in a shadow root and keeps no global state, so a page can hold
//! several. `static/elements.js` is the other side of [`element`].

mod app;
mod browser;
mod change_sets;
mod commands;
mod drafts;
pub mod element;
mod env;
mod frame;
mod load;
mod locks;
mod plan;
mod preview;
mod report;
mod route;
mod shared;
mod source;
mod ui;

/// Smaller than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
