//! Submitting a change set or a part of it, and noticing objects that have been submitted before.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hasher},
    rc::Rc,
};

use serde::{Deserialize, Serialize};
use veglas_nvdb::{ChangeSetFile, Cut, Progress, ProposalFile};

/// Some or all of the objects of a change set.
#[derive(Clone)]
pub struct Submission {
    proposal: Rc<ProposalFile>,
    text: Rc<str>,
    /// Rising. `None` is the whole set, as it is.
    objects: Option<Rc<[usize]>>,
}

impl PartialEq for Submission {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.proposal, &other.proposal) && self.objects == other.objects
    }
}

impl Submission {
    /// `proposal` must have been read from `text`. `None` for a lock.
    pub fn whole(proposal: Rc<ProposalFile>, text: Rc<str>) -> Option<Self> {
        proposal.change_set().is_some().then_some(Self { proposal, text, objects: None })
    }

    /// These objects of the whole set, by rising index.
    pub fn part(&self, objects: &[usize]) -> Self {
        Self { objects: Some(objects.into()), ..self.clone() }
    }

    /// The objects of the whole set that this leaves out, if any.
    pub fn rest(&self) -> Option<Self> {
        let rest: Vec<_> =
            (0..self.file()?.set.changes.len()).filter(|nth| !self.has(*nth)).collect();
        (!rest.is_empty()).then(|| self.part(&rest))
    }

    /// How many objects it has, unless it is the whole set.
    pub fn part_size(&self) -> Option<usize> {
        self.objects.as_ref().map(|objects| objects.len())
    }

    /// What to send.
    pub fn text(&self) -> String {
        let Some(file) = self.file() else { return String::new() };
        let cut = Cut::new(&self.text, file);
        self.objects.as_ref().map_or_else(|| cut.without_receipt(), |objects| cut.part(objects))
    }

    pub fn extension(&self) -> &'static str {
        veglas_nvdb::Format::of(&self.text).extension()
    }

    fn file(&self) -> Option<&ChangeSetFile> {
        self.proposal.change_set()
    }

    fn has(&self, nth: usize) -> bool {
        self.objects.as_ref().is_none_or(|objects| objects.binary_search(&nth).is_ok())
    }

    fn fingerprints(&self) -> impl Iterator<Item = u64> {
        self.file().into_iter().flat_map(move |file| {
            (0..file.set.changes.len()).filter(|nth| self.has(*nth)).map(move |nth| {
                let mut hasher = DefaultHasher::new();
                hasher.write(Cut::new(&self.text, file).object(nth).as_bytes());
                hasher.finish()
            })
        })
    }
}

/// A fingerprint of each object that has been submitted.
#[derive(Default, Serialize, Deserialize)]
pub struct SentObjects(BTreeSet<u64>);

impl SentObjects {
    pub fn add(&mut self, submission: &Submission) {
        self.0.extend(submission.fingerprints());
    }

    /// Whether it has an object that was sent before, or is itself the copy of a set that counts.
    pub fn has_any_of(&self, submission: &Submission) -> bool {
        let status = submission.file().and_then(|file| file.status.as_ref());
        status.is_some_and(|it| {
            !it.dry_run && !matches!(it.progress, Progress::Rejected | Progress::Cancelled)
        }) || !self.0.is_empty() && submission.fingerprints().any(|print| self.0.contains(&print))
    }
}
