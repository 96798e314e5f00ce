//! The engine behind HTTP, with sign-in, limits and SQL stores, and the way from a browser to NVDB.
//! `docs/server.md` is its manual.

mod accounts;
mod http;
pub mod outbound;
mod sql;
mod worker;

use veglas_core::Timestamp;

pub use accounts::{Accounts, Role};
pub use http::{Asset, Backend, Options, serve};
pub use sql::{Database, Location, SqlStore};

pub fn now() -> Timestamp {
    std::time::SystemTime::now().into()
}

/// 256 random bits, in hex.
pub fn secret() -> anyhow::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow::anyhow!("the system gives no random numbers: {error}"))?;
    Ok(hex::encode(bytes))
}
