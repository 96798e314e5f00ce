//! The source's change sets, for the views that name, judge or group them.

use std::{collections::BTreeMap, rc::Rc};

use futures_util::future::join_all;
use veglas_app::{digest::Digest, judgement::Judgement, parts::Wholes, set_cache::Content};
use veglas_core::Split;
use veglas_nvdb::{ChangeSetSummary, Progress, Status};
use yew::prelude::*;

use super::{Follow, Loaded, Lookups, use_live, use_load, use_lookups, use_road_names, use_source};
use crate::shared::Shared;

/// A set that has ended is looked up only to say where its objects lie, which is worth this many.
const MOST_LOOKED_UP_FOR_SHOW: usize = 2000;

/// What a set is. It is fetched when first needed, and is `None` until then or if it can't be.
#[hook]
pub fn use_digest(id: &str) -> Option<Rc<Digest>> {
    let source = use_source();
    let known = source.known_digest(id);
    use_load(known.is_none().then(|| id.to_owned()), Follow::Nothing, async |source, id| {
        source.digest(id).await
    });
    use_road_names(known.iter().flat_map(|digest| digest.main_sequences()).copied().collect());
    known
}

/// A listed set's status, with what NVDB's list leaves out: the blockers, and whether it is a dry
/// run. `None` until that has come.
#[hook]
pub fn use_full_status(set: &ChangeSetSummary) -> Option<Status> {
    let is_listed = use_live().capabilities.lists_dry_runs;
    let follow =
        if set.status.progress == Progress::Waiting { Follow::Everything } else { Follow::Nothing };
    let key = (!is_listed).then(|| (set.id.clone(), set.status.codes(":")));
    let loaded = use_load(key, follow, async |source, (id, _)| {
        source
            .sets
            .status(&source.client, id)
            .await
            .map(|status| Status { objects: Vec::new(), ..status })
    });
    if is_listed {
        Some(set.status.clone())
    } else {
        loaded.current().map(|status| Status::clone(status))
    }
}

/// The status of each of these sets that has one.
#[hook]
pub fn use_statuses(ids: Vec<String>) -> Loaded<BTreeMap<String, Status>> {
    use_load((!ids.is_empty()).then_some(ids), Follow::Everything, async |source, ids| {
        let statuses = join_all(ids.iter().map(|id| source.sets.status(&source.client, id))).await;
        Ok(ids
            .iter()
            .cloned()
            .zip(statuses)
            .filter_map(|(id, status)| Some((id, status.ok()?)))
            .collect())
    })
}

/// Which sets are parts of which. Until that has been read, none is.
#[hook]
pub fn use_wholes() -> Rc<Wholes> {
    let loaded = use_load(Some(()), Follow::Everything, async |source, ()| {
        Wholes::read(source.documents().await?).await
    });
    let wholes = loaded.value.as_deref().cloned().unwrap_or_default();
    use_memo(wholes, Wholes::clone)
}

/// A set that the source holds, judged as things are now.
pub struct Registered {
    pub content: Loaded<Rc<Content>>,
    pub lookups: Lookups,
    /// `None` while something is on its way.
    pub judgement: Option<Shared<Judgement>>,
    pub split: Option<Shared<Split>>,
}

/// With no `status`, nothing is read.
#[hook]
pub fn use_registered(id: &str, status: Option<&Status>) -> Registered {
    let content = use_load(status.map(|_| id.to_owned()), Follow::Nothing, async |source, id| {
        source.sets.content_in_turn(&source.client, id).await
    });
    let proposal =
        content.value.as_ref().map(|content| Shared::from(Rc::clone(&content.proposal))).filter(
            |proposal| {
                let stored = proposal
                    .change_set()
                    .into_iter()
                    .flat_map(|file| &file.set.changes)
                    .filter_map(|it| it.stored_id());
                let is_over = status
                    .is_some_and(|it| it.progress.has_ended() && it.progress != Progress::Rejected);
                !is_over || stored.count() <= MOST_LOOKED_UP_FOR_SHOW
            },
        );
    let lookups = use_lookups(Vec::from_iter(proposal.clone()));
    let grounds = (proposal, status.and_then(Status::named_blockers), lookups.evidence.clone());
    let judged = use_memo(grounds, |(proposal, named, evidence)| {
        let judgement =
            Judgement::of_registered(proposal.clone()?.into(), named.clone(), evidence.as_ref()?)?;
        Some((Shared::new(judgement.assessment.split(None)?), Shared::new(judgement)))
    });
    let (split, judgement) = (*judged).clone().unzip();
    Registered { content, lookups, judgement, split }
}
