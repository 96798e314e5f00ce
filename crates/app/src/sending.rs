//! A change set, or a part of it, as it is submitted.

use std::rc::Rc;

use veglas_core::{Change, LockId, PreLock};
use veglas_nvdb::{ChangeSetFile, Cut, Input, Progress, Property, ProposalFile};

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

    /// The whole set, naming this pre-lock. It is released once the set is written, unless it is to be kept.
    pub fn under(&self, lock: LockId, keeps_lock: bool) -> Option<Self> {
        let lock =
            PreLock { id: lock, release_when: (!keeps_lock).then(|| Progress::Done.code().into()) };
        let text = Cut::new(&self.text, self.file()?).under(&lock).ok()?;
        let proposal = Input::from_text(&*text).and_then(|input| input.proposal()).ok()?;
        Self::whole(Rc::new(proposal), text.into())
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

    /// The properties of an object of the whole set, if they can be read.
    pub(crate) fn properties(&self, nth: usize) -> Option<Vec<Property>> {
        Cut::new(&self.text, self.file()?).properties(nth).ok()
    }

    /// The `tempId` or `nvdbId` of each of its objects.
    pub fn names(&self) -> Vec<String> {
        self.changes().map(|change| change.target.to_string()).collect()
    }

    /// What its objects are known by when the file is mended or exported anew.
    pub fn marks(&self) -> impl Iterator<Item = String> {
        self.changes().filter_map(crate::submitting::mark)
    }

    fn file(&self) -> Option<&ChangeSetFile> {
        self.proposal.change_set()
    }

    fn has(&self, nth: usize) -> bool {
        self.objects.as_ref().is_none_or(|objects| objects.binary_search(&nth).is_ok())
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change> {
        let all = self.file().into_iter().flat_map(|file| &file.set.changes).enumerate();
        all.filter(|(nth, _)| self.has(*nth)).map(|(_, change)| change)
    }

    /// How many objects it has.
    pub fn size(&self) -> usize {
        self.changes().count()
    }

    /// The set on the source that the file is a copy of.
    pub(crate) fn original(&self) -> Option<&str> {
        self.file()?.id.as_deref()
    }

    /// Whether the file's own status says that it has been submitted, and counts.
    pub fn has_receipt(&self) -> bool {
        self.file().and_then(|file| file.status.as_ref()).is_some_and(|status| status.counts())
    }
}
