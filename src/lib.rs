//! The control panel. It lives in a shadow root and keeps no global state, so a page can hold
//! several. `static/elements.js` is the other side of [`element`].

mod app;
mod browser;
pub mod element;
mod env;
mod frame;
mod preview;
mod report;
mod route;
mod shared;
mod ui;
