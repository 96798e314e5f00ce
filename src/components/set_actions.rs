//! Starting, restarting and cancelling sets.

use veglas_app::repeats::Outgoing;
use veglas_nvdb::{
    ChangeSetSummary,
    client::{self, SetAction},
};
use veglas_words::t;
use yew::prelude::*;

use super::{ConfirmButton, Look, SetLink, SubmitButton, nothing};
use crate::state::{Notice, Source, use_commands, use_lang, use_live};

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
    let ids: Vec<_> = sets.iter().map(|set| set.id.clone()).collect();
    let onconfirm = commands.callback(async move |source, reason: String| {
        // One that has ended in the meantime is no reason to leave the rest.
        let mut outcome = Ok(());
        for set in &sets {
            outcome = outcome.and(act(source, &set.id, action, &reason).await);
        }
        outcome.map(|()| Some(Notice::good(t!(lang, "set-action-done", sets = sets.len()))))
    });
    let about = html! {
        <>
            if let [id] = ids.as_slice() {
                <p><SetLink id={id.clone()} /></p>
            }
            <p>{ effect }</p>
        </>
    };
    html! {
        if action == SetAction::Start {
            <SubmitButton look={*look} label={verb} {question} outgoing={Outgoing::Registered(ids)} {needs_reason} {onconfirm}>{ about }</SubmitButton>
        } else {
            <ConfirmButton look={*look} label={verb} {question} {needs_reason} {onconfirm}>{ about }</ConfirmButton>
        }
    }
}

/// NVDB's list doesn't say which sets are dry runs, and one must be started as what it is.
async fn act(source: &Source, id: &str, action: SetAction, reason: &str) -> client::Result<()> {
    let dry_run = action != SetAction::Cancel && source.client.nvdb.status(id).await?.dry_run;
    source.client.act(id, action, dry_run, reason).await
}
