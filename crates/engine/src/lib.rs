//! A lock manager that speaks NVDB's protocol. It does no I/O of its own and reads no clock.
//!
//! A host parses each request into a [`Call`], and gives calls and the time to [`Engine::turn`].
//! The engine keeps everything in a [`Store`]. `docs/engine.md` has its rules.

mod answer;
mod archive;
mod clock;
mod decide;
mod eras;
mod example;
mod loading;
mod memory;
mod owners;
mod records;
mod routes;
mod state;
pub mod store;
#[cfg(feature = "testing")]
pub mod testing;
mod turn;

pub use decide::Import;
pub use example::example_users;
pub use owners::has_left_work;
pub use routes::Call;
pub use store::{Store, StoreError};
pub use turn::{Engine, Gauges};
