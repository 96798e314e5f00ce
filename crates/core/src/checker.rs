//! Puts footprint, conflicts, gaps and rejections together into a verdict.

use crate::{
    Catalogue, ChangeSet, CopyOnWrite, Coverage, Footprint, GapReason, Lock, LockTable, Lookups,
    NamedPreLock, Report, Roads, Rules, Scope, Verdict, conflicts, rejections,
};

/// What someone is about to ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal<'a> {
    ChangeSet(&'a ChangeSet),
    Lock(&'a Scope),
}

impl<'a> From<&'a ChangeSet> for Proposal<'a> {
    fn from(set: &'a ChangeSet) -> Self {
        Self::ChangeSet(set)
    }
}

impl<'a> From<&'a Scope> for Proposal<'a> {
    fn from(scope: &'a Scope) -> Self {
        Self::Lock(scope)
    }
}

/// All that is known, to judge proposals against. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    pub rules: Rules,
    pub locks: CopyOnWrite<LockTable>,
    pub lookups: CopyOnWrite<Lookups>,
    pub catalogue: CopyOnWrite<Catalogue>,
    /// The source has a catalogue, and reading it failed.
    pub catalogue_failed: bool,
    /// A file was given that could not be read, and it may have held anything.
    pub file_failed: bool,
    /// Only for naming places. It changes no verdict.
    pub roads: CopyOnWrite<Roads>,
}

impl Checker {
    pub fn footprint<'a>(&self, proposal: impl Into<Proposal<'a>>) -> Footprint {
        match proposal.into() {
            Proposal::Lock(scope) => Footprint::of_lock(scope),
            Proposal::ChangeSet(set) => {
                Footprint::of_change_set(set, &self.lookups, &self.catalogue, self.rules)
            }
        }
    }

    pub fn check<'a>(&self, proposal: impl Into<Proposal<'a>>) -> Report {
        let proposal = proposal.into();
        self.judge(proposal, &self.footprint(proposal), &|_| false)
    }

    /// Like [`check`](Self::check), for a caller that has the proposal's footprint already, or
    /// that wants the answer as if some locks were gone.
    pub fn judge(
        &self,
        proposal: Proposal,
        footprint: &Footprint,
        disregard: &dyn Fn(&Lock) -> bool,
    ) -> Report {
        let set = match proposal {
            Proposal::ChangeSet(set) => set,
            Proposal::Lock(_) => &ChangeSet::default(),
        };
        let named = set.pre_lock.as_ref().map(|pre_lock| pre_lock.id);
        let pre_lock = named.and_then(|id| self.locks.get(id)).filter(|lock| !disregard(lock));

        let mut gaps = footprint.gaps.clone();
        if !self.locks.has_list() {
            gaps.note(GapReason::NoLockList, None, None);
        } else if !self.locks.is_complete() {
            gaps.note(GapReason::LockListIncomplete, None, None);
        }
        if let (Some(id), None) = (named, pre_lock) {
            gaps.note(GapReason::PreLockNotFound, None, Some(id.to_string()));
        }
        if self.catalogue_failed && !set.changes.is_empty() {
            gaps.note(GapReason::CatalogueNotRead, None, None);
        }

        if self.file_failed {
            gaps.note(GapReason::FileNotRead, None, None);
        }
        let counts = |lock: &Lock| Some(lock.id) != named && !disregard(lock);
        let (conflicts, provisional) =
            conflicts::find(footprint, set, &self.locks, self.rules, &counts);
        // NVDB knows its own rules better than we do. An engine's are these.
        let blockers = set.named_blockers.as_ref().filter(|_| self.rules == Rules::Nvdb);
        if blockers.is_some_and(Vec::is_empty) && conflicts.is_empty() {
            gaps.note(GapReason::UnexplainedBlocker, None, None);
        }
        for id in blockers.into_iter().flatten() {
            // One that the list lacks may have been released, or the list may be older than the lock.
            if self.locks.get(*id).is_none_or(|lock| counts(lock))
                && conflicts.binary_search_by_key(id, |conflict| conflict.lock_id).is_err()
            {
                gaps.note(GapReason::UnexplainedBlocker, None, Some(id.to_string()));
            }
        }
        let gaps = gaps.into_report(set);
        let rejections =
            rejections::find(set, pre_lock.map(AsRef::as_ref), &self.lookups, self.rules);
        Report {
            verdict: Verdict::of(&conflicts, &gaps, &rejections),
            conflicts,
            gaps,
            rejections,
            coverage: Coverage { objects: set.changes.len(), located: footprint.located },
            pre_lock: pre_lock
                .map(|lock| NamedPreLock { lock_id: lock.id, owner: lock.owner.user_name.clone() }),
            provisional,
        }
    }
}
