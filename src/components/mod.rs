//! The parts that pages are made of. None knows a page.

mod buttons;
mod choose;
mod confirm;
mod contents;
mod fields;
mod frame;
mod icon;
mod links;
mod lists;
mod loading;
mod lock_form;
mod locks;
mod map;
mod notices;
mod notify;
mod own_lock;
mod replacing;
mod report;
mod road_filter;
mod set_actions;
mod sets;
mod sign_in;
mod submit;
mod surfaces;
mod table;
#[cfg(test)]
#[cfg(not(target_family = "wasm"))]
mod tests;
mod timeline;
mod waiters;
mod what_if;
mod wholes;

pub use self::{
    buttons::*,
    choose::*,
    confirm::*,
    contents::*,
    fields::*,
    frame::Frame,
    icon::*,
    links::*,
    lists::*,
    loading::*,
    lock_form::LockFormView,
    locks::*,
    map::{LocksMap, MAP_TOPICS, MapView},
    notices::*,
    notify::*,
    own_lock::*,
    replacing::*,
    report::*,
    road_filter::*,
    set_actions::*,
    sets::*,
    sign_in::*,
    submit::*,
    surfaces::*,
    table::*,
    timeline::*,
    waiters::*,
    what_if::*,
    wholes::*,
};

/// What a component returns when it has nothing to show. Yew finds the place of a component with
/// no node at all through its next sibling, and panics if that has just been removed.
pub fn nothing() -> yew::Html {
    "".into()
}
