//! The Preview page: will this lock or change set block?

mod batch;
mod details;
mod differences;
mod draft;
mod example;
mod files;
mod intake;
mod lock_advice;
mod outcome;
mod result;
mod sending;
mod unread;
mod validation;
mod welcome;

use veglas_app::workbench::{Action, Body, Proposed};
use veglas_words::{Lang, t};
use yew::prelude::*;

use self::{
    draft::SaveDraft,
    files::FileList,
    intake::{DropArea, Intake},
    result::ResultView,
};
use crate::{
    components::{Button, Card, ContentsScope, LoadStatus, LockFormView, TextArea},
    element::Shell,
    state::{Follow, dispatch, use_lang, use_live, use_load, use_options, use_workbench},
};

#[component]
pub fn PreviewPage() -> Html {
    let (lang, options, workbench) = (use_lang(), use_options(), use_workbench());
    if options.shell == Shell::ChangeSet {
        return html! { <ContentsScope><ResultView /></ContentsScope> };
    }
    html! {
        <DropArea is_open={!workbench.has_hosts_proposal()}>
            <h1>{ t!(lang, "preview-title") }</h1>
            <div class="workbench">
                <Inputs />
                <div class="stack result"><ContentsScope><ResultView /></ContentsScope></div>
                <div class="stack">
                    <FileList />
                    if let Some(chosen) = workbench.chosen().filter(|_| options.source.is_some()) {
                        <SaveDraft key={chosen.id.0} proposed={chosen.clone()} />
                    }
                </div>
            </div>
        </DropArea>
    }
}

#[derive(Properties, PartialEq)]
pub struct DraftPageProps {
    pub id: AttrValue,
}

/// Opens a draft on the Preview page, under an address that can be shared.
#[component]
pub fn DraftPage(DraftPageProps { id }: &DraftPageProps) -> Html {
    let workbench = use_workbench().dispatcher();
    let opened = use_load(Some(id.clone()), Follow::Nothing, async move |source, id| {
        let draft = Box::new(source.documents().await?.draft(id).await?);
        workbench.dispatch(Action::OpenDraft { draft, give_up_edits: false });
        Ok(())
    });
    html! {
        if opened.value.is_some() {
            <PreviewPage />
        } else {
            <LoadStatus state={opened.state()} />
        }
    }
}

#[component]
fn Inputs() -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let is_composing = workbench.chosen().is_some_and(Proposed::is_form);
    let editor = |proposed: &Proposed| {
        let id = proposed.id;
        let onchange = dispatch(&workbench, move |body| Action::SetBody(id, body));
        match &proposed.body {
            Body::Form(form) => html! {
                <LockFormView key={id.0} form={form.clone()} is_live={live.judges(&workbench, proposed)} onchange={onchange.reform(Body::Form)} />
            },
            Body::Text(text) => html! {
                if proposed.is_open {
                    <TextArea
                        label={t!(lang, "preview-text")}
                        rows=14
                        value={AttrValue::from(text.clone())}
                        is_invalid={proposed.content.is_err()}
                        oninput={onchange.reform(|text: String| Body::Text(text.into()))}
                    />
                }
            },
        }
    };
    html! {
        <Card title={t!(lang, "preview-inputs")}>
            <div class="toggles">
                <Button label={t!(lang, "preview-file")} pressed={!is_composing} onclick={dispatch(&workbench, |()| Action::ShowFile)} />
                <Button label={t!(lang, "compose-lock")} pressed={is_composing} onclick={dispatch(&workbench, |()| Action::ShowForm)} />
            </div>
            if let Some(proposed) = workbench.chosen() {
                { editor(proposed) }
            }
            if !workbench.has_hosts_proposal() {
                <Intake />
            }
        </Card>
    }
}

fn name_of(proposed: &Proposed, lang: Lang) -> String {
    proposed.name().map_or_else(|| t!(lang, "your-lock"), str::to_owned)
}
