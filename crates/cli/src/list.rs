//! `veglas list`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use veglas_app::{
    lists::{self, sets_csv},
    standing::Standing,
};
use veglas_nvdb::ChangeSetSummary;
use veglas_server::now;

use crate::{
    remote::{Remote, ServerArgs},
    terminal,
    text::LANG,
};

/// List your change sets: the latest 50, and those that wait, are not started or were lately rejected
#[derive(Args)]
pub struct List {
    /// Every set of yours, however old
    #[arg(long)]
    all: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// An array, newest first
    Json,
    /// For a Norwegian Excel
    Csv,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    standing: Standing,
    reference: Option<String>,
}

impl List {
    pub fn run(self) -> Result<()> {
        let remote = Remote::connect(&self.server)?;
        let has_results = matches!(self.format, Format::Json);
        let sets = remote.ask(lists::own_sets(&remote.client, self.all, has_results))?;
        let entry = |set: &ChangeSetSummary| Entry {
            standing: Standing::of(&set.id, set.status.clone()),
            reference: set.reference.clone(),
        };
        Ok(match self.format {
            Format::Text if sets.is_empty() => {
                terminal::print([format!("You have no change sets on {}.", remote.environment)])
            }
            Format::Text => terminal::print(sets.iter().map(line)),
            Format::Json => terminal::print_json(&sets.iter().map(entry).collect::<Vec<_>>()),
            Format::Csv => terminal::print_file(&sets_csv(&sets)),
        }?)
    }
}

fn line(ChangeSetSummary { id, status, reference, .. }: &ChangeSetSummary) -> String {
    let received = status.received.map(|it| LANG.ago(it, now())).unwrap_or_default();
    let locks = (!status.blocking_locks.is_empty())
        .then(|| format!(": {}", LANG.locks(&status.blocking_locks)));
    let state = format!("{}{}", LANG.status(status), locks.unwrap_or_default());
    format!("{id}  {received:<16}  {state:<32}  {}", reference.as_deref().unwrap_or_default())
        .trim_end()
        .into()
}
