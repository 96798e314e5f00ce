//! The user's other sets that have some of a file's objects. They may be an earlier run's.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;
use veglas_nvdb::{
    Progress, Status,
    client::{NAME, Result},
};

use super::{
    Journal, RecordedPart,
    likeness::{Likeness, Likenesses, compare},
};
use crate::{overview, repeats::OwnSets, sending::Submission};

pub(super) struct Other {
    pub id: String,
    pub status: Status,
    pub objects: Likenesses,
    has_more_objects: bool,
}

/// Those that the journal doesn't know, and that are written or may yet be, in the order of their [`rank`].
/// `kin` are the sets that earlier files with some of the same objects were sent as, however old.
pub(super) async fn find(
    sets: &OwnSets<'_>,
    file: &Submission,
    journal: &Journal,
    kin: &[String],
) -> Result<Vec<Other>> {
    let OwnSets { client, cache, owner, .. } = sets;
    let listed = overview::list(client, *owner).await?;
    let listed = listed.iter().filter(|set| set.status.counts()).map(|set| set.id.as_str());
    let ids: BTreeSet<_> = listed
        .chain(file.original())
        .chain(kin.iter().map(String::as_str))
        .filter(|id| !journal.knows(id))
        .collect();
    let sequences: BTreeSet<_> =
        file.changes().flat_map(|it| &it.location.stretches).map(|it| it.item.sequence).collect();

    let examine = async |id: &str| {
        let digest = match cache.digest(client, id).await {
            Err(error) if matches!(error.status(), Some(403 | 404)) => return Ok(None),
            digest => digest?,
        };
        let is_kin = kin.iter().any(|it| it == id);
        if !is_kin
            && !digest.sequences.iter().any(|it| sequences.contains(it))
            && !file.changes().any(|it| digest.has(it))
        {
            return Ok(None);
        }
        let content = cache.content_in_turn(client, id).await?.submission();
        let Some(objects) =
            content.map(|other| compare(file, &other, is_kin)).filter(|it| !it.is_empty())
        else {
            return Ok(None);
        };
        let (status, has_more_objects) =
            (cache.status(client, id).await?, digest.objects != objects.len());
        Result::Ok(status.counts().then(|| Other {
            id: id.into(),
            status,
            objects,
            has_more_objects,
        }))
    };
    let mut others: Vec<_> =
        try_join_all(ids.into_iter().map(examine)).await?.into_iter().flatten().collect();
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
    pub fn as_part(&self, journal: &Journal) -> Option<RecordedPart> {
        let objects: Vec<_> = self.objects.keys().copied().collect();
        // A source may give a set back in other words than it was sent in.
        let was_expected =
            objects == journal.registering && self.status.progress == Progress::NotStarted;
        let is_same = was_expected || self.objects.values().all(|it| *it == Likeness::Same);
        let is_own = self.status.client.as_deref() == Some(NAME)
            && !self.has_more_objects
            && !self.shares_any(&journal.covered());
        (is_same && is_own).then(|| RecordedPart {
            id: self.id.clone(),
            objects,
            meets_lock: self.status.waits_for_lock(),
        })
    }

    pub fn shares_any(&self, objects: &BTreeSet<usize>) -> bool {
        self.objects.keys().any(|nth| objects.contains(nth))
    }
}
