//! Every lock in the way, with a table that says what the diagram shows.

use veglas_core::{Certainty, Overlap};
use veglas_nvdb::ProposalFile;
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{Judgement, JudgementProps};
use crate::{
    env::{Env, use_env},
    shared::Shared,
    ui::{self, use_more},
};

#[component]
pub fn Blockers(JudgementProps { judgement }: &JudgementProps) -> Html {
    let lang = use_env().lang;
    let report = &judgement.report;
    let (shown, more) = use_more(report.conflicts.len(), 6);
    if report.conflicts.is_empty() {
        return Html::default();
    }
    let with = |certainty| {
        report.conflicts.iter().enumerate().filter(move |(_, c)| c.certainty == certainty)
    };
    let worst_first = with(Certainty::Blocks).chain(with(Certainty::MayBlock)).take(shown);
    let body = html! {
        <>
            <div>{ for worst_first.map(|(nth, c)| html!(<Blocker key={c.lock_id.0} {judgement} {nth} />)) }</div>
            { more }
            if !report.provisional.is_empty() {
                { ui::hint(&format!("{}: {}.", lang.provisional(), lang.some_of(report.provisional.iter(), 12))) }
            }
        </>
    };
    ui::card(lang.pick("Who is in the way", "Hvem som står i veien"), body)
}

#[derive(Properties, PartialEq)]
struct BlockerProps {
    judgement: Shared<Judgement>,
    nth: usize,
}

#[component]
fn Blocker(BlockerProps { judgement, nth }: &BlockerProps) -> Html {
    let Env { lang, now, .. } = use_env();
    let conflict = &judgement.report.conflicts[*nth];
    let (shown, more) = use_more(conflict.overlaps.len(), 3);
    let names = judgement.names(lang);

    let set = match &*judgement.proposal {
        ProposalFile::ChangeSet(file) => Some(&file.set),
        ProposalFile::Lock(_) => None,
    };
    let row = |overlap: &Overlap| {
        let chains = set.iter().flat_map(|set| {
            let chains = overlap.chains.iter().take(3);
            chains.map(|chain| {
                ui::hint(&format!(
                    "{}.",
                    names.chain(&set.changes[chain.object.index], &chain.steps)
                ))
            })
        });
        vec![
            html!(<code>{ names.place(overlap.stretch) }</code>),
            overlap
                .type_id
                .map_or(lang.pick("Any type", "Alle typer").into(), |id| names.object_type(id))
                .into(),
            html!(<>{ lang.reason(overlap.reason) }{ "." }{ for chains }</>),
            html!(<code>{ lang.some_of(overlap.objects.iter().map(|object| &object.name), 12) }</code>),
        ]
    };
    let headings = [
        lang.pick("Where", "Hvor"),
        "Type",
        lang.pick("Why", "Hvorfor"),
        lang.pick("Your objects", "Dine objekter"),
    ];
    let mut summary = names.scope(&conflict.lock.scope);
    if set.is_some() {
        summary += &say!(
            lang,
            ". It concerns {}.",
            ". Den berører {}.",
            lang.count(conflict.objects().len(), Noun::Object)
        );
    }
    html! {
        <article class="blocker" part="blocker">
            <h3>
                { ui::badge(conflict.certainty.into(), lang.certainty(conflict.certainty)) }
                <span>
                    { say!(lang, "Lock {}", "Lås {}", conflict.lock_id) }
                    { format!(", {}", lang.holder(&conflict.lock, None, now)) }
                </span>
            </h3>
            { ui::hint(&summary) }
            { ui::table(&headings[..3 + usize::from(set.is_some())], conflict.overlaps[..shown].iter().map(row).collect()) }
            { more }
        </article>
    }
}
