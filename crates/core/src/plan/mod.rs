//! What to do about a verdict: split a set, trim a lock, plan a batch.

mod batch;
mod families;
mod split;
mod trim;

pub use batch::{Clash, clashes};
pub use split::{Part, Split};
