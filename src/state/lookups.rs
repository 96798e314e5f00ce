//! Fetches what the source knows of a proposal's objects and roads, with progress and a way to stop.

use std::{cell::Cell, rc::Rc, sync::Arc};

use futures_util::future::{AbortHandle, abortable};
use veglas_app::gather::{self, Progress};
use veglas_core::{ChangeSet, Evidence, Proposal, SequenceId, Topic};
use veglas_nvdb::{ProposalFile, client::Error};
use yew::prelude::*;

use super::{Follow, use_live, use_load};
use crate::shared::Shared;

#[derive(Clone, PartialEq)]
pub enum LookupTrouble {
    UnderWay(Progress),
    Silent,
    Failed(Error),
}

pub struct Lookups {
    /// The source's evidence with the objects in it, or `None` while they are on their way.
    pub evidence: Option<Shared<Evidence>>,
    /// Why they are not all there, if they aren't.
    pub trouble: Option<LookupTrouble>,
    pub stop: Callback<()>,
}

struct LookedUp {
    evidence: Evidence,
    /// Those whose roads were asked for.
    sequences: Vec<SequenceId>,
    failure: Option<Error>,
}

#[hook]
pub fn use_lookups(proposals: Vec<Shared<ProposalFile>>) -> Lookups {
    let live = use_live();
    let progress = use_state_eq(Progress::default);
    let stopper = use_ref(|| Cell::new(None::<AbortHandle>));

    // A lock that is being dragged is new at each step, and its link sequences are not.
    let (sets, locks): (Vec<_>, Vec<_>) =
        proposals.into_iter().partition(|it| it.change_set().is_some());
    let of_lock = |lock: &Shared<ProposalFile>| {
        gather::roads_to_search(&live.evidence, &Proposal::from(&**lock))
    };
    let mut of_locks: Vec<_> = locks.iter().flat_map(of_lock).collect();
    of_locks.retain(|id| live.has_roads() && !live.evidence.roads().is_searched(*id));
    let roads = use_load(
        Some(of_locks.clone()).filter(|it| !it.is_empty()),
        Follow::Objects,
        async |source, sequences| {
            source.search_roads(sequences).await;
            Ok(())
        },
    );
    let lacks_roads = !of_locks.is_empty() && !roads.is_current;

    let is_needed = !sets.is_empty() && live.is_ready();
    let loaded = use_load((is_needed && !live.is_loading()).then_some(sets), Follow::Objects, {
        let (progress, stopper) = (progress.setter(), Rc::clone(&stopper));
        async move |source, sets| {
            let mut evidence = source.snapshot().evidence.clone();
            let contents: Vec<&ChangeSet> =
                sets.iter().filter_map(|it| Some(Arc::as_ref(&it.change_set()?.set))).collect();
            let report = |now| progress.set(now);
            let (work, handle) =
                abortable(gather::look_up(&source.client, &mut evidence, &contents, &report));
            stopper.set(Some(handle));
            let failure = work.await.unwrap_or(Err(Error::Stopped)).err();
            let of_set = |set: &Shared<ProposalFile>| {
                gather::roads_to_search(&evidence, &Proposal::from(&**set))
            };
            let sequences: Vec<_> =
                sets.iter().filter(|_| failure.is_none()).flat_map(of_set).collect();
            source.search_roads(&sequences).await;
            progress.set(Progress::default());
            Ok(LookedUp { evidence, sequences, failure })
        }
    });

    let found = loaded.current();
    let is_silent = is_needed && progress.is_silent;
    let is_waiting = is_needed && found.is_none() && !is_silent;
    let of_sets = found.map(|it| it.sequences.clone()).filter(|it| live.owes_roads(it));
    let owes_roads = !of_locks.is_empty() || of_sets.is_some();
    // What has failed is asked for again with each reading.
    use_load(
        owes_roads.then(|| [of_locks, of_sets.unwrap_or_default()].concat()),
        Follow::Everything,
        async |source, sequences| {
            source.search_roads(sequences).await;
            Ok(())
        },
    );
    let evidence = use_memo(
        (live.snapshot.clone(), found.cloned(), is_silent, owes_roads),
        |(snapshot, found, ..)| {
            let mut evidence = snapshot.with_objects(
                found.as_ref().map(|found| &found.evidence),
                Progress { is_silent, ..*progress },
            );
            if owes_roads {
                evidence.add_failure(Topic::Roads);
            }
            evidence
        },
    );
    Lookups {
        evidence: (!is_waiting && !lacks_roads && !live.is_loading()).then(|| evidence.into()),
        trouble: match found {
            _ if is_silent => Some(LookupTrouble::Silent),
            _ if is_waiting => Some(LookupTrouble::UnderWay(*progress)),
            found => found.and_then(|found| found.failure.clone()).map(LookupTrouble::Failed),
        },
        stop: Callback::from(move |()| stopper.take().iter().for_each(AbortHandle::abort)),
    }
}
