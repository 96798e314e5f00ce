//! `veglas split`.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use veglas_core::{Checker, Scope, Verdict};
use veglas_nvdb::{ChangeSetFile, Cut, Format, ProposalFile, write};
use veglas_words::Noun;

use crate::{files, source::SourceArgs, terminal, text::LANG};

/// Write a change set's parts that can go now and that must wait, or a lock's free stretches
#[derive(Args)]
pub struct Split {
    /// A change set or a proposed lock, in XML or JSON
    file: PathBuf,
    /// A new or empty folder, for now-1.json, wait-1.json and so on, in the input's format
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Cut parts further. Objects that depend on each other still stay together
    #[arg(long, value_name = "N")]
    max_objects: Option<NonZeroUsize>,
    /// Write the lock that covers the set's footprint instead, as pre-lock-1.json
    #[arg(long)]
    pre_lock: bool,
    #[command(flatten)]
    source: SourceArgs,
}

/// A file to write: its name without an ending, its text, and what to say of it.
type Piece = (String, String, String);

impl Split {
    pub fn run(self) -> Result<()> {
        let (mut proposal, text) = files::read(&self.file, |input| {
            Ok((input.proposal()?, input.into_text().into_owned()))
        })?;
        let source =
            self.source.load(&Vec::from_iter(proposal.change_set().map(|file| &file.set)))?;
        if let ProposalFile::ChangeSet(file) = &mut proposal {
            file.set.submitter = source.user().or(file.set.submitter.take());
        }
        let (checker, format) = (&source.checker, Format::of(&text));
        let report = checker.check(&proposal);
        let mut lines = vec![
            format!("{}: {}", self.file.display(), LANG.headline(&report, &source.against)),
            LANG.grounds(&report, &source.against).join(" "),
        ];

        let (pieces, mut notes) = match &proposal {
            ProposalFile::ChangeSet(file) if self.pre_lock => {
                let lock = checker
                    .footprint(&file.set)
                    .as_pre_lock()
                    .context("the set has no known location")?;
                (locks("pre-lock", &lock, checker, format), Vec::new())
            }
            ProposalFile::ChangeSet(file) => self.parts(file, &text, checker),
            ProposalFile::Lock(scope) => {
                match checker.trim(scope).filter(|_| report.gaps.is_empty()) {
                    Some(free) => (locks("now", &free, checker, format), Vec::new()),
                    None => (Vec::new(), vec!["No stretch is known to be free.".into()]),
                }
            }
        };
        notes.extend(
            report
                .gaps
                .iter()
                .map(|gap| LANG.gap(gap.reason))
                .map(|(what, remedy)| format!("Gap: {what}. {remedy}")),
        );

        files::empty_folder(&self.out)?;
        for (name, text, about) in pieces {
            let path = self.out.join(name).with_extension(format.extension());
            files::write(&path, &text)?;
            lines.push(format!("  {}: {about}", path.display()));
        }
        Ok(terminal::print([lines, notes].concat())?)
    }

    fn parts(
        &self,
        file: &ChangeSetFile,
        text: &str,
        checker: &Checker,
    ) -> (Vec<Piece>, Vec<String>) {
        let split = checker.split(&file.set, self.max_objects.map(NonZeroUsize::get));
        let piece = |(name, part): (String, &veglas_core::Part)| {
            (
                name,
                Cut::new(text, file).part(&part.objects),
                format!("{}, {}", LANG.count(part.objects.len(), Noun::Object), LANG.part(part)),
            )
        };
        (
            split.named().map(piece).collect(),
            [vec![LANG.can_go_now(&split, &file.set)], LANG.split_warnings(&file.set)].concat(),
        )
    }
}

fn locks(name: &str, scope: &Scope, checker: &Checker, format: Format) -> Vec<Piece> {
    let piece = |(nth, lock): (usize, Scope)| {
        let verdict: Verdict = checker.check(&lock).verdict;
        let about = format!(
            "{}, {}",
            LANG.count(lock.stretches.len(), Noun::Stretch),
            LANG.verdict(verdict).to_lowercase()
        );
        (format!("{name}-{nth}"), write::proposed_lock(format, &lock), about)
    };
    (1..).zip(scope.within_limit()).map(piece).collect()
}
