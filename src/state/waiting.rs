//! The change sets that wait, for the views that weigh a lock or a file against them.

use veglas_api::Waiter;
use veglas_app::{
    forecast::{Contents, worth_reading},
    waiting,
};
use veglas_core::LockId;
use veglas_nvdb::ChangeSetSummary;
use yew::prelude::*;

use super::{Follow, Loaded, use_load};

/// The waiting sets that the user may see.
#[hook]
pub fn use_waiting(is_wanted: bool) -> Loaded<Vec<ChangeSetSummary>> {
    use_load(is_wanted.then_some(()), Follow::Everything, async |source, ()| {
        source.client.nvdb.waiting_sets().await
    })
}

/// Each wait for a lock that the user may see.
#[hook]
pub fn use_waiters(is_wanted: bool) -> Loaded<Vec<Waiter>> {
    use_load(is_wanted.then_some(()), Follow::Everything, async |source, ()| {
        waiting::waiters(&source.client, source.snapshot().evidence.locks()).await
    })
}

/// For as many of `waiting` as can be read, and first those that one of `locks` blocks.
#[hook]
pub fn use_waiting_contents(
    waiting: &Loaded<Vec<ChangeSetSummary>>,
    locks: &[LockId],
) -> Loaded<Contents> {
    let ids = waiting.value.as_ref().map(|sets| worth_reading(sets, locks));
    let contents = use_load(ids, Follow::Objects, async |source, ids| {
        Contents::read(&source.client, &source.snapshot().evidence, ids.clone()).await
    });
    Loaded { error: contents.error.or(waiting.error.clone()), ..contents }
}
