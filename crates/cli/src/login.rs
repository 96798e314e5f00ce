//! `veglas login` and `logout`, and the file that keeps a sign-in. It never holds a password.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use veglas_nvdb::client::{Error, Realm, Session};

use crate::{
    remote::{Remote, ServerArgs},
    state, terminal,
};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    /// By the server's address.
    pub sessions: BTreeMap<String, Session>,
}

impl Saved {
    fn path() -> Result<PathBuf> {
        Ok(state::folder()?.join("sessions.json"))
    }

    pub fn read() -> Result<Self> {
        state::read(&Self::path()?, FORMAT, "delete it and sign in again")
    }

    pub fn set(server: &str, session: Option<Session>) -> Result<()> {
        let (_turn, mut sessions) = (state::take_turn("sessions")?, Self::read()?.sessions);
        sessions.remove(server);
        sessions.extend(session.map(|session| (server.to_owned(), session)));
        state::write(&Self::path()?, &Self { format: FORMAT, sessions })
    }
}

/// Sign in, so that later commands keep their token fresh. The password comes on standard input
#[derive(Args)]
pub struct Login {
    #[arg(long, value_name = "NAME")]
    user: String,
    /// At NVDB, everyone outside Statens vegvesen is `external`
    #[arg(long, value_enum, ignore_case = true, default_value = "employee")]
    realm: RealmArg,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum RealmArg {
    Employee,
    External,
    #[value(alias = "service_account")]
    ServiceAccount,
}

impl Login {
    pub fn run(self) -> Result<()> {
        let remote = Remote::connect(&self.server)?;
        let (client, realm) = (&remote.client, Realm::ALL[self.realm as usize]);
        match remote.wait(client.nvdb.sign_in(&self.user, &terminal::password()?, realm)) {
            Err(Error::SignedOut) if !client.capabilities().realms || realm != Realm::Employee => {
                bail!("the user name or password is wrong")
            }
            Err(Error::SignedOut) => bail!(
                "the user name or password is wrong; if you work outside Statens vegvesen, you are EXTERNAL: add --realm external"
            ),
            signed_in => signed_in?,
        }
        Saved::set(client.nvdb.base(), client.nvdb.session())?;
        Ok(terminal::print([format!("Signed in to {} as {}.", client.nvdb.base(), self.user)])?)
    }
}

/// Forget a sign-in
#[derive(Args)]
pub struct Logout {
    #[command(flatten)]
    server: ServerArgs,
}

impl Logout {
    /// It is forgotten here even if the server can't be told.
    pub fn run(self) -> Result<()> {
        if let Ok(remote) = Remote::connect(&self.server) {
            remote.wait(remote.client.sign_out());
        }
        Saved::set(&veglas_server::outbound::environment(&self.server.server)?.0, None)
    }
}
