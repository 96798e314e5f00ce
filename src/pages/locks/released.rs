//! The locks that have been released.

use std::{collections::BTreeSet, sync::Arc};

use veglas_api::ReleasedLock;
use veglas_app::{
    history::{MOST_RELEASED, released_csv, released_locks},
    lists::LockFilter,
};
use veglas_core::{LockList, Origin, Topic};
use veglas_words::t;
use yew::prelude::*;

use super::{ListProps, filters::Filters, matching::use_matching};
use crate::{browser, components::*, route::Route, shared::Known, state::*};

#[component]
pub fn ReleasedLocks(ListProps { filter, onchange }: &ListProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let all = use_load(Some(()), Follow::Nothing, async |source, ()| {
        released_locks(&source.client).await
    });
    let known = use_memo(
        (all.value.clone(), Known::of(&live.evidence, &[Topic::Catalogue])),
        |(all, _)| {
            let mut evidence = live.evidence.clone();
            let locks = all.iter().flat_map(|all| all.iter()).map(|it| Arc::clone(&it.lock.0));
            evidence.forget(Topic::Locks);
            evidence.add_locks(Origin::default(), LockList::whole(locks.collect()));
            Known::of(&evidence, &[Topic::Locks, Topic::Catalogue])
        },
    );
    let matching = use_matching((*known).clone(), filter);
    let found = use_memo((all.value.clone(), matching.locks.clone()), |(all, admitted)| {
        let ids: BTreeSet<_> = admitted.iter().map(|lock| lock.id).collect();
        all.iter()
            .flat_map(|all| all.iter())
            .filter(|it| ids.contains(&it.lock.0.id))
            .cloned()
            .collect::<Vec<_>>()
    });
    let shown = &found[filter.page.entries(found.len())];
    use_road_names(
        shown.iter().filter_map(|it| Some(it.lock.0.scope.stretches.first()?.sequence)).collect(),
    );

    let names = live.names(lang);
    let columns = [
        Column::new(t!(lang, "lock"), |it: &ReleasedLock| html! { <LockLink id={it.lock.0.id} /> }),
        Column::new(t!(lang, "owner"), |it: &ReleasedLock| lang.owner(&it.lock.0.owner)),
        Column::new(t!(lang, "column-types"), |it: &ReleasedLock| names.scope(&it.lock.0.scope)),
        Column::new(
            t!(lang, "column-where"),
            |it: &ReleasedLock| html! { <code>{ names.places(&it.lock.0.scope.stretches, 1) }</code> },
        ),
        Column::new(t!(lang, "column-released"), |it: &ReleasedLock| {
            let time = browser::local_time(it.released);
            it.by
                .as_ref()
                .map_or(time.clone(), |user| t!(lang, "event-by", event = time, user = user))
        }),
        Column::new(t!(lang, "column-held-up"), |it: &ReleasedLock| match it.held_up.sets {
            0 => "–".into(),
            sets => {
                t!(lang, "released-harm", sets = sets, duration = lang.duration(it.held_up.seconds))
            }
        }),
    ];
    let export = {
        let found = found.clone();
        move |()| browser::download("released-locks.csv", &released_csv(&*found))
    };
    html! {
        <>
            <Filters filter={filter.clone()} origins={matching.index.origins().to_vec()} {onchange} />
            if let Some(field) = matching.mistyped {
                <MistypedNote {field} />
            } else if matching.unplaced > 0 {
                <Note tone={Tone::Doubt}>{ t!(lang, "locks-unplaced", locks = matching.unplaced) }</Note>
            }
            if all.value.as_ref().is_some_and(|all| all.len() >= MOST_RELEASED) {
                <Note tone={Tone::Doubt}>{ t!(lang, "released-limit", locks = MOST_RELEASED) }</Note>
            }
            <Card>
                <LoadStatus state={all.state()} />
                if !found.is_empty() {
                    { table("locks", &columns, shown.iter().map(|it| (it.lock.0.id.0, it))) }
                    <Pager page={filter.page} total={found.len()} counted={t!(lang, "count-locks", locks = found.len())} onturn={editing(filter, onchange, |it, page| it.page = page)} />
                    <Button look={Look::Quiet} label={t!(lang, "released-export")} onclick={export} />
                } else if all.value.as_ref().is_some_and(|all| all.is_empty()) {
                    <p class="hint">{ t!(lang, "released-none") }</p>
                } else if all.value.is_some() {
                    <NothingMatches unfiltered={Route::Locks(LockFilter { released: true, ..LockFilter::default() })} />
                }
            </Card>
        </>
    }
}
