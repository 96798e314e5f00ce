//! The root component: holds what outlives a page, and picks the page.

use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

use gloo_timers::callback::Interval;
use serde::Serialize;
use veglas_app::workbench::Action;
use yew::prelude::*;

use crate::{
    change_sets::{ChangeSetPage, ChangeSetsPage},
    commands::{Desk, DeskView, Request},
    drafts::{DraftPage, DraftsPage},
    element::{Host, Options, Shell},
    env::{Env, Surroundings},
    frame,
    load::Job,
    locks::{BlockersPage, LockPage, LocksPage},
    nodes,
    preview::{Bench, PreviewPage, provide, use_bench},
    route::Route,
    shared::Shared,
    show,
    source::{SetUpPage, Source, SourcePage, unless_ready},
    ui,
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
    pub(crate) host: Host,
}

#[component]
pub fn App(AppProps { options, host }: &AppProps) -> Html {
    let redraw = use_force_update();
    let route = use_mut_ref(|| Route::Preview);
    use_memo((options.route.clone(), options.route_serial), |(address, _)| {
        *route.borrow_mut() = Route::parse(address)
    });
    let bench = use_bench();
    let desk = use_mut_ref(Desk::default);
    let content = ui::use_node();
    let last_user = use_mut_ref(|| None::<String>);
    let sign_outs = use_ref(|| Cell::new(0_u32));

    let request = {
        let (desk, redraw) = (Rc::clone(&desk), redraw.clone());
        let (sign_outs, last_user, bench) =
            (Rc::clone(&sign_outs), Rc::clone(&last_user), bench.clone());
        Callback::from(move |request| {
            if matches!(request, Request::StartOver) {
                sign_outs.set(sign_outs.get() + 1);
                last_user.take();
                bench.dispatch(Action::Clear);
            }
            desk.borrow_mut().take(request);
            redraw.force_update();
        })
    };
    let navigate = {
        let (route, host, request, shell, content) =
            (Rc::clone(&route), host.clone(), request.clone(), options.shell, content.clone());
        let redraw = redraw.clone();
        Callback::from(move |(to, replace): (Route, bool)| {
            host.emit("navigate", &Navigation { route: to.to_string(), replace });
            // The other elements show one thing, and leave it to their host to go anywhere.
            if shell == Shell::Panel {
                *route.borrow_mut() = to;
                if !replace {
                    ui::focus(&content);
                    request.emit(Request::Dismiss);
                }
                redraw.force_update();
            }
        })
    };

    let connection = use_memo(
        (options.source.clone(), options.read_api.clone(), options.credentials, sign_outs.get()),
        |_| {
            let source = Shared::new(Source::new(
                options,
                host,
                ui::action(redraw.clone(), UseForceUpdateHandle::force_update),
                request.clone(),
            ));
            (source, OnceCell::new())
        },
    );
    let (source, following) = (connection.0.clone(), &connection.1);
    // The engine in the browser is a download of its own, which a look at files doesn't need.
    let can_wait = options.source.as_deref() == Some("")
        && *route.borrow() == Route::Preview
        && !bench.needs_source();
    if options.source.is_some() && !can_wait {
        following.get_or_init(|| Job::start(Source::follow(source.clone())));
    }
    source.lang.set(options.lang);

    let ticks = use_ref(|| Cell::new(0_u32));
    use_ref(|| {
        let (ticks, redraw) = (Rc::clone(&ticks), redraw.clone());
        Interval::new(CLOCK_TICK_MS, move || {
            ticks.set(ticks.get() + 1);
            redraw.force_update();
        })
    });
    // Without the route, or every view would be drawn again at each key press in a filter.
    let settled = Options { route: String::new(), route_serial: 0, ..options.clone() };
    let env = use_memo((settled, source.live(), ticks.get()), |(options, live, _)| {
        let (options, host, live) = (options.clone(), host.clone(), live.clone());
        Env(Shared::new(Surroundings {
            lang: options.lang,
            options,
            host,
            source,
            live,
            navigate,
            request,
        }))
    });

    let route = route.borrow().clone();
    let (sender, provider) = (bench.clone(), (*env).clone());
    use_effect_with(options.data.clone(), move |data| provide(&provider, &sender, data));
    // A sign-in may also end by itself, and another user come next. In a sandbox they are all one person.
    let user = env.live.user_name().filter(|_| !env.live.capabilities.sandbox).map(str::to_owned);
    let (last_user, cleared) = (Rc::clone(&last_user), bench.clone());
    use_effect_with(user, move |user| {
        if let Some(user) = user
            && last_user.replace(Some(user.clone())).is_some_and(|last| last != *user)
        {
            cleared.dispatch(Action::Clear);
        }
    });
    let (title, unsaved) = (route.title(options.lang), bench.has_unsaved_work());
    let announcer = (*env).clone();
    use_effect_with((title, unsaved), move |(title, unsaved)| {
        if announcer.options.standalone {
            announcer.host.emit_texts(
                "page",
                &[("title", title), ("unsaved", if *unsaved { "yes" } else { "" })],
            );
        }
    });

    let page = ui::all(nodes![page(&env, &route, bench)]);
    html! {
        <ContextProvider<Env> context={(*env).clone()}>
            { frame::frame(&env, &route, &content, page, show!(DeskView { desk }), unsaved) }
        </ContextProvider<Env>>
    }
}

fn page(env: &Env, route: &Route, bench: Bench) -> Html {
    match route {
        Route::Preview => show!(PreviewPage { bench }),
        Route::Source => show!(SourcePage),
        Route::SetUp(secret) => show!(SetUpPage { secret: secret.clone() }),
        Route::NotFound(_) => ui::empty(
            route.title(env.lang),
            ui::link(env, Route::Preview, Route::Preview.title(env.lang)),
        ),
        _ => unless_ready(env).unwrap_or_else(|| match route {
            Route::ChangeSets(filter) => show!(ChangeSetsPage { filter: filter.clone() }),
            Route::ChangeSet(id) => {
                show!(ChangeSetPage { id: id.clone(), bench }, key = id)
            }
            Route::Locks(filter) => show!(LocksPage { filter: filter.clone() }),
            Route::Lock(id) => show!(LockPage { id: *id }, key = id.0),
            Route::Blockers => show!(BlockersPage),
            Route::Draft(id) => show!(DraftPage { id: id.clone(), bench }, key = id),
            _ => show!(DraftsPage),
        }),
    }
}
