//! One cursor over XML and JSON, so that each of NVDB's readers is written once.
//!
//! Every byte of a file passes through here. It is a crate of its own so that browsers can get it
//! compiled for speed, and all else for size.

mod cursor;
pub mod error;
mod format;
mod json;
pub mod limits;
pub mod names;
pub mod stretch;
mod values;
mod xml;

pub use cursor::{Cursor, Skipped};
pub use error::{Malformed, Place, Problem, ReadError, Subject};
pub use format::{Format, Kind};
