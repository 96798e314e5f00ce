//! What the frame has to say: trouble with the source, and how a command went.

use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{Busy, Note, RemoveButton, nothing},
    state::{Activity, Tone, use_commands, use_lang, use_live},
};

#[component]
pub fn Warnings() -> Html {
    let (lang, live) = (use_lang(), use_live());
    let not_stored = live.capabilities.not_stored.as_deref().map(|cause| match cause {
        "" => t!(lang, "no-storage-given"),
        from_the_browser => from_the_browser.into(),
    });
    html! {
        <>
            if let Some(error) = &live.trouble {
                <Note tone={Tone::Failed}>
                    { t!(lang, "source-away", cause = lang.client_error(error)) }
                    if let Some(read) = live.read_at {
                        { " " }{ t!(lang, "source-read-ago", ago = lang.ago(read, live.now)) }
                    }
                </Note>
            }
            if let Some(cause) = not_stored {
                <Note tone={Tone::Doubt}>
                    { t!(lang, "not-stored", cause = cause) }
                </Note>
            }
            { nothing() }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct NoticeBarProps {
    pub activity: Activity,
}

#[component]
pub fn NoticeBar(NoticeBarProps { activity }: &NoticeBarProps) -> Html {
    let (lang, bar) = (use_lang(), use_node_ref());
    let commands = use_commands();
    let dismiss = use_callback(commands, |(), commands| commands.dismiss());
    // A command may take away the button that ran it, and the keyboard must not be left on nothing.
    use_effect_with(
        (bar.clone(), activity.notice.is_some(), activity.buttons_gone),
        |(bar, has_notice, gone)| {
            if (*has_notice || *gone > 0) && browser::has_lost_focus() {
                browser::focus(bar);
            }
        },
    );
    html! {
        <div ref={bar} class="notice" aria-live="polite" tabindex="-1">
            if activity.is_running {
                <Note><Busy label={t!(lang, "working")} /></Note>
            } else if let Some(notice) = &activity.notice {
                <Note tone={notice.tone}>
                    <div class="spread">
                        { &notice.text }
                        <RemoveButton label={t!(lang, "dismiss-notice")} onclick={dismiss} />
                    </div>
                </Note>
            }
        </div>
    }
}
