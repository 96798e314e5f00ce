//! A set's objects by operation and type, and the notices on them.

use veglas_core::Change;
use veglas_nvdb::{Notice, ProposalFile, Status};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::*,
    shared::Shared,
    state::{Tone, use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct NoticesProps {
    pub status: Status,
}

struct Row<'a> {
    object: String,
    tone: Tone,
    kind: String,
    notice: &'a Notice,
}

#[component]
pub fn Notices(NoticesProps { status }: &NoticesProps) -> Html {
    let lang = use_lang();
    let whole = (t!(lang, "whole-set"), &status.notices);
    let by_object = status.objects.iter().map(|it| {
        (
            it.temp_id.clone().or(it.nvdb_id.map(|id| id.to_string())).unwrap_or_default(),
            &it.notices,
        )
    });
    let kinds = [
        (Tone::Failed, t!(lang, "notice-error")),
        (Tone::Doubt, t!(lang, "notice-warning")),
        (Tone::Neutral, t!(lang, "notice-note")),
    ];
    let mut rows = Vec::new();
    for (object, all) in [whole].into_iter().chain(by_object) {
        for ((tone, kind), list) in kinds.iter().zip([&all.errors, &all.warnings, &all.notes]) {
            rows.extend(list.iter().map(|notice| Row {
                object: object.clone(),
                tone: *tone,
                kind: kind.clone(),
                notice,
            }));
        }
    }
    let (shown, more) = use_more(rows.len(), 20);
    if rows.is_empty() {
        return nothing();
    }
    let columns = [
        Column::new(t!(lang, "column-object"), |row: &Row| html! { <code>{ &row.object }</code> }),
        Column::new(
            t!(lang, "column-severity"),
            |row: &Row| html! { <Badge tone={row.tone}>{ &row.kind }</Badge> },
        ),
        Column::new(t!(lang, "column-message"), |row: &Row| lang.notice(row.notice)),
        Column::new(
            t!(lang, "column-code"),
            |row: &Row| html! { <code>{ row.notice.code.clone() }</code> },
        ),
    ];
    html! {
        <Card title={t!(lang, "notices-title")}>
            { table("", &columns, rows[..shown].iter().enumerate()) }
            <ShowMore ..more />
        </Card>
    }
}

#[derive(Properties, PartialEq)]
pub struct ObjectsProps {
    pub proposal: Shared<ProposalFile>,
}

#[component]
pub fn Objects(ObjectsProps { proposal }: &ObjectsProps) -> Html {
    const MOST_NAMES: usize = 200;
    let (lang, live) = (use_lang(), use_live());
    let mut changes: Vec<_> =
        proposal.change_set().iter().flat_map(|file| &file.set.changes).collect();
    changes.sort_by_key(|change| (change.operation, change.type_id));
    let groups: Vec<_> =
        changes.chunk_by(|a, b| (a.operation, a.type_id) == (b.operation, b.type_id)).collect();
    let (shown, more) = use_more(groups.len(), 20);
    let columns = [
        Column::new(t!(lang, "column-operation"), |same: &[&Change]| {
            lang.operation(same[0].operation)
        }),
        Column::new(t!(lang, "column-type"), |same: &[&Change]| {
            live.names(lang).object_type(same[0].type_id)
        }),
        Column::new(t!(lang, "column-count"), |same: &[&Change]| lang.number(same.len())),
        Column::new(
            t!(lang, "objects"),
            |same: &[&Change]| html! { <code>{ lang.some_of(same.iter().map(|it| &it.target), MOST_NAMES) }</code> },
        ),
    ];
    html! {
        <Card title={t!(lang, "objects")}>
            { table("", &columns, groups[..shown].iter().copied().enumerate()) }
            <ShowMore ..more />
        </Card>
    }
}
