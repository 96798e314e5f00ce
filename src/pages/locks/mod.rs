//! The Locks page. Every lock is in memory already, so the filter follows each key press.

mod filters;

use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use veglas_app::lists::{LockFilter, LockIndex, Page};
use veglas_core::{GapReason, Lock, State, Topic};
use veglas_nvdb::read_stretches;
use veglas_words::t;
use yew::prelude::*;

use self::filters::Filters;
use crate::{
    components::{
        Card, Column, Empty, Link, LoadStatus, LockFlags, LockLink, Note, NothingMatches, Pager,
        PastTheEnd, editing, table,
    },
    route::Route,
    state::{Follow, Tone, use_lang, use_live, use_load, use_navigator, use_road_names},
};

/// So that half a road reference isn't asked for at each key press.
const TYPING_PAUSE_MS: u32 = 400;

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
    let index =
        use_memo(live.snapshot.clone(), |snapshot| LockIndex::new(snapshot.evidence.locks()));

    let (place, typed) = (filter.place.trim(), read_stretches(&filter.place));
    let reference =
        (typed.is_err() && live.has_roads() && place.len() >= 3).then(|| place.to_owned());
    let located = use_load(reference.clone(), Follow::Nothing, async |source, reference| {
        TimeoutFuture::new(TYPING_PAUSE_MS).await;
        source.client.nvdb.locate(reference).await
    });
    let places = match &typed {
        Ok(stretches) => (!stretches.is_empty()).then_some(&stretches[..]),
        Err(_) => Some(located.current().map_or(&[][..], |found| found)),
    };
    let types = (!filter.object_type.trim().is_empty())
        .then(|| live.names(lang).find_types(&filter.object_type));
    let locks = index.matching(live.evidence.locks(), filter, types.as_deref(), places, live.now);
    let shown: Vec<_> = locks[filter.page.entries(locks.len())].iter().copied().cloned().collect();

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
            <Card>
                if !shown.is_empty() {
                    <LockTable locks={shown} />
                    <Pager page={filter.page} total={locks.len()} {counted} onturn={editing(filter, &onchange, |it, page| it.page = page)} />
                } else if !locks.is_empty() {
                    <PastTheEnd {counted} first_page={Route::Locks(LockFilter { page: Page::default(), ..filter.clone() })} />
                } else if reference.is_some() && located.current().is_none() {
                    <LoadStatus state={located.current_state()} />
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
            |lock: &Arc<Lock>| html! { <code>{ names.places(&lock.scope.stretches, 1) }</code> },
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
