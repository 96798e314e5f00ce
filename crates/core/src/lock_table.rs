//! The held locks, and whether they are known to be all of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    Contact, CopyOnWrite, Lock, LockId, Order, Stretch,
    index::{Hit, Slot, StretchIndex},
};

/// What a lock list says about how many locks there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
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
    pub locks: Vec<Arc<Lock>>,
    pub extent: Extent,
}

impl LockList {
    pub fn whole(locks: impl IntoIterator<Item = Lock>) -> Self {
        Self { locks: locks.into_iter().map(Arc::new).collect(), extent: Extent::Whole }
    }
}

/// Held locks, found by id or by place.
///
/// A new table is not [complete](Self::is_complete) until it has been given a list that is, so
/// forgetting to load the locks never reads as "nothing is locked".
#[derive(Clone, Debug, Default)]
pub struct LockTable {
    slots: Vec<Option<Arc<Lock>>>,
    free_slots: Vec<Slot>,
    by_id: FxHashMap<LockId, Slot>,
    index: StretchIndex,
    /// Locks with no location, which are judged as lying everywhere.
    placeless: Vec<Slot>,
    has_list: bool,
    /// A list had no count, or two lists disagreed about a lock.
    doubtful: bool,
    /// The ids in lists that were too short to be whole, each with the total that its list gave.
    pages: Vec<(usize, LockId)>,
    totals: Vec<usize>,
}

impl LockTable {
    /// Adds a list to those given before.
    pub fn add_list(&mut self, list: LockList) {
        self.has_list = true;
        match list.extent {
            Extent::Whole => {}
            Extent::Unknown => self.doubtful = true,
            Extent::Total(total) => {
                let mut ids: Vec<_> = list.locks.iter().map(|lock| (total, lock.id)).collect();
                ids.order_distinct();
                if ids.len() < total {
                    self.totals.push(total);
                    self.pages.append(&mut ids);
                    self.pages.order_distinct();
                }
            }
        }
        let mut added = Vec::new();
        for lock in list.locks {
            match self.get(lock.id) {
                Some(held) => self.doubtful |= held.scope != lock.scope,
                None => added.push(self.store(lock)),
            }
        }
        self.index_slots(&added);
    }

    /// Takes one lock, in place of any with its id.
    pub fn insert(&mut self, lock: impl Into<Arc<Lock>>) {
        let lock = lock.into();
        self.remove(lock.id);
        let slot = self.store(lock);
        self.index_slots(&[slot]);
    }

    pub fn remove(&mut self, id: LockId) -> Option<Arc<Lock>> {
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

    pub fn has_list(&self) -> bool {
        self.has_list
    }

    /// Pages must add up to exactly their total: more means that the list shifted between them.
    pub fn is_complete(&self) -> bool {
        let up_to = |total: usize| self.pages.partition_point(|(given, _)| *given <= total);
        let adds_up = |&total: &usize| up_to(total) - up_to(total - 1) == total;
        self.has_list && !self.doubtful && self.totals.iter().all(adds_up)
    }

    /// Calls `found` with the index of each of `wanted` and each lock that overlaps or touches it,
    /// with the part that they share. A lock that has no location overlaps everything.
    pub fn search<'a>(
        &'a self,
        wanted: &[Stretch],
        mut found: impl FnMut(usize, &'a Arc<Lock>, Stretch, Contact),
    ) {
        self.index.search(wanted, &mut |hits| {
            for &Hit { nth, from, to, slot } in hits {
                let shared = wanted[nth].meet(Stretch { from, to, ..wanted[nth] });
                if let (Some(lock), Some((shared, contact))) = (self.at(slot), shared) {
                    found(nth, lock, shared, contact);
                }
            }
        });
        for lock in self.placeless.iter().filter_map(|slot| self.at(*slot)) {
            for (nth, &stretch) in wanted.iter().enumerate() {
                found(nth, lock, stretch, Contact::Overlap);
            }
        }
    }

    #[inline(always)]
    fn at(&self, slot: Slot) -> Option<&Arc<Lock>> {
        self.slots[slot as usize].as_ref()
    }

    fn store(&mut self, lock: Arc<Lock>) -> Slot {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as Slot - 1
        });
        if lock.scope.stretches.is_empty() {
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

impl From<LockList> for CopyOnWrite<LockTable> {
    fn from(list: LockList) -> Self {
        let mut table = Self::default();
        table.add_list(list);
        table
    }
}
