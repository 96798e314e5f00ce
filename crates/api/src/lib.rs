//! What a Veglås engine offers beyond NVDB's protocol, under `/veglas/v1` and `/documents`.
//!
//! The messages are JSON, and `docs/openapi.json` describes them. [`Client`] serves every source:
//! it asks what the source can do, and uses NVDB's protocol for the rest.

mod capabilities;
mod client;
mod draft;
mod feed;
mod forecast;
mod history;
mod import;
mod lock;
mod user;
mod waiter;

pub use capabilities::Capabilities;
pub use client::Client;
pub use draft::{Draft, DraftEdit, DraftList};
pub use feed::{Feed, LockNote, NotedLock};
pub use forecast::{Fate, Forecast, Prediction};
pub use history::{Event, History, Step, Tally};
pub use import::Imported;
pub use lock::{Harm, HeldLock, LockChange, NvdbLock, ReleasedLock, ReleasedPage};
pub use user::User;
pub use waiter::{SetOutline, Waiter};

/// A message as it is sent.
pub fn to_json(message: &impl serde::Serialize) -> String {
    // Messages have only string keys, so this cannot fail.
    serde_json::to_string(message).unwrap_or_default()
}
