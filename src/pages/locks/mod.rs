//! The Locks page. Every lock is in memory already, so the filter follows each key press.

mod filters;

use std::sync::Arc;

use veglas_app::{
    lists::{LockFilter, LockIndex, Page},
    selection::Selection,
};
use veglas_core::{GapReason, Lock, State, Topic};
use veglas_words::t;
use yew::prelude::*;

use self::filters::Filters;
use crate::{
    components::*,
    route::Route,
    shared::{Known, Shared},
    state::*,
};

#[derive(Properties, PartialEq)]
pub struct LocksProps {
    pub filter: LockFilter,
}

#[component]
pub fn LocksPage(LocksProps { filter }: &LocksProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let navigator = use_navigator();
    let onchange =
        use_callback(navigator, |filter, navigator| navigator.replace(Route::Locks(filter)));
    let known = Known::of(&live.evidence, &[Topic::Locks, Topic::Catalogue]);
    let index = use_memo(known.clone(), |known| LockIndex::new(known.locks()));
    let criteria = filter.roads().criteria();
    let sequences = use_memo((known.clone(), criteria != Ok(None)), |(_, is_needed)| {
        if *is_needed { index.sequences() } else { Vec::new() }
    });
    let (on_roads, search) =
        use_road_match(criteria.clone().ok().flatten(), Shared::from(sequences));
    let is_searching = matches!(criteria, Ok(Some(_))) && on_roads.is_none();

    let unpaged = LockFilter { page: Page::default(), ..filter.clone() };
    let now = filter.least_age.map(|_| live.now);
    let locks = Shared::from(use_memo(
        (known, unpaged.clone(), on_roads.clone(), now, lang),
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
    ));
    let unplaced = use_memo(on_roads, |on_roads| {
        let is_unknown = |lock: &&Arc<Lock>| {
            on_roads.as_ref().is_some_and(|it| it.admits(&lock.scope.sequences()).is_none())
        };
        live.evidence.locks().iter().filter(is_unknown).count()
    });
    let shown = locks[filter.page.entries(locks.len())].to_vec();
    let turn = editing(filter, &onchange, |it, page| it.page = page);
    let chosen = use_chooser().chosen.lock_id;
    use_on_change(chosen, {
        let (locks, turn, page) = (locks.clone(), turn.clone(), filter.page);
        move || {
            let at = locks.iter().position(|lock| Some(lock.id) == chosen);
            at.map(Page::containing)
                .filter(|it| *it != page)
                .into_iter()
                .for_each(|page| turn.emit(page));
        }
    });

    let counted = t!(lang, "count-locks", locks = locks.len());
    let doubt = match live.evidence.state(Topic::Locks) {
        State::Complete => None,
        State::Stale => Some(GapReason::LockListStale),
        State::Missing | State::Failed | State::Partial => Some(GapReason::LockListIncomplete),
    };
    html! {
        <>
            <h1>{ t!(lang, "page-locks") }</h1>
            if let Some(gap) = doubt {
                <Note tone={Tone::Doubt}>{ lang.gap(gap).what }</Note>
            }
            <Filters filter={filter.clone()} origins={index.origins().to_vec()} onchange={&onchange} />
            if let Err(field) = criteria {
                <MistypedNote {field} />
            } else if *unplaced > 0 {
                <Note tone={Tone::Doubt}>{ t!(lang, "locks-unplaced", locks = *unplaced) }</Note>
            }
            if live.knows_roads() {
                <Card><LocksMap locks={&locks} subject={unpaged.to_query().to_string()} is_for_browsing=true /></Card>
            }
            <Card>
                if !shown.is_empty() {
                    <LockTable locks={shown} />
                    <Pager page={filter.page} total={locks.len()} {counted} onturn={turn} />
                } else if !locks.is_empty() {
                    <PastTheEnd {counted} first_page={Route::Locks(unpaged)} />
                } else if is_searching {
                    <LoadStatus state={search} />
                } else if doubt.is_some() {
                    <p class="hint">{ t!(lang, "locks-none-found") }</p>
                } else if *filter == LockFilter::default() {
                    <Empty why={t!(lang, "locks-none")}>
                        <Link to={Route::Preview}>{ t!(lang, "compose-lock") }</Link>
                    </Empty>
                } else {
                    <NothingMatches unfiltered={Route::Locks(LockFilter::default())} />
                }
            </Card>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct LockTableProps {
    locks: Vec<Arc<Lock>>,
}

#[component]
fn LockTable(LockTableProps { locks }: &LockTableProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    use_road_names(
        locks.iter().filter_map(|lock| Some(lock.scope.stretches.first()?.sequence)).collect(),
    );
    let names = live.names(lang);
    let columns = [
        Column::new(t!(lang, "lock"), |lock: &Arc<Lock>| html! { <LockLink id={lock.id} /> }),
        Column::new(t!(lang, "owner"), |lock: &Arc<Lock>| lang.owner(&lock.owner)),
        Column::new(t!(lang, "column-types"), |lock: &Arc<Lock>| names.scope(&lock.scope)),
        Column::new(
            t!(lang, "column-where"),
            |lock: &Arc<Lock>| html! { <Choose what={Selection::lock(lock.id)}><code>{ names.places(&lock.scope.stretches, 1) }</code></Choose> },
        ),
        Column::new(t!(lang, "age"), |lock: &Arc<Lock>| {
            html! {
                <>
                    { lock.created.map(|created| lang.duration(live.now.seconds_since(created))) }{ " " }
                    <LockFlags lock={Arc::clone(lock)} />
                </>
            }
        }),
    ];
    table("locks", &columns, locks.iter().map(|lock| (lock.id.0, lock)))
}
