use veglas_words::t;
use yew::prelude::*;

use super::settings::Settings;
use crate::{
    browser,
    components::{Icon, Link, Symbol},
    route::Route,
    state::{use_lang, use_options},
};

#[derive(Properties, PartialEq)]
pub struct TopBarProps {
    pub section: Route,
    pub content: NodeRef,
    /// The source and the user.
    pub children: Html,
}

/// One line. The menu holds the settings, and in a narrow panel the tabs and the user too.
#[component]
pub fn TopBar(TopBarProps { section, content, children }: &TopBarProps) -> Html {
    let (lang, options, button) = (use_lang(), use_options(), use_node_ref());
    let is_open = use_state_eq(|| false);
    let tabs = [
        Route::Overview(Default::default()),
        Route::Preview,
        Route::ChangeSets(Default::default()),
        Route::Locks(Default::default()),
        Route::Blockers,
        Route::Drafts,
    ];
    let skip = use_callback(content.clone(), |_: MouseEvent, content| browser::focus(content));
    let toggle = use_callback(is_open.clone(), |_: MouseEvent, is_open| is_open.set(!**is_open));
    let close = use_callback(is_open.setter(), |_: MouseEvent, is_open| is_open.set(false));
    let onkeydown = use_callback(
        (is_open.clone(), button.clone()),
        |event: KeyboardEvent, (is_open, button)| {
            if event.key() == "Escape" && **is_open {
                is_open.set(false);
                browser::focus(button);
            }
        },
    );
    html! {
        <div class={classes!("top", "tabbed", is_open.then_some("open"))} {onkeydown}>
            <button type="button" class="skip" part="button" onclick={skip}>{ t!(lang, "skip-to-content") }</button>
            <span class="brand"><Icon symbol={Symbol::Lock} />{ "Veglås" }</span>
            <nav aria-label="Veglås" onclick={&close}>
                for tab in tabs {
                    <Link to={tab.clone()} is_current={tab == *section}>{ tab.title(lang) }</Link>
                }
            </nav>
            { children.clone() }
            <button
                ref={button}
                type="button"
                class={classes!("menu", (!options.standalone).then_some("narrow-only"))}
                part="button"
                aria-label={t!(lang, "menu")}
                aria-expanded={is_open.to_string()}
                onclick={toggle}
            >
                <Icon symbol={Symbol::Menu} />
            </button>
            if options.standalone && *is_open {
                <Settings />
                <div class="backdrop" onclick={close} />
            }
        </div>
    }
}
