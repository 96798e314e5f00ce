//! Several files at once: a verdict for each, and where they get in each other's way.

use veglas_core::{Checker, clashes};
use veglas_nvdb::ProposalFile;
use veglas_words::say;
use yew::prelude::*;

use crate::{
    env::use_env,
    nodes,
    preview::{Bench, Proposed},
    shared::Shared,
    source::{use_contents, use_waiting},
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct BatchProps {
    pub checker: Shared<Checker>,
    pub is_live: bool,
    pub bench: Bench,
}

#[component]
pub fn Batch(BatchProps { checker, is_live, bench }: &BatchProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let files: Vec<(&Proposed, &ProposalFile)> = bench
        .proposals
        .iter()
        .filter(|it| !it.is_form())
        .filter_map(|it| Some((it, it.content.as_deref().ok()?)))
        .collect();
    let sets: Vec<_> = files
        .iter()
        .filter_map(|(it, file)| {
            if let ProposalFile::ChangeSet(file) = file {
                Some((it.name(lang), file))
            } else {
                None
            }
        })
        .collect();
    let changes_stored = sets
        .iter()
        .any(|(_, file)| file.set.changes.iter().any(|change| change.stored_id().is_some()));
    let waiting = use_waiting(*is_live && changes_stored);
    let contents = use_contents(waiting.value, None).value;

    let stamps: Vec<_> = files.iter().map(|(it, _)| it.stamp).collect();
    let weighed = use_memo((checker.clone(), stamps, contents.clone(), lang), |_| {
        let verdicts: Vec<_> = files
            .iter()
            .filter(|_| files.len() > 1)
            .map(|(_, file)| checker.check(*file).verdict)
            .collect();
        // A file that was downloaded from a waiting set is that set, not its rival.
        let waiting = contents
            .iter()
            .flat_map(|it| &it.sets)
            .filter(|(id, _)| sets.iter().all(|(_, file)| file.id.as_ref() != Some(id)));
        let waiting = waiting
            .map(|(id, set)| (say!(lang, "the waiting set {id}", "det ventende settet {id}"), set));
        let all: Vec<_> =
            sets.iter().map(|(name, file)| (name.clone(), &file.set)).chain(waiting).collect();
        let found = if all.len() > 1 {
            clashes(checker, all.iter().map(|(_, set)| *set))
        } else {
            Vec::new()
        };
        let warnings: Vec<_> = found
            .iter()
            .filter(|it| it.first < sets.len())
            .map(|it| lang.clash(&all[it.first].0, &all[it.second].0, it))
            .collect();
        (verdicts, warnings)
    });
    let (verdicts, warnings) = &*weighed;
    let (shown, more) = ui::use_more(verdicts.len(), 10);

    let entry = |((proposed, _), verdict): (&(&Proposed, _), &veglas_core::Verdict)| {
        let id = proposed.id;
        let name = match bench.chosen == id {
            true => ui::tag("b", "", nodes![proposed.name(lang)]),
            false => ui::button(
                "quiet",
                proposed.name(lang),
                bench.action(move |workbench, ()| workbench.chosen = id),
            ),
        };
        (vec![name], nodes![ui::badge((*verdict).into(), lang.verdict(*verdict))])
    };
    let table = (shown > 0).then(|| {
        ui::card(
            &lang.totals(verdicts),
            nodes![ui::entries(files.iter().zip(verdicts).take(shown).map(entry).collect()), more],
        )
    });
    let warnings = (!warnings.is_empty()).then(|| {
        ui::note(Tone::Doubt, ui::all(warnings.iter().map(|warning| ui::text(warning)).collect()))
    });
    ui::all(nodes![table, warnings])
}
