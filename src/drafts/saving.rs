//! Saving what is chosen as a draft, and settling it when someone else has saved first.

use std::rc::Rc;

use veglas_app::{
    drafts,
    workbench::{Action, Proposed, SavedDraft},
};
use veglas_nvdb::{ProposalFile, client::Result, extension::Draft};
use veglas_words::say;
use yew::prelude::*;

use super::{
    CHANGE_SET, LOCK,
    difference::{Differences, Version},
};
use crate::{
    browser,
    commands::Request,
    env::{Env, use_env},
    load::{Follow, use_load},
    preview::{Bench, BenchProps, name_of},
    route::Route,
    ui::{self, Tone},
};

#[derive(Clone)]
struct Saver {
    bench: Bench,
    proposed: Proposed,
    name: ui::Text,
    /// What someone else has saved in the meantime.
    theirs: UseStateHandle<Option<Rc<Draft>>>,
}

impl Saver {
    /// What is on the screen, on top of `base` or as a new draft.
    fn mine(&self, name: &str, base: Option<&Draft>) -> Draft {
        let is_lock = matches!(self.proposed.content.as_deref(), Ok(ProposalFile::Lock(_)));
        Draft {
            name: name.into(),
            kind: if is_lock { LOCK } else { CHANGE_SET }.into(),
            content: self.proposed.text().map(|text| Draft::proposal_content(&text)),
            ..base.cloned().unwrap_or_default()
        }
    }

    /// `None` if the edits collide.
    fn merged(&self, theirs: &Draft) -> Option<Draft> {
        let base = &self.proposed.saved_as.as_ref()?.draft;
        let text = drafts::merge(&base.proposal(), &self.proposed.text()?, &theirs.proposal())?;
        Some(Draft {
            name: drafts::changed(&*base.name, self.name.trim(), &theirs.name)?.into(),
            content: Some(Draft::proposal_content(&text)),
            ..theirs.clone()
        })
    }

    /// `None` if someone else has saved first.
    async fn store(&self, env: &Env, draft: &Draft) -> Result<Option<Draft>> {
        let documents = env.source.documents().await?;
        match documents.save_draft(draft).await {
            Err(error) if error.status() == Some(409) => {
                self.theirs.set(Some(Rc::new(documents.draft(&draft.id).await?)));
                let text = say!(
                    env.lang,
                    "Not saved: choose under Draft what to keep.",
                    "Ikke lagret: velg under Utkast hva som skal beholdes."
                );
                env.request.emit(Request::Tell(Tone::Failed, text));
                Ok(None)
            }
            // It has been deleted, so this copy is all there is.
            Err(error) if error.status() == Some(404) => {
                documents.save_draft(&Draft { id: String::new(), ..draft.clone() }).await.map(Some)
            }
            saved => saved.map(Some),
        }
    }

    /// The draft is built at the click, since a large one is too much work for each render.
    fn save(&self, env: &Env, name: &str, base: Option<Rc<Draft>>) -> Callback<()> {
        let (saver, name) = (self.clone(), name.to_owned());
        env.command(async move |env| {
            let draft = saver.mine(&name, base.as_deref());
            let Some(saved) = saver.store(env, &draft).await? else { return Ok(String::new()) };
            let text = if env.source.forgets_drafts() {
                say!(
                    env.lang,
                    "Kept as {}, until this page is closed.",
                    "Tatt vare på som {}, til siden lukkes.",
                    saved.name
                )
            } else {
                say!(env.lang, "Saved as {}.", "Lagret som {}.", saved.name)
            };
            saver.theirs.set(None);
            saver.name.set(saved.name.clone());
            let has_moved =
                saver.proposed.saved_as.as_ref().is_some_and(|it| it.draft.id != saved.id);
            let route = Route::Draft(saved.id.clone());
            let saved = SavedDraft { draft: Rc::new(saved), revision: saver.proposed.revision };
            saver.bench.dispatch(Action::Saved(saver.proposed.id, saved));
            if has_moved && env.options.standalone {
                env.navigate.emit((route, true));
            }
            Ok(text)
        })
    }

    fn save_merged(&self, env: &Env, merged: Draft) -> Callback<()> {
        let saver = self.clone();
        env.command(async move |env| {
            let Some(saved) = saver.store(env, &merged).await? else { return Ok(String::new()) };
            saver.open(saved);
            Ok(say!(
                env.lang,
                "Saved, with the edits of both.",
                "Lagret, med endringene til begge."
            ))
        })
    }

    /// It is read again, since they may have gone on.
    fn take_theirs(&self, env: &Env, id: String) -> Callback<()> {
        let saver = self.clone();
        env.command(async move |env| {
            saver.open(env.source.documents().await?.draft(&id).await?);
            Ok(String::new())
        })
    }

    fn open(&self, draft: Draft) {
        self.theirs.set(None);
        self.bench.dispatch(Action::OpenDraft { draft: Box::new(draft), give_up_edits: true });
    }
}

#[component]
pub fn SaveDraft(BenchProps { bench }: &BenchProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let name = ui::use_text(&bench.chosen().map(|it| name_of(it, lang)).unwrap_or_default());
    let theirs = use_state(|| None::<Rc<Draft>>);
    let saved = bench.chosen().and_then(|it| Some(Rc::clone(&it.saved_as.as_ref()?.draft)));
    let key = saved.as_ref().map(|draft| format!("{} {}", draft.id, draft.version));
    let listed = use_load(key, Follow::Everything, async |env: &Env| {
        env.source.documents().await?.drafts().await
    });
    let Some((proposed, text)) = bench.chosen().and_then(|it| Some((it, it.text()?))) else {
        return Html::default();
    };
    let saver = Saver {
        bench: bench.clone(),
        proposed: proposed.clone(),
        name: name.clone(),
        theirs: theirs.clone(),
    };

    let state = |draft: &Draft| {
        if listed.current().is_some_and(|all| all.iter().all(|it| it.id != draft.id)) {
            return html! { <p class="hint">{ lang.pick(
                "This draft has been deleted. Save it again to keep it.",
                "Utkastet er slettet. Lagre det på nytt for å beholde det.",
            ) }</p> };
        }
        let route = Route::Draft(draft.id.clone());
        html! {
            <div class="spread">
                <p class="hint">
                    if proposed.has_unsaved_edits() || name.trim() != draft.name {
                        { lang.pick("You have unsaved edits. ", "Du har ulagrede endringer. ") }
                    } else if env.source.forgets_drafts() {
                        { lang.pick("It is gone when this page is closed. ", "Det forsvinner når siden lukkes. ") }
                    } else {
                        { lang.pick("Saved. ", "Lagret. ") }
                    }
                    { ui::link(&env, route.clone(), lang.pick("Its link", "Lenke til utkastet")) }
                </p>
                if env.options.standalone {
                    { ui::copy_button(&env, lang.pick("Copy the link", "Kopier lenken"), browser::address_of(&route.to_string())) }
                }
            </div>
        }
    };
    let fields = html! {
        <div class="row">
            { ui::field(lang.pick("Name", "Navn"), "text", &name, name.on_change()) }
            { ui::submit_button("", lang.pick("Save draft", "Lagre utkast")) }
        </div>
    };
    let body = html! {
        <>
            { ui::form(saver.save(&env, name.trim(), saved.clone()), vec![fields]) }
            if let Some(theirs) = &*theirs {
                { conflict(&env, &saver, text, theirs) }
            } else if let Some(saved) = &saved {
                { state(saved) }
            }
        </>
    };
    ui::card(lang.pick("Draft", "Utkast"), vec![body])
}

fn conflict(env: &Env, saver: &Saver, text: Rc<str>, theirs: &Rc<Draft>) -> Html {
    let lang = env.lang;
    let by = theirs.modified_by.as_deref().unwrap_or("?");
    let warning = say!(
        lang,
        "{by} has saved this draft since you opened it. Yours is not saved yet.",
        "{by} har lagret utkastet etter at du åpnet det. Ditt er ikke lagret ennå."
    );
    let name = saver.name.trim();
    let copy_name = say!(lang, "{name} (copy)", "{name} (kopi)");
    let merged = saver.merged(theirs);
    let copy_class = if merged.is_some() { "" } else { "primary" };
    html! {
        <>
            { ui::note(Tone::Failed, warning.into()) }
            <Differences
                mine={Version { name: name.to_owned().into(), text: text.into() }}
                theirs={Version { name: theirs.name.clone().into(), text: theirs.proposal().into() }}
            />
            <div class="row">
                if let Some(merged) = merged {
                    { ui::button("primary", lang.pick("Keep both edits", "Behold begge endringene"), saver.save_merged(env, merged)) }
                }
                { ui::button(copy_class, lang.pick("Save mine as a copy", "Lagre mitt som en kopi"), saver.save(env, &copy_name, None)) }
                { ui::button("", lang.pick("Keep mine", "Behold mitt"), saver.save(env, name, Some(Rc::clone(theirs)))) }
                { ui::button("", lang.pick("Keep theirs", "Behold deres"), saver.take_theirs(env, theirs.id.clone())) }
            </div>
        </>
    }
}
