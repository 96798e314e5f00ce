//! A lock of the source's, wherever it is mentioned.

use std::sync::Arc;

use veglas_core::{Lock, LockId};
use veglas_words::t;
use yew::prelude::*;

use super::{
    Badge, Link, nothing,
    report::{LaneView, StripFigure, Track},
};
use crate::{
    route::Route,
    state::{Tone, use_lang, use_live, use_road_names},
};

#[derive(Properties, PartialEq)]
pub struct LockLinkProps {
    pub id: LockId,
}

#[component]
pub fn LockLink(&LockLinkProps { id }: &LockLinkProps) -> Html {
    let lang = use_lang();
    html! { <Link to={Route::Lock(id)}>{ t!(lang, "lock-name", id = id) }</Link> }
}

/// What its owner has said to those who wait.
#[component]
pub fn LockNoteView(&LockLinkProps { id }: &LockLinkProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    live.note(id)
        .and_then(|note| lang.lock_note(note))
        .map_or_else(nothing, |text| html! { <p class="said">{ text }</p> })
}

#[derive(Properties, PartialEq)]
pub struct LockLinksProps {
    pub ids: Vec<LockId>,
}

#[component]
pub fn LockLinks(LockLinksProps { ids }: &LockLinksProps) -> Html {
    const MOST: usize = 5;
    html! {
        <span class="links">
            for id in ids.iter().take(MOST) {
                <LockLink id={*id} />
            }
            if ids.len() > MOST {
                { format!("+{}", ids.len() - MOST) }
            }
        </span>
    }
}

#[derive(Properties, PartialEq)]
pub struct LockProps {
    pub lock: Arc<Lock>,
}

/// `Lock 7, held by Anna for 9 days`, with its flags.
#[component]
pub fn LockHeading(LockProps { lock }: &LockProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    html! {
        <span>
            <LockLink id={lock.id} />
            { format!(", {} ", lang.holder(lock, live.user_name(), live.now)) }
            <LockFlags lock={Arc::clone(lock)} />
        </span>
    }
}

#[component]
pub fn LockFlags(LockProps { lock }: &LockProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    html! {
        <>
            if live.may_be_forgotten(lock, live.now) {
                <Badge tone={Tone::Doubt}>{ t!(lang, "lock-forgotten") }</Badge>
            }
            if live.mutual_waits.contains(&lock.id) {
                <Badge tone={Tone::Doubt}>{ t!(lang, "lock-mutual-wait") }</Badge>
            }
            if live.note(lock.id).is_some_and(|note| note.change_set.is_some()) {
                <Badge>{ t!(lang, "lock-processing") }</Badge>
            }
            { nothing() }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct LockStripsProps {
    pub lock: Arc<Lock>,
    /// How many of its link sequences to draw.
    pub most: usize,
}

/// The diagram of one lock on its own.
#[component]
pub fn LockStrips(LockStripsProps { lock, most }: &LockStripsProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let mut sequences = lock.scope.sequences();
    sequences.truncate(*most);
    use_road_names(sequences.clone());
    let names = live.names(lang);
    let strip = |sequence| {
        let here: Vec<_> =
            lock.scope.stretches.iter().filter(|it| it.sequence == sequence).copied().collect();
        html! {
            <StripFigure caption={names.sequence(sequence)}>
                <LaneView class="yours" label={html! { <code>{ names.places(&here, 4) }</code> }}>
                    <svg aria-hidden="true"><Track stretches={here} /></svg>
                </LaneView>
            </StripFigure>
        }
    };
    html! { <div>{ for sequences.into_iter().map(strip) }</div> }
}
