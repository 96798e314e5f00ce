//! `veglas check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use veglas_core::{ChangeSet, ObjectId, Report, Verdict, clashes};
use veglas_nvdb::{ChangeSetFile, Input, ProposalFile};

use crate::{
    FAILED, files,
    source::{Source, SourceArgs},
    terminal,
    text::{LANG, Page},
};

/// Each costs a request.
const MOST_WAITING_SETS: usize = 100;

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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clashes: Vec<Rival<'a>>,
}

/// Another file, or a waiting set, that changes the same objects.
#[derive(Serialize)]
struct Rival<'a> {
    with: &'a str,
    objects: &'a [ObjectId],
}

impl Check {
    pub fn run(self) -> Result<u8> {
        let read = |path: &PathBuf| {
            let proposal =
                files::read(path, |input| input.proposal()).inspect_err(terminal::complain).ok()?;
            Some((path.display().to_string(), proposal))
        };
        let mut proposals: Vec<_> = self.files.iter().filter_map(read).collect();
        if proposals.is_empty() {
            return Ok(FAILED);
        }
        let mut source = self
            .source
            .load(&change_sets(&proposals).map(|(_, file)| &file.set).collect::<Vec<_>>())?;
        let user = self.user.or_else(|| source.user());
        for (_, proposal) in &mut proposals {
            if let (ProposalFile::ChangeSet(file), Some(_)) = (proposal, &user) {
                file.set.submitter.clone_from(&user);
            }
        }

        let own: Vec<_> = change_sets(&proposals).collect();
        let waiting = waiting_sets(&source, &own);
        let own_sets = own.iter().map(|(name, file)| (*name, &file.set));
        let sets: Vec<_> =
            own_sets.chain(waiting.iter().map(|(name, set)| (name.as_str(), set))).collect();
        let mut found = if sets.len() > 1 {
            clashes(&source.checker, sets.iter().map(|(_, set)| *set))
        } else {
            Vec::new()
        };
        found.retain(|clash| clash.first < own.len());

        let mut verdicts = Vec::new();
        for (file, proposal) in &proposals {
            let report = &source.checker.check(proposal);
            verdicts.push(report.verdict);
            if self.format == Format::Text {
                source.name_roads(report);
                terminal::print(
                    Page { source: &source, user: user.as_deref(), all: self.all }
                        .report(file, proposal, report),
                )?;
                continue;
            }
            let both_ways = found.iter().flat_map(|clash| {
                [(clash.first, clash.second, clash), (clash.second, clash.first, clash)]
            });
            let rivals = both_ways
                .filter(|(one, ..)| sets[*one].0 == file)
                .map(|(_, other, clash)| Rival { with: sets[other].0, objects: &clash.objects });
            terminal::print_json(&Line { file, report, clashes: rivals.collect() })?;
        }
        if self.format == Format::Text {
            let warnings = found.iter().map(|clash| {
                format!("Warning: {}", LANG.clash(sets[clash.first].0, sets[clash.second].0, clash))
            });
            terminal::print(
                warnings.chain((self.files.len() > 1).then(|| LANG.totals(&verdicts))),
            )?;
        }
        Ok(verdicts
            .iter()
            .max()
            .filter(|_| proposals.len() == self.files.len())
            .map_or(FAILED, |worst| exit_code(*worst)))
    }
}

fn change_sets(
    proposals: &[(String, ProposalFile)],
) -> impl Iterator<Item = (&str, &ChangeSetFile)> {
    proposals.iter().filter_map(|(name, proposal)| Some((name.as_str(), proposal.change_set()?)))
}

/// The server's waiting sets that could clash with `own`, as far as they can be read.
fn waiting_sets(source: &Source, own: &[(&str, &ChangeSetFile)]) -> Vec<(String, ChangeSet)> {
    let changes_stored = own
        .iter()
        .flat_map(|(_, file)| &file.set.changes)
        .any(|change| change.stored_id().is_some());
    let Some(remote) = source.remote.as_ref().filter(|_| changes_stored) else { return Vec::new() };
    let listed = remote
        .ask(remote.client.waiting_sets())
        .inspect_err(terminal::complain)
        .unwrap_or_default();
    let others =
        listed.iter().filter(|set| own.iter().all(|(_, file)| file.id.as_ref() != Some(&set.id)));
    let read = |id: &String| {
        let text = remote.wait(remote.client.change_set(id)).ok()?;
        Some((
            format!("the waiting set {id}"),
            Input::from_text(text).and_then(|input| input.change_set()).ok()?.set,
        ))
    };
    others.take(MOST_WAITING_SETS).filter_map(|set| read(&set.id)).collect()
}

pub fn exit_code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Clear => 0,
        Verdict::Blocked => 1,
        Verdict::Uncertain => 3,
        Verdict::Rejected => 4,
    }
}
