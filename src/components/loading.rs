//! Saying that something is on its way, or didn't come.

use veglas_nvdb::client::Error;
use veglas_words::t;
use yew::prelude::*;

use super::{Button, Look, Note, nothing};
use crate::state::{LoadState, LookupTrouble, Tone, use_lang, use_live, use_source};

#[derive(Properties, PartialEq)]
pub struct BusyProps {
    pub label: AttrValue,
}

#[component]
pub fn Busy(BusyProps { label }: &BusyProps) -> Html {
    html! { <p class="busy"><progress aria-label={label} />{ label }</p> }
}

#[derive(Properties, PartialEq)]
pub struct LoadStatusProps {
    pub state: LoadState,
}

/// Stands above what is loaded.
#[component]
pub fn LoadStatus(LoadStatusProps { state }: &LoadStatusProps) -> Html {
    let (lang, live, source) = (use_lang(), use_live(), use_source());
    match state {
        LoadState::Loading => html! { <Busy label={t!(lang, "loading")} /> },
        // While the source is away, the frame says so once for all.
        LoadState::Failed(error) if live.trouble.is_none() => html! {
            <Note tone={Tone::Failed}>
                <p>{ t!(lang, "load-failed", cause = lang.client_error(error)) }</p>
                <Button look={Look::Quiet} label={t!(lang, "try-again")} onclick={Callback::from(move |()| source.reload())} />
            </Note>
        },
        LoadState::Failed(_) | LoadState::Done => nothing(),
    }
}

#[derive(Properties, PartialEq)]
pub struct LookupNoteProps {
    pub trouble: LookupTrouble,
    pub onstop: Callback<()>,
}

#[component]
pub fn LookupNote(LookupNoteProps { trouble, onstop }: &LookupNoteProps) -> Html {
    let (lang, source) = (use_lang(), use_source());
    let (tone, message) = match trouble {
        LookupTrouble::Silent => (Tone::Doubt, t!(lang, "lookup-silent").into()),
        LookupTrouble::UnderWay(progress) => {
            let label = match progress.known {
                0 => t!(lang, "lookup-begun"),
                known => t!(lang, "lookup-progress", done = progress.done, known = known),
            };
            (Tone::Neutral, html! { <Busy {label} /> })
        }
        LookupTrouble::Failed(error) => (
            if *error == Error::Stopped { Tone::Doubt } else { Tone::Failed },
            t!(lang, "lookup-failed", cause = lang.client_error(error)).into(),
        ),
    };
    html! {
        <Note {tone}>
            <div class="spread">
                { message }
                if let LookupTrouble::Failed(_) = trouble {
                    <Button look={Look::Quiet} label={t!(lang, "lookup-again")} onclick={Callback::from(move |()| source.reload())} />
                } else {
                    <Button look={Look::Quiet} label={t!(lang, "lookup-stop")} onclick={onstop} />
                }
            </div>
        </Note>
    }
}
