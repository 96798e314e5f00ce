//! The files that are loaded, and what each turned out to be.

use veglas_core::{Extent, Rules};
use veglas_nvdb::{Document, ProposalFile};
use veglas_words::{Lang, Noun, say};
use yew::prelude::*;

use super::workbench::{Bench, Body, Evidence, Giver, Origin, Proposed};
use crate::{
    browser,
    env::Env,
    nodes,
    ui::{self, Tone},
};

/// A browser can't keep a larger text field quick.
const LARGEST_EDITABLE: usize = 1 << 20;

pub fn files(env: &Env, bench: &Bench) -> Option<Html> {
    let (lang, uses_files) = (env.lang, bench.uses_files(env));
    let entry =
        |name: &str, origin: &Origin, what: String, more: Vec<Html>, remove: Callback<()>| {
            let saved = origin.saved.map(|saved| {
                say!(lang, ", saved {}", ", lagret {}", lang.ago(saved, browser::now()))
            });
            let example = (origin.giver == Giver::Example)
                .then(|| ui::badge(Tone::Neutral, lang.pick("Example", "Eksempel")));
            let about = nodes![
                ui::tag("b", "", nodes![name]),
                " ",
                example,
                ui::hint(&(what + &saved.unwrap_or_default())),
                more
            ];
            (
                about,
                nodes![(origin.giver != Giver::Host).then(|| ui::remove_button(
                    say!(lang, "Remove {name}", "Fjern {name}"),
                    remove
                ))],
            )
        };
    let proposal = |proposed: &Proposed| {
        let id = proposed.id;
        let show = (bench.chosen != id).then(|| {
            ui::button(
                "quiet",
                lang.pick("Show", "Vis"),
                bench.action(move |workbench, ()| workbench.chosen = id),
            )
        });
        let can_edit = matches!(&proposed.body, Body::Text(text) if text.len() <= LARGEST_EDITABLE && !proposed.is_open);
        let edit = bench.action(move |workbench, ()| {
            workbench.chosen = id;
            let Some(proposed) = workbench.get(id) else { return };
            proposed.is_open = true;
            if let Ok(ProposalFile::Lock(scope)) = proposed.content.as_deref() {
                let form = Body::Form(scope.into());
                workbench.set_body(id, form);
            }
        });
        let what = proposed
            .content
            .as_ref()
            .map_or(lang.pick("Not finished", "Ikke ferdig").into(), |content| {
                describe_proposal(content, lang)
            });
        let more =
            nodes![show, can_edit.then(|| ui::button("quiet", lang.pick("Edit", "Rediger"), edit))];
        entry(
            &proposed.name(lang),
            &proposed.origin,
            what,
            more,
            bench.action(move |workbench, ()| workbench.proposals.retain(|it| it.id != id)),
        )
    };
    let evidence = |(nth, file): (usize, &Evidence)| {
        let remove = bench.action(move |workbench, ()| {
            workbench.evidence.remove(nth);
            workbench.rebuild(workbench.checker.rules);
        });
        entry(&file.origin.name, &file.origin, describe(&file.content, lang), Vec::new(), remove)
    };
    let mut entries: Vec<_> = bench.proposals.iter().map(proposal).collect();
    entries.extend(bench.evidence.iter().filter(|_| uses_files).enumerate().map(evidence));

    let rules = (uses_files && !bench.evidence.is_empty()).then(|| {
        let choices = [("nvdb", lang.pick("Predict NVDB", "Forutsi NVDB")), ("veglas", lang.pick("Predict a Veglås server", "Forutsi en Veglås-server"))];
        let choose = bench.action(|workbench, name: String| workbench.rebuild(if name == "nvdb" { Rules::Nvdb } else { Rules::Veglas }));
        let chosen = choices[usize::from(bench.checker.rules == Rules::Veglas)].0;
        nodes![
            ui::select(lang.pick("Rules", "Regler"), choices.map(|(value, text)| (value.into(), text.into())).into(), chosen, choose),
            env.options.source.as_ref().map(|_| ui::hint(lang.pick(
                "While a lock list, look-ups or a catalogue is loaded, the source's locks are ignored.",
                "Så lenge en låsliste, oppslag eller en datakatalog er lastet, ses det bort fra kildens låser.",
            ))),
        ]
    });
    (!entries.is_empty())
        .then(|| ui::card(lang.pick("Loaded", "Lastet"), nodes![ui::entries(entries), rules]))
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
