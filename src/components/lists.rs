//! Long lists: showing more, turning pages, and filters that live in the address.

use veglas_app::lists::Page;
use veglas_words::t;
use yew::prelude::*;

use super::{Button, Empty, Link, Look, nothing};
use crate::{route::Route, state::use_lang};

#[derive(Properties, PartialEq)]
pub struct ShowMoreProps {
    pub left: usize,
    pub onclick: Callback<()>,
}

/// Keeps a long list quick: gives how many of `total` to draw, and the properties of [`ShowMore`].
#[hook]
pub fn use_more(total: usize, at_first: usize) -> (usize, ShowMoreProps) {
    let limit = use_state(|| at_first);
    let shown = total.min(*limit);
    (
        shown,
        ShowMoreProps {
            left: total - shown,
            onclick: Callback::from(move |()| limit.set(shown * 4)),
        },
    )
}

#[component]
pub fn ShowMore(ShowMoreProps { left, onclick }: &ShowMoreProps) -> Html {
    let lang = use_lang();
    if *left == 0 {
        return nothing();
    }
    html! { <Button look={Look::Quiet} label={t!(lang, "show-more", left = left)} {onclick} /> }
}

#[derive(Properties, PartialEq)]
pub struct PagerProps {
    pub page: Page,
    pub total: usize,
    /// The total in words: `12 locks`.
    pub counted: AttrValue,
    pub onturn: Callback<Page>,
}

#[component]
pub fn Pager(PagerProps { page, total, counted, onturn }: &PagerProps) -> Html {
    let (lang, entries) = (use_lang(), page.entries(*total));
    html! {
        <div class="spread">
            <p class="hint pager" aria-live="polite">
                { t!(lang, "pager-range", first = entries.start + 1, last = entries.end, counted = counted.as_str()) }
            </p>
            <div class="row">
                if let Some(previous) = page.previous() {
                    <Button label={t!(lang, "pager-previous")} onclick={onturn.reform(move |()| previous)} />
                }
                if let Some(next) = page.next(*total) {
                    <Button label={t!(lang, "pager-next")} onclick={onturn.reform(move |()| next)} />
                }
            </div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct NothingMatchesProps {
    pub unfiltered: Route,
}

#[component]
pub fn NothingMatches(NothingMatchesProps { unfiltered }: &NothingMatchesProps) -> Html {
    let lang = use_lang();
    html! {
        <Empty why={t!(lang, "nothing-matches")}>
            <Link to={unfiltered.clone()}>{ t!(lang, "clear-filter") }</Link>
        </Empty>
    }
}

#[derive(Properties, PartialEq)]
pub struct PastTheEndProps {
    /// The total in words.
    pub counted: AttrValue,
    pub first_page: Route,
}

/// For a page whose entries have all left the list.
#[component]
pub fn PastTheEnd(PastTheEndProps { counted, first_page }: &PastTheEndProps) -> Html {
    let lang = use_lang();
    html! {
        <Empty why={t!(lang, "past-the-end", counted = counted.as_str())}>
            <Link to={first_page.clone()}>{ t!(lang, "first-page") }</Link>
        </Empty>
    }
}

#[derive(Properties, PartialEq)]
pub struct FilterRowProps {
    /// Whether any of the fields is filled in.
    pub is_used: bool,
    pub children: Html,
}

/// Fields side by side, which a narrow panel folds away.
#[component]
pub fn FilterRow(FilterRowProps { is_used, children }: &FilterRowProps) -> Html {
    let (lang, is_open) = (use_lang(), use_state(|| false));
    let toggle = use_callback(is_open.clone(), |(), is_open| is_open.set(!**is_open));
    let label = if *is_used { t!(lang, "filters-in-use") } else { t!(lang, "filters") };
    html! {
        <div class={classes!("filters", is_open.then_some("open"))}>
            <Button {label} expanded={*is_open} onclick={toggle} />
            <div class="row">{ children.clone() }</div>
        </div>
    }
}

/// A callback that hands `onchange` a copy of `value` with one edit made.
pub fn editing<V: Clone + 'static, T: 'static>(
    value: &V,
    onchange: &Callback<V>,
    edit: impl Fn(&mut V, T) + 'static,
) -> Callback<T> {
    let value = value.clone();
    onchange.reform(move |input| {
        let mut edited = value.clone();
        edit(&mut edited, input);
        edited
    })
}
