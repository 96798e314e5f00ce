//! Submitting, after a look at what has been submitted before.

use veglas_app::{parts::Wholes, sending::Submission};
use veglas_words::t;
use yew::prelude::*;

use super::{Busy, Button, ConfirmDialog, Look, Note, SetLink};
use crate::state::{Follow, Tone, use_commands, use_lang, use_live, use_load};

#[derive(Properties, PartialEq)]
pub struct SubmitButtonProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub about: Option<AttrValue>,
    #[prop_or_default]
    pub look: Look,
    pub question: AttrValue,
    pub submission: Submission,
    pub onconfirm: Callback<()>,
    /// What will happen.
    pub children: Html,
}

#[component]
pub fn SubmitButton(props: &SubmitButtonProps) -> Html {
    let (lang, commands, owner, is_asking) =
        (use_lang(), use_commands(), use_live().own_sets(), use_state(|| false));
    let repeats = use_load(
        is_asking.then(|| props.submission.clone()),
        Follow::Nothing,
        async move |source, submission| {
            let wholes =
                async { Wholes::read(source.documents().await?).await }.await.unwrap_or_default();
            submission.repeats(&source.client, &source.sets, &wholes, owner.as_deref()).await
        },
    );
    let found = repeats.current().map_or(&[][..], |found| found);
    let is_busy = repeats.current().is_none() && repeats.error.is_none();
    let set_asking = is_asking.setter().to_callback();
    html! {
        <>
            <Button label={&props.label} about={props.about.clone()} look={props.look} onclick={set_asking.reform(move |()| !commands.is_running())} />
            if *is_asking {
                <ConfirmDialog question={&props.question} verb={&props.label} {is_busy} onconfirm={props.onconfirm.reform(drop)} onclose={set_asking.reform(|()| false)}>
                    { props.children.clone() }
                    if is_busy {
                        <Busy label={t!(lang, "submit-comparing")} />
                    } else if let Some(error) = &repeats.error {
                        <Note tone={Tone::Doubt}>
                            { t!(lang, "submit-not-compared", cause = lang.client_error(error)) }
                        </Note>
                    } else if !found.is_empty() {
                        <Note tone={Tone::Doubt}>
                            <p role="alert">{ t!(lang, "submit-repeat") }</p>
                            <ul>
                                for repeat in found {
                                    <li>{ t!(lang, "submit-repeat-in", objects = repeat.objects) }{ " " }<SetLink id={repeat.set.clone()} /></li>
                                }
                            </ul>
                        </Note>
                    } else if props.submission.has_receipt() {
                        <Note tone={Tone::Doubt}>
                            { t!(lang, "submit-has-receipt") }
                        </Note>
                    }
                </ConfirmDialog>
            }
        </>
    }
}
