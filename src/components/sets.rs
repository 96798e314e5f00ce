//! A change set of the source's, wherever it is mentioned.

use veglas_app::{lists::short_id, waiting::waited};
use veglas_nvdb::{
    ChangeSetSummary, Status,
    client::{self, SetAction},
};
use veglas_words::t;
use yew::prelude::*;

use super::{Badge, ConfirmButton, Link, LockLinks, Look, nothing};
use crate::{
    route::Route,
    state::{Notice, Source, Tone, use_commands, use_digest, use_full_status, use_lang, use_live},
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
    pub set: ChangeSetSummary,
    #[prop_or_default]
    pub children: Html,
}

/// A waiting set, as an item of `<ul class="entries">`.
#[component]
pub fn WaitingEntry(WaitingEntryProps { set, children }: &WaitingEntryProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let (owner, duration) =
        (set.status.owner.as_deref().unwrap_or("?"), lang.duration(waited(&set.status, live.now)));
    html! {
        <li>
            <div>
                <SetLink id={set.id.clone()} reference={set.reference.clone()} />
                if set.status.dry_run {
                    { " " }<Badge>{ t!(lang, "dry-run") }</Badge>
                }
                <p class="hint">{ t!(lang, "set-waiting-for", owner = owner, duration = duration) }</p>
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

#[derive(Properties, PartialEq)]
pub struct SetActionsProps {
    pub sets: Vec<ChangeSetSummary>,
}

/// A button for each action that applies to any of the sets.
#[component]
pub fn SetActions(SetActionsProps { sets }: &SetActionsProps) -> Html {
    html! {
        for action in [SetAction::Start, SetAction::Restart, SetAction::Cancel] {
            <SetActionButton {action} sets={sets.clone()} />
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct SetActionButtonProps {
    pub action: SetAction,
    #[prop_or_default]
    pub look: Look,
    pub sets: Vec<ChangeSetSummary>,
}

#[component]
pub fn SetActionButton(SetActionButtonProps { action, look, sets }: &SetActionButtonProps) -> Html {
    let (lang, live, commands, action) = (use_lang(), use_live(), use_commands(), *action);
    let sets: Vec<_> =
        sets.iter().filter(|set| action.applies_to(&set.status.progress)).cloned().collect();
    if sets.is_empty() {
        return nothing();
    }
    let (verb, effect) = match action {
        SetAction::Start => (t!(lang, "set-start"), t!(lang, "set-start-effect")),
        SetAction::Restart => (t!(lang, "set-restart"), t!(lang, "set-restart-effect")),
        SetAction::Cancel => (t!(lang, "set-cancel"), t!(lang, "set-cancel-effect")),
    };
    let question = t!(lang, "set-action-question", verb = verb, sets = sets.len());
    let needs_reason =
        live.capabilities.history && sets.iter().any(|set| !live.owns(set.status.owner.as_deref()));
    let onconfirm = commands.callback(async move |source, reason: String| {
        // One that has ended in the meantime is no reason to leave the rest.
        let mut outcome = Ok(());
        for set in &sets {
            outcome = outcome.and(act(source, &set.id, action, &reason).await);
        }
        outcome.map(|()| Some(Notice::good(t!(lang, "set-action-done", sets = sets.len()))))
    });
    html! { <ConfirmButton look={*look} label={verb} {question} {needs_reason} {onconfirm}><p>{ effect }</p></ConfirmButton> }
}

/// NVDB's list doesn't say which sets are dry runs, and one must be started as what it is.
async fn act(source: &Source, id: &str, action: SetAction, reason: &str) -> client::Result<()> {
    let dry_run = action != SetAction::Cancel && source.client.nvdb.status(id).await?.dry_run;
    source.client.act(id, action, dry_run, reason).await
}
