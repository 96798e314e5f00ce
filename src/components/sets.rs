//! A change set of the source's, wherever it is mentioned.

use veglas_api::SetOutline;
use veglas_app::lists::short_id;
use veglas_core::Timestamp;
use veglas_nvdb::{ChangeSetSummary, Status};
use veglas_words::t;
use yew::prelude::*;

use super::{Badge, Link, LockLinks, nothing};
use crate::{
    route::Route,
    state::{Tone, use_digest, use_full_status, use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct StatusBadgeProps {
    pub status: Status,
}

#[component]
pub fn StatusBadge(StatusBadgeProps { status }: &StatusBadgeProps) -> Html {
    let lang = use_lang();
    html! { <Badge tone={Tone::from(status)}>{ lang.status(status) }</Badge> }
}

#[derive(Properties, PartialEq)]
pub struct ListedStatusProps {
    pub set: ChangeSetSummary,
}

/// The status of a set from a list, with the locks that it waits for.
#[component]
pub fn ListedStatus(ListedStatusProps { set }: &ListedStatusProps) -> Html {
    let lang = use_lang();
    let Some(status) = use_full_status(set) else {
        // It may be a dry run, so it isn't called done yet.
        let text = if set.status.progress.is_done() {
            t!(lang, "status-ended")
        } else {
            lang.status(&set.status)
        };
        return html! { <Badge>{ text }</Badge> };
    };
    html! { <><StatusBadge status={status.clone()} />{ " " }<LockLinks ids={status.blocking_locks} /></> }
}

#[derive(Properties, PartialEq)]
pub struct SetLinkProps {
    pub id: AttrValue,
    /// Its own name, where a list has given that.
    #[prop_or_default]
    pub reference: Option<String>,
}

/// Its own name or else what it is, and the start of its id until that is known.
#[component]
pub fn SetLink(SetLinkProps { id, reference }: &SetLinkProps) -> Html {
    let (lang, live, digest) = (use_lang(), use_live(), use_digest(id));
    let name = digest.map(|digest| live.names(lang).set_name(&digest)).or(reference.clone());
    html! { <Link to={Route::ChangeSet(id.to_string())}>{ name.as_deref().unwrap_or(short_id(id)) }</Link> }
}

/// What a set is, where its name doesn't say, and the start of its id.
#[component]
pub fn SetSummary(SetLinkProps { id, .. }: &SetLinkProps) -> Html {
    let (lang, live, digest) = (use_lang(), use_live(), use_digest(id));
    let names = live.names(lang);
    let facts = digest.iter().flat_map(|digest| {
        [digest.reference.as_ref().map(|_| names.summary(digest)), names.tally(digest)]
    });
    html! {
        <>
            for fact in facts.flatten() {
                { fact }{ " · " }
            }
            <code>{ short_id(id) }</code>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct WaitingEntryProps {
    pub set: SetOutline,
    /// With none, it has waited since it was received.
    #[prop_or_default]
    pub since: Option<Timestamp>,
    /// More about it.
    #[prop_or_default]
    pub details: Html,
    #[prop_or_default]
    pub children: Html,
}

/// A waiting set, as an item of `<ul class="entries">`.
#[component]
pub fn WaitingEntry(
    WaitingEntryProps { set, since, details, children }: &WaitingEntryProps,
) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let duration = lang
        .duration(since.or(set.received).map_or(0, |since| live.now.seconds_since(since).max(0)));
    html! {
        <li>
            <div>
                if live.may_open(set.owner.as_deref()) {
                    <SetLink id={set.change_set.clone()} reference={set.reference.clone()} />
                } else {
                    { t!(lang, "set-of-another", owner = lang.owner(&set.owner())) }
                }
                if set.dry_run {
                    { " " }<Badge>{ t!(lang, "dry-run") }</Badge>
                }
                <p class="hint">{ t!(lang, "set-waiting-for", owner = set.owner.as_deref().unwrap_or("?"), duration = duration) }</p>
                { details.clone() }
            </div>
            { children.clone() }
        </li>
    }
}

/// For whoever can't see everyone's change sets.
#[component]
pub fn PartialViewHint() -> Html {
    let (lang, live) = (use_lang(), use_live());
    if live.sees_all_sets() {
        return nothing();
    }
    html! { <p class="hint">{ t!(lang, "sets-partial-view") }</p> }
}
