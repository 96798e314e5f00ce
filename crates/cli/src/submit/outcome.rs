//! What has become of one file, as an exit code, as JSON and as text.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use veglas_app::{
    sending::Submission,
    standing::{Grade, Standing, State},
    submitting::{Journal, Outcome, Unsent, Why},
};
use veglas_core::Report;
use veglas_words::{Against, t};

use crate::{
    remote::Remote,
    source::Source,
    text::{self, LANG, Page},
};

pub struct Sent {
    pub name: String,
    pub file: Submission,
    pub journal: Journal,
    pub outcome: Result<Outcome>,
    pub unsent_file: Option<PathBuf>,
    /// This run has sent some of it.
    pub is_new: bool,
    pub sets: Vec<Standing>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line<'a> {
    file: &'a str,
    environment: &'a str,
    dry_run: bool,
    sets: Vec<SetEntry<'a>>,
    unsent: Vec<UnsentEntry<'a>>,
    unsent_file: Option<String>,
    report: Option<&'a Report>,
    error: Option<String>,
}

#[derive(Serialize)]
struct SetEntry<'a> {
    #[serde(flatten)]
    standing: &'a Standing,
    /// `None` for a part of a set that has been replaced since.
    objects: Option<usize>,
}

#[derive(Serialize)]
struct UnsentEntry<'a> {
    #[serde(flatten)]
    why: &'a Why,
    objects: Vec<String>,
}

impl Sent {
    /// `None` for a failure that has left nothing on the server.
    pub fn grade(&self, has_waited: bool) -> Option<Grade> {
        let unsent = match &self.outcome {
            Ok(outcome) => outcome.unsent.iter().map(|it| it.why.grade()).max(),
            Err(_) => Some(self.journal.has_begun().then_some(Grade::InDoubt)?),
        };
        let of_set = |set: &Standing| {
            let is_untried =
                set.state == State::UnderWay || set.state == State::Waiting && set.reason.is_none();
            match self.journal.parts.iter().find(|part| part.id == set.id) {
                Some(part) if is_untried && !has_waited && part.meets_lock => Grade::WaitsForLock,
                _ if is_untried && !has_waited => Grade::Fine,
                _ => set.grade(),
            }
        };
        Some(self.sets.iter().map(of_set).chain(unsent).max().unwrap_or(Grade::Fine))
    }

    fn unsent(&self) -> &[Unsent] {
        self.outcome.as_ref().map_or(&[], |it| &it.unsent)
    }

    fn objects_in(&self, set: &Standing) -> Option<usize> {
        self.journal.parts.iter().find(|part| part.id == set.id).map(|part| part.objects.len())
    }

    pub fn line<'a>(&'a self, remote: &'a Remote, dry_run: bool) -> Line<'a> {
        Line {
            file: &self.name,
            environment: &remote.environment,
            dry_run,
            sets: self
                .sets
                .iter()
                .map(|standing| SetEntry { standing, objects: self.objects_in(standing) })
                .collect(),
            unsent: self
                .unsent()
                .iter()
                .map(|it| UnsentEntry {
                    why: &it.why,
                    objects: self.file.part(&it.objects).names(),
                })
                .collect(),
            unsent_file: self.unsent_file.as_ref().map(|path| path.display().to_string()),
            report: self
                .outcome
                .as_ref()
                .ok()
                .and_then(|it| Some(it.assessment.as_ref()?.report())),
            error: self.outcome.as_ref().err().map(|error| format!("{error:#}")),
        }
    }

    pub fn lines(&self, remote: &Remote, dry_run: bool) -> Vec<String> {
        let (count, mut lines) =
            (|objects: usize| t!(LANG, "count-objects", objects = objects), Vec::new());
        let assessment = self.outcome.as_ref().ok().and_then(|it| it.assessment.as_ref());
        if let Some(assessment) = assessment.filter(|it| !it.verdict().is_clear()) {
            let evidence = assessment.evidence().clone();
            let source = Source {
                against: Against::new(&evidence, format!("on {}", remote.environment)),
                evidence,
                remote: None,
            };
            lines.extend(
                Page { source: &source, user: None, all: false }.report(&self.name, assessment),
            );
        }
        let sent: usize = self.journal.parts.iter().map(|part| part.objects.len()).sum();
        let verb = if dry_run { "tried, and none written, on" } else { "sent to" };
        let before = if !self.is_new && sent > 0 && self.outcome.is_ok() {
            ", all of them earlier"
        } else {
            ""
        };
        lines.push(format!(
            "{}: {} of {} {verb} {}{before}.",
            self.name,
            LANG.number(sent),
            count(self.file.size()),
            remote.environment
        ));
        lines.extend(self.sets.iter().flat_map(text::standing).map(|line| format!("  {line}")));
        let names = |it: &Unsent| LANG.some_of(self.file.part(&it.objects).names().iter(), 3);
        lines.extend(self.unsent().iter().map(|it| {
            format!("  Not sent: {} ({}). {}", count(it.objects.len()), names(it), reason(&it.why))
        }));
        let has_failed = !dry_run
            && self.sets.iter().any(|it| matches!(it.state, State::Cancelled | State::Rejected));
        lines.extend(has_failed.then(|| "  --force sends the objects of a cancelled or rejected set again, and no others twice.".into()));
        lines.extend(
            self.unsent_file
                .iter()
                .map(|path| format!("  What was not sent is saved as {}", path.display())),
        );
        let is_in_parts = assessment.is_some()
            && self.journal.parts.iter().any(|part| part.objects.len() < self.file.size());
        let warnings = assessment
            .and_then(|it| it.set())
            .filter(|_| is_in_parts)
            .map(|set| LANG.split_warnings(set));
        lines.extend(warnings.into_iter().flatten().map(|warning| format!("  {warning}")));
        lines
    }
}

fn reason(why: &Why) -> String {
    match why {
        Why::Blocked => "A lock is in the way. --split sends what can go now, and lets the rest wait.".into(),
        Why::WouldWait => "A dry run doesn't try what would wait for a lock.".into(),
        Why::Gap => "Not all could be checked. --force sends it anyway.".into(),
        Why::WouldBeRejected => "That would be rejected, or belongs with something that would.".into(),
        Why::Elsewhere { sets } => format!("That is in {} already.", LANG.some_of(sets.iter(), 3)),
        Why::Altered { sets } => format!(
            "That is in {} with other values or another place. Cancel that set if it waits, or submit the saved file with --again if both are wanted.",
            LANG.some_of(sets.iter(), 3)
        ),
        Why::PartlySent => "Other objects of the file have been sent before. --split sends what doesn't depend on those.".into(),
        Why::Refused { message } => format!("{}.", veglas_words::capitalised(message)),
    }
}
