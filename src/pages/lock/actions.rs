//! Releasing, confirming and annotating a lock.

use veglas_app::workbench::Action;
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Button, ConfirmButton, Field, Form, LockProps, OutsideLink, WhatIf},
    element::HostEvent,
    state::{Notice, dispatch, use_commands, use_host, use_lang, use_live, use_workbench},
};

#[component]
pub fn Actions(LockProps { lock }: &LockProps) -> Html {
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
    let saved = live.note(id).and_then(|note| note.text.clone()).unwrap_or_default();
    let text = workbench.typed_note(id).map_or(saved.clone(), str::to_owned);
    let save = use_commands().callback({
        let (text, workbench) = (text.clone(), workbench.clone());
        async move |source, ()| {
            source.client.note_lock(id, &text).await?;
            source.catch_up().await;
            if workbench.typed_note(id) == Some(&text) {
                workbench.dispatch(Action::TypeNote(id, None));
            }
            Ok(Some(Notice::good(t!(lang, "note-saved"))))
        }
    });
    let oninput =
        dispatch(&workbench, move |typed| Action::TypeNote(id, (typed != saved).then_some(typed)));
    html! {
        <Form onsubmit={save}>
            <div class="row">
                <Field label={t!(lang, "note-label")} value={text} {oninput} />
                <Button label={t!(lang, "note-save")} />
            </div>
        </Form>
    }
}
