//! The change sets that wait: who holds them up, and which locks hold up the most.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use veglas_api::{Client, SetOutline, Waiter};
use veglas_core::{
    ChangeSet, Evidence, Lock, LockId, LockTable, MINUTE, SequenceId, Stretch, Timestamp,
    merge_stretches,
};
use veglas_nvdb::{ChangeSetSummary, Input, Status, client::Result};

use crate::{
    digest::{Digest, commonest},
    follow::Snapshot,
    judgement::Judgement,
};

/// Each costs a request.
pub const MOST_READ: usize = 100;

/// How long a set has been with the source, in seconds.
pub fn waited(status: &Status, now: Timestamp) -> i64 {
    status.received.map_or(0, |received| now.seconds_since(received))
}

/// Who holds a set up, and where.
pub struct Holdup<'a> {
    /// Those that the source names and that are in the list, each with where it is in the way.
    pub blockers: Vec<(&'a Lock, Vec<Stretch>)>,
    /// The commonest first.
    pub sequences: Vec<SequenceId>,
}

impl<'a> Holdup<'a> {
    /// Where our rules find no overlap with a blocker, all that it covers stands for the place.
    pub fn of(status: &Status, judgement: Option<&Judgement>, evidence: &'a Evidence) -> Self {
        let places = |lock: &Lock| {
            let conflict = judgement.and_then(|it| it.report().conflict(lock.id));
            let mut places = conflict.map_or(lock.scope.stretches.clone(), |it| {
                it.overlaps.iter().map(|it| it.stretch).collect()
            });
            merge_stretches(&mut places);
            places
        };
        let locks = status.blocking_locks.iter().filter_map(|id| evidence.locks().get(*id));
        let blockers: Vec<_> = locks.map(|lock| (&**lock, places(lock))).collect();
        let sequences =
            commonest(blockers.iter().flat_map(|(_, places)| places).map(|it| it.sequence))
                .map(|(id, _)| id)
                .collect();
        Self { blockers, sequences }
    }
}

pub fn outline(ChangeSetSummary { id, reference, status, .. }: &ChangeSetSummary) -> SetOutline {
    let (change_set, reference, owner) = (id.clone(), reference.clone(), status.owner.clone());
    SetOutline {
        change_set,
        reference,
        owner,
        owner_name: None,
        received: status.received,
        dry_run: status.dry_run,
    }
}

/// Every wait that the user may see. NVDB doesn't say when one began, so there it counts from when
/// both the set and the lock existed.
pub async fn waiters(client: &Client, locks: &LockTable) -> Result<Vec<Waiter>> {
    if client.capabilities().lock_changes {
        return client.all_waiters().await;
    }
    let waiter = |set: &ChangeSetSummary, lock_id: LockId| {
        let since = locks.get(lock_id).and_then(|lock| lock.created).max(set.status.received);
        Waiter { lock_id, set: outline(set), since, asked: None, overlaps: None }
    };
    let sets = client.nvdb.waiting_sets().await?;
    Ok(sets
        .iter()
        .rev()
        .flat_map(|set| set.status.blocking_locks.iter().map(|id| waiter(set, *id)))
        .collect())
}

/// A lock, with the sets that it holds up.
#[derive(Clone, Debug, PartialEq)]
pub struct Blocker {
    pub lock: LockId,
    /// Oldest first.
    pub sets: Vec<Waiter>,
    /// Their waiting for it in all, in seconds.
    pub total_wait: i64,
}

/// The worst first.
pub fn rank_blockers(waiters: &[Waiter], now: Timestamp) -> Vec<Blocker> {
    let mut by_lock = BTreeMap::<_, Vec<_>>::new();
    for waiter in waiters {
        by_lock.entry(waiter.lock_id).or_default().push(waiter.clone());
    }
    let blocker = |(lock, sets): (_, Vec<Waiter>)| Blocker {
        lock,
        total_wait: sets.iter().map(|it| it.waited(now)).sum(),
        sets,
    };
    let mut ranked: Vec<_> = by_lock.into_iter().map(blocker).collect();
    ranked.sort_by_key(|it| Reverse((it.total_wait / MINUTE, it.sets.len())));
    ranked
}

/// The user's pre-locks, each with how many sets it holds up. Those that hold someone up come first,
/// and among either kind those that may be forgotten.
pub fn own_locks(live: &Snapshot, waiters: &[Waiter], now: Timestamp) -> Vec<(Arc<Lock>, usize)> {
    let counts: BTreeMap<_, _> = commonest(waiters.iter().map(|it| it.lock_id)).collect();
    let is_own = |lock: &&Arc<Lock>| {
        live.holds(lock) && live.note(lock.id).is_none_or(|it| it.change_set.is_none())
    };
    let mut own: Vec<_> = live
        .evidence
        .locks()
        .iter()
        .filter(is_own)
        .map(|lock| (Arc::clone(lock), counts.get(&lock.id).copied().unwrap_or(0)))
        .collect();
    own.sort_by_key(|(lock, sets)| {
        (*sets == 0, !live.may_be_forgotten(lock, now), Reverse(*sets), lock.created, lock.id)
    });
    own
}

pub fn is_blocked_by(set: &ChangeSetSummary, locks: &[LockId]) -> bool {
    set.status.blocking_locks.iter().any(|id| locks.contains(id))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WaitingSet {
    pub id: String,
    pub set: Arc<ChangeSet>,
    pub digest: Digest,
}

/// The content of the first [`MOST_READ`] of them, less those that the user may not read.
pub async fn read_sets(client: &Client, ids: Vec<String>) -> Result<Vec<WaitingSet>> {
    let mut sets = Vec::new();
    for id in ids.into_iter().take(MOST_READ) {
        match client.nvdb.change_set(&id).await {
            Ok(text) => {
                let file = Input::from_text(text).and_then(|input| input.change_set());
                sets.extend(file.ok().map(|file| WaitingSet {
                    id,
                    digest: Digest::of(&file),
                    set: file.set,
                }));
            }
            Err(error) if error.status() == Some(403) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(sets)
}
