//! The user's other sets that have some of a file's objects. They may be an earlier run's.

use std::collections::{BTreeSet, HashMap};

use veglas_nvdb::{
    Progress, Status,
    client::{NAME, Result},
};

use super::{Journal, RecordedPart};
use crate::{
    digest::fingerprint,
    repeats::{Outgoing, OwnSets, Repeat},
    sending::Submission,
};

pub(super) struct Other {
    pub id: String,
    pub status: Status,
    /// Indices into the file's changes, rising.
    pub objects: Vec<usize>,
    has_more_objects: bool,
}

/// Those that the journal doesn't know, in the order of their [`rank`].
pub(super) async fn find(
    sets: &OwnSets<'_>,
    file: &Submission,
    journal: &Journal,
) -> Result<Vec<Other>> {
    let repeats =
        sets.repeats_beside(&Outgoing::File(file.clone()), &|id| journal.knows(id)).await?;
    let other = |Repeat { set, digest, status, .. }| {
        let objects: Vec<_> = file
            .changes()
            .enumerate()
            .filter(|(_, it)| digest.has(it))
            .map(|(nth, _)| nth)
            .collect();
        Other { id: set, status, has_more_objects: digest.objects != objects.len(), objects }
    };
    let mut others: Vec<_> = repeats.found.into_iter().map(other).collect();
    others.sort_by_cached_key(|it| rank(&it.id, &it.status));
    Ok(others)
}

/// Of two sets with the same object, every run lets the lower go: one that is started, or else the
/// first to be registered.
pub(super) fn rank(id: &str, status: &Status) -> impl Ord + use<> {
    (status.progress == Progress::NotStarted, status.received, id.to_owned())
}

impl Other {
    /// As a part of the file, if Veglås registered it with nothing but the file's own objects.
    pub async fn as_part(
        &self,
        sets: &OwnSets<'_>,
        file: &Submission,
        journal: &Journal,
    ) -> Result<Option<RecordedPart>> {
        let covered = journal.covered();
        if self.status.client.as_deref() != Some(NAME)
            || self.has_more_objects
            || self.objects.iter().any(|it| covered.contains(it))
        {
            return Ok(None);
        }
        // A source may give a set back in other words than it was sent in.
        let was_expected =
            self.objects == journal.registering && self.status.progress == Progress::NotStarted;
        let is_same = was_expected
            || sets
                .cache
                .content(sets.client, &self.id)
                .await?
                .submission()
                .is_some_and(|it| is_part_of(&it, file));
        Ok(is_same.then(|| RecordedPart {
            id: self.id.clone(),
            objects: self.objects.clone(),
            meets_lock: self.status.waits_for_lock(),
        }))
    }

    pub fn shares_any(&self, objects: &BTreeSet<usize>) -> bool {
        self.objects.iter().any(|nth| objects.contains(nth))
    }
}

fn is_part_of(part: &Submission, file: &Submission) -> bool {
    let own: HashMap<_, _> =
        file.changes().enumerate().map(|(nth, it)| (fingerprint(it), (nth, it))).collect();
    part.changes().enumerate().all(|(nth, change)| {
        own.get(&fingerprint(change)).is_some_and(|(index, same)| {
            *same == change && part.properties(nth) == file.properties(*index)
        })
    })
}
