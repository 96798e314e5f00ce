//! The change sets that wait, for the views that weigh a lock or a file against them.

use veglas_core::{ChangeSet, Checker, CopyOnWrite, LockId, Lookups};
use veglas_nvdb::{ChangeSetSummary, Input};
use yew::prelude::*;

use crate::{
    env::Env,
    load::{Follow, Loaded, use_load},
    shared::Shared,
};

/// Each costs a request, and look-ups of its own.
const MOST_CONTENTS: usize = 100;

/// The waiting sets that the user may see.
#[hook]
pub fn use_waiting(wanted: bool) -> Loaded<Vec<ChangeSetSummary>> {
    use_load(wanted.then(String::new), Follow::Everything, async |env: &Env| {
        env.source.client.waiting_sets().await
    })
}

/// The content of some waiting sets, and the look-ups that they need.
pub struct Waiting {
    /// Those that could be read, by id.
    pub sets: Vec<(String, ChangeSet)>,
    lookups: CopyOnWrite<Lookups>,
}

impl Waiting {
    pub fn checker(&self, env: &Env) -> Checker {
        Checker { lookups: self.lookups.clone(), ..env.live.checker.clone() }
    }

    pub fn content(&self, id: &str) -> Option<&ChangeSet> {
        self.sets.iter().find(|(known, _)| known == id).map(|(_, set)| set)
    }
}

/// For those of `waiting` that one of `locks` blocks, or for all of them.
#[hook]
pub fn use_contents(
    waiting: Option<Shared<Vec<ChangeSetSummary>>>,
    locks: Option<Vec<LockId>>,
) -> Loaded<Waiting> {
    let is_concerned = |set: &&ChangeSetSummary| {
        locks
            .as_ref()
            .is_none_or(|locks| set.status.blocking_locks.iter().any(|id| locks.contains(id)))
    };
    let ids: Vec<_> = waiting
        .iter()
        .flat_map(|sets| sets.iter())
        .filter(is_concerned)
        .take(MOST_CONTENTS)
        .map(|set| set.id.clone())
        .collect();
    use_load(waiting.map(|_| ids.concat()), Follow::Objects, async move |env: &Env| {
        let (client, mut sets) = (&env.source.client, Vec::new());
        for id in ids {
            match client.change_set(&id).await {
                Ok(text) => sets.extend(
                    Input::from_text(text)
                        .and_then(|input| input.change_set())
                        .ok()
                        .map(|file| (id, file.set)),
                ),
                // Some users may read a set's status but not its content.
                Err(error) if error.status() == Some(403) => {}
                Err(error) => return Err(error),
            }
        }
        let mut checker = env.live.checker.clone();
        client
            .look_up(&mut checker, &sets.iter().map(|(_, set)| set).collect::<Vec<_>>(), &|_, _| {
                true
            })
            .await?;
        Ok(Waiting { sets, lookups: checker.lookups })
    })
}
