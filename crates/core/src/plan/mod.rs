//! What to do about a verdict: split a set, trim a lock, order a batch.

mod families;
mod sequence;
mod split;
mod trim;

pub use split::{Part, Split};
pub use trim::Free;
