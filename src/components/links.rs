use yew::prelude::*;

use crate::{
    route::Route,
    state::{use_navigator, use_options},
};

#[derive(Properties, PartialEq)]
pub struct LinkProps {
    pub to: Route,
    #[prop_or_default]
    pub is_current: bool,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// Goes to another page of this panel, and leaves the address to whoever owns it.
#[component]
pub fn Link(LinkProps { to, is_current, class, children }: &LinkProps) -> Html {
    let (navigator, owns_address, route) = (use_navigator(), use_options().standalone, to.clone());
    let onclick = move |event: MouseEvent| {
        let opens_elsewhere = event.ctrl_key() || event.meta_key() || event.shift_key();
        if !(owns_address && opens_elsewhere) {
            event.prevent_default();
            navigator.go(route.clone());
        }
    };
    html! { <a class={class.clone()} href={to.to_string()} aria-current={is_current.then_some("page")} {onclick}>{ children.clone() }</a> }
}

#[derive(Properties, PartialEq)]
pub struct OutsideLinkProps {
    pub href: AttrValue,
    pub children: Html,
}

#[component]
pub fn OutsideLink(OutsideLinkProps { href, children }: &OutsideLinkProps) -> Html {
    html! { <a {href} target="_blank" rel="noreferrer">{ children.clone() }</a> }
}
