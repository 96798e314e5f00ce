//! Narrowing the overview to a road or a municipality.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use veglas_app::lists::RoadFilter;
use veglas_nvdb::ChangeSetSummary;
use veglas_words::t;
use yew::prelude::*;

use crate::{components::*, route::Route, shared::Shared, state::*};

#[derive(Clone, PartialEq)]
pub struct Narrowing {
    /// The sets that are known to lie elsewhere.
    pub hidden: BTreeSet<String>,
    /// How many stay because it can't be said.
    unplaced: usize,
    state: LoadState,
}

#[hook]
pub fn use_narrowing(filter: &RoadFilter, sets: &[ChangeSetSummary]) -> Narrowing {
    let criteria = filter.criteria().ok().flatten();
    let ids = criteria.as_ref().map(|_| sets.iter().map(|set| set.id.clone()).collect::<Vec<_>>());
    let places = use_load(ids, Follow::Nothing, async |source, ids| {
        let sequences =
            join_all(ids.iter().map(|id| source.sets.sequences(&source.client, id))).await;
        let sequences = sequences.into_iter().map(Result::unwrap_or_default);
        Ok(ids.iter().cloned().zip(sequences).collect::<BTreeMap<_, _>>())
    });
    let sequences = use_memo(places.value.clone(), |places| {
        Vec::from_iter(BTreeSet::from_iter(
            places.iter().flat_map(|it| it.values()).flatten().copied(),
        ))
    });
    let (found, search) =
        use_road_match(criteria.clone().filter(|_| places.is_current), Shared::from(sequences));
    let Some((found, places)) = found.zip(places.current()) else {
        let state = if criteria.is_none() {
            LoadState::Done
        } else if places.is_current {
            search
        } else {
            places.current_state()
        };
        return Narrowing { hidden: BTreeSet::new(), unplaced: 0, state };
    };
    let outcomes = places.iter().map(|(id, sequences)| (id, found.admits(sequences)));
    Narrowing {
        hidden: outcomes
            .clone()
            .filter(|(_, it)| *it == Some(false))
            .map(|(id, _)| id.clone())
            .collect(),
        unplaced: outcomes.filter(|(_, it)| it.is_none()).count(),
        state: LoadState::Done,
    }
}

#[derive(Properties, PartialEq)]
pub struct FilterProps {
    pub filter: RoadFilter,
    pub narrowing: Narrowing,
}

#[component]
pub fn Filter(FilterProps { filter, narrowing }: &FilterProps) -> Html {
    let (lang, live, navigator) = (use_lang(), use_live(), use_navigator());
    let onchange =
        use_callback(navigator, |filter, navigator| navigator.replace(Route::Overview(filter)));
    let is_used = *filter != RoadFilter::default();
    if !live.knows_roads() && !is_used {
        return nothing();
    }
    html! {
        <>
            <FilterRow {is_used}>
                <Field label={t!(lang, "filter-road")} kind="search" value={filter.road.clone()} oninput={editing(filter, &onchange, |it, text| it.road = text)} />
                <Field label={t!(lang, "filter-municipality")} kind="search" value={filter.municipality.clone()} oninput={editing(filter, &onchange, |it, text| it.municipality = text)} />
            </FilterRow>
            <LoadStatus state={narrowing.state.clone()} />
            if let Err(field) = filter.criteria() {
                <MistypedNote {field} />
            } else if is_used && narrowing.state == LoadState::Done {
                <p class="hint" aria-live="polite">
                    if !narrowing.hidden.is_empty() {
                        { t!(lang, "overview-hidden", sets = narrowing.hidden.len()) }
                    }
                    if narrowing.unplaced > 0 {
                        { " " }{ t!(lang, "overview-unplaced", sets = narrowing.unplaced) }
                    }
                </p>
            }
        </>
    }
}
