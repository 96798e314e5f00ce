//! The list of change sets, and one set's page.

mod actions;
mod csv;
mod list;
mod objects;
mod page;
mod timeline;

use veglas_nvdb::{ChangeSetSummary, Progress, Status};
use veglas_words::{Lang, say};
use yew::prelude::*;

pub use self::{list::ChangeSetsPage, page::ChangeSetPage, timeline::timeline};
use crate::{
    env::Env,
    nodes,
    route::Route,
    ui::{self, Tone},
};

fn tone(status: &Status) -> Tone {
    match status.progress {
        _ if status.waits_for_lock() => Tone::Blocked,
        Progress::Done | Progress::PostProcessed => Tone::Good,
        Progress::Rejected => Tone::Failed,
        Progress::Waiting | Progress::Other(_) => Tone::Doubt,
        _ => Tone::Neutral,
    }
}

pub fn status_badge(lang: Lang, status: &Status) -> Html {
    ui::badge(tone(status), &lang.status(status))
}

/// How long a set has been with the source, in seconds.
pub fn waited(env: &Env, status: &Status) -> i64 {
    status.received.map_or(0, |received| env.now().seconds_since(received))
}

/// Its own name if it has one, and else the start of its id.
fn set_link(env: &Env, set: &ChangeSetSummary) -> Html {
    ui::link(
        env,
        Route::ChangeSet(set.id.clone()),
        set.reference.as_deref().or(set.id.get(..8)).unwrap_or(&set.id),
    )
}

/// A waiting set as an entry in a list.
pub fn set_entry(
    env: &Env,
    set: &ChangeSetSummary,
    outcome: Option<Html>,
) -> (Vec<Html>, Vec<Html>) {
    let (lang, owner) = (env.lang, set.status.owner.as_deref().unwrap_or("?"));
    let about = say!(
        lang,
        "{owner}, waiting for {}",
        "{owner}, har ventet i {}",
        lang.duration(waited(env, &set.status))
    );
    (nodes![set_link(env, set), ui::hint(&about)], nodes![outcome])
}
