//! `veglas check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use veglas_core::{Report, Verdict};
use veglas_nvdb::ProposalFile;

use crate::{FAILED, files, source::SourceArgs, terminal, text};

/// Say whether change sets or proposed locks would block, who blocks them and where
#[derive(Args)]
#[command(after_help = "Exit codes: 0 clear, 1 blocked, 2 bad input, 3 uncertain, 4 rejected. \
With several files: 2 if any was bad, else the worst verdict.")]
pub struct Check {
    /// Change sets or proposed locks, in XML or JSON. `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// List every overlap and object, not just the first few
    #[arg(long)]
    all: bool,
    /// Who will submit. Marks their own locks, and rejects someone else's pre-lock
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    /// One report a line
    Json,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

impl Check {
    pub fn run(self) -> Result<u8> {
        let source = self.source.load()?;
        let (mut worst, mut any_bad) = (Verdict::Clear, false);
        for path in &self.files {
            let mut proposal = match files::read(path, |input| input.proposal()) {
                Ok(proposal) => proposal,
                Err(error) => {
                    terminal::complain(&error);
                    any_bad = true;
                    continue;
                }
            };
            if let (ProposalFile::ChangeSet(file), Some(user)) = (&mut proposal, &self.user) {
                file.set.submitter = Some(user.clone());
            }
            let (file, report) = (&path.display().to_string(), &source.checker.check(&proposal));
            worst = worst.max(report.verdict);
            match self.format {
                Format::Json => terminal::print_json(&Line { file, report })?,
                Format::Text => {
                    let page =
                        text::Page { source: &source, user: self.user.as_deref(), all: self.all };
                    terminal::print(page.report(file, &proposal, report))?;
                }
            }
        }
        Ok(if any_bad { FAILED } else { exit_code(worst) })
    }
}

pub fn exit_code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Clear => 0,
        Verdict::Blocked => 1,
        Verdict::Uncertain => 3,
        Verdict::Rejected => 4,
    }
}
