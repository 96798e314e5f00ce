//! `veglas show`.

use std::{path::PathBuf, rc::Rc};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, builder::Resettable};
use veglas_api::Client;
use veglas_app::{
    contents::Contents,
    digest::Digest,
    gather, notices,
    parts::Wholes,
    repeats::{OwnSets, Repeat},
    set_cache::SetCache,
};
use veglas_core::GapReason;
use veglas_nvdb::{Status, client};
use veglas_words::Names;

use crate::{documents::Documents, named::Named, source::SourceArgs, terminal, text::LANG};

/// List a change set's objects, with their properties and how each stands
#[derive(Args)]
#[command(mut_arg("locks", |locks| locks.required_unless_present(Resettable::<clap::Id>::Reset)))]
pub struct Show {
    /// A file, or `-` for standard input. With --server also a set's id, the start of it, or a link
    #[arg(value_name = "FILE|ID")]
    set: PathBuf,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// An array with one entry for each object
    Json,
    /// For a Norwegian Excel
    Csv,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let remote = self.source.connect()?;
        let named = Named::read(&self.set, remote.as_ref())?;
        let file = named
            .proposal
            .change_set()
            .with_context(|| format!("{}: this is a lock, and not a change set", named.name))?;
        let successors = match remote.as_ref().zip(file.status.as_ref()) {
            Some((remote, status)) if named.is_registered && status.is_given_up() => {
                let documents = Documents::if_any(remote)?;
                remote.ask(successors_of(
                    &remote.client,
                    documents.as_ref(),
                    &named.name,
                    status,
                ))?
            }
            _ => Vec::new(),
        };
        let (mut source, text) = (self.source.load(remote, &[&file.set])?, &named.text);

        let assessment =
            source.assess(&file.set, source.user().filter(|_| file.status.is_none()).as_deref());
        let (digest, split) = (Digest::of(file), assessment.split(None));
        let mut contents = Contents::new(
            Rc::clone(&named.proposal),
            &source.evidence,
            split.as_ref().map(|split| (&assessment, split)),
            None,
        );
        successors.iter().for_each(|successor| contents.add_successor(successor));
        if let Some(remote) = source.remote.take() {
            remote.wait(gather::name_contents(&remote.client, &mut contents));
        }
        Ok(match self.format {
            Format::Json => terminal::print_json(&contents.objects(text)),
            Format::Csv => terminal::print_file(&contents.csv(text, 0..contents.rows.len())),
            Format::Text => terminal::print(lines(
                &contents,
                text,
                &digest,
                !assessment.report().has_gap(GapReason::NoLockList),
            )),
        }?)
    }
}

/// Parts that were not recorded are known by their objects.
async fn successors_of(
    client: &Client,
    documents: Option<&Documents<'_>>,
    id: &str,
    status: &Status,
) -> client::Result<Vec<Repeat>> {
    let wholes = match documents {
        Some(documents) => Wholes::read(documents.client()).await?,
        None => Wholes::default(),
    };
    OwnSets { client, cache: &SetCache::default(), wholes, owner: status.owner.as_deref() }
        .successors(id)
        .await
}

/// Without `has_locks` every object would only say that it is uncertain.
fn lines(contents: &Contents, text: &str, digest: &Digest, has_locks: bool) -> Vec<String> {
    let names = Names::new(LANG, &contents.evidence);
    let status = contents.file().and_then(|file| file.status.as_ref());
    let mut lines: Vec<_> = [
        digest.reference.clone(),
        Some(names.summary(digest)),
        names.tally(digest),
        status.map(|it| LANG.status(it)),
    ]
    .into_iter()
    .flatten()
    .collect();
    let is_judged = has_locks || status.is_some_and(|it| it.progress.has_ended());
    let mut has_unnamed = false;
    for (nth, (change, row)) in contents.changes().iter().zip(&contents.rows).enumerate() {
        let new_id = row.new_id.map(|id| format!(", now {id}")).unwrap_or_default();
        lines.extend([
            String::new(),
            format!(
                "{} {} {}{new_id}",
                LANG.operation(change.operation),
                names.object_type(change.type_id),
                change.target
            ),
        ]);
        let mut details = Vec::new();
        details.extend(
            (!row.places.is_empty())
                .then(|| format!("At {}", names.places(&row.places, usize::MAX))),
        );
        details.extend(
            change
                .start
                .map(|date| format!("From {date}"))
                .into_iter()
                .chain(change.end.map(|date| format!("Until {date}"))),
        );
        if let Some(verdict) = row.verdict.filter(|_| is_judged) {
            let locks = (!row.locks.is_empty()).then(|| LANG.locks(&row.locks));
            let standing = [
                Some(LANG.row_verdict(verdict)),
                locks,
                row.part.map(|number| format!("part {number}")),
            ];
            details.push(standing.into_iter().flatten().collect::<Vec<_>>().join(", "));
            details.extend(row.gaps.iter().map(|gap| format!("Gap: {}", LANG.gap(*gap).what)));
        }
        details.extend(
            row.rejections.iter().map(|it| format!("Rejection: {}", LANG.rejection(*it).what)),
        );
        details.extend(
            notices::each(&row.notices)
                .map(|(severity, it)| format!("{}: {}", LANG.severity(severity), LANG.notice(it))),
        );
        let property_names = contents.property_names(nth);
        match contents.properties(text, nth) {
            Ok(properties) => {
                has_unnamed |= properties.iter().any(|it| property_names.name(it.id).is_none());
                details.extend(properties.iter().map(|it| property_names.line(it)));
            }
            Err(error) => details.push(format!("Its properties can't be read: {error}")),
        }
        lines.extend(details.iter().map(|detail| format!("  {detail}")));
    }
    let hints = [
        (
            has_unnamed,
            "Some properties are shown by id. --server, or a --catalogue read with inkluder=egenskapstyper, would name them.",
        ),
        (!is_judged, "Nothing is checked against locks. Give --locks or --server for that."),
    ];
    lines.extend(
        hints
            .into_iter()
            .filter(|(applies, _)| *applies)
            .flat_map(|(_, hint)| [String::new(), hint.into()]),
    );
    lines
}
