//! Every lock in the way, with a table that says what the diagram shows.

use std::{cmp::Reverse, sync::Arc};

use veglas_app::judgement::Judgement;
use veglas_core::{ObjectRef, Overlap};
use veglas_words::{Names, t};
use yew::prelude::*;

use super::JudgementProps;
use crate::{
    components::{
        Badge, Card, Column, LockHeading, LockNoteView, ShowMore, ShowRows, nothing, table,
        use_more,
    },
    shared::Shared,
    state::{Tone, use_lang, use_live, use_road_names},
};

#[component]
pub fn Conflicts(JudgementProps { judgement }: &JudgementProps) -> Html {
    let (lang, report) = (use_lang(), judgement.report());
    let (shown, more) = use_more(report.conflicts.len(), 6);
    if report.conflicts.is_empty() {
        return nothing();
    }
    let mut worst_first: Vec<_> = report.conflicts.iter().enumerate().collect();
    worst_first.sort_by_key(|(_, conflict)| Reverse(conflict.certainty));
    html! {
        <Card title={t!(lang, "report-conflicts")}>
            <div>
                for (nth, conflict) in worst_first.into_iter().take(shown) {
                    <ConflictView key={conflict.lock_id.0} {judgement} {nth} />
                }
            </div>
            <ShowMore ..more />
        </Card>
    }
}

#[derive(Properties, PartialEq)]
struct ConflictProps {
    judgement: Shared<Judgement>,
    /// Its index among the report's conflicts.
    nth: usize,
}

#[component]
fn ConflictView(ConflictProps { judgement, nth }: &ConflictProps) -> Html {
    let (lang, live, set) = (use_lang(), use_live(), judgement.set());
    let (conflict, names) =
        (&judgement.report().conflicts[*nth], Names::new(lang, judgement.evidence()));
    let (shown, more) = use_more(conflict.overlaps.len(), 3);
    let overlaps = &conflict.overlaps[..shown];
    use_road_names(
        overlaps.iter().filter(|_| judgement.is_live).map(|it| it.stretch.sequence).collect(),
    );

    let (proposal, name) =
        (Shared::from(judgement.proposal.clone()), t!(lang, "lock-name", id = conflict.lock_id));
    let mut columns = vec![
        Column::new(
            t!(lang, "column-where"),
            |it: &Overlap| html! { <code>{ names.place(it.stretch) }</code> },
        ),
        Column::new(t!(lang, "column-type"), |it: &Overlap| {
            it.type_id.map_or_else(|| t!(lang, "any-type"), |id| names.object_type(id))
        }),
        Column::new(t!(lang, "column-why"), |it: &Overlap| {
            html! {
                <>
                    { lang.reason(it.reason) }{ "." }
                    if let Some(set) = set {
                        for chain in it.chains.iter().take(3) {
                            <p class="hint">{ names.chain(&set.changes[chain.object.index], chain) }{ "." }</p>
                        }
                    }
                </>
            }
        }),
    ];
    if set.is_some() {
        columns.push(Column::new(t!(lang, "column-your-objects"), |it: &Overlap| {
            html! { <ShowRows of={&proposal} rows={rows(it.objects.iter())} about={format!("{name}, {}", names.place(it.stretch))} /> }
        }));
    }
    html! {
        <article class="blocker" part="blocker">
            <h3>
                <Badge tone={Tone::from(conflict.certainty)}>{ lang.certainty(conflict.certainty) }</Badge>
                if judgement.is_live {
                    <LockHeading lock={Arc::clone(&conflict.lock)} />
                } else {
                    <span>
                        { &name }{ ", " }
                        { lang.holder(&conflict.lock, None, live.now.plus_millis(-live.clock_offset)) }
                    </span>
                }
            </h3>
            <p class="hint">
                { names.scope(&conflict.lock.scope) }{ ". " }{ lang.omitted(conflict) }
                if set.is_some() && conflict.overlaps.len() > 1 {
                    { " " }<ShowRows of={&proposal} rows={rows(conflict.objects().into_iter())} about={name.clone()} />
                }
            </p>
            if judgement.is_live {
                <LockNoteView id={conflict.lock_id} />
            }
            { table("", &columns, overlaps.iter().enumerate()) }
            <ShowMore ..more />
        </article>
    }
}

fn rows<'a>(objects: impl Iterator<Item = &'a ObjectRef>) -> Vec<usize> {
    objects.map(|object| object.index).collect()
}
