//! The change sets that wait, for the views that weigh a lock or a file against them.

use std::sync::Arc;

use veglas_app::gather::{self, Progress, WaitingSet};
use veglas_core::{ChangeSet, Evidence, LockId};
use veglas_nvdb::ChangeSetSummary;
use yew::prelude::*;

use crate::{
    env::Env,
    load::{Follow, Loaded, use_load},
    shared::Shared,
};

/// The waiting sets that the user may see.
#[hook]
pub fn use_waiting(wanted: bool) -> Loaded<Vec<ChangeSetSummary>> {
    use_load(wanted.then(String::new), Follow::Everything, async |env: &Env| {
        env.source.client.waiting_sets().await
    })
}

/// The content of some waiting sets, and the look-ups that they need.
pub struct Waiting {
    /// Those that could be read.
    pub sets: Vec<WaitingSet>,
    looked_up: Evidence,
}

impl Waiting {
    pub fn evidence(&self, env: &Env) -> Evidence {
        env.live.with_objects(Some(&self.looked_up), Progress::default())
    }

    pub fn content(&self, id: &str) -> Option<&Arc<ChangeSet>> {
        self.sets.iter().find(|waiting| waiting.id == id).map(|waiting| &waiting.set)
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
        .take(gather::MOST_WAITING_SETS)
        .map(|set| set.id.clone())
        .collect();
    use_load(waiting.map(|_| ids.concat()), Follow::Objects, async move |env: &Env| {
        let (client, mut looked_up) = (&env.source.client, env.live.evidence.clone());
        let sets = gather::waiting_sets(client, ids).await?;
        let contents: Vec<_> = sets.iter().map(|waiting| &*waiting.set).collect();
        gather::look_up(client, &mut looked_up, &contents, &|_| {}).await?;
        Ok(Waiting { sets, looked_up })
    })
}
