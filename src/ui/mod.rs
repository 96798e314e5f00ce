//! The parts that pages are made of. They are plain functions: a call costs far less wasm than the
//! markup that it stands for, and it keeps the pages alike.

mod builder;
mod controls;
mod filter;
mod hooks;
mod icon;
mod nodes;
mod show;
mod surfaces;

pub use builder::{On, Tag};
pub use controls::*;
pub use filter::{Filter, FilterProps, use_list_table};
pub use hooks::*;
pub use icon::Icon;
pub use nodes::*;
pub use show::component;
pub use surfaces::*;
