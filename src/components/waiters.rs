//! Between a lock's owner and those who wait for it.

use std::{collections::BTreeSet, sync::Arc};

use veglas_api::Waiter;
use veglas_core::{Lock, LockId, Scope};
use veglas_words::t;
use yew::prelude::*;

use super::{Badge, Button, LoadStatus, ShowMore, WaitingEntry, nothing, use_more};
use crate::state::*;

#[derive(Properties, PartialEq)]
pub struct WaitersProps {
    pub lock: Arc<Lock>,
    /// With this, each set has a button that gives the lock less the parts in that set's way.
    #[prop_or_default]
    pub oncut: Option<Callback<Scope>>,
}

/// Who waits for a lock that the user may change, since when and where.
#[component]
pub fn Waiters(WaitersProps { lock, oncut }: &WaitersProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let held = use_load(Some(lock.id), Follow::Everything, async |source, id| {
        source.client.held_lock(*id).await
    });
    let waiting = held.current().and_then(|it| it.waiting.as_deref());
    let (shown, more) = use_more(waiting.map_or(0, <[_]>::len), 5);
    let entry = |waiter: &Waiter| {
        let overlaps = waiter.overlaps.as_deref().filter(|it| !it.is_empty());
        let details = html! {
            <>
                if let Some(places) = overlaps {
                    <p class="hint">{ t!(lang, "waiter-needs", places = live.names(lang).places(places, 3)) }</p>
                }
                if let Some(asked) = waiter.asked {
                    <Badge tone={Tone::Doubt}>{ t!(lang, "waiter-asked", when = lang.ago(asked, live.now)) }</Badge>
                }
            </>
        };
        let about = t!(lang, "set-of-another", owner = lang.owner(&waiter.set.owner()));
        html! {
            <WaitingEntry key={waiter.set.change_set.as_str()} set={waiter.set.clone()} since={waiter.since} {details}>
                if let Some((oncut, places)) = oncut.as_ref().zip(overlaps) {
                    if let Some(rest) = lock.scope.without(places) {
                        <Button label={t!(lang, "waiter-give-room")} {about} onclick={oncut.reform(move |()| rest.clone())} />
                    } else {
                        <p class="hint">{ t!(lang, "waiter-needs-all") }</p>
                    }
                }
            </WaitingEntry>
        }
    };
    html! {
        <>
            <LoadStatus state={held.current_state()} />
            if let Some([]) = waiting {
                <p class="hint">{ t!(lang, "waiters-none") }</p>
            } else if let Some(waiting) = waiting {
                <ul class="entries">{ for waiting[..shown].iter().map(entry) }</ul>
                <ShowMore ..more />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct AskForRoomProps {
    /// Those that hold up none of the user's sets are passed over.
    pub locks: Vec<LockId>,
}

#[component]
pub fn AskForRoom(AskForRoomProps { locks }: &AskForRoomProps) -> Html {
    let (lang, live, commands) = (use_lang(), use_live(), use_commands());
    let can_be_asked = |id: &&LockId| {
        let is_pre_lock = live.note(**id).is_none_or(|it| it.change_set.is_none());
        is_pre_lock && live.evidence.locks().get(**id).is_some_and(|lock| !live.holds(lock))
    };
    let locks: BTreeSet<_> = locks.iter().filter(can_be_asked).collect();
    let waiters = use_waiters(live.capabilities.lock_changes && !locks.is_empty());
    let all = waiters.current().into_iter().flat_map(|all| all.iter());
    let own: Vec<_> = all
        .filter(|it| locks.contains(&it.lock_id) && live.owns(it.set.owner.as_deref()))
        .collect();
    let unasked: BTreeSet<_> =
        own.iter().filter(|it| it.asked.is_none()).map(|it| it.lock_id).collect();
    if own.is_empty() {
        return nothing();
    }
    if unasked.is_empty() {
        return html! { <Badge>{ t!(lang, "room-is-asked") }</Badge> };
    }
    let onclick = commands.callback(async move |source, ()| {
        for id in &unasked {
            source.client.ask_for_room(*id).await?;
        }
        Ok(Some(Notice::good(t!(lang, "room-asked"))))
    });
    html! { <Button label={t!(lang, "room-ask")} {onclick} /> }
}
