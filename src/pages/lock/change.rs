//! Changing a held lock, or handing it over, after seeing what that would do.

use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use veglas_api::{Forecast, LockChange};
use veglas_app::workbench::LockForm;
use veglas_core::{Lock, LockId, Scope};
use veglas_nvdb::client::Error;
use veglas_words::t;
use yew::prelude::*;

use crate::{browser, components::*, state::*};

/// So that half a name or half a stretch isn't asked about at each key press.
const TYPING_PAUSE_MS: u32 = 250;

#[derive(Clone, PartialEq)]
pub enum Typed {
    Scope(LockForm),
    Owner(String),
}

#[derive(Clone, PartialEq)]
pub struct Edit {
    pub typed: Typed,
    /// Of the lock, when the user began.
    pub version: String,
}

impl Edit {
    /// `None` while it can't be read, or changes nothing.
    fn change(&self, held: &Scope) -> Option<LockChange> {
        let none = LockChange::default();
        Some(match &self.typed {
            Typed::Scope(form) => {
                LockChange { scope: Some(form.scope().ok().filter(|it| it != held)?), ..none }
            }
            Typed::Owner(name) => LockChange {
                owner: Some(Some(name.trim()).filter(|it| !it.is_empty())?.into()),
                ..none
            },
        })
    }
}

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub lock: Arc<Lock>,
    pub edit: Edit,
    /// The lock's, as of now.
    pub version: String,
    /// `None` closes it.
    pub onchange: Callback<Option<Edit>>,
}

#[component]
pub fn Editor(EditorProps { lock, edit, version, onchange }: &EditorProps) -> Html {
    let (lang, live, id) = (use_lang(), use_live(), lock.id);
    let change = edit.change(&lock.scope);
    let forecast = use_forecast(id, change.clone());
    let save = use_commands().callback({
        let (change, version, onchange) = (change.clone(), edit.version.clone(), onchange.clone());
        async move |source, reason: String| {
            let Some(change) = &change else { return Ok(None) };
            source.client.change_lock(id, &version, change, &reason).await?;
            onchange.emit(None);
            Ok(Some(Notice::good(t!(lang, "change-done", id = id))))
        }
    });
    // The button that opened it may have left the page.
    let start = use_node_ref();
    use_effect_with(start.clone(), browser::focus);
    use_focus_rescue(true);
    let onedit = onchange.reform(Some);
    let (title, verb, fields) = match &edit.typed {
        Typed::Scope(form) => (
            t!(lang, "change-title"),
            t!(lang, "change-save"),
            html! { <LockFormView form={form.clone()} is_live=true onchange={editing(edit, &onedit, |it, form| it.typed = Typed::Scope(form))} /> },
        ),
        Typed::Owner(name) => (
            t!(lang, "hand-over-title"),
            t!(lang, "hand-over-save"),
            html! {
                <>
                    <Field label={t!(lang, "hand-over-to")} value={name.clone()} oninput={editing(edit, &onedit, |it, name| it.typed = Typed::Owner(name))} />
                    <p class="hint">{ t!(lang, "hand-over-effect") }</p>
                </>
            },
        ),
    };
    let (is_stale, version) = (edit.version != *version, version.clone());
    let foreseen = forecast.current().filter(|_| forecast.error.is_none());
    html! {
        <Card class="lead" {title}>
            <div class="columns">
                <div ref={start} class="stack" tabindex="-1">{ fields }</div>
                <div class="stack" aria-live="polite">
                    if let Some(Error::Refused(fault)) = forecast.error.as_ref().filter(|it| matches!(it, Error::Refused(fault) if !fault.blockers.is_empty())) {
                        <Note tone={Tone::Blocked}>{ t!(lang, "change-blocked") }{ " " }<LockLinks ids={fault.blockers.clone()} /></Note>
                    } else if let Some(error) = &forecast.error {
                        <Note tone={Tone::Failed}>{ veglas_words::capitalised(&lang.client_error(error)) }</Note>
                    } else if let Some(forecast) = foreseen {
                        <ForecastView {forecast} />
                    } else if change.is_some() {
                        <LoadStatus state={LoadState::Loading} />
                    } else {
                        <p class="hint">{ t!(lang, "change-help") }</p>
                    }
                </div>
            </div>
            if is_stale {
                <Note tone={Tone::Doubt}>
                    { t!(lang, "change-stale") }{ " " }
                    <Button look={Look::Quiet} label={t!(lang, "change-go-on")} onclick={editing(edit, &onedit, move |it, ()| it.version.clone_from(&version))} />
                </Note>
            }
            <div class="row">
                if let Some(forecast) = foreseen.filter(|_| !is_stale) {
                    <ConfirmButton look={Look::Primary} label={verb} needs_reason={!live.holds(lock)} onconfirm={save}>
                        <ForecastView {forecast} />
                    </ConfirmButton>
                } else {
                    <Button look={Look::Primary} label={verb} disabled=true />
                }
                <Button label={t!(lang, "change-close")} onclick={onchange.reform(|()| None)} />
            </div>
        </Card>
    }
}

#[hook]
fn use_forecast(id: LockId, change: Option<LockChange>) -> Loaded<Forecast> {
    use_load(change, Follow::Everything, async move |source, change| {
        TimeoutFuture::new(TYPING_PAUSE_MS).await;
        source.client.forecast_change(id, change).await
    })
}
