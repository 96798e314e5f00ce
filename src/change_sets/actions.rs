//! Starting, cancelling and restarting, for one set or many.

use veglas_nvdb::{ChangeSetSummary, client::SetAction};
use veglas_words::{Noun, say};
use yew::prelude::*;

use crate::{
    commands::{Command, Confirmation},
    env::Env,
    ui,
};

/// A button for each action that applies to any of the sets.
pub fn actions(env: &Env, sets: &[&ChangeSetSummary]) -> Vec<Html> {
    let lang = env.lang;
    let button = |(action, verb, effect): (SetAction, &'static str, &str)| {
        let sets: Vec<_> = sets
            .iter()
            .filter(|set| action.applies_to(&set.status.progress))
            .map(|set| (*set).clone())
            .collect();
        let count = lang.count(sets.len(), Noun::ChangeSet);
        let is_others = sets.iter().any(|set| !env.live.owns(set.status.owner.as_deref()));
        let (applies, done) =
            (!sets.is_empty(), say!(lang, "Done for {count}.", "Utført for {count}."));
        let command = Command::with_reason(async move |env, reason| {
            // One that has ended in the meantime is no reason to leave the rest.
            let mut outcome = Ok(done.clone());
            for set in &sets {
                let acted =
                    env.source.client.act(&set.id, action, set.status.dry_run, reason).await;
                outcome = outcome.and_then(|text| acted.map(|()| text));
            }
            outcome
        });
        let needs_reason = is_others && env.live.capabilities.history;
        let confirmation = Confirmation {
            question: format!("{verb}: {count}?"),
            consequences: ui::text(effect),
            verb,
            needs_reason,
            command,
        };
        if applies { ui::button("", verb, env.confirm(confirmation)) } else { Html::default() }
    };
    let all = [
        (
            SetAction::Start,
            "Start",
            lang.pick(
                "A set is written as soon as no lock is in its way.",
                "Et sett blir skrevet så snart ingen lås blokkerer det.",
            ),
        ),
        (
            SetAction::Restart,
            lang.pick("Restart", "Start på nytt"),
            lang.pick("A set is tried again now.", "Et sett blir forsøkt igjen nå."),
        ),
        (
            SetAction::Cancel,
            lang.pick("Cancel", "Kanseller"),
            lang.pick(
                "A cancelled set is never written, and can't be started again.",
                "Et kansellert sett blir aldri skrevet, og kan ikke startes igjen.",
            ),
        ),
    ];
    all.map(button).into()
}
