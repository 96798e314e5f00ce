//! A change set of the source's, wherever it is mentioned.

use veglas_app::waiting::waited;
use veglas_nvdb::{ChangeSetSummary, Status, client::SetAction};
use veglas_words::t;
use yew::prelude::*;

use super::{Badge, ConfirmButton, Link, nothing};
use crate::{
    route::Route,
    state::{Notice, Tone, use_commands, use_lang, use_live},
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
pub struct SetLinkProps {
    pub set: ChangeSetSummary,
}

/// Its own name if it has one, and else the start of its id.
#[component]
pub fn SetLink(SetLinkProps { set }: &SetLinkProps) -> Html {
    let name = set.reference.as_deref().or(set.id.get(..8)).unwrap_or(&set.id);
    html! { <Link to={Route::ChangeSet(set.id.clone())}>{ name }</Link> }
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
                <SetLink set={set.clone()} />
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
    pub sets: Vec<ChangeSetSummary>,
}

#[component]
pub fn SetActionButton(SetActionButtonProps { action, sets }: &SetActionButtonProps) -> Html {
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
            outcome =
                outcome.and(source.client.act(&set.id, action, set.status.dry_run, &reason).await);
        }
        outcome.map(|()| Some(Notice::good(t!(lang, "set-action-done", sets = sets.len()))))
    });
    html! { <ConfirmButton label={verb} {question} {needs_reason} {onconfirm}><p>{ effect }</p></ConfirmButton> }
}
