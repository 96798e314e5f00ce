//! Releasing, confirming and annotating a lock.

use std::sync::Arc;

use veglas_app::workbench::{Action, LockForm, TypedNote};
use veglas_core::Lock;
use veglas_words::t;
use yew::prelude::*;

use super::change::Typed;
use crate::{
    components::{
        AskForRoom, Button, ConfirmButton, Field, Form, LockProps, OutsideLink, WhatIf, editing,
    },
    element::HostEvent,
    state::{Notice, dispatch, use_commands, use_host, use_lang, use_live, use_workbench},
};

#[derive(Properties, PartialEq)]
pub struct ActionsProps {
    pub lock: Arc<Lock>,
    pub onedit: Callback<Typed>,
}

#[component]
pub fn Actions(ActionsProps { lock, onedit }: &ActionsProps) -> Html {
    let (lang, live, host, commands, id) =
        (use_lang(), use_live(), use_host(), use_commands(), lock.id);
    let release = commands.callback(async move |source, reason: String| {
        source.client.release_lock(id, &reason).await?;
        host.emit(HostEvent::LockReleased { lock_id: id });
        Ok(Some(Notice::good(t!(lang, "lock-released", id = id))))
    });
    let still_working = commands.callback(async move |source, ()| {
        source.client.still_working(id).await?;
        Ok(Some(Notice::good(t!(lang, "lock-confirmed"))))
    });
    let change = onedit.reform({
        let lock = Arc::clone(lock);
        move |()| Typed::Scope(LockForm::from(&lock.scope))
    });
    html! {
        <div class="row">
            if live.may_act_on(lock) {
                <ConfirmButton
                    label={t!(lang, "lock-release")}
                    question={t!(lang, "lock-release-question", id = id)}
                    needs_reason={!live.holds(lock)}
                    onconfirm={release}
                >
                    <WhatIf released={vec![id]} />
                </ConfirmButton>
                <Button label={t!(lang, "lock-still-working")} onclick={still_working} />
            }
            if live.may_change(lock) {
                <Button label={t!(lang, "lock-change")} onclick={change} />
                <Button label={t!(lang, "lock-hand-over")} onclick={onedit.reform(|()| Typed::Owner(String::new()))} />
            }
            <AskForRoom locks={vec![id]} />
            // NVDB doesn't document how to release a lock, so that is left to its own panel.
            if let Some(panel) = live.official_panel() {
                <OutsideLink href={format!("{panel}#/locks/view/{id}")}>
                    { t!(lang, "lock-official") }
                </OutsideLink>
            }
        </div>
    }
}

/// Shows the saved note until the user types, so that someone else's never overwrites theirs.
#[component]
pub fn NoteForm(LockProps { lock }: &LockProps) -> Html {
    let (lang, live, workbench, id) = (use_lang(), use_live(), use_workbench(), lock.id);
    let note = live.note(id).cloned().unwrap_or_default();
    let typed = workbench.typed_note(id).cloned().unwrap_or_default();
    let text = typed.text.clone().or(note.text).unwrap_or_default();
    let date = typed
        .expected_until
        .clone()
        .or(note.expected_until.map(|it| it.to_string()))
        .unwrap_or_default();
    let save = use_commands().callback({
        let (typed, text, workbench) = (typed.clone(), text.clone(), workbench.clone());
        async move |source, ()| {
            let read = |date: &String| (!date.is_empty()).then(|| date.parse()).transpose();
            let Ok(until) = typed.expected_until.as_ref().map(read).transpose() else {
                return Ok(Some(Notice::failed(t!(lang, "note-bad-date"))));
            };
            source.client.note_lock(id, &text, until).await?;
            source.catch_up().await;
            if workbench.typed_note(id) == Some(&typed) {
                workbench.dispatch(Action::TypeNote(id, None));
            }
            Ok(Some(Notice::good(t!(lang, "note-saved"))))
        }
    });
    let onchange = dispatch(&workbench, move |typed: TypedNote| Action::TypeNote(id, Some(typed)));
    html! {
        <Form onsubmit={save}>
            <div class="row">
                <Field label={t!(lang, "note-label")} value={text} oninput={editing(&typed, &onchange, |note, text| note.text = Some(text))} />
                <Field label={t!(lang, "note-until")} kind="date" value={date} oninput={editing(&typed, &onchange, |note, date| note.expected_until = Some(date))} />
                <Button label={t!(lang, "note-save")} />
            </div>
        </Form>
    }
}
