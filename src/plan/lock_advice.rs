//! Ways to get a proposed lock granted, and whom it would hold up.

use veglas_app::workbench::{Action, Body, InputId};
use veglas_core::Free;
use veglas_words::{Noun, say};
use yew::prelude::*;

use crate::{
    change_sets::set_entry,
    env::use_env,
    nodes,
    preview::Bench,
    report::{Judgement, example_mark},
    shared::Shared,
    source::{use_contents, use_waiting},
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct LockAdviceProps {
    pub judgement: Shared<Judgement>,
    pub bench: Bench,
    pub id: InputId,
}

#[component]
pub fn LockAdvice(LockAdviceProps { judgement, bench, id }: &LockAdviceProps) -> Html {
    let env = use_env();
    let (lang, assessment) = (env.lang, &judgement.assessment);
    let waiting = use_waiting(judgement.is_live);
    let contents = use_contents(waiting.value.clone(), None);
    let Some(scope) = assessment.lock() else { return Html::default() };

    let offer = |text: String, verb, free: Free| {
        let take = bench.on(Action::SetBody(*id, Body::Form(free.scope().into())));
        (nodes![text], nodes![ui::button("", verb, take)])
    };
    let mut offers = Vec::new();
    if !judgement.report().conflicts.is_empty() {
        offers.extend(assessment.free().map(|free| {
            let text = say!(
                lang,
                "This much is free: {}.",
                "Så mye er ledig: {}.",
                judgement.names(lang).places(&free.scope().stretches, 4)
            );
            offer(text, lang.pick("Trim to that", "Kort ned til det ledige"), free)
        }));
        offers.extend(assessment.free_as_secondary().map(|secondary| {
            let text = lang.pick(
                "A secondary lock, for reading only, meets no lock here.",
                "En sekundærlås, bare for lesing, møter ingen lås her.",
            );
            offer(text.into(), lang.pick("Make it secondary", "Gjør den sekundær"), secondary)
        }));
    }
    if scope.has_too_many_sequences() {
        let sequences = scope.sequences().len();
        let pieces = scope.within_limit();
        let verb =
            say!(lang, "Cut it into {}", "Del den i {}", lang.count(pieces.len(), Noun::Lock));
        let name = |nth: usize| say!(lang, "Lock {nth} of {}", "Lås {nth} av {}", pieces.len());
        let locks = (1..).map(name).zip(pieces.iter().cloned()).collect();
        let cut = bench.on(Action::Derive { from: *id, locks });
        offers.push((
            nodes![ui::note(Tone::Doubt, lang.too_many_sequences(sequences).into())],
            nodes![ui::button("", verb, cut)],
        ));
    }

    let held_up = contents.value.as_ref().zip(waiting.value.as_ref()).map(|(contents, waiting)| {
        let indices =
            contents.evidence(&env).held_up_by(scope, contents.sets.iter().map(|it| &it.set));
        let sets =
            waiting.iter().filter(|set| indices.iter().any(|nth| contents.sets[*nth].id == set.id));
        let entries: Vec<_> = sets.map(|set| set_entry(&env, set, None)).collect();
        let (found, of) = (entries.len(), lang.count(contents.sets.len(), Noun::ChangeSet));
        ui::card(
            lang.pick("What it would hold up", "Hva den vil holde igjen"),
            nodes![
                ui::hint(&say!(
                    lang,
                    "{found} of the {of} that wait and that you can read.",
                    "{found} av {of} som venter og som du kan lese."
                )),
                ui::entries(entries),
            ],
        )
    });
    let offers = (!offers.is_empty()).then(|| {
        ui::card(
            lang.pick("How to get it granted", "Slik kan den bli innvilget"),
            nodes![judgement.is_trial.then(|| example_mark(lang)), ui::entries(offers)],
        )
    });
    ui::all(nodes![
        offers,
        held_up
            .filter(|_| contents.value.as_ref().is_some_and(|contents| !contents.sets.is_empty()))
    ])
}
