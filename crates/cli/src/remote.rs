//! A connection to NVDB or to a Veglås server, through the same client as the panel's.

use std::{
    env,
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use tokio::runtime::Runtime;
use veglas_api::{Capabilities, Client};
use veglas_app::gather::{self, Gathered, Progress};
use veglas_core::{ChangeSet, Rules, Timestamp};
use veglas_nvdb::{
    client::{self, Session, Task, Transport},
    http::{Request, Response},
};
use veglas_server::{
    now,
    outbound::{Outbound, base_address, environment},
};

use crate::{login::Saved, terminal};

#[derive(Args, Clone)]
pub struct ServerArgs {
    /// NVDB's write API or a Veglås server: an address, or `prod` or `test` for NVDB's own. The
    /// token comes from VEGLAS_TOKEN, or else from `veglas login`
    #[arg(long, value_name = "URL")]
    pub server: String,
    /// The read API, if it isn't NVDB's own or at the server's address
    #[arg(long, value_name = "URL")]
    pub read_api: Option<String>,
}

struct Network(Outbound);

impl Transport for Network {
    fn send(&self, request: Request) -> Task<'_, client::Result<Response>> {
        Box::pin(async { self.0.send(request).await.map_err(client::Error::Unreachable) })
    }

    fn pause(&self, millis: u32) -> Task<'_, ()> {
        Box::pin(tokio::time::sleep(Duration::from_millis(millis.into())))
    }

    fn now(&self) -> Timestamp {
        now()
    }

    fn request_id(&self) -> String {
        uuid::Uuid::new_v4().to_string()
    }
}

pub struct Remote {
    pub client: Client,
    /// What to call it: `NVDB production`, or a Veglås server's address.
    pub environment: String,
    runtime: Runtime,
    /// The session as it was saved, if that is the one in use.
    saved: Option<Session>,
}

impl Remote {
    pub fn connect(args: &ServerArgs) -> Result<Self> {
        let (base, label) = environment(&args.server).context("--server")?;
        let read_api =
            args.read_api.as_deref().map(base_address).transpose().context("--read-api")?;
        let client = Client::new(Box::new(Network(Outbound::new()?)), &base, read_api.as_deref());
        let token = env::var("VEGLAS_TOKEN").ok().filter(|token| !token.trim().is_empty());
        let saved = if token.is_some() { None } else { Saved::read()?.sessions.remove(&base) };
        client.nvdb.set_session(token.as_deref().map(Session::of_token).or(saved.clone()));

        let mut remote = Self {
            client,
            environment: label,
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build()?,
            saved,
        };
        let Capabilities { environment, rules, .. } = remote.ask(remote.client.connect())?;
        match environment {
            Some(declared) => remote.environment = declared,
            None if rules == Rules::Veglas => {
                remote.environment = format!("the Veglås server at {base}")
            }
            None => {}
        }
        Ok(remote)
    }

    /// Waits for an answer. An error names the server.
    pub fn ask<T>(&self, question: impl Future<Output = client::Result<T>>) -> Result<T> {
        self.wait(question).map_err(|error| self.explain(&error))
    }

    pub fn explain(&self, error: &client::Error) -> anyhow::Error {
        let base = self.client.nvdb.base();
        match error {
            client::Error::SignedOut => anyhow!(
                "{base}: {error}; run `veglas login --server {base} --user NAME`, or set VEGLAS_TOKEN"
            ),
            _ => anyhow!("{base}: {error}"),
        }
    }

    pub fn wait<T>(&self, work: impl Future<Output = T>) -> T {
        self.runtime.block_on(work)
    }

    /// All that bears on the sets. It tells of each look-up that failed, which is then a gap.
    pub fn gather(&self, sets: &[&ChangeSet]) -> Result<Gathered> {
        let shows_progress = io::stderr().is_terminal();
        let progress = |Progress { done, known, .. }| {
            if shows_progress {
                eprint!("Looking up {done} of {known}\r");
            }
        };
        let gathered = self.ask(gather::from_source(&self.client, sets, &progress))?;
        for error in &gathered.failures {
            terminal::progress(&format!(
                "veglas: a look-up failed: {}: {error}",
                self.client.nvdb.base()
            ));
        }
        Ok(gathered)
    }
}

/// A token that was refreshed on the way is saved for the next command.
impl Drop for Remote {
    fn drop(&mut self) {
        if self.saved.is_some() && self.client.nvdb.session() != self.saved {
            Saved::set(self.client.nvdb.base(), self.client.nvdb.session())
                .unwrap_or_else(|error| terminal::complain(&error));
        }
    }
}
