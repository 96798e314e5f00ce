//! `veglas login` and `logout`, and the file that keeps a sign-in. It never holds a password.

use std::{collections::BTreeMap, env, fs, io, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use veglas_nvdb::client::{Error, Realm, Session};

use crate::{
    remote::{Remote, ServerArgs},
    terminal,
};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    /// By the server's address.
    pub sessions: BTreeMap<String, Session>,
}

impl Saved {
    fn folder() -> Result<PathBuf> {
        env::var_os("VEGLAS_CONFIG_DIR").map_or_else(
            || Ok(etcetera::choose_base_strategy()?.config_dir().join("veglas")),
            |folder| Ok(folder.into()),
        )
    }

    pub fn read() -> Result<Self> {
        let path = Self::folder()?.join("sessions.json");
        let read = || match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            bytes => {
                let saved: Self = serde_json::from_slice(&bytes?)
                    .ok()
                    .context("it is damaged; delete it and sign in again")?;
                ensure!(saved.format <= FORMAT, "it is from a newer Veglås");
                Ok(saved)
            }
        };
        read().with_context(|| path.display().to_string())
    }

    /// A temporary file is its owner's alone, and takes the old one's place in one step.
    pub fn set(server: &str, session: Option<Session>) -> Result<()> {
        let (folder, mut sessions) = (Self::folder()?, Self::read()?.sessions);
        sessions.remove(server);
        sessions.extend(session.map(|session| (server.to_owned(), session)));
        fs::create_dir_all(&folder)?;
        let file = tempfile::NamedTempFile::new_in(&folder)?;
        serde_json::to_writer(&file, &Self { format: FORMAT, sessions })?;
        file.persist(folder.join("sessions.json"))?;
        Ok(())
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
