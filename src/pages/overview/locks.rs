//! The user's own locks, and whom they hold up.

use std::sync::Arc;

use veglas_app::waiting::own_locks;
use veglas_words::t;
use yew::prelude::*;

use crate::{components::*, state::*};

#[component]
pub fn MyLocks() -> Html {
    let (lang, live) = (use_lang(), use_live());
    let shows_waiters = live.capabilities.lock_changes;
    let waiters = use_load(shows_waiters.then_some(()), Follow::Everything, async |source, ()| {
        source.client.waiters().await
    });
    let locks = use_memo((live.snapshot.clone(), waiters.value.clone()), |(snapshot, waiters)| {
        own_locks(snapshot, waiters.as_ref().map_or(&[], |it| it), live.now)
    });
    let (shown, more) = use_more(locks.len(), 3);
    use_road_names(
        locks[..shown]
            .iter()
            .filter_map(|(lock, _)| Some(lock.scope.stretches.first()?.sequence))
            .collect(),
    );
    if locks.is_empty() {
        return nothing();
    }
    let names = live.names(lang);
    html! {
        <Card title={t!(lang, "my-locks")}>
            if shows_waiters {
                <LoadStatus state={waiters.state()} />
            } else {
                <p class="hint">{ t!(lang, "my-locks-unknown") }</p>
            }
            for (lock, sets) in &locks[..shown] {
                <article key={lock.id.0} class="blocker" part="own-lock">
                    <h3><LockHeading lock={Arc::clone(lock)} /></h3>
                    <p class="hint">{ names.scope(&lock.scope) }{ " · " }{ names.places(&lock.scope.stretches, 1) }</p>
                    <LockNoteView id={lock.id} />
                    if *sets > 0 {
                        <p>{ t!(lang, "my-lock-holds-up", sets = *sets) }</p>
                        <Waiters lock={Arc::clone(lock)} />
                    }
                </article>
            }
            <ShowMore ..more />
        </Card>
    }
}
