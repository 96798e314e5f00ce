use veglas_app::contents::{Choices, Contents, RowFilter, RowVerdict, Sort, SortKey};
use veglas_core::{Operation, TypeId};
use veglas_words::{Lang, Names, t};
use yew::prelude::*;

use crate::{
    components::{Field, FilterRow, Select, editing},
    shared::Shared,
    state::use_lang,
};

#[derive(Properties, PartialEq)]
pub struct FiltersProps {
    pub contents: Shared<Contents>,
    pub filter: RowFilter,
    pub sort: Sort,
    pub onfilter: Callback<RowFilter>,
    pub onsort: Callback<Sort>,
}

/// A choice is offered only where there is something to choose between.
#[component]
pub fn Filters(FiltersProps { contents, filter, sort, onfilter, onsort }: &FiltersProps) -> Html {
    let lang = use_lang();
    let names = Names::new(lang, &contents.evidence);
    let choices = use_memo(contents.clone(), |contents| contents.choices());
    let Choices { operations, types, verdicts, parts } = &*choices;
    let orders = SortKey::ALL.map(|key| (key, heading(lang, key)));
    html! {
        <FilterRow is_used={*filter != RowFilter::default()}>
            <Field label={t!(lang, "contents-search")} kind="search" value={filter.search.clone()} oninput={editing(filter, onfilter, |it, text| it.search = text)} />
            if operations.len() > 1 || filter.operation.is_some() {
                <Select<Option<Operation>> label={heading(lang, SortKey::Operation)} options={or_any(lang, operations, |it| lang.operation(it))} chosen={filter.operation} onchange={editing(filter, onfilter, |it, choice| it.operation = choice)} />
            }
            if types.len() > 1 || filter.type_id.is_some() {
                <Select<Option<TypeId>> label={heading(lang, SortKey::Type)} options={or_any(lang, types, |it| names.object_type(it))} chosen={filter.type_id} onchange={editing(filter, onfilter, |it, choice| it.type_id = choice)} />
            }
            if verdicts.len() > 1 || filter.verdict.is_some() {
                <Select<Option<RowVerdict>> label={heading(lang, SortKey::Verdict)} options={or_any(lang, verdicts, |it| lang.row_verdict(it))} chosen={filter.verdict} onchange={editing(filter, onfilter, |it, choice| it.verdict = choice)} />
            }
            if parts.len() > 1 || filter.part.is_some() {
                <Select<Option<usize>> label={heading(lang, SortKey::Part)} options={or_any(lang, parts, |it| it.to_string())} chosen={filter.part} onchange={editing(filter, onfilter, |it, choice| it.part = choice)} />
            }
            // A wide table is sorted by its headings.
            <div class="narrow-only">
                <Select<SortKey> label={t!(lang, "contents-sort")} options={orders.to_vec()} chosen={sort.key} onchange={onsort.reform(|key| Sort { key, is_reversed: false })} />
            </div>
        </FilterRow>
    }
}

pub fn heading(lang: Lang, key: SortKey) -> String {
    match key {
        SortKey::Operation => t!(lang, "column-operation"),
        SortKey::Type => t!(lang, "column-type"),
        SortKey::Id => t!(lang, "id"),
        SortKey::Place => t!(lang, "column-where"),
        SortKey::Part => t!(lang, "column-part"),
        SortKey::Verdict => t!(lang, "column-verdict"),
        SortKey::Notices => t!(lang, "column-notices"),
        SortKey::NewId => t!(lang, "column-new-id"),
    }
}

fn or_any<T: Copy>(
    lang: Lang,
    values: &[T],
    name: impl Fn(T) -> String,
) -> Vec<(Option<T>, String)> {
    [(None, t!(lang, "any"))]
        .into_iter()
        .chain(values.iter().map(|it| (Some(*it), name(*it))))
        .collect()
}
