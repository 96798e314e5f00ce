use veglas_api::Tally;
use veglas_app::lists::{self, Page, REASONS, SetFilter};
use veglas_nvdb::Progress;
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{Field, FilterRow, Select, editing},
    state::{Follow, use_lang, use_live, use_load},
};

#[derive(Properties, PartialEq)]
pub struct FiltersProps {
    pub filter: SetFilter,
    pub onchange: Callback<SetFilter>,
}

#[component]
pub fn Filters(FiltersProps { filter, onchange }: &FiltersProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let (source, filter) =
        (&live.capabilities, &SetFilter { page: Page::default(), ..filter.clone() });
    let among = filter.of_any_status().parameters(&live, browser::read_local_time);
    let tallies = use_load(Some(among), Follow::Everything, async |source, query| {
        source.client.tallies(query).await
    });
    let counted = |label: String, is_counted: &dyn Fn(&Tally) -> bool| match tallies.shown() {
        Some(tallies) => match lists::count(tallies, is_counted) {
            (all, 0) => format!("{label} ({})", lang.number(all)),
            (all, dry) => t!(lang, "counted-with-dry-runs", label = label, total = all, dry = dry),
        },
        None => label,
    };

    let mut progresses = vec![(None, counted(t!(lang, "any"), &|_| true))];
    progresses.extend(
        Progress::KNOWN.map(|it| {
            (Some(it.clone()), counted(lang.progress(&it), &|tally| tally.progress == it))
        }),
    );
    let mut reasons = vec![(None, t!(lang, "any"))];
    reasons.extend(REASONS.map(|code| {
        let (label, has_it) =
            (lang.cause(code), |tally: &Tally| tally.reason.as_deref() == Some(code));
        (Some(code.to_owned()), if source.counts { counted(label, &has_it) } else { label })
    }));
    let owner = if source.exact_filters { t!(lang, "owner") } else { t!(lang, "owner-or-client") };
    html! {
        <FilterRow is_used={*filter != SetFilter::default()}>
            <Field label={owner} kind="search" value={filter.owner.clone()} oninput={editing(filter, onchange, |it, text| it.owner = text)} />
            if source.exact_filters {
                <Field label={t!(lang, "client")} kind="search" value={filter.client.clone()} oninput={editing(filter, onchange, |it, text| it.client = text)} />
            }
            <Field label={t!(lang, "received-from")} kind="date" value={filter.from.clone()} oninput={editing(filter, onchange, |it, day| it.from = day)} />
            <Field label={t!(lang, "received-until")} kind="date" value={filter.to.clone()} oninput={editing(filter, onchange, |it, day| it.to = day)} />
            <Select<Option<Progress>> label={t!(lang, "progress")} options={progresses} chosen={filter.progress.clone()} onchange={editing(filter, onchange, |it, progress| it.progress = progress)} />
            <Select<Option<String>> label={t!(lang, "reason")} options={reasons} chosen={filter.reason.clone()} onchange={editing(filter, onchange, |it, reason| it.reason = reason)} />
            if !source.lists_dry_runs {
                <p class="hint">{ t!(lang, "counts-include-dry-runs") }</p>
            }
        </FilterRow>
    }
}
