//! The roads that a view needs, from the source and from the user's files.

use gloo_timers::future::TimeoutFuture;
use veglas_app::{
    follow::Snapshot,
    lists::{RoadCriteria, RoadMatch},
    workbench::Workbench,
};
use veglas_core::{SequenceId, Topic};
use yew::prelude::*;

use super::{Follow, Live, LoadState, Source, use_live, use_load};
use crate::shared::{Known, Shared};

/// So that half a road reference isn't asked for at each key press.
const TYPING_PAUSE_MS: u32 = 400;
/// Link sequences that a map asks for by id. Past that it gets the roads in view.
const MOST_FROM_NVDB: usize = 300;
const MOST_FROM_ENGINE: usize = 20_000;

/// The source, with the roads of the user's files among its own.
#[hook]
pub fn use_with_own_roads(live: Live, workbench: &Workbench) -> Live {
    let roads = [&live.evidence, &**workbench.evidence()].map(|it| Known::of(it, &[Topic::Roads]));
    let both = use_memo((roads, live.is_example()), |_| workbench.roads_beside(&live.evidence));
    let snapshot = use_memo((live.snapshot.clone(), Shared::from(both)), |(snapshot, both)| {
        let mut snapshot = Snapshot::clone(snapshot);
        snapshot.evidence.adopt(Topic::Roads, both.as_ref()?);
        Some(Shared::new(snapshot))
    });
    Live { snapshot: (*snapshot).clone().unwrap_or(live.snapshot), ..live }
}

/// Asks for the roads along these link sequences, if the source has any.
#[hook]
pub fn use_road_names(sequences: Vec<SequenceId>) {
    let (source, live) = (use_context::<Shared<Source>>(), use_live());
    // What failed is asked for again with the next reading.
    use_effect_with((sequences, live.revision), move |(sequences, _)| {
        source.iter().for_each(|source| source.name_roads(sequences));
    });
}

/// The same, for as many of the first as the source can be asked for.
#[hook]
pub fn use_map_roads(sequences: &[SequenceId]) {
    let most = if use_live().capabilities.feed { MOST_FROM_ENGINE } else { MOST_FROM_NVDB };
    use_road_names(sequences.iter().copied().take(most).collect());
}

/// Where a filter leads among some link sequences. The match is `None` while that isn't known.
#[hook]
pub fn use_road_match(
    criteria: Option<RoadCriteria>,
    sequences: Shared<Vec<SequenceId>>,
) -> (Option<Shared<RoadMatch>>, LoadState) {
    let live = use_live();
    let is_remote = live.has_roads() && !live.capabilities.feed;
    let (remote, local) = if is_remote { (criteria, None) } else { (None, criteria) };
    let asked = use_load(
        remote.map(|it| (it, Vec::clone(&sequences))),
        Follow::Nothing,
        async |source, (criteria, sequences)| {
            TimeoutFuture::new(TYPING_PAUSE_MS).await;
            criteria.ask(sequences, &source.client).await
        },
    );
    use_map_roads(if local.is_some() { &sequences } else { &[] });
    let at_hand = use_memo(
        (local, sequences, Known::of(&live.evidence, &[Topic::Roads])),
        |(criteria, sequences, known)| {
            criteria.as_ref().map(|it| Shared::new(it.among(sequences, known.roads())))
        },
    );
    if is_remote {
        (asked.current().cloned(), asked.current_state())
    } else {
        ((*at_hand).clone(), LoadState::Done)
    }
}
