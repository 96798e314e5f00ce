//! A lock of the source's, wherever it is mentioned.

use std::sync::Arc;

use veglas_app::{diagram::Axis, selection::Selection};
use veglas_core::{Lock, LockId, Topic};
use veglas_words::t;
use yew::prelude::*;

use super::{
    Badge, Choose, Link, ShowMore, nothing,
    report::{LaneView, StripFigure, Track},
    use_more,
};
use crate::{
    route::Route,
    shared::Known,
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
    /// How many strips to draw at first.
    pub most: usize,
}

/// The diagram of one lock on its own.
#[component]
pub fn LockStrips(LockStripsProps { lock, most }: &LockStripsProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let axes = use_memo(
        (Arc::clone(lock), Known::of(&live.evidence, &[Topic::Roads])),
        |(lock, known)| Axis::covering(lock.scope.stretches.clone(), known.roads()),
    );
    let (shown, more) = use_more(axes.len(), *most);
    use_road_names(axes[..shown].iter().flat_map(Axis::sequences).copied().collect());
    let names = live.names(lang);
    let strip = |axis: &Axis| {
        let here: Vec<_> =
            lock.scope.stretches.iter().copied().filter(|it| axis.shows(*it)).collect();
        let label = html! { <Choose what={Selection::lock(lock.id)}><code>{ names.places(&here, 4) }</code></Choose> };
        html! {
            <StripFigure axis={axis.clone()} caption={names.axis(axis)}>
                <LaneView class="yours" {label}>
                    <svg aria-hidden="true"><Track axis={axis.clone()} stretches={here} /></svg>
                </LaneView>
            </StripFigure>
        }
    };
    html! { <div>{ for axes[..shown].iter().map(strip) }<ShowMore ..more /></div> }
}
