//! One page of the table.

use std::{collections::BTreeSet, rc::Rc};

use veglas_app::{
    contents::{Contents, Row, RowVerdict, Sort, SortKey},
    notices::{self, Severity},
    selection::Selection,
};
use veglas_words::{Lang, Names, t};
use yew::prelude::*;

use super::{details::Details, filters::heading};
use crate::{
    components::{Badge, Button, Choose, Column, Look, Sorting, editing, table_with_details},
    shared::Shared,
    state::{Tone, use_lang, use_road_names},
};

#[derive(Properties, PartialEq)]
pub struct RowsProps {
    pub contents: Shared<Contents>,
    pub text: Shared<Rc<str>>,
    /// Indices, in the order that they are shown.
    pub shown: Vec<usize>,
    pub is_live: bool,
    pub is_trial: bool,
    pub sort: Sort,
    pub onsort: Callback<Sort>,
}

#[component]
pub fn Rows(
    RowsProps { contents, text, shown, is_live, is_trial, sort, onsort }: &RowsProps,
) -> Html {
    let (lang, toggled) = (use_lang(), use_state(BTreeSet::<usize>::new));
    let (names, changes, rows) =
        (Names::new(lang, &contents.evidence), contents.changes(), &contents.rows);
    use_road_names(
        shown
            .iter()
            .filter(|_| *is_live)
            .filter_map(|nth| Some(rows[*nth].places.first()?.sequence))
            .collect(),
    );
    let used =
        use_memo(contents.clone(), |contents| SortKey::ALL.map(|key| is_used(key, &contents.rows)));

    // A row that stands alone has been asked for, and begins open.
    let is_open = |nth: usize| toggled.contains(&nth) != (shown.len() == 1);
    let toggle = |nth: usize| {
        editing(&*toggled, &toggled.setter().to_callback(), move |toggled, ()| {
            if !toggled.remove(&nth) {
                toggled.insert(nth);
            }
        })
    };
    let cell = |key: SortKey, nth: usize| {
        let (change, row) = (&changes[nth], &rows[nth]);
        match key {
            SortKey::Id => {
                html! { <Button look={Look::Quiet} label={change.target.to_string()} expanded={is_open(nth)} onclick={toggle(nth)} /> }
            }
            SortKey::Operation => lang.operation(change.operation).into(),
            SortKey::Type => names.object_type(change.type_id).into(),
            SortKey::Place => place(lang, names, row, Selection::object(&change.target)),
            SortKey::Part => row.part.map(|number| number.to_string()).unwrap_or_default().into(),
            SortKey::Verdict => verdict(lang, row, *is_trial),
            SortKey::Notices => remarks(lang, row),
            SortKey::NewId => html! { <code>{ row.new_id.map(|id| id.to_string()) }</code> },
        }
    };
    let column = |key: SortKey| {
        let (cell, next) = (&cell, sort.by(key));
        let sorting = Sorting {
            is_reversed: (sort.key == key).then_some(sort.is_reversed),
            onclick: onsort.reform(move |()| next),
        };
        Column::new(heading(lang, key), move |nth: &usize| cell(key, *nth)).sorting(sorting)
    };
    let columns: Vec<_> = SortKey::ALL
        .into_iter()
        .zip(*used)
        .filter(|(_, is_used)| *is_used)
        .map(|(key, _)| column(key))
        .collect();
    let details = |nth: &usize| {
        is_open(*nth).then(|| html! { <Details {contents} {text} nth={*nth} is_live={*is_live} /> })
    };
    table_with_details("objects", &columns, shown.iter().map(|nth| (*nth, nth)), details)
}

/// A column that would be empty throughout is left out.
fn is_used(key: SortKey, rows: &[Row]) -> bool {
    rows.iter().any(|row| match key {
        SortKey::Part => row.part.is_some(),
        SortKey::Verdict => row.verdict.is_some(),
        SortKey::Notices => {
            row.is_provisional
                || row.gaps.len() + row.rejections.len() + notices::each(&row.notices).count() > 0
        }
        SortKey::NewId => row.new_id.is_some(),
        SortKey::Id | SortKey::Operation | SortKey::Type | SortKey::Place => true,
    })
}

fn place(lang: Lang, names: Names, row: &Row, what: Selection) -> Html {
    let Some(&first) = row.places.first() else { return "–".into() };
    html! {
        <>
            <Choose {what} is_row=true>
                if let Some(road) = names.road(first) {
                    <span title={first.to_string()}>{ road }</span>
                } else {
                    <code>{ first.to_string() }</code>
                }
            </Choose>
            if row.places.len() > 1 {
                <p class="hint">{ t!(lang, "count-stretches", stretches = row.places.len()) }</p>
            }
        </>
    }
}

fn verdict(lang: Lang, row: &Row, is_trial: bool) -> Html {
    let Some(verdict) = row.verdict else { return "–".into() };
    let tone =
        if is_trial && verdict == RowVerdict::Clear { Tone::Neutral } else { verdict.into() };
    html! {
        <>
            <Badge {tone}>{ lang.row_verdict(verdict) }</Badge>
            if !row.locks.is_empty() {
                { " " }<span class="hint">{ lang.locks(&row.locks) }</span>
            }
        </>
    }
}

/// Errors in full, and the rest by their number. The open row has them all.
fn remarks(lang: Lang, row: &Row) -> Html {
    let errors = row.notices.errors.iter().map(|error| lang.notice(error));
    let findings = row
        .rejections
        .iter()
        .map(|it| lang.rejection(*it).what)
        .chain(row.gaps.iter().map(|it| lang.gap(*it).what));
    html! {
        <>
            for text in errors.chain(findings) {
                <p>{ text }</p>
            }
            for (severity, list) in [(Severity::Warning, &row.notices.warnings), (Severity::Note, &row.notices.notes)] {
                if !list.is_empty() {
                    <Badge tone={Tone::from(severity)}>{ lang.severity(severity) }{ (list.len() > 1).then(|| format!(" × {}", list.len())) }</Badge>
                }
            }
            if row.is_provisional {
                <Badge>{ t!(lang, "row-provisional") }</Badge>
            }
        </>
    }
}
