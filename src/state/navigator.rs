//! Which page is shown. Only the host ties that to an address.

use yew::prelude::*;

use super::{Activity, ActivityAction, use_host};
use crate::{
    browser,
    element::{Given, HostEvent, Shell},
    route::Route,
};

struct Navigation {
    to: Route,
    replace: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Navigator(Callback<Navigation>);

impl Navigator {
    pub fn go(&self, to: Route) {
        self.0.emit(Navigation { to, replace: false });
    }

    /// Changes the address without a step in the history, and leaves the focus where it is.
    pub fn replace(&self, to: Route) {
        self.0.emit(Navigation { to, replace: true });
    }
}

/// `content` gets the focus on a new page.
#[hook]
pub fn use_router(
    given: &Given,
    content: NodeRef,
    activity: UseReducerDispatcher<Activity>,
) -> (Route, Navigator) {
    let address = given.route.clone().unwrap_or_default();
    let route = use_state_eq(|| Route::parse(&address));
    use_effect_with((address, given.route_serial), {
        let (route, activity) = (route.clone(), activity.clone());
        move |(address, _)| {
            let given = Route::parse(address);
            if given != *route {
                route.set(given);
                activity.dispatch(ActivityAction::Dismiss);
            }
        }
    });
    let host = use_host();
    let navigate = use_callback(
        (host, given.options.shell, route.setter()),
        move |Navigation { to, replace }, (host, shell, route)| {
            host.emit(HostEvent::Navigate { route: to.to_string(), replace });
            // The other elements show one thing, and leave it to their host to go anywhere.
            if *shell != Shell::Panel {
                return;
            }
            route.set(to);
            if !replace {
                browser::focus(&content);
                activity.dispatch(ActivityAction::Dismiss);
            }
        },
    );
    let shown = match &*route {
        Route::Home if given.opens_on_overview() => Route::Overview(Default::default()),
        Route::Home => Route::Preview,
        route => route.clone(),
    };
    (shown, Navigator(navigate))
}
