//! The Blockers page: locks ranked by the waiting that they cause.

mod message;

use std::{collections::BTreeSet, rc::Rc, sync::Arc};

use veglas_app::{
    selection::Selection,
    waiting::{Blocker, rank_blockers},
};
use veglas_core::{Certainty, LockId, Topic};
use veglas_words::t;
use yew::prelude::*;

use self::message::MessageToOwner;
use crate::{
    components::*,
    route::Route,
    shared::{Known, Shared},
    state::{Tone, use_chooser, use_lang, use_live, use_road_names, use_waiters},
};

/// The sets that are named under a lock. Its own page has them all.
const MOST_SETS: usize = 10;
const MOST_PLACES: usize = 3;

#[component]
pub fn BlockersPage() -> Html {
    let (lang, live, waiting) = (use_lang(), use_live(), use_waiters(true));
    let ranked = use_memo((waiting.shown().cloned(), live.now), |(sets, now)| {
        sets.as_ref().map(|sets| rank_blockers(sets, *now))
    });
    let (shown, more) = use_more(ranked.as_deref().map_or(0, <[_]>::len), 10);
    let locks = Shared::from(use_memo(
        (Shared::from(Rc::clone(&ranked)), Known::of(&live.evidence, &[Topic::Locks])),
        |(ranked, known)| {
            ranked
                .iter()
                .flatten()
                .filter_map(|it| known.locks().get(it.lock))
                .cloned()
                .collect::<Vec<_>>()
        },
    ));
    let chosen = use_chooser().chosen.lock_id;
    let chosen = ranked.iter().flatten().position(|it| Some(it.lock) == chosen);
    let ticked = use_state(BTreeSet::<LockId>::new);
    let ontick = |id| {
        editing(&*ticked, &ticked.setter().to_callback(), move |ticked, on| {
            if on {
                ticked.insert(id)
            } else {
                ticked.remove(&id)
            };
        })
    };
    let no_blockers = if live.sees_all_sets() {
        t!(lang, "blockers-none")
    } else {
        t!(lang, "blockers-none-seen")
    };
    html! {
        <>
            <h1>{ t!(lang, "page-blockers") }</h1>
            if !live.mutual_waits.is_empty() {
                <Note tone={Tone::Doubt}><LockLinks ids={live.mutual_waits.clone()} />{ ": " }{ t!(lang, "mutual-wait") }</Note>
            }
            <PartialViewHint />
            <LoadStatus state={waiting.state()} />
            if let Some([]) = ranked.as_deref() {
                <Card>
                    <Empty why={no_blockers}>
                        <Link to={Route::Preview}>{ t!(lang, "blockers-begin") }</Link>
                    </Empty>
                </Card>
            } else if let Some(ranked) = &*ranked {
                if live.knows_roads() {
                    <Card><LocksMap {locks} subject="blockers" certainty={Certainty::Blocks} /></Card>
                }
                <div class="aside">
                    <div class="stack">
                        for blocker in first_and(shown, chosen).map(|nth| &ranked[nth]) {
                            <BlockerCard key={blocker.lock.0} blocker={blocker.clone()} is_ticked={ticked.contains(&blocker.lock)} ontick={ontick(blocker.lock)} />
                        }
                        <ShowMore ..more />
                    </div>
                    <Card title={t!(lang, "what-if")}>
                        if ticked.is_empty() {
                            <p class="hint">{ t!(lang, "what-if-help") }</p>
                        } else {
                            <WhatIf released={Vec::from_iter(ticked.iter().copied())} />
                        }
                    </Card>
                </div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct BlockerProps {
    blocker: Blocker,
    is_ticked: bool,
    ontick: Callback<bool>,
}

#[component]
fn BlockerCard(BlockerProps { blocker, is_ticked, ontick }: &BlockerProps) -> Html {
    let (lang, live, id) = (use_lang(), use_live(), blocker.lock);
    let (names, lock) = (live.names(lang), live.evidence.locks().get(id));
    use_road_names(
        lock.iter()
            .flat_map(|lock| &lock.scope.stretches)
            .take(MOST_PLACES)
            .map(|it| it.sequence)
            .collect(),
    );
    let sets = &blocker.sets[..blocker.sets.len().min(MOST_SETS)];
    html! {
        <section class="card" part="blocker">
            <h2>
                if let Some(lock) = lock {
                    <LockHeading lock={Arc::clone(lock)} />
                } else {
                    <LockLink {id} />
                }
            </h2>
            <p>{ t!(lang, "blocker-harm", sets = blocker.sets.len(), duration = lang.duration(blocker.total_wait)) }</p>
            if let Some(lock) = lock {
                <p class="hint">{ names.scope(&lock.scope) }{ " · " }<Choose what={Selection::lock(id)}>{ names.places(&lock.scope.stretches, MOST_PLACES) }</Choose></p>
            }
            <LockNoteView {id} />
            <ul class="entries">
                for waiter in sets {
                    <WaitingEntry key={waiter.set.change_set.as_str()} set={waiter.set.clone()} since={waiter.since} />
                }
            </ul>
            <Checkbox label={t!(lang, "what-if-tick", id = id)} checked={*is_ticked} onchange={ontick} />
            if let Some(lock) = lock.filter(|lock| !live.holds(lock) || live.sees_all_sets()) {
                <MessageToOwner lock={Arc::clone(lock)} sets={sets.to_vec()} />
            }
        </section>
    }
}
