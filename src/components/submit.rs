//! Submitting, after a look at what has been submitted before.

use veglas_app::{
    overview::LATEST,
    repeats::{Outgoing, Repeat},
};
use veglas_words::t;
use yew::prelude::*;

use super::{Busy, Button, ConfirmDialog, Look, Note, SetLink, SetSummary, StatusBadge};
use crate::state::{Follow, Tone, use_commands, use_focus_rescue, use_lang, use_live, use_load};

#[derive(Properties, PartialEq)]
pub struct SubmitButtonProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub about: Option<AttrValue>,
    #[prop_or_default]
    pub look: Look,
    pub question: AttrValue,
    pub outgoing: Outgoing,
    #[prop_or_default]
    pub needs_reason: bool,
    /// Is given the user's reason, which is empty unless one is needed.
    pub onconfirm: Callback<String>,
    /// What will happen.
    pub children: Html,
}

#[component]
pub fn SubmitButton(props: &SubmitButtonProps) -> Html {
    let (lang, commands, owner, is_asking) =
        (use_lang(), use_commands(), use_live().own_sets(), use_state(|| false));
    let repeats = use_load(
        is_asking.then(|| props.outgoing.clone()),
        Follow::Nothing,
        async move |source, outgoing| {
            source.own_sets(owner.as_deref()).await.repeats(outgoing).await
        },
    );
    let found = repeats.current().map_or(&[][..], |repeats| &repeats.found);
    use_focus_rescue(*is_asking);
    let is_busy = repeats.current().is_none() && repeats.error.is_none();
    let set_asking = is_asking.setter().to_callback();
    html! {
        <>
            <Button label={&props.label} about={props.about.clone()} look={props.look} onclick={set_asking.reform(move |()| !commands.is_running())} />
            if *is_asking {
                <ConfirmDialog question={&props.question} verb={&props.label} {is_busy} needs_reason={props.needs_reason} onconfirm={&props.onconfirm} onclose={set_asking.reform(|()| false)}>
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
                            <RepeatList repeats={found.to_vec()} />
                        </Note>
                    } else if matches!(&props.outgoing, Outgoing::File(file) if file.has_receipt()) {
                        <Note tone={Tone::Doubt}>
                            { t!(lang, "submit-has-receipt") }
                        </Note>
                    }
                    if repeats.current().is_some_and(|repeats| repeats.is_limited) {
                        <p class="hint">{ t!(lang, "submit-compared-with", total = LATEST) }</p>
                    }
                </ConfirmDialog>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct RepeatListProps {
    pub repeats: Vec<Repeat>,
}

/// Other sets that have some of the same objects, and how each stands.
#[component]
pub fn RepeatList(RepeatListProps { repeats }: &RepeatListProps) -> Html {
    let lang = use_lang();
    html! {
        <ul class="entries">
            for Repeat { set, objects, status, .. } in repeats {
                <li>
                    <div>
                        <SetLink id={set.clone()} />
                        <p class="hint">
                            { t!(lang, "repeat-shared", objects = *objects) }{ " · " }<SetSummary id={set.clone()} />
                            { status.received.map(|at| format!(" · {}", at.date())) }
                        </p>
                    </div>
                    <StatusBadge status={status.clone()} />
                </li>
            }
        </ul>
    }
}
