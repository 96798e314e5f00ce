//! Drafts: proposals saved as versioned documents, for a team to share.

mod difference;
mod saving;

use veglas_app::workbench::Action;
use veglas_nvdb::{client::REPLACEMENT, extension::Draft};
use veglas_words::say;
use yew::prelude::*;

pub use self::saving::SaveDraft;
use crate::{
    commands::{Command, Confirmation},
    env::{Env, use_env},
    load::{Follow, use_load},
    nodes,
    preview::{Bench, PreviewPage},
    route::Route,
    show, ui,
};

const LOCK: &str = "lock";
const CHANGE_SET: &str = "change-set";

#[component]
pub fn DraftsPage() -> Html {
    let env = use_env();
    let (lang, is_shared) = (env.lang, env.live.capabilities.documents);
    let drafts = use_load(Some(String::new()), Follow::Everything, async |env: &Env| {
        env.source.documents().await?.drafts().await
    });
    let (shown, more) = ui::use_more(drafts.value.as_ref().map_or(0, |drafts| drafts.len()), 50);
    let row = |draft: &Draft| {
        let (route, kind) = match draft.kind.as_str() {
            REPLACEMENT => (
                Route::ChangeSet(draft.name.clone()),
                lang.pick("Unfinished replacement", "Ufullført erstatning"),
            ),
            LOCK => (Route::Draft(draft.id.clone()), lang.pick("Lock", "Lås")),
            CHANGE_SET => (Route::Draft(draft.id.clone()), lang.pick("Change set", "Endringssett")),
            other => (Route::Draft(draft.id.clone()), other),
        };
        let changed =
            draft.modified.zip(draft.modified_by.as_ref()).map(|(at, by)| match is_shared {
                true => say!(lang, "{} by {by}", "{} av {by}", lang.ago(at, env.now())),
                false => lang.ago(at, env.now()),
            });
        // The engine in the browser keeps them under one of its example users.
        let owner =
            if is_shared { &draft.owner } else { lang.pick("This browser", "Denne nettleseren") };
        let may_delete = !env.live.capabilities.documents
            || env.live.user.as_ref().is_some_and(|user| user.may_act_for(Some(&draft.owner)));
        let (verb, doomed) = (lang.pick("Delete", "Slett"), draft.clone());
        let delete = Confirmation {
            question: format!("{verb} {}?", draft.name),
            consequences: ui::text(
                lang.pick(
                    "Its link stops working for everyone.",
                    "Lenken slutter å virke for alle.",
                ),
            ),
            verb,
            needs_reason: false,
            command: Command::new(async move |env| {
                env.source.documents().await?.delete_draft(&doomed).await.map(|()| String::new())
            }),
        };
        let delete = (may_delete && draft.kind != REPLACEMENT)
            .then(|| ui::named_button("quiet", verb, &draft.name, env.confirm(delete)));
        (draft.id.clone(), nodes![ui::link(&env, route, &draft.name), kind, owner, changed, delete])
    };
    let list = drafts.view(&env, |drafts| match shown {
        0 => ui::empty(
            lang.pick("No drafts yet", "Ingen utkast ennå"),
            ui::link(
                &env,
                Route::Preview,
                lang.pick(
                    "Save a lock or a change set from Preview",
                    "Lagre en lås eller et endringssett fra forhåndssjekken",
                ),
            ),
        ),
        _ => {
            let headings = [
                lang.pick("Draft", "Utkast"),
                lang.pick("Kind", "Type"),
                lang.pick("Owner", "Eier"),
                lang.pick("Changed", "Endret"),
                lang.pick("Action", "Handling"),
            ];
            ui::all(nodes![
                ui::keyed_table("", &headings, drafts[..shown].iter().map(row).collect()),
                more
            ])
        }
    });
    let kept = (!env.live.capabilities.documents).then(|| {
        ui::hint(lang.pick(
            "This source has no drafts, so they are kept in this browser.",
            "Denne kilden har ikke utkast, så de lagres i denne nettleseren.",
        ))
    });
    ui::page(Route::Drafts.title(lang), nodes![kept, ui::card("", vec![list])])
}

#[derive(Properties, PartialEq)]
pub struct DraftProps {
    pub id: String,
    pub bench: Bench,
}

/// Opens a draft on the Preview page, under an address that can be shared.
#[component]
pub fn DraftPage(DraftProps { id, bench }: &DraftProps) -> Html {
    let env = use_env();
    let (asked, opener) = (id.clone(), bench.clone());
    let opened = use_load(Some(id.clone()), Follow::Nothing, async move |env: &Env| {
        let draft = env.source.documents().await?.draft(&asked).await?;
        opener.dispatch(Action::OpenDraft { draft: Box::new(draft), give_up_edits: false });
        Ok(())
    });
    opened.view(&env, |_| show!(PreviewPage { bench: bench.clone() }))
}
