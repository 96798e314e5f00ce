//! Taking the lock or submitting the set, and following what was sent.

use veglas_app::workbench::{Action, Proposed, Sent};
use veglas_nvdb::{
    ProposalFile,
    client::{Error, Result, SetAction},
};
use veglas_words::say;
use yew::prelude::*;

use super::{Bench, Consignment, Repeats, name_of};
use crate::{
    change_sets::status_badge,
    commands::{Command, Confirmation, Request},
    env::{Env, use_env},
    load::{Follow, use_load},
    nodes,
    report::Judgement,
    route::Route,
    shared::Shared,
    show,
    ui::{self, Tone},
};

pub fn actions(
    env: &Env,
    bench: &Bench,
    proposed: &Proposed,
    judgement: &Shared<Judgement>,
) -> Html {
    let (lang, is_clear) = (env.lang, judgement.report().verdict.is_clear());
    let class = if is_clear { "primary" } else { "" };
    match (&*judgement.proposal, proposed.text()) {
        (ProposalFile::Lock(scope), _) if env.live.capabilities.lock_actions => {
            let (scope, bench, proposal) = (scope.clone(), bench.clone(), proposed.id);
            let take =
                env.command(async move |env| match env.source.client.take_lock(&scope).await {
                    Ok(id) => {
                        bench.dispatch(Action::Delivered(proposal));
                        env.host.emit("lock-taken", &LockEvent { lock_id: id });
                        env.go(Route::Lock(id));
                        Ok(say!(lang, "You now hold lock {id}.", "Du holder nå lås {id}."))
                    }
                    Err(Error::Refused(fault)) if fault.status == 409 => {
                        let text = say!(
                            lang,
                            "Not granted: it is blocked by {}. Your lock is still here.",
                            "Ikke innvilget: den blokkeres av {}. Låsen din er her fortsatt.",
                            lang.locks(&fault.blockers)
                        );
                        env.request.emit(Request::Tell(Tone::Failed, text));
                        Ok(String::new())
                    }
                    Err(error) => Err(error),
                });
            ui::row(nodes![ui::button(class, lang.pick("Take the lock", "Ta låsen"), take)])
        }
        (ProposalFile::ChangeSet(_), Some(text)) if env.live.is_ready() => {
            let whole = Consignment {
                judgement: judgement.clone(),
                text: Shared::new(text),
                objects: None,
            };
            let button = |class, verb: &'static str, dry_run: bool| {
                let (sent, bench, name) = (whole.clone(), bench.clone(), name_of(proposed, lang));
                let id = proposed.id;
                let question = format!("{verb} {name}?");
                let command = Command::new(async move |env| {
                    send(env, &bench, name.clone(), &sent, dry_run)
                        .await
                        .map(|id| env.go(Route::ChangeSet(id)))?;
                    if !dry_run {
                        bench.dispatch(Action::Delivered(id));
                    }
                    Ok(String::new())
                });
                let consequences = ui::text(match (dry_run, is_clear) {
                    (true, _) => lang.pick(
                        "It waits for locks like any set, but nothing is written.",
                        "Det venter på låser som andre sett, men ingenting blir skrevet.",
                    ),
                    (_, true) => lang
                        .pick("It is registered and started.", "Det blir registrert og startet."),
                    _ => lang.pick(
                        "It is not clear, so it may wait or be rejected.",
                        "Det er ikke klart, så det kan måtte vente eller bli avvist.",
                    ),
                });
                let consequences = ui::all(nodes![
                    consequences,
                    (!dry_run).then(|| show!(Repeats { ..whole.clone() }))
                ]);
                ui::button(
                    class,
                    verb,
                    env.confirm(Confirmation {
                        question,
                        consequences,
                        verb,
                        needs_reason: false,
                        command,
                    }),
                )
            };
            ui::row(nodes![
                button(class, lang.pick("Submit", "Send inn"), false),
                button("", lang.pick("Dry run", "Prøvekjør"), true)
            ])
        }
        _ => Html::default(),
    }
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LockEvent {
    pub lock_id: veglas_core::LockId,
}

/// Registers and starts a set. It is listed as soon as it exists, so a failed start doesn't lose it.
pub async fn send(
    env: &Env,
    bench: &Bench,
    name: String,
    consignment: &Consignment,
    dry_run: bool,
) -> Result<String> {
    let id = env.source.client.register(&consignment.text(), dry_run).await?;
    bench.dispatch(Action::Registered(Sent { name, id: id.clone() }));
    if !dry_run {
        consignment.note_as_sent(env);
    }
    env.source.client.act(&id, SetAction::Start, dry_run, "").await.map(|()| id)
}

#[derive(Properties, PartialEq)]
pub struct SubmittedProps {
    pub sent: Vec<Sent>,
}

#[component]
pub fn Submitted(SubmittedProps { sent }: &SubmittedProps) -> Html {
    let env = use_env();
    let ids: Vec<_> = sent.iter().map(|set| set.id.clone()).collect();
    let statuses = use_load(Some(ids.concat()), Follow::Everything, async move |env: &Env| {
        let mut statuses = Vec::new();
        for id in &ids {
            statuses.push(env.source.client.status(id).await.ok());
        }
        Ok(statuses)
    });
    let entry = |(nth, Sent { name, id }): (usize, &Sent)| {
        let status = statuses.value.as_ref().and_then(|all| all.get(nth)?.as_ref());
        (
            nodes![format!("{}. ", nth + 1), ui::link(&env, Route::ChangeSet(id.clone()), name)],
            nodes![status.map(|status| status_badge(env.lang, status))],
        )
    };
    ui::card(
        env.lang.pick("Submitted", "Sendt inn"),
        nodes![ui::entries(sent.iter().enumerate().map(entry).collect())],
    )
}
