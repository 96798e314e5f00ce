//! The Change sets page. The source filters, counts and pages.

mod filters;
mod list;

use veglas_app::lists::{Page, SetFilter};
use veglas_words::t;
use yew::prelude::*;

use self::{filters::Filters, list::SetList};
use crate::{
    browser,
    components::*,
    route::Route,
    state::{Follow, use_lang, use_live, use_load, use_navigator},
};

#[derive(Properties, PartialEq)]
pub struct ChangeSetsProps {
    pub filter: SetFilter,
}

#[component]
pub fn ChangeSetsPage(ChangeSetsProps { filter }: &ChangeSetsProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let navigator = use_navigator();
    let onchange =
        use_callback(navigator, |filter, navigator| navigator.replace(Route::ChangeSets(filter)));
    let query = filter.parameters(&live, browser::read_local_time);
    let page = use_load(
        Some((query.clone(), filter.page)),
        Follow::Everything,
        async |source, (query, page)| {
            source.client.nvdb.change_sets(query, page.start() + 1, Page::SIZE).await
        },
    );
    let total = page.shown().map_or(0, |page| page.total.unwrap_or(page.sets.len()));
    let counted = t!(lang, "count-sets", sets = total);
    html! {
        <>
            <h1>{ t!(lang, "page-change-sets") }</h1>
            <Filters filter={filter.clone()} onchange={&onchange} />
            <Card>
                <LoadStatus state={page.state()} />
                if let Some(shown) = page.shown() {
                    if !shown.sets.is_empty() {
                        <SetList page={shown} {query} />
                        <Pager page={filter.page} {total} {counted} onturn={editing(filter, &onchange, |it, page| it.page = page)} />
                    } else if total > 0 {
                        <PastTheEnd {counted} first_page={Route::ChangeSets(SetFilter { page: Page::default(), ..filter.clone() })} />
                    } else if page.is_current && *filter == SetFilter::default() {
                        <Empty why={t!(lang, "sets-none")}>
                            <Link to={Route::Preview}>{ t!(lang, "sets-begin") }</Link>
                        </Empty>
                    } else {
                        <NothingMatches unfiltered={Route::ChangeSets(SetFilter::default())} />
                    }
                }
                <PartialViewHint />
            </Card>
            <OpenById />
        </>
    }
}

#[component]
fn OpenById() -> Html {
    let (lang, navigator, typed) = (use_lang(), use_navigator(), use_state(String::new));
    let address = if typed.contains('#') {
        typed.trim().to_owned()
    } else {
        format!("change-sets/{}", typed.trim())
    };
    html! {
        <div class="short wide">
            <Form onsubmit={Callback::from(move |()| navigator.go(Route::parse(&address)))}>
                <div class="row">
                    <Field label={t!(lang, "open-by-id")} value={(*typed).clone()} oninput={typed.setter().to_callback()} />
                    <Button label={t!(lang, "open")} />
                </div>
            </Form>
        </div>
    }
}
