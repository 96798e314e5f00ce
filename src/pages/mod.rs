//! One folder for each route. None imports another.

mod blockers;
mod change_set;
mod change_sets;
mod drafts;
mod lock;
mod locks;
mod overview;
mod preview;
mod set_up;
mod source;

use veglas_app::lists::RoadFilter;
use yew::prelude::*;

use crate::{
    components::{Empty, Link, NotReady},
    route::Route,
    state::{use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct PageProps {
    pub route: Route,
}

#[component]
pub fn Page(PageProps { route }: &PageProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    match route.clone() {
        Route::Preview => html! { <preview::PreviewPage /> },
        Route::Source => html! { <source::SourcePage /> },
        Route::SetUp(secret) => html! { <set_up::SetUpPage {secret} /> },
        Route::NotFound(_) => html! {
            <Empty why={route.title(lang)}><Link to={Route::Preview}>{ Route::Preview.title(lang) }</Link></Empty>
        },
        // The rest need the source.
        _ if !live.is_ready() => html! { <NotReady /> },
        Route::Home => html! { <overview::OverviewPage filter={RoadFilter::default()} /> },
        Route::Overview(filter) => html! { <overview::OverviewPage filter={filter.clone()} /> },
        Route::ChangeSets(filter) => html! { <change_sets::ChangeSetsPage {filter} /> },
        Route::ChangeSet(id) => {
            html! { <change_set::ChangeSetPage key={id.as_str()} id={id.clone()} /> }
        }
        Route::Locks(filter) => html! { <locks::LocksPage {filter} /> },
        Route::Lock(id) => html! { <lock::LockPage key={id.0} {id} /> },
        Route::Blockers => html! { <blockers::BlockersPage /> },
        Route::Drafts => html! { <drafts::DraftsPage /> },
        Route::Draft(id) => html! { <preview::DraftPage key={id.as_str()} id={id.clone()} /> },
    }
}
