//! Fetches what the source knows of a set's objects, with progress and a way to stop.

use std::{cell::Cell, rc::Rc};

use veglas_core::{ChangeSet, Checker, Rules};
use veglas_nvdb::{ProposalFile, client::Error};
use veglas_words::say;
use yew::prelude::*;

use crate::{
    env::{Env, use_env},
    load::{Follow, use_load},
    nodes,
    shared::Shared,
    ui::{self, Tone},
};

fn sets(proposals: &[Shared<ProposalFile>]) -> Vec<&ChangeSet> {
    let sets = proposals.iter().filter_map(|proposal| match &**proposal {
        ProposalFile::ChangeSet(file) => Some(&file.set),
        ProposalFile::Lock(_) => None,
    });
    sets.collect()
}

/// Gives the source's checker with the look-ups in it, or `None` while they are on their way, and a
/// note on how that is going. `key` must change when `proposals` do.
#[hook]
pub fn use_lookups(
    key: String,
    proposals: Vec<Shared<ProposalFile>>,
) -> (Option<Shared<Checker>>, Html) {
    let env = use_env();
    let lang = env.lang;
    let progress = ui::use_text("");
    let stopped = use_ref(|| Cell::new(false));

    let names_stored = |set: &&ChangeSet| {
        set.changes
            .iter()
            .any(|change| change.stored_id().is_some() || !change.associations.is_empty())
    };
    let is_needed = sets(&proposals)
        .iter()
        .any(|set| env.live.checker.rules == Rules::Nvdb || names_stored(set));
    let (report, stop) = (progress.on_change(), Rc::clone(&stopped));
    let loaded = use_load(is_needed.then_some(key), Follow::Objects, async move |env: &Env| {
        stop.set(false);
        let mut checker = env.live.checker.clone();
        let step = |done, known| {
            report.emit(say!(lang, "{} of {}", "{} av {}", lang.number(done), lang.number(known)));
            !stop.get()
        };
        let outcome = env.source.client.look_up(&mut checker, &sets(&proposals), &step).await;
        Ok((checker.lookups, outcome.err()))
    });

    let found = loaded.current().cloned();
    let is_waiting = is_needed && env.live.is_ready() && found.is_none();
    let checker = use_memo((env.live.clone(), found.clone()), |(live, found)| {
        Shared::new(Checker {
            lookups: found.as_ref().map(|found| found.0.clone()).unwrap_or_default(),
            ..live.checker.clone()
        })
    });
    let note = match found.as_ref().and_then(|found| found.1.as_ref()) {
        _ if is_waiting => Some((
            Tone::Neutral,
            ui::busy(&say!(lang, "Looking up objects… {}", "Slår opp objekter … {}", *progress)),
            ui::button(
                "quiet",
                lang.pick("Stop", "Stopp"),
                ui::action(stopped, |stopped| stopped.set(true)),
            ),
        )),
        Some(error) => Some((
            if *error == Error::Stopped { Tone::Doubt } else { Tone::Failed },
            say!(
                lang,
                "Not everything was looked up: {}.",
                "Ikke alt ble slått opp: {}.",
                lang.client_error(error)
            )
            .into(),
            ui::button(
                "quiet",
                lang.pick("Look up again", "Slå opp på nytt"),
                env.action(|env| env.source.reload()),
            ),
        )),
        None => None,
    };
    let note = note
        .map(|(tone, text, button)| ui::note(tone, ui::tag("div", "spread", nodes![text, button])));
    ((!is_waiting).then(|| (*checker).clone()), note.unwrap_or_default())
}
