//! The locks that a filter admits, among held or released ones.

use std::{rc::Rc, sync::Arc};

use veglas_app::lists::{LockFilter, LockIndex, Mistyped, Page};
use veglas_core::Lock;
use yew::prelude::*;

use crate::{
    shared::{Known, Shared},
    state::*,
};

pub struct Matching {
    /// Oldest first.
    pub locks: Shared<Vec<Arc<Lock>>>,
    pub index: Rc<LockIndex>,
    pub mistyped: Option<Mistyped>,
    /// How many are left out because their roads aren't known.
    pub unplaced: usize,
    /// `Some` while the source is asked where the road is.
    pub search: Option<LoadState>,
}

#[hook]
pub fn use_matching(known: Known, filter: &LockFilter) -> Matching {
    let (lang, live) = (use_lang(), use_live());
    let index = use_memo(known.clone(), |known| LockIndex::new(known.locks()));
    let criteria = filter.roads().criteria();
    let sequences = use_memo((known.clone(), criteria != Ok(None)), |(_, is_needed)| {
        if *is_needed { index.sequences() } else { Vec::new() }
    });
    let (on_roads, search) =
        use_road_match(criteria.clone().ok().flatten(), Shared::from(sequences));
    let search = (matches!(criteria, Ok(Some(_))) && on_roads.is_none()).then_some(search);

    let (unpaged, now) = (
        LockFilter { page: Page::default(), ..filter.clone() },
        filter.least_age.map(|_| live.now),
    );
    let locks = use_memo(
        (known.clone(), unpaged, on_roads.clone(), now, lang),
        |(known, filter, on_roads, ..)| {
            let types = (!filter.object_type.trim().is_empty())
                .then(|| live.names(lang).find_types(&filter.object_type));
            let places =
                (criteria != Ok(None)).then(|| on_roads.as_ref().map_or(&[][..], |it| &it.places));
            index
                .matching(known.locks(), filter, types.as_deref(), places, live.now)
                .into_iter()
                .cloned()
                .collect::<Vec<_>>()
        },
    );
    let unplaced = use_memo(on_roads, |on_roads| {
        let is_unknown = |lock: &&Arc<Lock>| {
            on_roads.as_ref().is_some_and(|it| it.admits(&lock.scope.sequences()).is_none())
        };
        known.locks().iter().filter(is_unknown).count()
    });
    Matching { locks: locks.into(), index, mistyped: criteria.err(), unplaced: *unplaced, search }
}
