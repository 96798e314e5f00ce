//! Checks that every store must pass. They panic on failure, as tests do.
#![allow(clippy::unwrap_used, clippy::panic, reason = "this is test code, for other crates to run")]

mod conformance;
mod owner_steps;
mod scenario;
mod session;

pub use conformance::conformance;
pub use scenario::{SCENARIOS, run_scenario};
pub use session::{Session, change_set, lock};
