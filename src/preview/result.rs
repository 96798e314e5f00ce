//! The verdict on what is chosen, and what to do about it.

use veglas_core::{Checker, Verdict};
use veglas_nvdb::{Problem, ProposalFile, ReadError};
use veglas_words::{Lang, say};
use yew::prelude::*;

use super::{
    BenchProps, Body, example,
    sending::{self, Sent},
    welcome::welcome,
    workbench::Giver,
};
use crate::{
    element::Shell,
    env::use_env,
    nodes,
    plan::{Batch, LockAdvice, Parts, Sender},
    report::{self, Judgement, Redraw, use_lookups},
    shared::Shared,
    show,
    source::unless_ready,
    ui::{self, Tone},
};

#[component]
pub fn ResultView(BenchProps { bench }: &BenchProps) -> Html {
    let env = use_env();
    let (lang, chosen, is_live) = (env.lang, bench.chosen(), !bench.uses_files(&env));

    let files = bench.proposals.iter().filter(|it| is_live && !it.is_form());
    let key = files.clone().map(|it| format!("{} ", it.stamp)).collect();
    let (live_checker, looking_up) =
        use_lookups(key, files.filter_map(|it| it.content.clone().ok()).collect());
    let checker = if is_live { live_checker } else { Some(bench.checker.clone()) };
    let checker = use_memo((checker, !bench.refused.is_empty()), |(checker, file_failed)| {
        Some(Shared::new(Checker {
            file_failed: *file_failed,
            ..Checker::clone(checker.as_ref()?)
        }))
    });
    let checker = (*checker).clone();
    let is_connecting = is_live && !env.live.is_ready() && env.live.trouble.is_none();

    let content = chosen.and_then(|it| it.content.clone().ok());
    let judgement =
        use_memo((checker.clone().filter(|_| !is_connecting), content), |(checker, content)| {
            let submitter = env.live.user_name().filter(|_| is_live);
            let judgement =
                Judgement::new((**checker.as_ref()?).clone(), content.clone()?, is_live, submitter);
            let can_go = judgement
                .split(None)
                .filter(|_| judgement.report.verdict != Verdict::Clear)
                .map(Shared::new);
            Some((Shared::new(judgement), can_go))
        });
    let host = env.host.clone();
    use_effect_with((*judgement).clone().filter(|_| !env.options.standalone), move |judged| {
        host.emit("verdict", &judged.as_ref().map(|(judgement, _)| &judgement.report));
    });

    let body = match (chosen, &*judgement) {
        (Some(proposed), Some((judgement, split))) => {
            let (id, name) = (proposed.id, proposed.name(lang));
            let against = if is_live {
                env.live.against(&env.source, lang)
            } else {
                bench.against(lang, crate::browser::now())
            };
            let can_go =
                split.as_ref().zip(judgement.set()).map(|(split, set)| lang.can_go_now(split, set));
            let redraw = proposed.is_form().then(|| {
                bench.action(move |workbench, redraw: Redraw| {
                    if let Some(Body::Form(form)) = workbench.get(id).map(|it| &it.body) {
                        let form = form.redrawn(&redraw);
                        workbench.set_body(id, Body::Form(form));
                    }
                })
            });
            let is_pretence = is_live
                && env.live.example
                && proposed.origin.giver == Giver::User
                && !proposed.is_form();
            let plan = match (&*judgement.proposal, proposed.text()) {
                _ if env.options.shell == Shell::ChangeSet => None,
                (ProposalFile::Lock(_), _) => {
                    Some(show!(LockAdvice { judgement: judgement.clone(), bench: bench.clone() }))
                }
                (ProposalFile::ChangeSet(_), text) => text.map(|text| {
                    show!(Parts {
                        judgement: judgement.clone(),
                        text: Shared::new(text),
                        name: name.clone(),
                        sender: Sender::Workbench(bench.clone(), id)
                    })
                }),
            };
            ui::all(nodes![
                report::verdict(
                    &env,
                    judgement,
                    &against,
                    &name,
                    &can_go.unwrap_or_default(),
                    is_pretence
                ),
                example::guide(&env, bench, is_live),
                is_live.then(|| sending::actions(&env, bench, proposed, judgement)),
                report::diagram(judgement, redraw),
                plan,
                report::details(&env, judgement),
            ])
        }
        (Some(proposed), None) => match &proposed.content {
            Err(error) => unreadable(lang, error),
            Ok(_) => unless_ready(&env).filter(|_| is_connecting).unwrap_or_default(),
        },
        (None, _) => welcome(&env, bench),
    };
    let batch = checker
        .filter(|_| !is_connecting)
        .map(|checker| show!(Batch { checker, is_live, bench: bench.clone() }));
    let sent = (!bench.sent.is_empty()).then(|| show!(Sent { sent: bench.sent.clone() }));
    let reading = bench
        .reading
        .as_ref()
        .map(|name| ui::busy(&say!(lang, "Reading {name}…", "Leser {name} …")));
    ui::all(nodes![reading, super::intake::refusals(lang, bench), looking_up, sent, batch, body])
}

fn unreadable(lang: Lang, error: &ReadError) -> Html {
    match error.problem() {
        Problem::NoStretch | Problem::NoTypes => ui::note(
            Tone::Neutral,
            lang.pick(
                "The verdict comes here as soon as the lock has a type and a stretch.",
                "Svaret kommer her så snart låsen har en type og en strekning.",
            )
            .into(),
        ),
        _ => ui::note(
            Tone::Doubt,
            format!(
                "{} {}",
                lang.pick("No verdict until this is mended:", "Ikke noe svar før dette er rettet:"),
                lang.read_error(error)
            )
            .into(),
        ),
    }
}
