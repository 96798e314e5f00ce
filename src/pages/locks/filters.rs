use veglas_app::lists::{LockFilter, Page};
use veglas_core::{DAY, HOUR};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Field, FilterRow, Select, editing},
    state::{use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct FiltersProps {
    pub filter: LockFilter,
    pub origins: Vec<String>,
    pub onchange: Callback<LockFilter>,
}

#[component]
pub fn Filters(FiltersProps { filter, origins, onchange }: &FiltersProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let filter = &LockFilter { page: Page::default(), ..filter.clone() };
    let mut ages = vec![(None, t!(lang, "any"))];
    ages.extend(
        [HOUR, DAY, 7 * DAY, 30 * DAY]
            .map(|age| (Some(age), t!(lang, "at-least", duration = lang.duration(age)))),
    );
    let mut all_origins = vec![(None, t!(lang, "any"))];
    all_origins.extend(origins.iter().map(|origin| (Some(origin.clone()), origin.clone())));
    let place =
        if live.knows_roads() { t!(lang, "filter-place") } else { t!(lang, "link-sequence") };
    html! {
        <FilterRow is_used={*filter != LockFilter { released: filter.released, ..LockFilter::default() }}>
            <Field label={t!(lang, "owner")} kind="search" value={filter.owner.clone()} oninput={editing(filter, onchange, |it, text| it.owner = text)} />
            <Field label={t!(lang, "filter-type")} kind="search" value={filter.object_type.clone()} oninput={editing(filter, onchange, |it, text| it.object_type = text)} />
            <Field label={place} kind="search" value={filter.place.clone()} oninput={editing(filter, onchange, |it, text| it.place = text)} />
            if live.knows_roads() || !filter.municipality.is_empty() {
                <Field label={t!(lang, "filter-municipality")} kind="search" value={filter.municipality.clone()} oninput={editing(filter, onchange, |it, text| it.municipality = text)} />
            }
            <Select<Option<i64>> label={t!(lang, "age")} options={ages} chosen={filter.least_age} onchange={editing(filter, onchange, |it, age| it.least_age = age)} />
            <Select<Option<String>> label={t!(lang, "origin")} options={all_origins} chosen={filter.origin.clone()} onchange={editing(filter, onchange, |it, origin| it.origin = origin)} />
        </FilterRow>
    }
}
