//! Every lock in the way, with a table that says what the diagram shows.

use veglas_core::{Certainty, Overlap};
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{Judgement, JudgementProps};
use crate::{
    env::use_env,
    locks, nodes,
    shared::Shared,
    show,
    ui::{self, use_more},
};

#[component]
pub fn Blockers(JudgementProps { judgement }: &JudgementProps) -> Html {
    let lang = use_env().lang;
    let report = judgement.report();
    let (shown, more) = use_more(report.conflicts.len(), 6);
    if report.conflicts.is_empty() {
        return Html::default();
    }
    let with = |certainty| {
        report.conflicts.iter().enumerate().filter(move |(_, c)| c.certainty == certainty)
    };
    let worst_first = with(Certainty::Blocks).chain(with(Certainty::MayBlock)).take(shown);
    let provisional = lang.some_of(report.provisional.iter(), 12);
    ui::card(
        lang.pick("Who is in the way", "Hvem som blokkerer"),
        nodes![
            ui::tag(
                "div",
                "",
                worst_first
                    .map(|(nth, c)| show!(
                        Blocker { judgement: judgement.clone(), nth },
                        key = c.lock_id.0
                    ))
                    .collect()
            ),
            more,
            (!provisional.is_empty())
                .then(|| ui::hint(&format!("{}: {provisional}.", lang.provisional()))),
        ],
    )
}

#[derive(Properties, PartialEq)]
struct BlockerProps {
    judgement: Shared<Judgement>,
    nth: usize,
}

#[component]
fn Blocker(BlockerProps { judgement, nth }: &BlockerProps) -> Html {
    let env = use_env();
    let (lang, set) = (env.lang, judgement.set());
    let conflict = &judgement.report().conflicts[*nth];
    let (shown, more) = use_more(conflict.overlaps.len(), 3);
    let (names, overlaps) = (judgement.names(lang), &conflict.overlaps[..shown]);
    if judgement.is_live {
        env.source.name_roads(overlaps.iter().map(|overlap| overlap.stretch.sequence));
    }

    let row = |overlap: &Overlap| {
        let chains = set.iter().flat_map(|set| {
            overlap.chains.iter().take(3).map(|chain| (&set.changes[chain.object.index], chain))
        });
        let chains: Vec<_> = chains
            .map(|(change, chain)| ui::hint(&format!("{}.", names.chain(change, chain))))
            .collect();
        nodes![
            ui::code(&names.place(overlap.stretch)),
            overlap
                .type_id
                .map_or(lang.pick("Any type", "Alle typer").into(), |id| names.object_type(id)),
            nodes![lang.reason(overlap.reason), ".", chains],
            ui::code(&lang.some_of(overlap.objects.iter().map(|object| &object.name), 12)),
        ]
    };
    let headings = [
        lang.pick("Where", "Hvor"),
        "Type",
        lang.pick("Why", "Hvorfor"),
        lang.pick("Your objects", "Dine objekter"),
    ];
    let mut summary = names.scope(&conflict.lock.scope);
    if let Some(omitted) = lang.omitted(conflict) {
        summary += &format!(". {omitted}");
    } else if set.is_some() {
        summary += &say!(
            lang,
            ". It concerns {}.",
            ". Den berører {}.",
            lang.count(conflict.objects().len(), Noun::Object)
        );
    }
    let title = if judgement.is_live {
        locks::heading(&env, &conflict.lock)
    } else {
        say!(
            lang,
            "Lock {}, {}",
            "Lås {}, {}",
            conflict.lock_id,
            lang.holder(&conflict.lock, None, crate::browser::now())
        )
        .into()
    };
    ui::with(
        "article",
        &[("class", "blocker"), ("part", "blocker")],
        nodes![
            ui::tag(
                "h3",
                "",
                nodes![
                    ui::badge(conflict.certainty.into(), lang.certainty(conflict.certainty)),
                    ui::tag("span", "", vec![title])
                ]
            ),
            ui::hint(&summary),
            ui::table(
                &headings[..3 + usize::from(set.is_some())],
                overlaps.iter().map(row).collect()
            ),
            more,
        ],
    )
}
