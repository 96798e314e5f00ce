//! Saving what is chosen as a draft, and settling it when someone else has saved first.

use std::rc::Rc;

use veglas_app::workbench::{Action, Proposed, SavedDraft};
use veglas_nvdb::{client::Result, extension::Draft};
use veglas_words::say;
use yew::prelude::*;

use super::{CHANGE_SET, LOCK, difference::difference};
use crate::{
    browser,
    commands::Request,
    env::{Env, use_env},
    nodes,
    preview::{Bench, BenchProps, name_of},
    route::Route,
    shared::Shared,
    ui::{self, Tone},
};

#[derive(Clone)]
struct Saver {
    bench: Bench,
    proposed: Proposed,
    name: String,
    /// What someone else has saved in the meantime.
    theirs: UseStateHandle<Option<Shared<Draft>>>,
}

impl Saver {
    /// Saves on top of `base`, or as a new draft.
    async fn save(&self, env: &Env, base: Option<&Draft>) -> Result<String> {
        let (lang, documents) = (env.lang, env.source.documents().await?);
        let draft = Draft {
            name: self.name.clone(),
            kind: if matches!(
                self.proposed.content.as_deref(),
                Ok(veglas_nvdb::ProposalFile::Lock(_))
            ) {
                LOCK
            } else {
                CHANGE_SET
            }
            .into(),
            content: self.proposed.text().map(|text| Draft::proposal_content(&text)),
            ..base.cloned().unwrap_or_default()
        };
        let saved = match documents.save_draft(&draft).await {
            Err(error) if error.status() == Some(409) => {
                self.theirs.set(Some(Shared::new(documents.draft(&draft.id).await?)));
                let text = say!(
                    lang,
                    "Not saved: choose under Draft what to keep.",
                    "Ikke lagret: velg under Utkast hva som skal beholdes."
                );
                env.request.emit(Request::Tell(Tone::Failed, text));
                return Ok(String::new());
            }
            // It has been deleted, so this copy is all there is.
            Err(error) if error.status() == Some(404) => {
                documents.save_draft(&Draft { id: String::new(), ..draft }).await?
            }
            saved => saved?,
        };
        let text = say!(lang, "Saved as {}.", "Lagret som {}.", saved.name);
        self.theirs.set(None);
        let saved = SavedDraft { draft: Rc::new(saved), revision: self.proposed.revision };
        self.bench.dispatch(Action::Saved(self.proposed.id, saved));
        Ok(text)
    }

    fn command(&self, env: &Env, base: Option<Draft>) -> Callback<()> {
        let saver = self.clone();
        env.command(async move |env| saver.save(env, base.as_ref()).await)
    }
}

#[component]
pub fn SaveDraft(BenchProps { bench }: &BenchProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let name = ui::use_text(&bench.chosen().map(|it| name_of(it, lang)).unwrap_or_default());
    let theirs = use_state(|| None::<Shared<Draft>>);
    let Some((proposed, text)) = bench.chosen().and_then(|it| Some((it, it.text()?))) else {
        return Html::default();
    };
    let saved = proposed.saved_as.as_ref().map(|saved| Draft::clone(&saved.draft));
    let saver = Saver {
        bench: bench.clone(),
        proposed: proposed.clone(),
        name: name.trim().to_owned(),
        theirs: theirs.clone(),
    };

    let conflict = theirs.as_ref().map(|other| {
        let by = other.modified_by.as_deref().unwrap_or("?");
        let copy =
            Saver { name: say!(lang, "{} (copy)", "{} (kopi)", saver.name), ..saver.clone() };
        let (taken, settled, request) = (Draft::clone(other), theirs.clone(), env.request.clone());
        let take_theirs = bench
            .on(Action::OpenDraft { draft: Box::new(taken), give_up_edits: true })
            .reform(move |()| {
                settled.set(None);
                request.emit(Request::Dismiss);
            });
        ui::all(nodes![
            ui::note(
                Tone::Failed,
                say!(
                    lang,
                    "{by} has saved this draft since you opened it. Yours is not saved yet.",
                    "{by} har lagret utkastet etter at du åpnet det. Ditt er ikke lagret ennå."
                )
                .into()
            ),
            difference(lang, (&saver.name, &text), (&other.name, &other.proposal())),
            ui::row(nodes![
                ui::button(
                    "primary",
                    lang.pick("Save mine as a copy", "Lagre mitt som en kopi"),
                    copy.command(&env, None)
                ),
                ui::button(
                    "",
                    lang.pick("Keep mine", "Behold mitt"),
                    saver.command(&env, Some(Draft::clone(other)))
                ),
                ui::button("", lang.pick("Keep theirs", "Behold deres"), take_theirs),
            ]),
        ])
    });
    let share = saved.as_ref().filter(|_| theirs.is_none()).map(|draft| {
        let route = Route::Draft(draft.id.clone());
        let state = if proposed.has_unsaved_edits() {
            lang.pick("You have unsaved edits. ", "Du har ulagrede endringer. ")
        } else {
            lang.pick("Saved. ", "Lagret. ")
        };
        ui::tag(
            "div",
            "spread",
            nodes![
                ui::tag(
                    "p",
                    "hint",
                    nodes![
                        state,
                        ui::link(&env, route.clone(), lang.pick("Its link", "Lenke til utkastet"))
                    ]
                ),
                env.options.standalone.then(|| ui::copy_button(
                    &env,
                    lang.pick("Copy the link", "Kopier lenken"),
                    browser::address_of(&route.to_string())
                )),
            ],
        )
    });
    let form = ui::form(
        saver.command(&env, saved),
        nodes![ui::row(nodes![
            ui::field(lang.pick("Name", "Navn"), "text", &name, name.on_change()),
            ui::submit_button("", lang.pick("Save draft", "Lagre utkast")),
        ])],
    );
    ui::card(lang.pick("Draft", "Utkast"), nodes![form, share, conflict])
}
