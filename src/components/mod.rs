//! The parts that pages are made of. None knows a page.

mod buttons;
mod confirm;
mod fields;
mod frame;
mod icon;
mod links;
mod lists;
mod loading;
mod locks;
mod report;
mod sets;
mod sign_in;
mod surfaces;
mod table;
#[cfg(test)]
#[cfg(not(target_family = "wasm"))]
mod tests;
mod timeline;
mod what_if;

pub use self::{
    buttons::*, confirm::*, fields::*, frame::Frame, icon::*, links::*, lists::*, loading::*,
    locks::*, report::*, sets::*, sign_in::*, surfaces::*, table::*, timeline::*, what_if::*,
};

/// What a component returns when it has nothing to show. Yew finds the place of a component with
/// no node at all through its next sibling, and panics if that has just been removed.
pub fn nothing() -> yew::Html {
    "".into()
}
