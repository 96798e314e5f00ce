//! The change sets that wait: which locks hold up the most, and what would move without them.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use veglas_api::Client;
use veglas_core::{
    ChangeSet, Evidence, GapReason, Lock, LockId, MINUTE, Report, Scope, SequenceId, Stretch,
    Timestamp, Verdict, merge_stretches,
};
use veglas_nvdb::{ChangeSetSummary, Input, Status, client::Result};

use crate::{
    digest::{Digest, commonest},
    follow::Snapshot,
    gather::{Progress, look_up},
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

/// A lock, with the sets that it holds up.
#[derive(Clone, Debug, PartialEq)]
pub struct Blocker {
    pub lock: LockId,
    /// Oldest first.
    pub sets: Vec<ChangeSetSummary>,
    /// Their waiting in all, in seconds.
    pub total_wait: i64,
}

/// The worst first. `waiting` is newest first, as a source lists them.
pub fn rank_blockers(waiting: &[ChangeSetSummary], now: Timestamp) -> Vec<Blocker> {
    let mut by_lock = BTreeMap::<_, Vec<_>>::new();
    for set in waiting.iter().rev() {
        for lock in &set.status.blocking_locks {
            // Without its blockers, which a set can have a thousand of.
            let status = Status {
                received: set.status.received,
                owner: set.status.owner.clone(),
                dry_run: set.status.dry_run,
                ..Status::default()
            };
            let (id, reference) = (set.id.clone(), set.reference.clone());
            by_lock.entry(*lock).or_default().push(ChangeSetSummary {
                id,
                reference,
                status,
                ..Default::default()
            });
        }
    }
    let blocker = |(lock, sets): (_, Vec<ChangeSetSummary>)| Blocker {
        lock,
        total_wait: sets.iter().map(|set| waited(&set.status, now)).sum(),
        sets,
    };
    let mut ranked: Vec<_> = by_lock.into_iter().map(blocker).collect();
    ranked.sort_by_key(|it| Reverse((it.total_wait / MINUTE, it.sets.len())));
    ranked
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

/// What would become of a waiting set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    Runs,
    /// Not everything could be checked.
    MayRun,
    Waits(Vec<LockId>),
    Rejected,
}

impl Fate {
    /// The source's own list of blockers counts too, whether or not our rules can explain it.
    fn of(status: &Status, released: &[LockId], report: Option<&Report>) -> Self {
        let named = status.blocking_locks.iter().copied().filter(|id| !released.contains(id));
        let found = report.iter().flat_map(|report| &report.conflicts).map(|it| it.lock_id);
        let mut blockers: Vec<_> = named.chain(found).collect();
        blockers.sort_unstable();
        blockers.dedup();
        match report {
            Some(it)
                if it.verdict == Verdict::Rejected || it.has_gap(GapReason::PreLockNotFound) =>
            {
                Self::Rejected
            }
            _ if !blockers.is_empty() => Self::Waits(blockers),
            Some(it) if it.verdict.is_clear() => Self::Runs,
            _ => Self::MayRun,
        }
    }
}

/// The content of some waiting sets, and the stored objects that they need.
pub struct Contents {
    /// Those that could be read.
    pub sets: Vec<WaitingSet>,
    looked_up: Evidence,
}

impl Contents {
    pub async fn read(client: &Client, snapshot: &Snapshot, ids: Vec<String>) -> Result<Self> {
        let (sets, mut looked_up) = (read_sets(client, ids).await?, snapshot.evidence.clone());
        let contents: Vec<_> = sets.iter().map(|waiting| &*waiting.set).collect();
        look_up(client, &mut looked_up, &contents, &|_| {}).await?;
        Ok(Self { sets, looked_up })
    }

    /// The fate of each of `waiting` that one of the `released` locks blocks, oldest first.
    pub fn what_if<'a>(
        &self,
        snapshot: &Snapshot,
        waiting: &'a [ChangeSetSummary],
        released: &[LockId],
    ) -> Vec<(&'a ChangeSetSummary, Fate)> {
        let sets: Vec<_> =
            waiting.iter().rev().filter(|set| is_blocked_by(set, released)).collect();
        let known: Vec<_> = sets.iter().filter_map(|set| self.content(&set.id)).collect();
        let reports = self.evidence(snapshot).what_if(released, &known);
        let mut reports = reports.iter();
        let fate = |set: &'a ChangeSetSummary| {
            let report = self.content(&set.id).and_then(|_| reports.next());
            (set, Fate::of(&set.status, released, report))
        };
        sets.into_iter().map(fate).collect()
    }

    /// The ids of the sets that a new lock would hold up.
    pub fn held_up_by(&self, snapshot: &Snapshot, lock: &Scope) -> Vec<&str> {
        let indices = self.evidence(snapshot).held_up_by(lock, self.sets.iter().map(|it| &it.set));
        indices.into_iter().map(|nth| self.sets[nth].id.as_str()).collect()
    }

    fn evidence(&self, snapshot: &Snapshot) -> Evidence {
        snapshot.with_objects(Some(&self.looked_up), Progress::default())
    }

    fn content(&self, id: &str) -> Option<&Arc<ChangeSet>> {
        self.sets.iter().find(|waiting| waiting.id == id).map(|waiting| &waiting.set)
    }
}
