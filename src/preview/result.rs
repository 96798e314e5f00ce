//! The verdict on what is chosen, and what to do about it.

use std::sync::Arc;

use veglas_app::workbench::{Action, Proposed, Provider};
use veglas_core::Split;
use veglas_nvdb::{Problem, ProposalFile, ReadError};
use veglas_words::{Against, Lang, say};
use yew::prelude::*;

use super::{
    Bench, BenchProps, example, name_of,
    sending::{self, Submitted},
    unread::unread,
    welcome::welcome,
};
use crate::{
    browser,
    element::Shell,
    env::{Env, use_env},
    nodes,
    plan::{Batch, LockAdvice, Parts, Sender},
    report::{self, Judgement, Redraw, use_lookups, use_verdict_event},
    shared::Shared,
    show,
    source::unless_ready,
    ui::{self, Tone},
};

#[component]
pub fn ResultView(BenchProps { bench }: &BenchProps) -> Html {
    let env = use_env();
    let (lang, chosen) = (env.lang, bench.chosen());

    let live = bench.proposals().iter().filter(|it| bench.is_live(&env, it));
    let sets = live.filter_map(|it| Some((it.revision, it.content.as_deref().ok()?.change_set()?)));
    let key = sets.clone().map(|(revision, _)| format!("{revision} ")).collect();
    let (source, looking_up) = use_lookups(key, sets.map(|(_, it)| Arc::clone(&it.set)).collect());

    let inputs = chosen.map(|it| Judgement::inputs(&env, bench, it, source.as_ref()));
    let judged = use_memo(inputs, |inputs| {
        let judgement = Judgement::of(bench, chosen?, inputs.as_ref()?)?;
        let is_held_up = !judgement.report().verdict.is_clear();
        let split = is_held_up.then(|| judgement.assessment.split(None)).flatten();
        Some((Shared::new(judgement), split))
    });
    let is_hosts = chosen.is_some_and(|it| it.info.provider == Provider::Host);
    let told = (*judged).as_ref().filter(|_| is_hosts || !bench.has_hosts_proposal());
    use_verdict_event(told.map(|(judgement, _)| judgement.clone()));

    let body = match (chosen, &*judged) {
        (Some(proposed), Some((judgement, split))) => {
            outcome(&env, bench, proposed, judgement, split.as_ref())
        }
        (Some(Proposed { content: Err(error), .. }), None) => unreadable(lang, error),
        (Some(_), None) => unless_ready(&env).unwrap_or_default(),
        (None, _) => welcome(&env, bench),
    };
    let batch = show!(Batch { source, bench: bench.clone() });
    let sent = (!bench.sent().is_empty()).then(|| show!(Submitted { sent: bench.sent().to_vec() }));
    let reading =
        bench.reading().map(|name| ui::busy(&say!(lang, "Reading {name}…", "Leser {name} …")));
    ui::all(nodes![reading, ui::all(unread(lang, bench)), looking_up, sent, batch, body])
}

fn outcome(
    env: &Env,
    bench: &Bench,
    proposed: &Proposed,
    judgement: &Shared<Judgement>,
    split: Option<&Split>,
) -> Html {
    let (lang, id, name) = (env.lang, proposed.id, name_of(proposed, env.lang));
    let evidence = judgement.evidence();
    let against = match proposed.info.provider {
        _ if judgement.is_live => env.against(),
        _ if bench.files().iter().all(|file| file.info.provider == Provider::Host) => {
            let origin = lang.pick("that this page has given", "som denne siden har oppgitt");
            Against::new(evidence, origin.into())
        }
        _ => Against::files(lang, evidence, browser::now()),
    };
    let can_go = split.map(|split| lang.can_go_now(split)).unwrap_or_default();
    let redraw = proposed
        .is_form()
        .then(|| bench.callback(move |Redraw { old, new }| Action::Redraw { form: id, old, new }));
    let plan = match (&*judgement.proposal, proposed.text()) {
        _ if env.options.shell == Shell::ChangeSet => None,
        (ProposalFile::Lock(_), _) => {
            Some(show!(LockAdvice { judgement: judgement.clone(), bench: bench.clone(), id }))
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
        report::verdict(env, judgement, &against, &name, &can_go),
        example::guide(env, proposed, judgement.is_live),
        example::choice(env, bench, proposed, judgement),
        submitter(env, bench, judgement),
        judgement.is_live.then(|| sending::actions(env, bench, proposed, judgement)),
        report::findings(lang, judgement.report()),
        report::diagram(judgement, redraw),
        plan,
        report::blockers(judgement),
    ])
}

/// Asks who will submit a set that names a pre-lock, unless that is known.
fn submitter(env: &Env, bench: &Bench, judgement: &Judgement) -> Option<Html> {
    let label =
        env.lang.pick("Who will submit it? User name", "Hvem skal sende det inn? Brukernavn");
    (judgement.report().pre_lock.is_some() && env.submitter(judgement.is_live).is_none()).then(
        || {
            let field =
                ui::field(label, "text", bench.submitter(), bench.callback(Action::SetSubmitter));
            ui::row(nodes![ui::tag("div", "short", nodes![field])])
        },
    )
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
                lang.pick("No verdict until this is fixed:", "Ikke noe svar før dette er rettet:"),
                lang.read_error(error)
            )
            .into(),
        ),
    }
}
