//! The panel's state, as reducers and hooks over `veglas-app`. Nothing here has markup.

mod commands;
mod contents;
mod contexts;
mod host_data;
mod judging;
mod latest;
mod live;
mod load;
mod lookups;
mod memory;
mod navigator;
mod notice;
mod notifying;
mod roads;
mod selection;
mod sets;
mod source;
mod waiting;
mod workbench;

pub use self::{
    commands::*, contents::*, contexts::*, host_data::*, judging::*, latest::*, live::*, load::*,
    lookups::*, navigator::*, notice::*, notifying::*, roads::*, selection::*, sets::*, source::*,
    waiting::*, workbench::*,
};
