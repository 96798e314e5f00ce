//! The files that are loaded, and what each turned out to be.

use std::path::Path;

use veglas_app::workbench::{Action, Body, EvidenceFile, FileInfo, InputId, Proposed, Provider};
use veglas_core::Rules;
use veglas_nvdb::{Document, Format, ProposalFile};
use veglas_words::{Lang, Noun, say};
use yew::prelude::*;

use super::{Bench, intake, name_of};
use crate::{
    browser,
    env::Env,
    nodes,
    ui::{self, Tone},
};

/// A browser can't keep a larger text field quick.
const LARGEST_EDITABLE: usize = 1 << 20;

pub fn files(env: &Env, bench: &Bench) -> Option<Html> {
    let lang = env.lang;
    let uses_files = bench.chosen().is_none_or(|chosen| !bench.is_live(env, chosen));
    let entry = |id: InputId, name: &str, info: &FileInfo, what: String, more: Vec<Html>| {
        let saved = info
            .saved
            .map(|saved| say!(lang, ", saved {}", ", lagret {}", lang.ago(saved, browser::now())));
        let example = (info.provider == Provider::Example)
            .then(|| ui::badge(Tone::Neutral, lang.pick("Example", "Eksempel")));
        let what = ui::hint(&(what + &saved.unwrap_or_default()));
        let remove = (info.provider != Provider::Host).then(|| {
            let label = say!(lang, "Remove {name}", "Fjern {name}");
            ui::remove_button(label, bench.on(Action::Remove(id)))
        });
        (nodes![ui::tag("b", "", nodes![name]), " ", example, what, more], nodes![remove])
    };
    let proposal = |proposed: &Proposed| {
        let id = proposed.id;
        let show = bench
            .chosen()
            .is_none_or(|chosen| chosen.id != id)
            .then(|| ui::button("quiet", lang.pick("Show", "Vis"), bench.on(Action::Choose(id))));
        let is_editable =
            matches!(&proposed.body, Body::Text(text) if text.len() <= LARGEST_EDITABLE);
        let edit = (is_editable && !proposed.is_open)
            .then(|| ui::button("quiet", lang.pick("Edit", "Rediger"), bench.on(Action::Edit(id))));
        let what = match &proposed.content {
            Ok(content) => describe_proposal(content, lang),
            Err(_) => lang.pick("Not finished", "Ikke ferdig").into(),
        };
        let name = name_of(proposed, lang);
        let is_made_here = proposed.is_edited || proposed.is_remainder || proposed.is_form();
        let download = proposed.text().filter(|_| is_made_here).map(|text| {
            let file = Path::new(&name).with_extension(Format::of(&text).extension());
            let download = bench.callback(move |()| {
                browser::download(&file.to_string_lossy(), &text);
                Action::Delivered(id)
            });
            ui::named_button("quiet", lang.pick("Save as a file", "Lagre som fil"), &name, download)
        });
        let unsaved =
            if proposed.is_only_copy { lang.pick(", not saved", ", ikke lagret") } else { "" };
        entry(id, &name, &proposed.info, what + unsaved, nodes![show, edit, download])
    };
    let evidence = |file: &EvidenceFile| {
        let (id, label) = (file.id, lang.pick("Replace", "Bytt ut"));
        let replace = (file.info.provider == Provider::User)
            .then(|| ui::named_button("quiet", label, &file.info.name, intake::replace(bench, id)));
        entry(id, &file.info.name, &file.info, describe(&file.content, lang), nodes![replace])
    };
    let mut entries: Vec<_> = bench.proposals().iter().map(proposal).collect();
    entries.extend(bench.files().iter().filter(|_| uses_files).map(evidence));

    let rules = (uses_files && !bench.files().is_empty()).then(|| {
        let choices = [("nvdb", lang.pick("Predict NVDB", "Forutsi NVDB")), ("veglas", lang.pick("Predict a Veglås server", "Forutsi en Veglås-server"))];
        let choose = bench.callback(|name: String| Action::SetRules(if name == "nvdb" { Rules::Nvdb } else { Rules::Veglas }));
        let chosen = choices[usize::from(bench.evidence().rules() == Rules::Veglas)].0;
        nodes![
            ui::select(lang.pick("Rules", "Regler"), choices.map(|(value, text)| (value.into(), text.into())).into(), chosen, choose),
            env.options.source.as_ref().map(|_| ui::hint(lang.pick(
                "While a lock list, look-ups or a catalogue is loaded, the source's locks are ignored.",
                "Så lenge en låsliste, oppslag eller en datakatalog er lastet, ses det bort fra kildens låser.",
            ))),
        ]
    });
    let undo = bench.just_removed().map(|name| {
        let name = if name.is_empty() { lang.pick("Your lock", "Din lås") } else { name };
        html! {
            <p class="hint" role="status">
                { say!(lang, "Removed {name}. ", "Fjernet {name}. ") }
                { ui::button("quiet", lang.pick("Undo", "Angre"), bench.on(Action::UndoRemove)) }
            </p>
        }
    });
    (!entries.is_empty() || undo.is_some())
        .then(|| ui::card(lang.pick("Loaded", "Lastet"), nodes![ui::entries(entries), undo, rules]))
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
            let locks = lang.count(list.locks().len(), Noun::Lock);
            match list.total() {
                Some(total) if total > list.locks().len() => {
                    say!(
                        lang,
                        "Lock list: {locks} of {}",
                        "Låsliste: {locks} av {}",
                        lang.number(total)
                    )
                }
                None if !list.is_whole() => say!(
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
