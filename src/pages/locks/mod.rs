//! The Locks page. Every lock is in memory already, so the filter follows each key press.

mod filters;
mod matching;
mod released;

use std::sync::Arc;

use veglas_app::{
    lists::{LockFilter, Page},
    selection::Selection,
};
use veglas_core::{GapReason, Lock, State, Topic};
use veglas_words::t;
use yew::prelude::*;

use self::{
    filters::Filters,
    matching::{Matching, use_matching},
    released::ReleasedLocks,
};
use crate::{components::*, route::Route, shared::Known, state::*};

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
    let show = |released| {
        editing(filter, &onchange, move |it, ()| {
            (it.released, it.page) = (released, Page::default())
        })
    };
    let has_history = live.capabilities.lock_changes;
    html! {
        <>
            <div class="spread">
                <h1>{ t!(lang, "page-locks") }</h1>
                if has_history {
                    <div><div class="toggles">
                        <Button label={t!(lang, "locks-held")} pressed={!filter.released} onclick={show(false)} />
                        <Button label={t!(lang, "locks-released")} pressed={filter.released} onclick={show(true)} />
                    </div></div>
                }
            </div>
            if filter.released && has_history {
                <ReleasedLocks filter={filter.clone()} onchange={&onchange} />
            } else {
                <HeldLocks filter={filter.clone()} onchange={&onchange} />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ListProps {
    filter: LockFilter,
    onchange: Callback<LockFilter>,
}

#[component]
fn HeldLocks(ListProps { filter, onchange }: &ListProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let Matching { locks, index, mistyped, unplaced, search } =
        use_matching(Known::of(&live.evidence, &[Topic::Locks, Topic::Catalogue]), filter);
    let unpaged = LockFilter { page: Page::default(), ..filter.clone() };
    let shown = locks[filter.page.entries(locks.len())].to_vec();
    let turn = editing(filter, onchange, |it, page| it.page = page);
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
            if let Some(gap) = doubt {
                <Note tone={Tone::Doubt}>{ lang.gap(gap).what }</Note>
            }
            <Filters filter={filter.clone()} origins={index.origins().to_vec()} {onchange} />
            if let Some(field) = mistyped {
                <MistypedNote {field} />
            } else if unplaced > 0 {
                <Note tone={Tone::Doubt}>{ t!(lang, "locks-unplaced", locks = unplaced) }</Note>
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
                } else if let Some(state) = search {
                    <LoadStatus {state} />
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
