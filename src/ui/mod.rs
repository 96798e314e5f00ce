//! The small parts that pages are made of.

mod controls;
mod icon;
mod link;
mod more;
mod surfaces;

pub use controls::*;
pub use icon::Icon;
pub use link::Link;
pub use more::use_more;
pub use surfaces::*;
