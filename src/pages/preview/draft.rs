//! Saving what is chosen as a draft, and settling it when someone else has saved first.

use std::rc::Rc;

use veglas_api::Draft;
use veglas_app::{
    drafts::{self, Saved},
    workbench::{Action, Proposed, SavedDraft},
};
use veglas_words::t;
use yew::prelude::*;

use super::{
    differences::{Differences, Version},
    name_of,
};
use crate::{browser, components::*, route::Route, state::*};

/// What the user has chosen to do.
#[derive(Clone)]
enum Choice {
    /// Saves what is on the screen, as the next version of `base` or as a new draft.
    Save {
        name: String,
        base: Option<Rc<Draft>>,
    },
    SaveMerged(Rc<Draft>),
    TakeTheirs(String),
}

#[derive(Properties, PartialEq)]
pub struct SaveDraftProps {
    pub proposed: Proposed,
}

#[component]
pub fn SaveDraft(SaveDraftProps { proposed }: &SaveDraftProps) -> Html {
    let (lang, options, navigator, workbench) =
        (use_lang(), use_options(), use_navigator(), use_workbench().dispatcher());
    let name = use_state(|| name_of(proposed, lang));
    // What someone else has saved in the meantime.
    let theirs = use_state(|| None::<Rc<Draft>>);

    let onchoose = use_commands().callback({
        let (proposed, set_name, set_theirs) = (proposed.clone(), name.setter(), theirs.setter());
        async move |source, choice: Choice| {
            let documents = source.documents().await?;
            let saved = match &choice {
                Choice::Save { name, base } => {
                    drafts::save(documents, &drafts::draft_of(&proposed, name, base.as_deref()))
                        .await?
                }
                Choice::SaveMerged(merged) => drafts::save(documents, merged).await?,
                // It is read again, since they may have gone on.
                Choice::TakeTheirs(id) => Saved::Yes(documents.draft(id).await?),
            };
            let draft = match saved {
                Saved::Yes(draft) => draft,
                Saved::Conflict(draft) => {
                    set_theirs.set(Some(Rc::new(draft)));
                    return Ok(Some(Notice::failed(t!(lang, "draft-not-saved"))));
                }
            };
            set_theirs.set(None);
            set_name.set(draft.name.clone());
            if options.standalone
                && proposed.saved_as.as_ref().is_some_and(|it| it.draft.id != draft.id)
            {
                navigator.replace(Route::Draft(draft.id.clone()));
            }
            let told = match choice {
                Choice::Save { .. } if source.forgets_drafts() => {
                    Some(t!(lang, "draft-kept-as", name = draft.name))
                }
                Choice::Save { .. } => Some(t!(lang, "draft-saved-as", name = draft.name)),
                Choice::SaveMerged(_) => Some(t!(lang, "draft-merged")),
                Choice::TakeTheirs(_) => None,
            };
            workbench.dispatch(match choice {
                Choice::Save { .. } => Action::Saved(
                    proposed.id,
                    SavedDraft { draft: Rc::new(draft), revision: proposed.revision },
                ),
                _ => Action::OpenDraft { draft: Box::new(draft), give_up_edits: true },
            });
            Ok(told.map(Notice::good))
        }
    });
    if proposed.is_form() && proposed.content.is_err() {
        return nothing();
    }
    let (trimmed, saved) =
        (name.trim().to_owned(), proposed.saved_as.as_ref().map(|it| Rc::clone(&it.draft)));
    let save = Choice::Save { name: trimmed.clone(), base: saved.clone() };
    html! {
        <Card class="plain" title={t!(lang, "draft")}>
            <Form onsubmit={onchoose.reform(move |()| save.clone())}>
                <div class="row">
                    <Field label={t!(lang, "name")} required=true value={(*name).clone()} oninput={name.setter().to_callback()} />
                    <Button label={t!(lang, "draft-save")} />
                </div>
            </Form>
            if let Some(theirs) = (*theirs).clone() {
                <Conflict proposed={proposed.clone()} name={trimmed} {theirs} {onchoose} />
            } else if let Some(draft) = saved {
                <DraftState is_edited={proposed.has_unsaved_edits() || trimmed != draft.name} {draft} />
            }
        </Card>
    }
}

#[derive(Properties, PartialEq)]
struct DraftStateProps {
    draft: Rc<Draft>,
    is_edited: bool,
}

#[component]
fn DraftState(DraftStateProps { draft, is_edited }: &DraftStateProps) -> Html {
    let (lang, options, source) = (use_lang(), use_options(), use_source());
    let exists = use_load(Some(Rc::clone(draft)), Follow::Everything, async |source, draft| {
        Ok(source.documents().await?.drafts().await?.iter().any(|listed| listed.id == draft.id))
    });
    if exists.current().is_some_and(|exists| !**exists) {
        return html! { <p class="hint">{ t!(lang, "draft-deleted") }</p> };
    }
    let state = match is_edited {
        true => t!(lang, "draft-edited"),
        false if source.forgets_drafts() => t!(lang, "draft-fleeting"),
        false => t!(lang, "draft-saved"),
    };
    let route = Route::Draft(draft.id.clone());
    html! {
        <div class="spread">
            <p class="hint">{ state }{ " " }<Link to={route.clone()}>{ t!(lang, "draft-link") }</Link></p>
            if options.standalone {
                <CopyButton label={t!(lang, "draft-copy-link")} text={browser::address_of(&route.to_string())} />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct ConflictProps {
    proposed: Proposed,
    name: String,
    theirs: Rc<Draft>,
    onchoose: Callback<Choice>,
}

#[component]
fn Conflict(ConflictProps { proposed, name, theirs, onchoose }: &ConflictProps) -> Html {
    let lang = use_lang();
    let merged = use_memo(
        (proposed.clone(), name.clone(), Rc::clone(theirs)),
        |(proposed, name, theirs)| drafts::merged(proposed, name, theirs).map(Rc::new),
    );
    let choose = |choice: Choice| onchoose.reform(move |()| choice.clone());
    let copy = Choice::Save { name: t!(lang, "draft-copy-name", name = name), base: None };
    html! {
        <>
            <Note tone={Tone::Failed}>
                { t!(lang, "draft-conflict", user = theirs.modified_by.as_deref().unwrap_or("?")) }
            </Note>
            <Differences
                mine={Version { name: name.clone().into(), text: proposed.text().unwrap_or_default().into() }}
                theirs={Version { name: theirs.name.clone().into(), text: drafts::proposal_in(theirs).into() }}
            />
            <div class="row">
                if let Some(merged) = (*merged).clone() {
                    <Button look={Look::Primary} label={t!(lang, "draft-keep-both")} onclick={choose(Choice::SaveMerged(merged))} />
                }
                <Button look={Look::primary_if(merged.is_none())} label={t!(lang, "draft-save-copy")} onclick={choose(copy)} />
                <Button label={t!(lang, "draft-keep-mine")} onclick={choose(Choice::Save { name: name.clone(), base: Some(Rc::clone(theirs)) })} />
                <Button label={t!(lang, "draft-keep-theirs")} onclick={choose(Choice::TakeTheirs(theirs.id.clone()))} />
            </div>
        </>
    }
}
