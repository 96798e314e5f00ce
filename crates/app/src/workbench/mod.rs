//! What the user has loaded and typed, and what each proposal is judged against.

mod actions;
mod inputs;
mod lock_form;

use std::{collections::BTreeMap, rc::Rc};

use veglas_core::{Evidence, LockId, Premises, Rules, Topic, Verdict};
use veglas_nvdb::Kind;

pub use self::{
    actions::{Action, EmptyList},
    inputs::{
        Arrival, Body, EvidenceFile, FileInfo, InputId, Obstacle, Proposed, Provider, SavedDraft,
        UnreadFile,
    },
    lock_form::LockForm,
};
use crate::{follow::Snapshot, judgement::Judgement};

/// Where a proposal's evidence comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Files,
    Source,
}

/// A change set that has been submitted from the workbench.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sent {
    /// Of the file.
    pub name: String,
    /// How many objects it has, if it is only a part of the file.
    pub part_size: Option<usize>,
    pub id: String,
}

/// A lock's note, as its fields hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedNote {
    /// `None` for a field that hasn't been touched, and so follows what is saved.
    pub text: Option<String>,
    pub expected_until: Option<String>,
}

/// It changes only through [`apply`](Self::apply).
#[derive(Clone, Debug, Default)]
pub struct Workbench {
    proposals: Vec<Proposed>,
    chosen: Option<InputId>,
    files: Vec<EvidenceFile>,
    unread: Vec<UnreadFile>,
    /// Made of `files` alone.
    from_files: Evidence,
    /// The same, with `unread`.
    evidence: Rc<Evidence>,
    submitter: String,
    reading: Option<String>,
    sent: Vec<Sent>,
    /// They are kept here so that they outlast a sign-in that ends.
    notes: BTreeMap<LockId, TypedNote>,
    removal: Option<Rc<Removal>>,
    serial: u32,
}

#[derive(Clone, Debug)]
struct Removal {
    name: String,
    before: Workbench,
}

impl Workbench {
    pub fn proposals(&self) -> &[Proposed] {
        &self.proposals
    }

    pub fn chosen(&self) -> Option<&Proposed> {
        self.proposals.iter().find(|it| Some(it.id) == self.chosen)
    }

    pub fn files(&self) -> &[EvidenceFile] {
        &self.files
    }

    pub fn unread(&self) -> &[UnreadFile] {
        &self.unread
    }

    /// What the files say. It is a new `Rc` only when that has changed.
    pub fn evidence(&self) -> &Rc<Evidence> {
        &self.evidence
    }

    /// Who the user says will submit, as typed.
    pub fn submitter(&self) -> &str {
        &self.submitter
    }

    /// The large file that is being read.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    pub fn sent(&self) -> &[Sent] {
        &self.sent
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.proposals.iter().any(|it| it.is_only_copy)
    }

    /// What the user has typed as a lock's note, and not saved.
    pub fn typed_note(&self, lock: LockId) -> Option<&TypedNote> {
        self.notes.get(&lock)
    }

    /// A note on a lock that is known to be gone is no loss.
    pub fn has_unsaved_note(&self, source: &Snapshot) -> bool {
        self.notes.keys().any(|id| !source.is_ready() || source.evidence.locks().get(*id).is_some())
    }

    /// The name of what has just been removed, while that can be undone.
    pub fn just_removed(&self) -> Option<&str> {
        self.removal.as_ref().map(|removal| removal.name.as_str())
    }

    /// Whether the host has said what to judge. A verdict on anything else is not the host's to act on.
    pub fn has_hosts_proposal(&self) -> bool {
        self.proposals.iter().any(|it| it.info.provider == Provider::Host)
    }

    /// Whether the user or the host has given evidence, which takes the source's place. The host's
    /// does so even if it could not be read.
    pub fn has_own_evidence(&self) -> bool {
        self.deciding_files().any(|file| file.info.provider != Provider::Example)
            || self.unread.iter().any(|it| it.info.provider == Provider::Host && it.may_be_evidence)
    }

    /// Roads say nothing of locks or objects, so they stand beside the source's evidence.
    fn deciding_files(&self) -> impl Iterator<Item = &EvidenceFile> {
        self.files.iter().filter(|file| file.content.kind() != Kind::Roads)
    }

    /// Whether anything needs the source's locks. The engine in the browser waits for that.
    pub fn needs_source(&self) -> bool {
        !self.proposals.is_empty() && !self.has_own_evidence()
    }

    /// A real file is never judged against invented locks unless the user chooses that. The
    /// example's files give way to a source that holds the example, where it can also be submitted.
    pub fn basis(&self, proposed: &Proposed, source: Option<&Snapshot>) -> Basis {
        let Some(source) = source.filter(|_| !self.has_own_evidence()) else { return Basis::Files };
        let uses_source = match proposed.info.provider {
            _ if !source.is_example() => {
                self.deciding_files().next().is_none() || source.is_loading()
            }
            Provider::Example | Provider::Form | Provider::Source => true,
            Provider::User => proposed.tries_example,
            // A host acts on the report, and has not asked for a demonstration.
            Provider::Host => false,
        };
        if uses_source { Basis::Source } else { Basis::Files }
    }

    /// Whether all that keeps the proposal from the source's example data is the user's choice.
    pub fn could_try_example(&self, proposed: &Proposed, source: Option<&Snapshot>) -> bool {
        proposed.info.provider == Provider::User
            && !proposed.tries_example
            && !self.has_own_evidence()
            && source.is_some_and(Snapshot::is_example)
    }

    /// `source` is the source's evidence, for a proposal whose [`basis`](Self::basis) is that.
    /// `user` is who is known to submit. `None` for a proposal that can't be read.
    pub fn judge(
        &self,
        proposed: &Proposed,
        source: Option<&Evidence>,
        user: Option<&str>,
    ) -> Option<Judgement> {
        let proposal = proposed.content.clone().ok()?;
        let submitter = user.or(Some(self.submitter.trim())).filter(|name| !name.is_empty());
        let premises = Premises { submitter, ..Premises::default() };
        let assess = |evidence| self.with_unread(evidence).assess_given(&*proposal, premises);
        let mut assessment = assess(source.unwrap_or(&self.from_files));

        // Once the example is written, its own versions are out of date.
        let is_spent_example = source.is_some()
            && assessment.verdict() == Verdict::Rejected
            && proposed.info.provider == Provider::Example
            && !proposed.is_edited
            && self.deciding_files().next().is_some();
        let as_at_first = is_spent_example.then(|| self.from_files.clone().under(Rules::Veglas));
        if let Some(evidence) = &as_at_first {
            assessment = assess(evidence);
        }
        Some(Judgement {
            is_live: source.is_some() && !is_spent_example,
            is_trial: assessment.report().example && proposed.is_users_own(),
            is_spent_example,
            assessment,
            proposal,
        })
    }

    /// Evidence with the source's roads and those of the files, if the files add any. Invented roads
    /// are laid only over invented locks.
    pub fn roads_beside(&self, source: &Evidence) -> Option<Evidence> {
        let origin = self
            .from_files
            .origins(Topic::Roads)
            .last()
            .filter(|it| !it.is_example || source.is_example())?;
        let mut both = Evidence::default();
        both.adopt(Topic::Roads, source);
        both.add_roads(origin.clone(), self.from_files.roads().to_batch());
        Some(both)
    }

    fn with_unread(&self, evidence: &Evidence) -> Evidence {
        let mut evidence = evidence.clone();
        for file in self.unread.iter().filter(|file| file.may_be_evidence) {
            evidence.add_unread(file.info.name.clone());
        }
        evidence
    }
}
