//! The engine behind HTTP, with sign-in, limits and SQL stores, and the way from a browser to NVDB.
//! `docs/server.md` is its manual.

mod accounts;
mod allowance;
mod clock;
mod http;
pub mod outbound;
mod sql;
mod troubles;
mod worker;

pub use accounts::{Accounts, Role};
pub use clock::now;
pub use http::{Asset, Backend, Options, Tiles, serve};
pub use ipnet::IpNet;
pub use sql::{Database, Location, SqlStore};

/// 256 random bits, in hex.
pub fn secret() -> anyhow::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow::anyhow!("the system gives no random numbers: {error}"))?;
    Ok(hex::encode(bytes))
}
