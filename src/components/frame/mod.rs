//! What stands around every page: navigation, the source, language and theme.

mod messages;
mod settings;
mod source_bar;

use veglas_words::t;
use yew::prelude::*;

use self::{
    messages::{NoticeBar, Warnings},
    settings::Settings,
    source_bar::SourceBar,
};
use super::{Icon, Link, Symbol};
use crate::{
    browser,
    element::{Shell, Theme},
    route::Route,
    state::{Activity, use_lang, use_options},
};

#[derive(Properties, PartialEq)]
pub struct FrameProps {
    /// The tab that the page belongs under.
    pub section: Route,
    /// Is given the element around the page.
    pub content: NodeRef,
    pub activity: Activity,
    pub has_unsaved_work: bool,
    pub on_signed_out: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Frame(props: &FrameProps) -> Html {
    let (lang, options) = (use_lang(), use_options());
    let tabs = [
        Route::Preview,
        Route::ChangeSets(Default::default()),
        Route::Locks(Default::default()),
        Route::Blockers,
        Route::Drafts,
    ];
    let skip =
        use_callback(props.content.clone(), |_: MouseEvent, content| browser::focus(content));
    // A host page has landmarks of its own.
    let (header, main) = if options.standalone { ("header", "main") } else { ("div", "div") };
    html! {
        <div class="panel" part="panel" lang={lang.tag()} data-theme={options.theme.map(Theme::name)}>
            <@{header} part="header">
                if options.shell == Shell::Panel {
                    <div class="top">
                        <button type="button" class="skip" part="button" onclick={skip}>
                            { t!(lang, "skip-to-content") }
                        </button>
                        <span class="brand"><Icon symbol={Symbol::Lock} />{ "Veglås" }</span>
                        <nav aria-label="Veglås">
                            for tab in tabs {
                                <Link to={tab.clone()} is_current={tab == props.section}>{ tab.title(lang) }</Link>
                            }
                        </nav>
                        if options.standalone {
                            <Settings />
                        }
                    </div>
                }
                if options.source.is_some() {
                    <SourceBar has_unsaved_work={props.has_unsaved_work} on_signed_out={&props.on_signed_out} />
                }
            </@>
            <@{main} ref={&props.content} class="content" part="content" tabindex="-1">
                <Warnings />
                { props.children.clone() }
            </@>
            <NoticeBar activity={props.activity.clone()} />
        </div>
    }
}
