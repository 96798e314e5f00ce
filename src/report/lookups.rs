//! Fetches what the source knows of a set's objects, with progress and a way to stop.

use std::{cell::Cell, rc::Rc, sync::Arc};

use futures_util::future::{AbortHandle, abortable};
use veglas_app::gather::{self, Progress};
use veglas_core::{ChangeSet, Evidence};
use veglas_nvdb::client::Error;
use veglas_words::say;
use yew::prelude::*;

use crate::{
    env::{Env, use_env},
    load::{Follow, use_load},
    nodes,
    shared::Shared,
    ui::{self, Tone},
};

struct LookedUp {
    evidence: Evidence,
    failure: Option<Error>,
}

/// Gives the source's evidence with the sets' objects in it, or `None` while they are on their way,
/// and a note on how that is going. `key` must change when `sets` do.
#[hook]
pub fn use_lookups(key: String, sets: Vec<Arc<ChangeSet>>) -> (Option<Shared<Evidence>>, Html) {
    let env = use_env();
    let lang = env.lang;
    let progress = use_state_eq(Progress::default);
    let stopper = use_ref(|| Cell::new(None::<AbortHandle>));

    let is_needed = !sets.is_empty() && env.live.is_ready();
    let key = (is_needed && !env.live.is_loading()).then_some(key);
    let (report, stop) = (progress.setter(), Rc::clone(&stopper));
    let loaded = use_load(key, Follow::Objects, async move |env: &Env| {
        let mut evidence = env.live.evidence.clone();
        let (sets, tell) = (Vec::from_iter(sets.iter().map(Arc::as_ref)), |now| report.set(now));
        let (work, handle) =
            abortable(gather::look_up(&env.source.client, &mut evidence, &sets, &tell));
        stop.set(Some(handle));
        let failure = work.await.unwrap_or(Err(Error::Stopped)).err();
        report.set(Progress::default());
        Ok(LookedUp { evidence, failure })
    });

    let found = loaded.current().cloned();
    let is_silent = is_needed && progress.is_silent;
    let evidence = use_memo((env.live.clone(), found.clone(), is_silent), |(live, found, _)| {
        let progress = Progress { is_silent, ..*progress };
        Shared::new(live.with_objects(found.as_ref().map(|found| &found.evidence), progress))
    });
    let is_waiting = is_needed && found.is_none() && !is_silent;

    let stop = ui::action(stopper, |stopper| stopper.take().iter().for_each(AbortHandle::abort));
    let stop = || ui::button("quiet", lang.pick("Stop", "Stopp"), stop);
    let note = match found.as_ref().and_then(|found| found.failure.as_ref()) {
        _ if is_silent => {
            let text = lang.pick("The read API is not answering.", "API Les svarer ikke.");
            Some((Tone::Doubt, text.into(), stop()))
        }
        _ if is_waiting => {
            let (done, known) = (lang.number(progress.done), lang.number(progress.known));
            let text = match progress.known {
                0 => say!(lang, "Looking up objects…", "Slår opp objekter …"),
                _ => say!(
                    lang,
                    "Looking up objects… {done} of {known}",
                    "Slår opp objekter … {done} av {known}"
                ),
            };
            Some((Tone::Neutral, ui::busy(&text), stop()))
        }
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
    ((!is_waiting && !env.live.is_loading()).then(|| (*evidence).clone()), note.unwrap_or_default())
}
