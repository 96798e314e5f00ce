//! The list of locks, one lock's page, and the ranking of those that block.

mod blockers;
mod list;
mod page;

use veglas_core::{Lock, LockId};
use veglas_words::{Lang, say};
use yew::prelude::*;

pub use self::{blockers::BlockersPage, list::LocksPage, page::LockPage};
use crate::{
    env::Env,
    nodes, report,
    route::Route,
    ui::{self, Tone},
};

fn link(env: &Env, id: LockId) -> Html {
    ui::link(env, Route::Lock(id), &say!(env.lang, "Lock {id}", "Lås {id}"))
}

pub fn links(env: &Env, ids: &[LockId]) -> Html {
    let more = (ids.len() > 5).then(|| format!("+{}", ids.len() - 5));
    ui::tag(
        "span",
        "links",
        nodes![ids.iter().take(5).map(|id| link(env, *id)).collect::<Vec<_>>(), more],
    )
}

/// `Lock 7, held by Anna for 9 days`, with its flags.
pub fn heading(env: &Env, lock: &Lock) -> Html {
    ui::all(nodes![
        link(env, lock.id),
        format!(", {} ", env.lang.holder(lock, env.live.user_name(), env.now())),
        flags(env, lock)
    ])
}

fn flags(env: &Env, lock: &Lock) -> Html {
    let (lang, live) = (env.lang, &env.live);
    let is_processing = live.note(lock.id).is_some_and(|note| note.change_set.is_some());
    ui::all(nodes![
        live.may_be_forgotten(lock, env.now())
            .then(|| ui::badge(Tone::Doubt, lang.pick("Possibly forgotten", "Kanskje glemt"))),
        live.mutual_waits
            .contains(&lock.id)
            .then(|| ui::badge(Tone::Doubt, lang.pick("Mutual wait", "Gjensidig venting"))),
        is_processing
            .then(|| ui::badge(Tone::Neutral, lang.pick("Processing lock", "Behandlingslås"))),
    ])
}

/// The diagram of its first `most` link sequences.
pub fn strips(env: &Env, lock: &Lock, most: usize) -> Html {
    let mut sequences = lock.scope.sequences();
    sequences.truncate(most);
    env.source.name_roads(sequences.iter().copied());
    report::lock_strips(env.names(), &lock.scope.stretches, &sequences)
}

pub fn mutual_wait(lang: Lang) -> &'static str {
    lang.pick(
        "This is a mutual wait: each set waits for another's pre-lock. It lasts until someone cancels a set and releases its lock.",
        "Dette er gjensidig venting: hvert sett venter på forhåndslåsen til et annet. Det varer til noen kansellerer et sett og frigir låsen.",
    )
}

/// For whoever can't see everyone's change sets.
pub fn partial_view(env: &Env) -> Option<Html> {
    (!env.live.sees_all_sets()).then(|| ui::hint(env.lang.pick(
        "Only administrators see other people's change sets, so there may be more than you see here.",
        "Bare administratorer ser andres endringssett, så det kan være flere enn du ser her.",
    )))
}
