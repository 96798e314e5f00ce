//! Asking before something is done that can't be undone.

use veglas_words::t;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Button, Form, Look, RequiredField, value_of};
use crate::state::{use_commands, use_focus_rescue, use_lang, use_live};

#[derive(Properties, PartialEq)]
pub struct ConfirmButtonProps {
    /// Of this button, and of the one that goes ahead.
    pub label: AttrValue,
    #[prop_or_default]
    pub about: Option<AttrValue>,
    #[prop_or_default]
    pub look: Look,
    /// With none, the label is asked.
    #[prop_or_default]
    pub question: Option<AttrValue>,
    #[prop_or_default]
    pub needs_reason: bool,
    /// Is given the user's reason, which is empty unless one is needed.
    pub onconfirm: Callback<String>,
    /// What will happen.
    pub children: Html,
}

#[component]
pub fn ConfirmButton(props: &ConfirmButtonProps) -> Html {
    let is_asking = use_state(|| false);
    let commands = use_commands();
    use_focus_rescue(*is_asking);
    let ask = use_callback((commands, is_asking.setter()), move |(), (commands, is_asking)| {
        is_asking.set(!commands.is_running());
    });
    html! {
        <>
            <Button label={&props.label} about={props.about.clone()} look={props.look} onclick={ask} />
            if *is_asking {
                <ConfirmDialog
                    question={props.question.clone().unwrap_or_else(|| format!("{}?", props.label).into())}
                    verb={&props.label}
                    needs_reason={props.needs_reason}
                    onconfirm={&props.onconfirm}
                    onclose={is_asking.setter().to_callback().reform(|()| false)}
                >
                    { props.children.clone() }
                </ConfirmDialog>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ConfirmDialogProps {
    pub question: AttrValue,
    /// The label of the button that goes ahead.
    pub verb: AttrValue,
    /// An administrator is acting on what is someone else's.
    #[prop_or_default]
    pub needs_reason: bool,
    /// What the user should know first is still on its way.
    #[prop_or_default]
    pub is_busy: bool,
    pub onconfirm: Callback<String>,
    /// Comes whatever the answer is.
    pub onclose: Callback<()>,
    pub children: Html,
}

/// Is open for as long as it is shown.
#[component]
pub fn ConfirmDialog(props: &ConfirmDialogProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let (dialog, reason) = (use_node_ref(), use_node_ref());
    use_effect_with(dialog.clone(), |dialog| {
        let _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let close = props.onclose.reform({
        let dialog = dialog.clone();
        // Closing it, rather than just removing it, gives the focus back.
        move |()| dialog.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close)
    });
    let go_ahead = props.onconfirm.reform({
        let (close, reason) = (close.clone(), reason.clone());
        move |()| {
            let reason = value_of(&reason);
            close.emit(());
            reason
        }
    });
    html! {
        <dialog ref={dialog} class="card" part="dialog" aria-label={&props.question} oncancel={close.reform(drop)}>
            <Form onsubmit={go_ahead}>
                <h2>{ &props.question }</h2>
                { props.children.clone() }
                <p class="hint">{ t!(lang, "confirm-where", name = live.source_name(lang)) }</p>
                if props.needs_reason {
                    <RequiredField label={t!(lang, "confirm-reason")} node={reason} />
                }
                <div class="row">
                    <Button label={t!(lang, "confirm-go-back")} onclick={close} />
                    <Button label={&props.verb} look={Look::Primary} disabled={props.is_busy} />
                </div>
            </Form>
        </dialog>
    }
}
