//! `veglas check`.

use std::{path::PathBuf, rc::Rc};

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use veglas_app::{
    batch::{Batch, Member, could_clash},
    map::{GeoJson, OwnShapes, Scene},
    waiting::{self, WaitingSet},
};
use veglas_core::{Assessment, ChangeSet, ObjectId, Report, Verdict};

use crate::{
    FAILED,
    named::Named,
    source::{Source, SourceArgs},
    terminal,
    text::{LANG, Page},
};

/// Say whether change sets or proposed locks would block, who blocks them and where
#[derive(Args)]
#[command(after_help = "Exit codes: 0 clear, 1 blocked, 2 bad input, 3 uncertain, 4 rejected. \
With several files: 2 if any was bad, else the worst verdict.")]
pub struct Check {
    /// Change sets or proposed locks, in XML or JSON. `-` is standard input. With --server also a set's id or a link to it
    #[arg(value_name = "FILE|ID", required = true)]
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
    /// One FeatureCollection with the proposals, the locks in their way and the overlaps
    Geojson,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clashes: Vec<Other<'a>>,
    /// The sets that must be written first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<Other<'a>>,
}

/// Another file, or a waiting set, and the objects through which it bears on this one.
#[derive(Serialize)]
struct Other<'a> {
    with: String,
    objects: &'a [ObjectId],
}

impl Check {
    pub fn run(self) -> Result<u8> {
        let remote = self.source.connect()?;
        let read = |path: &PathBuf| {
            let Named { name, proposal, text, .. } =
                Named::read(path, remote.as_ref()).inspect_err(terminal::complain).ok()?;
            let drawn = proposal.change_set().filter(|_| self.format == Format::Geojson);
            Some((name, OwnShapes::read(drawn, &text), Rc::unwrap_or_clone(proposal)))
        };
        let (names, shapes, proposals): (Vec<_>, Vec<_>, Vec<_>) =
            self.files.iter().filter_map(read).collect();
        if proposals.is_empty() {
            return Ok(FAILED);
        }
        let sets: Vec<_> =
            proposals.iter().filter_map(|it| it.change_set()).map(|file| &*file.set).collect();
        let mut source = self.source.load(remote, &sets)?;
        let user = self.user.or_else(|| source.user());
        let assessments: Vec<_> =
            proposals.iter().map(|proposal| source.assess(proposal, user.as_deref())).collect();
        let worst = assessments.iter().map(Assessment::verdict).max();
        let code = worst.filter(|_| proposals.len() == self.files.len()).map_or(FAILED, exit_code);
        if self.format == Format::Geojson {
            let mut all = GeoJson::default();
            for ((name, shapes), assessment) in names.iter().zip(&shapes).zip(assessments) {
                all.append(name, drawn(name, assessment, shapes, user.as_deref(), &mut source));
            }
            terminal::print_json(&all)?;
            return Ok(code);
        }
        let files: Vec<_> = proposals.iter().zip(&assessments).collect();
        let batch = Batch::of(&files, &waiting_sets(&source, &sets));
        let name = |nth: usize| names[nth].clone();
        let member_name = |member: &Member| match member {
            Member::File(nth) => name(*nth),
            Member::Waiting(id) => LANG.waiting_set(id),
        };

        for (nth, (proposal, assessment)) in files.iter().enumerate() {
            let (file, report) = (&names[nth], assessment.report());
            if self.format == Format::Text {
                let page = Page { source: &source, user: user.as_deref(), all: self.all };
                let status = proposal.change_set().and_then(|content| content.status.as_ref());
                terminal::print(status.map(|it| format!("{file}: {}", LANG.file_status(it))))?;
                terminal::print(page.report(file, assessment))?;
                continue;
            }
            let other = |(member, objects)| Other { with: member_name(member), objects };
            let earlier = batch.dependencies.iter().filter(|it| it.file == nth);
            terminal::print_json(&Line {
                file,
                report,
                clashes: batch.rivals(nth).map(other).collect(),
                after: earlier.map(|it| other((&it.after, &it.objects))).collect(),
            })?;
        }
        if self.format == Format::Text {
            let clashes = batch.clashes.iter().map(|it| LANG.clash(it, &member_name));
            let warnings = clashes
                .chain(batch.duplicates.iter().map(|it| LANG.duplicate(it, &member_name)))
                .chain(batch.dependencies.iter().map(|it| LANG.dependency(it, &member_name)));
            terminal::print(warnings.map(|warning| format!("Warning: {warning}")))?;
            let outlook = |(nth, it): (usize, &Assessment)| batch.outlook(nth, it.report());
            let outlooks: Vec<_> = assessments.iter().enumerate().map(outlook).collect();
            terminal::print((self.files.len() > 1).then(|| LANG.totals(&outlooks)))?;
        }
        Ok(code)
    }
}

/// What the map lacks is told on standard error, since a GIS shows only the features.
fn drawn(
    name: &str,
    assessment: Assessment,
    shapes: &OwnShapes,
    user: Option<&str>,
    source: &mut Source,
) -> GeoJson {
    source.name_roads(Scene::sequences_of(&assessment));
    let assessment = source.assess(assessment.proposal().clone(), user);
    let scene = Scene::of(&assessment, shapes);
    for line in LANG.left_off(&scene) {
        terminal::progress(&format!("veglas: {name}: {line}"));
    }
    GeoJson::of(&scene, assessment.evidence(), Some(&assessment))
}

/// The server's waiting sets that could clash with `own`. A failure is told of, and changes no verdict.
fn waiting_sets(source: &Source, own: &[&ChangeSet]) -> Vec<WaitingSet> {
    let Some(remote) = source.remote.as_ref().filter(|_| own.iter().any(|set| could_clash(set)))
    else {
        return Vec::new();
    };
    let read = async {
        let ids = remote.client.nvdb.waiting_sets().await?.into_iter().map(|set| set.id).collect();
        waiting::read_sets(&remote.client, ids).await
    };
    remote.ask(read).inspect_err(terminal::complain).unwrap_or_default()
}

pub fn exit_code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Clear(_) => 0,
        Verdict::Blocked => 1,
        Verdict::Uncertain => 3,
        Verdict::Rejected => 4,
    }
}
