//! What to do about a verdict: split a set, trim a lock, weigh a batch, or release a lock.

mod batch;
mod lock_advice;
mod parts;
mod what_if;

pub use batch::Batch;
pub use lock_advice::LockAdvice;
pub use parts::{Parts, Sender, replaced};
pub use what_if::WhatIf;
