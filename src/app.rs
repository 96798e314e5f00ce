//! The root component: holds what outlives a page, and picks the page.

use gloo_timers::callback::Interval;
use serde::Serialize;
use yew::prelude::*;

use crate::{
    browser,
    element::{Events, Options},
    env::Env,
    frame::Frame,
    preview::{PreviewPage, Workbench},
    route::Route,
    ui::Link,
};

const CLOCK_TICK_MS: u32 = 30_000;

#[derive(Serialize)]
struct Navigation {
    route: String,
    /// Only a filter changed, so the host need not add to its history.
    replace: bool,
}

#[derive(Properties, PartialEq)]
pub struct AppProps {
    pub(crate) options: Options,
    pub(crate) events: Events,
}

#[component]
pub fn App(AppProps { options, events }: &AppProps) -> Html {
    let lang = options.lang;
    let route = use_state_eq(|| Route::parse(options.route.as_deref().unwrap_or_default()));
    let workbench = use_reducer(Workbench::default);
    let now = use_state(browser::now);

    let set_route = route.setter();
    use_effect_with(options.route.clone(), move |address| {
        set_route.set(Route::parse(address.as_deref().unwrap_or_default()));
    });
    let navigate =
        use_callback((route.setter(), events.clone()), |to: Route, (set_route, events)| {
            events.send("navigate", &Navigation { route: to.to_string(), replace: false });
            set_route.set(to);
        });
    use_effect_with((route.title(lang), events.clone()), |(title, events)| {
        events.send("title", title)
    });
    use_memo(now.setter(), |set_now| {
        let set_now = set_now.clone();
        Interval::new(CLOCK_TICK_MS, move || set_now.set(browser::now()))
    });

    let page = match &*route {
        Route::Preview => html!(<PreviewPage {workbench} />),
        Route::NotFound(_) => html! {
            <div class="empty">
                <h1>{ route.title(lang) }</h1>
                <Link to={Route::Preview}>{ Route::Preview.title(lang) }</Link>
            </div>
        },
    };
    html! {
        <ContextProvider<Env> context={Env { lang, now: *now, events: events.clone(), navigate }}>
            <Frame route={(*route).clone()} options={options.clone()}>{ page }</Frame>
        </ContextProvider<Env>>
    }
}
