//! The control panel. It lives in a shadow root and keeps no global state, so a page can hold
//! several. `static/elements.js` is the other side of [`stage`].

mod app;
mod browser;
mod components;
mod element;
mod pages;
mod route;
mod shared;
pub mod stage;
mod state;
