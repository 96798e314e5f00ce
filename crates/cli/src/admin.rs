//! `veglas user`, `import`, `backup` and `restored`. They work on the store itself, also while a server runs.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand, ValueEnum};
use veglas_engine::{Call, Engine, has_left_work};
use veglas_nvdb::Fault;
use veglas_server::{Accounts, Database, Location, Role, SqlStore, now, secret};

use veglas_words::t;

use crate::{files, terminal, text::LANG};

#[derive(Args)]
pub struct StoreArgs {
    /// The folder for the SQLite database [default: veglas-data]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// PostgreSQL instead, as postgres://… Set VEGLAS_DATABASE to keep a password off the command line
    #[arg(long, value_name = "URL", conflicts_with = "data", global = true)]
    database: Option<String>,
}

impl StoreArgs {
    pub fn location(&self) -> Location {
        let address = self.database.clone().or_else(|| {
            std::env::var("VEGLAS_DATABASE").ok().filter(|address| !address.is_empty())
        });
        match (&self.data, address) {
            (None, Some(address)) => Location::Postgres(address),
            (folder, _) => Location::Folder(folder.clone().unwrap_or("veglas-data".into())),
        }
    }

    /// A mistyped folder must not quietly become a second store.
    fn existing(&self, may_create: bool) -> Result<Location> {
        let location = self.location();
        if let Some(folder) = location.vacant_folder() {
            ensure!(may_create, "{}: there is no store there", folder.display());
            terminal::progress(&format!("veglas: starting a new store in {}", folder.display()));
        }
        Ok(location)
    }

    fn tell_engine(&self, call: Call) -> Result<()> {
        let mut engine = Engine::new(SqlStore::open(&self.existing(false)?)?, secret()?);
        let answer = pollster::block_on(engine.call(call, now()));
        ensure!(answer.status == 204, "{}", Fault::read(&answer).messages.join("; "));
        Ok(())
    }
}

/// Manage the lock service's users
#[derive(Args)]
pub struct Users {
    #[command(subcommand)]
    command: UserCommand,
    #[command(flatten)]
    store: StoreArgs,
}

#[derive(Subcommand)]
enum UserCommand {
    /// Add a user. The password comes on standard input
    Add {
        name: String,
        #[arg(long, value_enum, default_value = "user")]
        role: RoleArg,
        /// Shown beside their locks
        #[arg(long, value_name = "NAME")]
        full_name: Option<String>,
        /// They have had this name before, and get back the change sets, drafts and locks left under it
        #[arg(long)]
        returning: bool,
    },
    /// List the users
    List,
    /// Remove a user. Their locks and change sets stay
    Remove { name: String },
    /// Change a password, and sign the user out everywhere. It comes on standard input
    #[command(alias = "passwd")]
    Password { name: String },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RoleArg {
    User,
    Admin,
}

impl Users {
    pub fn run(self) -> Result<()> {
        let location = self.store.existing(matches!(self.command, UserCommand::Add { .. }))?;
        let mut accounts = Accounts::open(&location)?;
        match self.command {
            UserCommand::Add { name, role, full_name, returning } => {
                if !returning && accounts.stored_name(&name)?.is_none() {
                    let mut store = SqlStore::open(&location)?;
                    ensure!(
                        !pollster::block_on(has_left_work(&mut store, name.trim()))?,
                        "a removed user has left change sets, drafts or locks under the name {name}; choose another, or add --returning if it is the same person"
                    );
                }
                let role = if role == RoleArg::Admin { Role::Admin } else { Role::User };
                accounts.add(&name, full_name.as_deref(), role, &terminal::password()?)
            }
            UserCommand::Remove { name } => accounts.remove(&name),
            UserCommand::Password { name } => accounts.set_password(&name, &terminal::password()?),
            UserCommand::List => {
                let line = |user: veglas_api::User| {
                    format!(
                        "{:<20} {:<6} {}",
                        user.name,
                        if user.admin { "admin" } else { "user" },
                        user.full_name.unwrap_or_default()
                    )
                    .trim_end()
                    .to_owned()
                };
                Ok(terminal::print(accounts.list()?.into_iter().map(line))?)
            }
        }
    }
}

/// Bring lock lists, read-API objects, a catalogue and roads into the lock service, all or nothing
#[derive(Args)]
pub struct Import {
    #[arg(value_name = "FILE", required_unless_present = "no_more_pages")]
    files: Vec<PathBuf>,
    /// Say that the pages which a lock list lacks are not coming, so that the service goes on without them
    #[arg(long, conflicts_with = "files")]
    no_more_pages: bool,
    #[command(flatten)]
    store: StoreArgs,
}

impl Import {
    pub fn run(self) -> Result<()> {
        if self.no_more_pages {
            self.store.tell_engine(Call::end_import())?;
            return Ok(terminal::print(["The lock list now counts as complete.".to_owned()])?);
        }
        let mut import = veglas_engine::Import::default();
        for (nth, path) in (1..).zip(&self.files) {
            terminal::progress(&format!(
                "Reading {} ({nth} of {})",
                path.display(),
                self.files.len()
            ));
            files::read(path, |input| import.add(&input))?;
        }
        terminal::progress("Checking and writing");
        let mut engine = Engine::new(SqlStore::open(&self.store.existing(true)?)?, secret()?);
        let answer = pollster::block_on(engine.call(Call::import(import), now()));
        let outcome = if answer.status < 500 {
            "nothing was imported"
        } else {
            "the import was not confirmed"
        };
        ensure!(answer.status == 200, "{outcome}: {}", Fault::read(&answer).messages.join("; "));
        let counts: veglas_api::Imported = serde_json::from_slice(&answer.body)?;
        if counts.locks_left_out != 0 {
            terminal::progress(&format!(
                "veglas: the lock list lacks {} more; until their pages are imported, nothing is clear, no lock is granted and change sets wait",
                counts.locks_left_out
            ));
        }
        let locks = t!(LANG, "count-locks", locks = counts.locks);
        let objects = t!(LANG, "count-objects", objects = counts.objects);
        let types = t!(LANG, "count-types", types = counts.types);
        let roads = (counts.roads > 0).then(|| t!(LANG, "count-segments", total = counts.roads));
        let counted = [locks, objects, types].into_iter().chain(roads).collect();
        Ok(terminal::print([format!("Imported {}.", LANG.listed(counted, 4))])?)
    }
}

/// Copy the SQLite database, while the server runs too. To restore, serve the copy with --data
#[derive(Args)]
pub struct Backup {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    to: PathBuf,
    #[command(flatten)]
    store: StoreArgs,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        match self.store.existing(false)? {
            Location::Postgres(_) => bail!("back PostgreSQL up with pg_dump"),
            location => Database::back_up(&location, &self.to).context("no backup was made"),
        }
    }
}

/// Say that a disk snapshot has been rolled back, so that no id is given out twice. Other restores are noticed
#[derive(Args)]
pub struct Restored {
    #[command(flatten)]
    store: StoreArgs,
}

impl Restored {
    pub fn run(self) -> Result<()> {
        self.store.tell_engine(Call::restored())
    }
}
