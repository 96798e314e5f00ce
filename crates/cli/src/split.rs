//! `veglas split`.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use serde_json::json;
use veglas_core::{Evidence, LockId, Scope};
use veglas_nvdb::{ChangeSetFile, Cut, Format, write};
use veglas_words::{Finding, t};

use crate::{files, named::Named, replace::replace, source::SourceArgs, terminal, text::LANG};

/// Write a change set's parts that can go now and that must wait, or a lock's free stretches
#[derive(Args)]
pub struct Split {
    /// A change set or a proposed lock, in XML or JSON. With --server also a set's id or a link to it
    #[arg(value_name = "FILE|ID")]
    file: PathBuf,
    /// A new or empty folder, for now-1.json, wait-1.json and so on, in the input's format
    #[arg(long, value_name = "DIR", required_unless_present = "replace")]
    out: Option<PathBuf>,
    /// Cancel a set that waits on the server, and start its parts in its place
    #[arg(long, requires = "server", conflicts_with_all = ["out", "pre_lock", "user"])]
    replace: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: terminal::Format,
    /// Cut parts further. Objects that depend on each other still stay together
    #[arg(long, value_name = "N")]
    max_objects: Option<NonZeroUsize>,
    /// Write the lock that covers the set's footprint instead, as pre-lock-1.json
    #[arg(long)]
    pre_lock: bool,
    /// Who will submit. Nothing goes now under someone else's pre-lock
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    #[command(flatten)]
    source: SourceArgs,
}

/// A file to write.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Piece {
    /// Without its ending.
    name: String,
    path: String,
    #[serde(flatten)]
    part: Option<PartFacts>,
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    about: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PartFacts {
    objects: usize,
    locks: Vec<LockId>,
    needs_attention: bool,
}

impl Split {
    pub fn run(self) -> Result<u8> {
        let (remote, most) = (self.source.connect()?, self.max_objects.map(NonZeroUsize::get));
        let Some(out) = &self.out else {
            return replace(
                remote.context("--replace needs --server")?,
                &self.file,
                most,
                self.format,
            );
        };
        let Named { name, proposal, text, .. } = Named::read(&self.file, remote.as_ref())?;
        let file = proposal.change_set();
        let mut source = self.source.load(remote, &Vec::from_iter(file.map(|file| &*file.set)))?;
        let assessment = source.assess(&*proposal, self.user.clone().or(source.user()).as_deref());
        let (evidence, report, format) = (&source.evidence, assessment.report(), Format::of(&text));
        let mut lines = vec![
            format!("{name}: {}", LANG.headline(report, &source.against)),
            LANG.grounds(report, &source.against).join(" "),
        ];

        let split = assessment.split(most);
        let (mut pieces, mut notes) = match (file.zip(split), assessment.free()) {
            (Some(_), _) if self.pre_lock => {
                let lock = assessment.pre_lock().context("the set has no known location")?;
                let partly = "The lock covers only the part of the set that is known.".to_owned();
                let notes = Vec::from_iter((!report.gaps.is_empty()).then_some(partly));
                (locks("pre-lock", &lock, evidence, format), notes)
            }
            (Some((file, split)), _) => parts(file, &text, &split),
            (None, Some(free)) => (locks("now", free.scope(), evidence, format), Vec::new()),
            (None, None) => (Vec::new(), vec!["No stretch is known to be free.".into()]),
        };
        notes.extend(
            report
                .gaps
                .iter()
                .map(|gap| LANG.gap(gap.reason))
                .map(|Finding { what, remedy }| format!("Gap: {what}. {remedy}")),
        );

        files::empty_folder(out)?;
        for piece in &mut pieces {
            let path = out.join(&piece.name).with_extension(format.extension());
            files::write(&path, &piece.text)?;
            piece.path = path.display().to_string();
            lines.push(format!("  {}: {}", piece.path, piece.about));
        }
        match self.format {
            terminal::Format::Text => terminal::print([lines, notes].concat())?,
            terminal::Format::Json => terminal::print_json(
                &json!({"file": name, "report": report, "parts": pieces, "notes": notes}),
            )?,
        }
        Ok(0)
    }
}

fn parts(
    file: &ChangeSetFile,
    text: &str,
    split: &veglas_core::Split,
) -> (Vec<Piece>, Vec<String>) {
    let piece = |(name, part): (String, &veglas_core::Part)| {
        let about = format!(
            "{}, {}",
            t!(LANG, "count-objects", objects = part.objects.len()),
            LANG.part(part)
        );
        let facts = PartFacts {
            objects: part.objects.len(),
            locks: part.locks.clone(),
            needs_attention: part.needs_attention,
        };
        Piece {
            name,
            path: String::new(),
            part: Some(facts),
            text: Cut::new(text, file).part(&part.objects),
            about,
        }
    };
    let notes = [vec![LANG.can_go_now(split)], LANG.split_warnings(&file.set)].concat();
    (split.named().map(piece).collect(), notes)
}

fn locks(name: &str, scope: &Scope, evidence: &Evidence, format: Format) -> Vec<Piece> {
    let piece = |(nth, lock): (usize, Scope)| {
        let verdict = evidence.assess(&lock).verdict();
        let about = format!(
            "{}, {}",
            t!(LANG, "count-stretches", stretches = lock.stretches.len()),
            LANG.verdict(verdict).to_lowercase()
        );
        Piece {
            name: format!("{name}-{nth}"),
            path: String::new(),
            part: None,
            text: write::proposed_lock(format, &lock),
            about,
        }
    };
    (1..).zip(scope.within_limit()).map(piece).collect()
}
