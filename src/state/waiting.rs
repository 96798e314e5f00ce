//! The change sets that wait, for the views that weigh a lock or a file against them.

use veglas_app::waiting::{Contents, MOST_READ, is_blocked_by};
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

/// For those of `waiting` that one of `locks` blocks, or for all of them.
#[hook]
pub fn use_waiting_contents(
    waiting: &Loaded<Vec<ChangeSetSummary>>,
    locks: Option<&[LockId]>,
) -> Loaded<Contents> {
    let ids = waiting.value.as_ref().map(|sets| {
        let concerned =
            sets.iter().filter(|set| locks.is_none_or(|locks| is_blocked_by(set, locks)));
        concerned.take(MOST_READ).map(|set| set.id.clone()).collect::<Vec<_>>()
    });
    let contents = use_load(ids, Follow::Objects, async |source, ids| {
        Contents::read(&source.client, &source.snapshot(), ids.clone()).await
    });
    Loaded { error: contents.error.or(waiting.error.clone()), ..contents }
}
