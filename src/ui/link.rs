use yew::prelude::*;

use crate::{env::use_env, route::Route};

#[derive(Properties, PartialEq)]
pub struct LinkProps {
    pub to: Route,
    #[prop_or_default]
    pub current: bool,
    pub children: Html,
}

/// Goes to another page of this panel, and leaves the address to whoever owns it.
#[component]
pub fn Link(LinkProps { to, current, children }: &LinkProps) -> Html {
    let (navigate, route) = (use_env().navigate, to.clone());
    let onclick = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            navigate.emit(route.clone());
        }
    };
    html!(<a href={to.to_string()} aria-current={current.then_some("page")} {onclick}>{ children.clone() }</a>)
}
