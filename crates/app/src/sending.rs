//! Submitting a change set or a part of it, and noticing objects that have been submitted before.

use std::{collections::BTreeSet, rc::Rc};

use futures_util::future::try_join_all;
use veglas_api::Client;
use veglas_core::Change;
use veglas_nvdb::{ChangeSetFile, Cut, ProposalFile, client::Result};

use crate::{overview, parts::Wholes, set_cache::SetCache};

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

    fn changes(&self) -> impl Iterator<Item = &Change> {
        let all = self.file().into_iter().flat_map(|file| &file.set.changes).enumerate();
        all.filter(|(nth, _)| self.has(*nth)).map(|(_, change)| change)
    }

    /// How many objects it has.
    pub fn size(&self) -> usize {
        self.changes().count()
    }

    /// The sets that have some of its objects and that are written, or may yet be. They are looked
    /// for among the open and the latest sets, the set that the file is a copy of, and that one's parts.
    pub async fn repeats(
        &self,
        client: &Client,
        cache: &SetCache,
        wholes: &Wholes,
        owner: Option<&str>,
    ) -> Result<Vec<Repeat>> {
        let listed = overview::list(client, owner).await?;
        let mut ids: BTreeSet<_> =
            listed.iter().filter(|set| set.status.counts()).map(|set| set.id.as_str()).collect();
        if let Some(original) = self.file().and_then(|file| file.id.as_deref()) {
            let parts =
                wholes.made_from(original).into_iter().flat_map(|whole| wholes.members(whole));
            ids.extend(parts.map(|member| member.id).chain([original]));
        }
        let check = async |id: &str| {
            let objects = match cache.digest(client, id).await {
                Ok(digest) => self.changes().filter(|change| digest.has(change)).count(),
                Err(error) if matches!(error.status(), Some(403 | 404)) => 0,
                Err(error) => return Err(error),
            };
            let counts = objects > 0 && cache.status(client, id).await?.counts();
            Ok(counts.then(|| Repeat { set: id.into(), objects }))
        };
        Ok(try_join_all(ids.into_iter().map(check)).await?.into_iter().flatten().collect())
    }

    /// Whether the file's own status says that it has been submitted, and counts.
    pub fn has_receipt(&self) -> bool {
        self.file().and_then(|file| file.status.as_ref()).is_some_and(|status| status.counts())
    }
}

/// An earlier set with some of the same objects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub set: String,
    pub objects: usize,
}
