//! Ways to get a proposed lock granted, and what it would cost others.

use std::sync::Arc;

use crate::{
    Assessment, ChangeSet, Evidence, GapReason, Lock, LockId, LockList, LockedType, Mode, Origin,
    Overlap, Reason, Scope, Stretch, Topic, merge_stretches,
};

/// In steps. A place is rounded on its way to another level, where a step can be far longer.
const MARGIN_ACROSS_LEVELS: u32 = 10_000;

/// A lock that is known to meet no other. Only an [`Assessment`] with no gap gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Free(Scope);

impl Free {
    pub fn scope(&self) -> &Scope {
        &self.0
    }
}

impl Assessment {
    /// The proposed lock on just those parts of its stretches where no lock blocks or may block.
    pub fn free(&self) -> Option<Free> {
        let report = self.report();
        let scope = self.lock().filter(|_| report.gaps.is_empty() && report.has_all_overlaps())?;
        let touching_counts = self.evidence().rules().outcome(Reason::Touching).is_some();
        // A remainder may end where a line begins only if touching is harmless, and never on a point.
        let with_margin = |&Overlap { stretch, other_level, .. }: &Overlap| match other_level {
            Some(_) => stretch.widened_by(MARGIN_ACROSS_LEVELS),
            None if touching_counts || stretch.is_point() => stretch.widened(),
            None => stretch,
        };
        let mut overlaps = report.conflicts.iter().flat_map(|conflict| &conflict.overlaps);
        let mut taken: Vec<_> = overlaps.clone().map(with_margin).collect();
        merge_stretches(&mut taken);

        let stretches: Vec<_> =
            scope.stretches.iter().flat_map(|wanted| remainders(*wanted, &taken)).collect();
        let rest =
            Some(Scope { stretches, ..scope.clone() }).filter(|it| !it.stretches.is_empty())?;
        let is_exact = overlaps.all(|it| it.other_level.is_none());
        (is_exact || self.evidence().assess(&rest).report().conflicts.is_empty())
            .then_some(Free(rest))
    }

    /// The proposed lock with every type secondary, if it meets a lock as it stands and then would not.
    pub fn free_as_secondary(&self) -> Option<Free> {
        let scope = self.lock().filter(|_| !self.report().conflicts.is_empty())?;
        let to_read =
            |locked: &LockedType| LockedType { mode: Ok(Mode::Secondary), ..locked.clone() };
        let secondary = Scope { types: scope.types.iter().map(to_read).collect(), ..scope.clone() };
        let report = self.evidence().assess(&secondary).into_report();
        (report.conflicts.is_empty() && report.gaps.is_empty()).then_some(Free(secondary))
    }

    /// One lock that covers as much of the footprint as is known. A set can name only one, and a
    /// lock claims each of its types on each of its stretches, so it is usually wider than that.
    pub fn pre_lock(&self) -> Option<Scope> {
        let mut lock = Scope::default();
        for (claims, mut stretches) in self.footprint().by_claims() {
            lock.types.extend(claims.iter().map(|it| LockedType::new(it.type_id, it.mode)));
            lock.stretches.append(&mut stretches);
        }
        // Normal sorts first, and so is the mode that stays.
        lock.types.sort_by_key(|locked| (locked.type_id, locked.judged_mode()));
        lock.types.dedup_by_key(|locked| locked.type_id);
        merge_stretches(&mut lock.stretches);
        lock.is_understood().then_some(lock)
    }
}

impl Evidence {
    /// The same evidence, as if this were the only lock.
    pub fn with_only(&self, scope: &Scope) -> Self {
        let mut alone = self.clone();
        alone.forget(Topic::Locks);
        let lock = Lock::new(LockId(u64::MAX), scope.clone());
        alone.add_locks(Origin::default(), LockList::whole(vec![lock.into()]));
        alone
    }

    /// The indices of those of `sets` that the lock would block, or might, if it were held.
    pub fn held_up_by<'a>(
        &self,
        scope: &Scope,
        sets: impl IntoIterator<Item = &'a Arc<ChangeSet>>,
    ) -> Vec<usize> {
        let alone = self.with_only(scope);
        let is_held_up = |set: &Arc<ChangeSet>| {
            let report = alone.assess(set).into_report();
            !report.conflicts.is_empty() || report.has_gap(GapReason::TooMuchWork)
        };
        sets.into_iter()
            .enumerate()
            .filter(|(_, set)| is_held_up(set))
            .map(|(nth, _)| nth)
            .collect()
    }

    /// The parts of the locks that are in a set's way, merged.
    pub fn in_the_way_of(&self, set: &Arc<ChangeSet>) -> Vec<Stretch> {
        let conflicts = self.assess(set).into_report().conflicts;
        let mut places = conflicts
            .iter()
            .flat_map(|it| &it.overlaps)
            .map(|it| it.other_level.unwrap_or(it.stretch))
            .collect();
        merge_stretches(&mut places);
        places
    }
}

/// What is left of `wanted` outside `taken`, which is sorted and merged and has no points.
fn remainders(wanted: Stretch, taken: &[Stretch]) -> Vec<Stretch> {
    let first =
        taken.partition_point(|cut| (cut.sequence, cut.to) < (wanted.sequence, wanted.from));
    let cuts = taken[first..].iter().take_while(|cut| cut.meet(wanted).is_some());
    let (mut left, mut from, mut was_cut) = (Vec::new(), wanted.from, false);
    for cut in cuts {
        left.extend(Stretch::new(wanted.sequence, from, cut.from));
        (from, was_cut) = (cut.to, true);
    }
    left.extend(Stretch::new(wanted.sequence, from, wanted.to));
    left.retain(|stretch| !was_cut || !stretch.is_point());
    left
}

impl Scope {
    /// As much of it as can stay without overlapping these places, if any can.
    pub fn without(&self, places: &[Stretch]) -> Option<Self> {
        let mut taken =
            places.iter().map(|it| if it.is_point() { it.widened() } else { *it }).collect();
        merge_stretches(&mut taken);
        let stretches: Vec<_> =
            self.stretches.iter().flat_map(|held| remainders(*held, &taken)).collect();
        (!stretches.is_empty()).then(|| Self { stretches, ..self.clone() })
    }

    /// As few locks as NVDB's limit on link sequences allows, which together claim the same.
    pub fn within_limit(&self) -> Vec<Self> {
        let mut stretches = self.stretches.clone();
        stretches.sort_by_key(|stretch| stretch.sequence);
        let by_sequence: Vec<_> = stretches.chunk_by(|a, b| a.sequence == b.sequence).collect();
        let lock = |some: &[&[Stretch]]| Self {
            network: self.network,
            types: self.types.clone(),
            stretches: some.concat(),
        };
        by_sequence.chunks(Self::MOST_SEQUENCES).map(lock).collect()
    }
}
