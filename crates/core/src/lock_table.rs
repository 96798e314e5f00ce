//! The held locks, and whether they are known to be all of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    Contact, Lock, LockId, Stretch, Work,
    index::{Hit, Slot, StretchIndex},
};

/// What a lock list says about how many locks there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    /// These are all of them.
    Whole,
    /// There are this many in all (`antallTotalt`), so this may be one page of several.
    Total(usize),
    /// It doesn't say.
    Unknown,
}

/// One file or one page of locks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LockList {
    locks: Vec<Arc<Lock>>,
    extent: Extent,
}

impl LockList {
    /// A list whose form says that these are all the locks there are.
    pub fn whole(locks: Vec<Arc<Lock>>) -> Self {
        Self { locks, extent: Extent::Whole }
    }

    /// Some or all of a list, with the total that came with it.
    pub fn page(locks: Vec<Arc<Lock>>, total: Option<usize>) -> Self {
        Self { locks, extent: total.map_or(Extent::Unknown, Extent::Total) }
    }

    /// Several pages as one. They keep their total only if they agree on it.
    pub fn join(mut self, mut other: Self) -> Self {
        self.locks.append(&mut other.locks);
        let extent = if self.extent == other.extent { self.extent } else { Extent::Unknown };
        Self { extent, ..self }
    }

    pub fn locks(&self) -> &[Arc<Lock>] {
        &self.locks
    }

    pub fn into_locks(self) -> Vec<Arc<Lock>> {
        self.locks
    }

    /// `antallTotalt`.
    pub fn total(&self) -> Option<usize> {
        match self.extent {
            Extent::Total(total) => Some(total),
            Extent::Whole | Extent::Unknown => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.extent == Extent::Whole
    }
}

/// Held locks, found by id or by place.
#[derive(Clone, Debug, Default)]
pub struct LockTable {
    slots: Vec<Option<Arc<Lock>>>,
    free_slots: Vec<Slot>,
    by_id: FxHashMap<LockId, Slot>,
    index: StretchIndex,
    /// Locks that [may lie anywhere](Lock::may_lie_anywhere).
    placeless: Vec<Slot>,
    /// A list had no count or more locks than its count, or two lists disagreed about a lock.
    doubtful: bool,
    /// The ids in lists that were too short to be whole, each with the total that its list gave.
    pages: Vec<(usize, LockId)>,
    totals: Vec<usize>,
    /// How many it must hold, according to a source that keeps it up.
    total: Option<usize>,
}

impl LockTable {
    pub(crate) fn add_list(&mut self, list: LockList) {
        match list.extent {
            Extent::Whole => {}
            Extent::Unknown => self.doubtful = true,
            Extent::Total(total) => {
                let mut ids: Vec<_> = list.locks.iter().map(|lock| (total, lock.id)).collect();
                ids.sort_unstable();
                ids.dedup();
                self.doubtful |= ids.len() > total;
                if ids.len() < total {
                    self.totals.push(total);
                    self.pages.append(&mut ids);
                    self.pages.sort_unstable();
                    self.pages.dedup();
                }
            }
        }
        let mut added = Vec::new();
        for lock in list.locks {
            match self.get(lock.id) {
                Some(held) => {
                    self.doubtful |= (&held.scope, held.unread) != (&lock.scope, lock.unread)
                }
                None => added.push(self.store(lock)),
            }
        }
        self.index_slots(&added);
    }

    /// Of two in `taken` with one id, the last counts.
    pub(crate) fn amend(&mut self, taken: Vec<Arc<Lock>>, released: &[LockId]) {
        for id in taken.iter().map(|lock| &lock.id).chain(released) {
            self.remove(*id);
        }
        let mut added = Vec::new();
        for lock in taken.into_iter().rev() {
            if self.get(lock.id).is_none() {
                added.push(self.store(lock));
            }
        }
        self.index_slots(&added);
    }

    pub(crate) fn total(&self) -> Option<usize> {
        self.total
    }

    pub(crate) fn set_total(&mut self, total: usize) {
        self.total = Some(total);
    }

    fn remove(&mut self, id: LockId) -> Option<Arc<Lock>> {
        let slot = self.by_id.remove(&id)?;
        let lock = self.slots[slot as usize].take()?;
        self.index.remove(&lock.scope.stretches, slot);
        self.placeless.retain(|other| *other != slot);
        self.free_slots.push(slot);
        Some(lock)
    }

    pub fn get(&self, id: LockId) -> Option<&Arc<Lock>> {
        self.at(*self.by_id.get(&id)?)
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Lock>> {
        self.slots.iter().flatten()
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Pages must add up to exactly their total: more means that the list shifted between them.
    pub(crate) fn adds_up(&self) -> bool {
        let up_to = |total: usize| self.pages.partition_point(|(given, _)| *given <= total);
        let adds_up = |&total: &usize| up_to(total) - up_to(total - 1) == total;
        !self.doubtful
            && self.totals.iter().all(adds_up)
            && self.total.is_none_or(|total| total == self.len())
    }

    /// Calls `found` with the index of each of `wanted` and each lock that overlaps or touches it,
    /// with the part that they share. A lock that may lie anywhere overlaps everything.
    pub fn search<'a>(
        &'a self,
        wanted: &[Stretch],
        mut found: impl FnMut(usize, &'a Arc<Lock>, Stretch, Contact),
    ) {
        self.search_stretches(wanted, &Work::up_to(u64::MAX), &mut found);
        for lock in self.placeless() {
            for (nth, &stretch) in wanted.iter().enumerate() {
                found(nth, lock, stretch, Contact::Overlap);
            }
        }
    }

    /// Like [`search`](Self::search), but only where the locks are known to lie.
    pub(crate) fn search_stretches<'a>(
        &'a self,
        wanted: &[Stretch],
        work: &Work,
        mut found: impl FnMut(usize, &'a Arc<Lock>, Stretch, Contact),
    ) {
        self.index.search(wanted, work, |Hit { nth, from, to, slot }| {
            let shared = wanted[nth].meet(Stretch { from, to, ..wanted[nth] });
            if let (Some(lock), Some((shared, contact))) = (self.at(slot), shared) {
                found(nth, lock, shared, contact);
            }
        });
    }

    /// Calls `found` once with each whole stretch of a lock that meets any of `merged`.
    pub(crate) fn search_once<'a>(
        &'a self,
        merged: &[Stretch],
        work: &Work,
        mut found: impl FnMut(&'a Arc<Lock>, Stretch),
    ) {
        self.index.search_once(merged, work, |Hit { nth, from, to, slot }| {
            if let Some(lock) = self.at(slot) {
                found(lock, Stretch { from, to, ..merged[nth] });
            }
        });
    }

    pub(crate) fn placeless(&self) -> impl Iterator<Item = &Arc<Lock>> {
        self.placeless.iter().filter_map(|slot| self.at(*slot))
    }

    fn at(&self, slot: Slot) -> Option<&Arc<Lock>> {
        self.slots[slot as usize].as_ref()
    }

    fn store(&mut self, lock: Arc<Lock>) -> Slot {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as Slot - 1
        });
        if lock.may_lie_anywhere() {
            self.placeless.push(slot);
        }
        self.by_id.insert(lock.id, slot);
        self.slots[slot as usize] = Some(lock);
        slot
    }

    fn index_slots(&mut self, slots: &[Slot]) {
        let owner =
            |&slot: &Slot| Some((&self.slots[slot as usize].as_ref()?.scope.stretches[..], slot));
        self.index.extend(&slots.iter().filter_map(owner).collect::<Vec<_>>());
    }
}
