//! The one client, for NVDB and for a Veglås engine alike.
//!
//! A call that only some sources take names the capability that it needs.

mod administration;
mod change_sets;
mod documents;
mod locks;

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use veglas_core::Rules;
use veglas_nvdb::{
    Fault,
    client::{self as nvdb, Error, Quirks, Result, Transport},
    http::Request,
};

use crate::{Capabilities, User};

pub struct Client {
    /// For NVDB's own protocol, which every source speaks.
    pub nvdb: nvdb::Client,
    capabilities: RefCell<Capabilities>,
}

impl Client {
    /// With no `read_base`, the read API is NVDB's own if `base` is, and otherwise at `base`.
    pub fn new(transport: Box<dyn Transport>, base: &str, read_base: Option<&str>) -> Self {
        Self {
            nvdb: nvdb::Client::new(transport, base, read_base),
            capabilities: RefCell::default(),
        }
    }

    /// As [`connect`](Self::connect) last found them.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities.borrow().clone()
    }

    /// Asks what the source can do. One that answers without saying is taken for NVDB.
    pub async fn connect(&self) -> Result<Capabilities> {
        let ask = |path| self.nvdb.exchange(self.nvdb.get(path), None);
        let answer = match ask("/veglas/v1/capabilities").await {
            // A browser hides the answer to a route that has no CORS headers. A known one tells.
            Err(Error::Unreachable(_)) => ask("/rest/v1/l%C3%A5s?antall=1").await,
            answer => answer,
        }?;
        let declared = match answer.status {
            429 | 502..=504 => return Err(Error::Refused(Fault::read(&answer))),
            200 => serde_json::from_slice(&answer.body).unwrap_or(Capabilities::NVDB),
            _ => Capabilities::NVDB,
        };
        self.nvdb.set_quirks(match declared.rules {
            Rules::Nvdb => Quirks::NVDB,
            Rules::Veglas => Quirks::NONE,
        });
        self.capabilities.replace(declared.clone());
        Ok(declared)
    }

    /// Who is signed in. NVDB doesn't say, so there it is the name that was signed in with, if any.
    pub async fn user(&self) -> Result<Option<User>> {
        if self.capabilities().feed {
            return self.get("/veglas/v1/user").await.map(Some);
        }
        let name = self.nvdb.session().and_then(|session| session.user_name);
        Ok(name.map(|name| User { name, ..User::default() }))
    }

    /// Forgets the session, and ends it on a source that can. Says whether nothing is left of it there.
    pub async fn sign_out(&self) -> bool {
        let is_ended = !self.capabilities().sign_out
            || matches!(
                self.command("DELETE", "/veglas/v1/session", "").await,
                Ok(()) | Err(Error::SignedOut)
            );
        self.nvdb.set_session(None);
        is_ended
    }

    async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.ask(self.nvdb.get(path)).await
    }

    async fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T> {
        let answer = self.nvdb.send(request).await?;
        serde_json::from_str(&answer).map_err(|error| Error::Unexpected(error.to_string()))
    }

    async fn command(&self, method: &str, path: &str, body: &str) -> Result<()> {
        self.nvdb.send(self.nvdb.request(method, path).text(body)).await.map(drop)
    }
}
