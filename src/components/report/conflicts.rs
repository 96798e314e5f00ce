//! Every lock in the way, with a table that says what the diagram shows.

use std::{cmp::Reverse, sync::Arc};

use veglas_app::{judgement::Judgement, selection::Selection};
use veglas_core::{ObjectRef, Overlap};
use veglas_words::{Names, t};
use yew::prelude::*;

use super::JudgementProps;
use crate::{
    components::{
        Badge, Card, Choose, Column, LockHeading, LockNoteView, ShowMore, ShowRows, first_and,
        nothing, table, use_more,
    },
    shared::Shared,
    state::{Tone, use_chooser, use_lang, use_live, use_road_names},
};

#[component]
pub fn Conflicts(JudgementProps { judgement }: &JudgementProps) -> Html {
    let (lang, chosen, report) = (use_lang(), use_chooser().chosen, judgement.report());
    let (shown, more) = use_more(report.conflicts.len(), 6);
    if report.conflicts.is_empty() {
        return nothing();
    }
    let mut worst_first: Vec<_> = report.conflicts.iter().enumerate().collect();
    worst_first.sort_by_key(|(_, conflict)| Reverse(conflict.certainty));
    let chosen =
        worst_first.iter().position(|(_, conflict)| Some(conflict.lock_id) == chosen.lock_id);
    html! {
        <Card title={t!(lang, "report-conflicts")}>
            <div>
                for (nth, conflict) in first_and(shown, chosen).map(|at| worst_first[at]) {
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
    let overlaps = first_and(shown, use_chooser().chosen.overlap_in(conflict))
        .map(|nth| (nth, &conflict.overlaps[nth]));
    use_road_names(
        overlaps.clone().filter(|_| judgement.is_live).map(|(_, it)| it.stretch.sequence).collect(),
    );

    let (proposal, name) =
        (Shared::from(judgement.proposal.clone()), t!(lang, "lock-name", id = conflict.lock_id));
    let mut columns = vec![
        Column::new(t!(lang, "column-where"), |it: &Overlap| {
            html! {
                <Choose what={Selection::overlap(conflict.lock_id, it.stretch)} is_row=true><code>{ names.place(it.stretch) }</code></Choose>
            }
        }),
        Column::new(t!(lang, "column-type"), |it: &Overlap| {
            it.type_id.map_or_else(|| t!(lang, "any-type"), |id| names.object_type(id))
        }),
        Column::new(t!(lang, "column-why"), |it: &Overlap| {
            html! {
                <>
                    { lang.reason(it.reason) }{ "." }
                    if let Some(held) = it.other_level {
                        <p class="hint">{ t!(lang, "overlap-other-level", place = held) }</p>
                    }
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
                <Choose what={Selection::lock(conflict.lock_id)} is_row=true>{ names.scope(&conflict.lock.scope) }</Choose>{ ". " }{ lang.omitted(conflict) }
                if set.is_some() && conflict.overlaps.len() > 1 {
                    { " " }<ShowRows of={&proposal} rows={rows(conflict.objects().into_iter())} about={name.clone()} />
                }
            </p>
            if judgement.is_live {
                <LockNoteView id={conflict.lock_id} />
            }
            { table("", &columns, overlaps) }
            <ShowMore ..more />
        </article>
    }
}

fn rows<'a>(objects: impl Iterator<Item = &'a ObjectRef>) -> Vec<usize> {
    objects.map(|object| object.index).collect()
}
