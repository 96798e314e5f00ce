//! `veglas doctor`.

use anyhow::Result;
use clap::Args;
use serde_json::json;
use veglas_app::doctor::{Finding, Outcome, examine};
use veglas_nvdb::client::Error;

use crate::{
    FAILED,
    remote::{Remote, ServerArgs},
    terminal::{self, Format},
};

/// Try what Veglås assumes about NVDB. It only reads, and its report has no names or tokens
#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 nothing that was tried is broken, 1 something is, 2 no answer or no sign-in."
)]
pub struct Doctor {
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    server: ServerArgs,
}

impl Doctor {
    pub fn run(self) -> Result<u8> {
        let (remote, version) = (Remote::connect(&self.server)?, env!("CARGO_PKG_VERSION"));
        if remote.client.nvdb.session().is_none() {
            return Err(remote.explain(&Error::SignedOut));
        }
        terminal::progress(&format!("Reading from {}", remote.environment));
        let findings = remote.wait(examine(&remote.client, &|finding| {
            if self.format == Format::Text {
                let _ = terminal::print([line(finding)]);
            }
        }));
        let count =
            |is_it: fn(&Outcome) -> bool| findings.iter().filter(|it| is_it(&it.outcome)).count();
        let (holding, broken) = (
            count(|it| matches!(it, Outcome::Holds(_))),
            count(|it| matches!(it, Outcome::Broken(_))),
        );
        let untried = findings.len() - holding - broken;
        match self.format {
            Format::Json => {
                terminal::print_json(&json!({"version": version, "findings": findings}))?
            }
            Format::Text => terminal::print([
                String::new(),
                format!(
                    "Veglås {version}. Holding: {holding}. Broken: {broken}. Untried: {untried}."
                ),
                "docs/nvdb.md says what each means, and which assumptions only a write can settle."
                    .into(),
            ])?,
        }
        Ok(if holding == 0 { FAILED } else { u8::from(broken > 0) })
    }
}

fn line(Finding { assumption, outcome }: &Finding) -> String {
    let (result, detail) = match outcome {
        Outcome::Holds(detail) => ("holds", detail),
        Outcome::Broken(detail) => ("BROKEN", detail),
        Outcome::Untried(detail) => ("untried", detail),
    };
    format!("{result:<8} {:<14} {detail}", json!(assumption).as_str().unwrap_or_default())
}
