//! What stands around every page: name, navigation, language and theme.

use serde::Serialize;
use veglas_words::Lang;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::{
    element::Options,
    env::{Theme, use_env},
    route::Route,
    ui::{self, Icon, Link},
};

#[derive(Properties, PartialEq)]
pub struct FrameProps {
    pub route: Route,
    pub(crate) options: Options,
    pub children: Html,
}

#[component]
pub fn Frame(FrameProps { route, options, children }: &FrameProps) -> Html {
    let lang = use_env().lang;
    let content = use_node_ref();
    let skip = ui::action(content.clone(), |content| {
        content.cast::<HtmlElement>().map(|content| content.focus());
    });
    let tab =
        |to: Route| html!(<Link current={to == *route} to={to.clone()}>{ to.title(lang) }</Link>);
    // A host page has landmarks of its own.
    let (top, main) = if options.standalone { ("header", "main") } else { ("div", "div") };
    html! {
        <div class="panel" part="panel" lang={lang.tag()} data-theme={options.theme.name()}>
            <@{top} class="top" part="header">
                { ui::button("skip", lang.pick("Skip to the content", "Hopp til innholdet"), skip) }
                <span class="brand">{ Icon::Lock.html() }{ "Veglås" }</span>
                <nav aria-label="Veglås">{ tab(Route::Preview) }</nav>
                if options.standalone {
                    <Settings theme={options.theme} />
                }
            </@>
            <@{main} class="content" part="content" tabindex="-1" ref={content}>{ children.clone() }</@>
        </div>
    }
}

#[derive(Serialize)]
struct Preferences {
    lang: &'static str,
    theme: &'static str,
}

#[derive(Properties, PartialEq)]
struct SettingsProps {
    theme: Theme,
}

#[component]
fn Settings(&SettingsProps { theme }: &SettingsProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let choose = Callback::from(move |(lang, theme): (Lang, Theme)| {
        env.events.send("preferences", &Preferences { lang: lang.tag(), theme: theme.name() });
    });
    let theme_label = |theme| match theme {
        Theme::Auto => lang.pick("System theme", "Systemtema"),
        Theme::Light => lang.pick("Light", "Lyst"),
        Theme::Dark => lang.pick("Dark", "Mørkt"),
    };
    html! {
        <div class="settings">
            { ui::select(
                lang.pick("Language", "Språk"),
                vec![("en".into(), "English".into()), ("nb".into(), "Norsk bokmål".into())],
                lang.tag(),
                choose.reform(move |tag: String| (Lang::from_tag(&tag).unwrap_or_default(), theme)),
            ) }
            { ui::select(
                lang.pick("Theme", "Tema"),
                Theme::ALL.map(|theme| (theme.name().into(), theme_label(theme).into())).into(),
                theme.name(),
                choose.reform(move |name: String| (lang, Theme::from_name(&name))),
            ) }
        </div>
    }
}
