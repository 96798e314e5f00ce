//! The root component: holds what outlives a page, and provides it as contexts.

use std::rc::Rc;

use veglas_app::workbench::Action;
use veglas_words::Lang;
use yew::prelude::*;

use crate::{
    components::{Frame, Notifier},
    element::{Given, Host, HostEvent, Options},
    pages::Page,
    route::Route,
    shared::Shared,
    state::*,
};

#[derive(Clone, Properties, PartialEq)]
pub struct AppProps {
    pub given: Given,
    pub host: Host,
}

#[component]
pub fn App(AppProps { given, host }: &AppProps) -> Html {
    let options = use_memo(given.options.clone(), Options::clone);
    html! {
        <ContextProvider<Lang> context={given.lang}>
        <ContextProvider<Host> context={host.clone()}>
        <ContextProvider<Rc<Options>> context={options}>
            <Panel given={given.clone()} host={host.clone()} />
        </ContextProvider<Rc<Options>>>
        </ContextProvider<Host>>
        </ContextProvider<Lang>>
    }
}

#[component]
fn Panel(AppProps { given, host }: &AppProps) -> Html {
    let content = use_node_ref();
    let activity = use_reducer(Activity::default);
    let workbench = use_reducer(WorkbenchState::default);
    let (route, navigator) = use_router(given, content.clone(), activity.dispatcher());

    // The engine in the browser is a download of its own, which a look at files doesn't need.
    let can_wait = given.options.source.as_deref() == Some("")
        && route == Route::Preview
        && !workbench.needs_source();
    let sign_outs = use_state(|| 0_u32);
    let (source, live) = use_connection(*sign_outs, !can_wait);
    let live = use_with_own_roads(live, &workbench);
    let chooser = use_new_chooser(given, &route);
    let commands = use_new_commands(source.clone(), activity.dispatcher());

    use_host_data(given.data.clone(), workbench.dispatcher());
    use_private_workbench(&live, workbench.dispatcher());
    use_source_events(&source, &live);

    let has_unsaved_work = workbench.has_unsaved_work() || workbench.has_unsaved_note(&live);
    use_effect_with((route.title(given.lang), has_unsaved_work), {
        let page = given.options.standalone.then(|| host.clone());
        move |(title, unsaved)| {
            page.iter().for_each(|page| page.emit(HostEvent::Page { title, unsaved: *unsaved }))
        }
    });
    let on_signed_out = use_callback(workbench.dispatcher(), move |(), workbench| {
        sign_outs.set(*sign_outs + 1);
        workbench.dispatch(Action::Clear);
    });

    html! {
        <ContextProvider<Navigator> context={navigator}>
        <ContextProvider<Shared<Source>> context={source}>
        <ContextProvider<Live> context={live}>
        <ContextProvider<Commands> context={commands}>
        <ContextProvider<WorkbenchHandle> context={workbench}>
        <ContextProvider<Chooser> context={chooser}>
            <Frame section={route.section()} {content} activity={(*activity).clone()} {has_unsaved_work} {on_signed_out}>
                <Page {route} />
                <Notifier />
            </Frame>
        </ContextProvider<Chooser>>
        </ContextProvider<WorkbenchHandle>>
        </ContextProvider<Commands>>
        </ContextProvider<Live>>
        </ContextProvider<Shared<Source>>>
        </ContextProvider<Navigator>>
    }
}
