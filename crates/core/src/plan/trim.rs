//! Ways to get a proposed lock granted, and what it would cost others.

use crate::{
    ChangeSet, Checker, Footprint, Lock, LockId, LockList, LockedType, Mode, Order, Reason, Scope,
    Stretch, merge_stretches,
};

impl Checker {
    /// The lock on just those parts of its stretches where no lock blocks or may block. `None` if
    /// there are none.
    pub fn trim(&self, scope: &Scope) -> Option<Scope> {
        let touching_counts = self.rules.outcome(Reason::Touching).is_some();
        // A remainder may end where a line begins only if touching is harmless, and never on a point.
        let with_margin = |taken: Stretch| {
            if touching_counts || taken.is_point() { taken.widened() } else { taken }
        };
        let overlaps =
            self.check(scope).conflicts.into_iter().flat_map(|conflict| conflict.overlaps);
        let mut taken: Vec<_> = overlaps.map(|overlap| with_margin(overlap.stretch)).collect();
        merge_stretches(&mut taken);

        let stretches: Vec<_> =
            scope.stretches.iter().flat_map(|wanted| remainders(*wanted, &taken)).collect();
        (!stretches.is_empty()).then(|| Scope { stretches, ..scope.clone() })
    }

    /// The lock with every type secondary, if it is blocked as it stands and would then not be.
    pub fn as_secondary(&self, scope: &Scope) -> Option<Scope> {
        let types = scope
            .types
            .iter()
            .map(|locked| LockedType { mode: Ok(Mode::Secondary), ..locked.clone() });
        let secondary = Scope { types: types.collect(), ..scope.clone() };
        let is_free = |scope| self.check(scope).conflicts.is_empty();
        (!is_free(scope) && is_free(&secondary)).then_some(secondary.clone())
    }

    /// The indices of those of `sets` that the lock would block, or might, if it were held.
    pub fn held_up_by<'a>(
        &self,
        scope: &Scope,
        sets: impl IntoIterator<Item = &'a ChangeSet>,
    ) -> Vec<usize> {
        let locks = LockList::whole([Lock::new(LockId(u64::MAX), scope.clone())]).into();
        let alone = Self { locks, ..self.clone() };
        sets.into_iter()
            .enumerate()
            .filter(|(_, set)| !alone.check(*set).conflicts.is_empty())
            .map(|(nth, _)| nth)
            .collect()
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
    /// As few locks as NVDB's limit on link sequences allows, which together claim the same.
    pub fn within_limit(&self) -> Vec<Self> {
        let mut stretches = self.stretches.clone();
        stretches.order_by(|stretch| stretch.sequence);
        let by_sequence: Vec<_> = stretches.chunk_by(|a, b| a.sequence == b.sequence).collect();
        let lock = |some: &[&[Stretch]]| Self {
            network: self.network,
            types: self.types.clone(),
            stretches: some.concat(),
        };
        by_sequence.chunks(Self::MOST_SEQUENCES).map(lock).collect()
    }
}

impl Footprint {
    /// One lock that covers it all. A set can name only one, and a lock claims each of its types on
    /// each of its stretches, so this is usually wider than the footprint.
    pub fn as_pre_lock(&self) -> Option<Scope> {
        let mut lock = Scope::default();
        for mut exact in self.as_locks() {
            lock.types.append(&mut exact.types);
            lock.stretches.append(&mut exact.stretches);
        }
        // Normal sorts first, and so is the mode that stays.
        lock.types.dedup_by_key(|locked| locked.type_id);
        merge_stretches(&mut lock.stretches);
        lock.is_understood().then_some(lock)
    }
}
