//! The files that are loaded, and what each turned out to be.

use veglas_core::{Extent, Rules};
use veglas_nvdb::{Document, ProposalFile};
use veglas_words::{Lang, Noun, say};
use yew::prelude::*;

use super::{
    BenchProps,
    lock_form::LockForm,
    workbench::{Action, Evidence, Origin, Proposed},
};
use crate::{
    env::{Env, use_env},
    ui::{self, Tone},
};

#[component]
pub fn FileList(BenchProps { workbench }: &BenchProps) -> Html {
    let Env { lang, now, .. } = use_env();
    if workbench.proposals.is_empty() && workbench.evidence.is_empty() {
        return Html::default();
    }
    let send = Action::sender(workbench);
    let entry = |origin: &Origin, what: String, extra: Html, remove: Callback<()>| {
        let saved =
            origin.saved.map(|saved| say!(lang, ", saved {}", ", lagret {}", lang.ago(saved, now)));
        html! {
            <li>
                <div>
                    <b>{ &origin.name }</b>{ " " }
                    if origin.example { { ui::badge(Tone::Neutral, lang.pick("Example", "Eksempel")) } }
                    { ui::hint(&(what + &saved.unwrap_or_default())) }
                    { extra }
                </div>
                { ui::remove_button(say!(lang, "Remove {}", "Fjern {}", origin.name), remove) }
            </li>
        }
    };
    let proposal = |(nth, file): (usize, &Proposed)| {
        let actions = html! {
            <>
                if !workbench.is_chosen(nth) {
                    { ui::button("quiet", lang.pick("Show its verdict", "Vis svaret"), send.reform(move |()| Action::Choose(nth))) }
                }
                if let ProposalFile::Lock(scope) = &*file.content {
                    { ui::button("quiet", lang.pick("Edit in the form", "Rediger i skjemaet"), {
                        let form = LockForm::from(scope);
                        send.reform(move |()| Action::Edit(form.clone()))
                    }) }
                }
            </>
        };
        entry(
            &file.origin,
            describe_proposal(&file.content, lang),
            actions,
            send.reform(move |()| Action::DropProposal(nth)),
        )
    };
    let evidence = |(nth, file): (usize, &Evidence)| {
        entry(
            &file.origin,
            describe(&file.content, lang),
            Html::default(),
            send.reform(move |()| Action::DropEvidence(nth)),
        )
    };
    let rules = ui::select(
        lang.pick("Rules", "Regler"),
        vec![
            ("nvdb".into(), lang.pick("Predict NVDB", "Forutsi NVDB").into()),
            (
                "veglas".into(),
                lang.pick("Predict a Veglås server", "Forutsi en Veglås-server").into(),
            ),
        ],
        if workbench.checker.rules == Rules::Nvdb { "nvdb" } else { "veglas" },
        send.reform(|name: String| {
            Action::UseRules(if name == "nvdb" { Rules::Nvdb } else { Rules::Veglas })
        }),
    );
    let body = html! {
        <>
            <ul class="entries">
                { for workbench.proposals.iter().enumerate().map(proposal) }
                { for workbench.evidence.iter().enumerate().map(evidence) }
            </ul>
            if !workbench.evidence.is_empty() { { rules } }
        </>
    };
    ui::card(lang.pick("Files", "Filer"), body)
}

fn describe_proposal(proposal: &ProposalFile, lang: Lang) -> String {
    match proposal {
        ProposalFile::ChangeSet(file) => {
            say!(
                lang,
                "Change set: {}",
                "Endringssett: {}",
                lang.count(file.set.changes.len(), Noun::Object)
            )
        }
        ProposalFile::Lock(scope) => {
            say!(
                lang,
                "Proposed lock: {}",
                "Foreslått lås: {}",
                lang.count(scope.stretches.len(), Noun::Stretch)
            )
        }
    }
}

fn describe(document: &Document, lang: Lang) -> String {
    match document {
        Document::Proposal(proposal) => describe_proposal(proposal, lang),
        Document::Locks(list) => {
            let locks = lang.count(list.locks.len(), Noun::Lock);
            match list.extent {
                Extent::Total(total) if total > list.locks.len() => {
                    say!(
                        lang,
                        "Lock list: {locks} of {}",
                        "Låsliste: {locks} av {}",
                        lang.number(total)
                    )
                }
                Extent::Unknown => say!(
                    lang,
                    "Lock list: {locks}, with no total",
                    "Låsliste: {locks}, uten totalantall"
                ),
                _ => say!(lang, "Lock list: {locks}", "Låsliste: {locks}"),
            }
        }
        Document::Lookups(batch) => say!(
            lang,
            "Look-ups: {}",
            "Oppslag: {}",
            lang.count(batch.versions.len(), Noun::Object)
        ),
        Document::Catalogue(types) => {
            say!(lang, "Catalogue: {}", "Datakatalog: {}", lang.count(types.len(), Noun::Type))
        }
    }
}
