//! A change set's objects as rows: where each lies, how it stands, and what the source has said of it.

mod export;
mod filter;

use std::rc::Rc;

use serde::Serialize;
use veglas_core::{
    Assessment, Certainty, Change, Child, Evidence, GapReason, LockId, ObjectId, ObjectRef,
    ObjectVersion, RejectionReason, Split, Stretch, Target, TypeId,
};
use veglas_nvdb::{ChangeSetFile, Notices, ProposalFile, Status};

pub use self::{
    export::{ShownNotice, ShownObject, ShownProperty},
    filter::{Choices, Labels, RowFilter, Sort, SortKey},
};
use crate::{notices::Targets, repeats::Repeat};

/// How one object stands, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum RowVerdict {
    Rejected,
    Blocked,
    MayBlock,
    Uncertain,
    /// Nothing is in its own way, but it must go with an object that is held up.
    HeldBack,
    Clear,
    /// It is in another set too: a part that has not ended, or a set that isn't known as a part.
    Elsewhere,
    /// The set was cancelled or rejected, for no fault of this object's.
    NotWritten,
    /// A dry run went through.
    DryRun,
    Written,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// `None` while that isn't known.
    pub verdict: Option<RowVerdict>,
    /// From 1.
    pub part: Option<usize>,
    /// Where the change puts it, or else where it lies now.
    pub places: Vec<Stretch>,
    pub locks: Vec<LockId>,
    pub gaps: Vec<GapReason>,
    pub rejections: Vec<RejectionReason>,
    /// It lies under someone's normal lock, so what is stored may be about to change.
    pub is_provisional: bool,
    pub notices: Notices,
    /// What the source has called a new object.
    pub new_id: Option<ObjectId>,
}

/// A parent or a child.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relative {
    Row(usize),
    /// An object that the set doesn't change.
    Stored(ObjectId, Option<TypeId>),
    /// A tempId that the set doesn't have.
    Unknown(String),
}

#[derive(Clone)]
pub struct Contents {
    pub proposal: Rc<ProposalFile>,
    /// One for each change.
    pub rows: Vec<Row>,
    /// For names, and for the stored objects.
    pub evidence: Evidence,
    pub is_dry_run: bool,
}

impl Contents {
    /// `status` is the source's, or else the file's own. A set that has ended is not judged, and an
    /// assessment then only tells where its stored objects lie.
    pub fn new(
        proposal: Rc<ProposalFile>,
        evidence: &Evidence,
        judged: Option<(&Assessment, &Split)>,
        status: Option<&Status>,
    ) -> Self {
        let file = proposal.change_set();
        let status = status.or(file.and_then(|file| file.status.as_ref())).cloned();
        let row = |change: &Change| {
            let mut places: Vec<_> =
                change.location.stretches.iter().map(|edit| edit.item).collect();
            if places.is_empty() {
                places.extend(stored(evidence, change).iter().flat_map(|it| it.known_stretches()));
            }
            Row { places, ..Row::default() }
        };
        let rows = file.iter().flat_map(|file| &file.set.changes).map(row).collect();
        let is_dry_run = status.as_ref().is_some_and(|status| status.dry_run);
        let mut contents = Self { proposal, rows, evidence: evidence.clone(), is_dry_run };
        match (&status, judged) {
            (Some(status), _) if status.progress.has_ended() => contents.add_ending(status, None),
            (_, Some((assessment, split))) => contents.add_assessment(assessment, split),
            _ => {}
        }
        contents
    }

    /// For a set whose objects have gone on in another. One that isn't its part may give them other
    /// values, so its outcome is not theirs.
    pub fn add_successor(&mut self, Repeat { part, digest, status, .. }: &Repeat) {
        let is_in: Vec<_> = self.changes().iter().map(|change| digest.has(change)).collect();
        for (row, _) in self.rows.iter_mut().zip(&is_in).filter(|(_, is_in)| **is_in) {
            if part.is_some() {
                (row.part, row.verdict, row.notices) =
                    (*part, Some(RowVerdict::Elsewhere), Notices::default());
            } else if row.verdict == Some(RowVerdict::NotWritten) {
                row.verdict = Some(RowVerdict::Elsewhere);
            }
        }
        if part.is_some() && status.progress.has_ended() {
            self.add_ending(status, Some(&is_in));
        }
    }

    /// Adds what a validator says of each object. It has given none of them an id.
    pub fn add_notices(&mut self, status: &Status) {
        self.add_results(status, false);
    }

    fn add_results(&mut self, status: &Status, is_written: bool) {
        let proposal = Rc::clone(&self.proposal);
        let targets = Targets::of(proposal.change_set().map(|file| &*file.set));
        for result in &status.objects {
            for &nth in targets.changes(result) {
                let row = &mut self.rows[nth];
                row.notices.clone_from(&result.notices);
                row.new_id = result.nvdb_id.filter(|_| result.temp_id.is_some() && is_written);
                if !result.notices.errors.is_empty() {
                    row.verdict = Some(RowVerdict::Rejected);
                }
            }
        }
    }

    fn add_ending(&mut self, status: &Status, only: Option<&[bool]>) {
        let verdict = match status.progress.is_done() {
            true if status.dry_run => RowVerdict::DryRun,
            true => RowVerdict::Written,
            false => RowVerdict::NotWritten,
        };
        for (nth, row) in self.rows.iter_mut().enumerate() {
            if only.is_none_or(|only| only[nth]) {
                row.verdict = Some(verdict);
            }
        }
        self.add_results(status, status.is_written());
    }

    /// Only the split can make a row clear. Everything else can only make it worse.
    fn add_assessment(&mut self, assessment: &Assessment, split: &Split) {
        let (report, is_whole) = (assessment.report(), split.named().count() == 1);
        for (number, (_, part)) in (1..).zip(split.named()) {
            let verdict =
                if number <= split.now().len() { RowVerdict::Clear } else { RowVerdict::HeldBack };
            for &nth in &part.objects {
                (self.rows[nth].verdict, self.rows[nth].part) =
                    (Some(verdict), (!is_whole).then_some(number));
            }
        }
        let rules = assessment.evidence().rules();
        for conflict in &report.conflicts {
            for overlap in conflict.overlaps.iter().filter(|it| !it.objects.is_empty()) {
                let blocks = rules.outcome(overlap.reason) == Some(Certainty::Blocks);
                self.worsen(
                    &overlap.objects,
                    if blocks { RowVerdict::Blocked } else { RowVerdict::MayBlock },
                    |row| {
                        row.locks.extend(
                            (row.locks.last() != Some(&conflict.lock_id))
                                .then_some(conflict.lock_id),
                        );
                    },
                );
            }
        }
        for gap in &report.gaps {
            self.worsen(&gap.objects, RowVerdict::Uncertain, |row| row.gaps.push(gap.reason));
        }
        for rejection in &report.rejections {
            self.worsen(&rejection.objects, RowVerdict::Rejected, |row| {
                row.rejections.push(rejection.reason)
            });
        }
        for nth in rows_touching(assessment, &report.provisional) {
            self.rows[nth].is_provisional = true;
        }
    }

    /// With no `objects`, it concerns them all.
    fn worsen(&mut self, objects: &[ObjectRef], verdict: RowVerdict, note: impl Fn(&mut Row)) {
        let all = 0..if objects.is_empty() { self.rows.len() } else { 0 };
        for nth in objects.iter().map(|object| object.index).chain(all) {
            let row = &mut self.rows[nth];
            row.verdict = Some(row.verdict.map_or(verdict, |before| before.min(verdict)));
            note(row);
        }
    }

    pub fn file(&self) -> Option<&ChangeSetFile> {
        self.proposal.change_set()
    }

    pub fn changes(&self) -> &[Change] {
        self.file().map_or(&[], |file| &file.set.changes)
    }

    /// The link sequences that its objects lie on, rising.
    pub fn sequences(&self) -> Vec<veglas_core::SequenceId> {
        distinct(self.rows.iter().flat_map(|row| &row.places).map(|place| place.sequence))
    }

    /// The version that a change builds on, if it has been looked up.
    pub fn stored(&self, nth: usize) -> Option<&ObjectVersion> {
        stored(&self.evidence, &self.changes()[nth])
    }

    /// Those that the change names, and those that the stored object has.
    pub fn children(&self, nth: usize) -> Vec<Relative> {
        let named = self.changes()[nth].attached_children().map(|child| match child {
            Child::New(temp_id) => self
                .find(|it| matches!(it, Target::New(id) if id == temp_id))
                .unwrap_or_else(|| Relative::Unknown(temp_id.clone())),
            Child::Stored(id) => self.relative(*id),
        });
        let stored = self.stored(nth).into_iter().flat_map(ObjectVersion::known_children);
        distinct(named.chain(stored.map(|id| self.relative(id))))
    }

    /// Those that name it in the set, and the stored ones that have been looked up.
    pub fn parents(&self, nth: usize) -> Vec<Relative> {
        let change = &self.changes()[nth];
        let is_it = |child: &Child| match (child, &change.target) {
            (Child::New(named), Target::New(own)) => named == own,
            (child, _) => child.stored_id().is_some() && child.stored_id() == change.stored_id(),
        };
        let naming = self
            .changes()
            .iter()
            .enumerate()
            .filter(|(_, other)| other.attached_children().any(is_it));
        let stored =
            change.stored_id().into_iter().flat_map(|id| self.evidence.objects().ever_parents(id));
        distinct(
            naming.map(|(nth, _)| Relative::Row(nth)).chain(stored.map(|id| self.relative(id))),
        )
    }

    fn relative(&self, wanted: ObjectId) -> Relative {
        let in_set = self.find(|it| matches!(it, Target::Stored { id, .. } if *id == wanted));
        in_set.unwrap_or_else(|| {
            Relative::Stored(wanted, self.evidence.objects().latest(wanted).map(|it| it.type_id))
        })
    }

    fn find(&self, is_it: impl Fn(&Target) -> bool) -> Option<Relative> {
        self.changes().iter().position(|change| is_it(&change.target)).map(Relative::Row)
    }
}

/// The changes that name one of these stored objects, or reach one. Rising.
pub fn rows_touching(assessment: &Assessment, objects: &[ObjectId]) -> Vec<usize> {
    let objects: std::collections::HashSet<_> = objects.iter().collect();
    let reaching = assessment
        .footprint()
        .areas
        .iter()
        .filter(|area| area.stored.is_some_and(|(id, _)| objects.contains(&id)));
    let names_one = |change: &Change| {
        change
            .children()
            .filter_map(Child::stored_id)
            .chain(change.stored_id())
            .any(|id| objects.contains(&id))
    };
    let naming = assessment
        .set()
        .iter()
        .flat_map(|set| &set.changes)
        .enumerate()
        .filter(|(_, change)| names_one(change))
        .map(|(nth, _)| nth)
        .collect::<Vec<_>>();
    distinct(reaching.filter_map(|area| area.change).chain(naming))
}

fn stored<'a>(evidence: &'a Evidence, change: &Change) -> Option<&'a ObjectVersion> {
    match change.target {
        Target::Stored { id, version: Some(version) } => evidence.objects().version(id, version),
        Target::Stored { id, version: None } => evidence.objects().latest(id),
        Target::New(_) => None,
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
