//! Ways to get a proposed lock granted, and whom it would hold up.

use veglas_core::Scope;
use veglas_nvdb::ProposalFile;
use veglas_words::{Noun, say};
use yew::prelude::*;

use crate::{
    change_sets::set_entry,
    env::use_env,
    nodes,
    preview::{Bench, Body},
    report::Judgement,
    shared::Shared,
    source::{use_contents, use_waiting},
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct LockAdviceProps {
    pub judgement: Shared<Judgement>,
    pub bench: Bench,
}

#[component]
pub fn LockAdvice(LockAdviceProps { judgement, bench }: &LockAdviceProps) -> Html {
    let env = use_env();
    let (lang, checker) = (env.lang, &judgement.checker);
    let waiting = use_waiting(judgement.is_live);
    let contents = use_contents(waiting.value.clone(), None);
    let ProposalFile::Lock(scope) = &*judgement.proposal else { return Html::default() };

    let offer = |text: String, verb, scope: Scope| {
        let take = bench.action(move |workbench, ()| {
            workbench.set_body(workbench.chosen, Body::Form((&scope).into()))
        });
        (nodes![text], nodes![ui::button("", verb, take)])
    };
    let mut offers = Vec::new();
    if !judgement.report.conflicts.is_empty() {
        offers.extend(checker.trim(scope).map(|free| {
            let text = say!(
                lang,
                "This much is free: {}.",
                "Så mye er ledig: {}.",
                judgement.names(lang).places(&free.stretches, 4)
            );
            offer(text, lang.pick("Trim to that", "Kort ned til det ledige"), free)
        }));
        offers.extend(checker.as_secondary(scope).map(|secondary| {
            let text = lang.pick(
                "A secondary lock, for reading only, meets no lock here.",
                "En sekundærlås, bare for lesing, møter ingen lås her.",
            );
            offer(text.into(), lang.pick("Make it secondary", "Gjør den sekundær"), secondary)
        }));
    }
    let sequences = scope.sequences().len();
    if sequences > Scope::MOST_SEQUENCES {
        let pieces = scope.within_limit();
        let verb =
            say!(lang, "Cut it into {}", "Del den i {}", lang.count(pieces.len(), Noun::Lock));
        let cut = bench.action(move |workbench, ()| {
            let whole = workbench.chosen;
            workbench.proposals.retain(|it| it.id != whole || it.draft.is_some());
            for (nth, piece) in pieces.iter().enumerate() {
                workbench.add_lock(
                    say!(lang, "Lock {} of {}", "Lås {} av {}", nth + 1, pieces.len()),
                    piece,
                );
            }
        });
        offers.push((
            nodes![ui::note(Tone::Doubt, lang.too_many_sequences(sequences).into())],
            nodes![ui::button("", verb, cut)],
        ));
    }

    let held_up = contents.value.as_ref().zip(waiting.value.as_ref()).map(|(contents, waiting)| {
        let indices =
            contents.checker(&env).held_up_by(scope, contents.sets.iter().map(|(_, set)| set));
        let sets =
            waiting.iter().filter(|set| indices.iter().any(|nth| contents.sets[*nth].0 == set.id));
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
            nodes![ui::entries(offers)],
        )
    });
    ui::all(nodes![
        offers,
        held_up
            .filter(|_| contents.value.as_ref().is_some_and(|contents| !contents.sets.is_empty()))
    ])
}
