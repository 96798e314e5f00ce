//! What stands around every page: navigation, the source, language and theme.

mod messages;
mod settings;
mod source_bar;
mod top_bar;

use yew::prelude::*;

use self::{
    messages::{NoticeBar, Warnings},
    source_bar::SourceBar,
    top_bar::TopBar,
};
use crate::{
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
    let source = html! {
        if options.source.is_some() {
            <SourceBar has_unsaved_work={props.has_unsaved_work} on_signed_out={&props.on_signed_out} />
        }
    };
    // A host page has landmarks of its own.
    let (header, main) = if options.standalone { ("header", "main") } else { ("div", "div") };
    html! {
        <div class="panel" part="panel" lang={lang.tag()} data-theme={options.theme.map(Theme::name)}>
            <@{header} part="header">
                if options.shell == Shell::Panel {
                    <TopBar section={props.section.clone()} content={&props.content}>{ source }</TopBar>
                } else if options.source.is_some() {
                    <div class="top">{ source }</div>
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
