//! What the engine holds in memory: locks, objects and unfinished sets.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use veglas_core::{ChangeSet, Evidence, LockId, LockList, Origin, Rules, Timestamp, TypeId};
use veglas_nvdb::extension::LockNote;

use crate::{
    eras::Eras,
    records::{Group, GroupKey, LockRecord, Meta, SetRecord, is_unfinished},
};

#[derive(Clone)]
pub struct LiveSet {
    pub record: SetRecord,
    pub content: Arc<ChangeSet>,
}

pub struct State {
    pub meta: Meta,
    pub evidence: Evidence,
    pub relations: HashMap<u32, TypeId>,
    pub imported_locks: HashSet<LockId>,
    pub groups: BTreeMap<GroupKey, Group>,
    pub eras: Eras,
    /// For the locks that have one.
    notes: HashMap<LockId, LockNote>,
    sets: HashMap<String, LiveSet>,
    timers: BTreeSet<(Timestamp, String)>,
    waiters: BTreeSet<(LockId, String)>,
}

impl State {
    pub fn new(meta: Meta) -> Self {
        let mut evidence = Evidence::new(Rules::Veglas);
        evidence.add_locks(Origin::default(), LockList::whole(Vec::new()));
        Self {
            meta,
            evidence,
            relations: HashMap::new(),
            imported_locks: HashSet::new(),
            groups: BTreeMap::new(),
            eras: Eras::default(),
            notes: HashMap::new(),
            sets: HashMap::new(),
            timers: BTreeSet::new(),
            waiters: BTreeSet::new(),
        }
    }

    /// The engine's time, which never runs backwards, whatever the host's clock does.
    pub fn tick(&mut self, wall: Timestamp) -> Timestamp {
        self.meta.clock = self.meta.clock.max(wall.plus_millis(self.meta.clock_offset));
        self.meta.clock
    }

    pub fn has_used(&self, id: LockId) -> bool {
        self.imported_locks.contains(&id)
            || self.meta.issued_locks.iter().any(|run| (run.0..=run.1).contains(&id.0))
    }

    pub fn lock(&self, id: LockId) -> Option<LockRecord> {
        let lock = Arc::clone(self.evidence.locks().get(id)?);
        Some(LockRecord { lock, note: self.note(id).cloned().unwrap_or_default() })
    }

    pub fn note(&self, id: LockId) -> Option<&LockNote> {
        self.notes.get(&id)
    }

    /// Adds or replaces any number of locks.
    pub fn put_locks(&mut self, records: Vec<LockRecord>) {
        let mut locks = Vec::with_capacity(records.len());
        for LockRecord { lock, note } in records {
            self.notes.remove(&lock.id);
            if note != LockNote::default() {
                self.notes.insert(lock.id, note);
            }
            locks.push(lock);
        }
        self.evidence.amend_locks(locks, &[]);
    }

    pub fn drop_lock(&mut self, id: LockId) {
        self.evidence.amend_locks(Vec::new(), &[id]);
        self.notes.remove(&id);
    }

    pub fn set(&self, id: &str) -> Option<&LiveSet> {
        self.sets.get(id)
    }

    pub fn sets(&self) -> impl Iterator<Item = &SetRecord> {
        self.sets.values().map(|set| &set.record)
    }

    /// Takes a set's new state, and forgets it if it is finished.
    pub fn put_set(&mut self, set: LiveSet) {
        self.drop_set(&set.record.id);
        let record = &set.record;
        if is_unfinished(&record.status.progress) {
            self.timers.extend(record.due.map(|due| (due, record.id.clone())));
            self.waiters.extend(record.awaited_locks().map(|lock| (lock, record.id.clone())));
            self.sets.insert(record.id.clone(), set);
        }
    }

    pub fn drop_set(&mut self, id: &str) {
        let Some(LiveSet { record, .. }) = self.sets.remove(id) else { return };
        if let Some(due) = record.due {
            self.timers.remove(&(due, record.id.clone()));
        }
        for lock in record.awaited_locks() {
            self.waiters.remove(&(lock, record.id.clone()));
        }
    }

    pub fn next_due(&self) -> Option<Timestamp> {
        self.timers.first().map(|(due, _)| *due)
    }

    pub fn due_by(&self, now: Timestamp) -> impl Iterator<Item = &SetRecord> {
        self.timers
            .iter()
            .take_while(move |(due, _)| *due <= now)
            .filter_map(|(_, id)| self.record(id))
    }

    pub fn waiting_for(&self, lock: LockId) -> impl Iterator<Item = &SetRecord> {
        let from_lock = self.waiters.range((lock, String::new())..);
        from_lock
            .take_while(move |(awaited, _)| *awaited == lock)
            .filter_map(|(_, id)| self.record(id))
    }

    /// Whether following "is the pre-lock of a set that waits for" from this set leads back to it.
    pub fn waits_mutually(&self, set: &SetRecord) -> bool {
        let Some(own) = set.pre_lock.as_ref().map(|lock| lock.id) else { return false };
        let (mut seen, mut open) = (BTreeSet::new(), set.status.blocking_locks.clone());
        while let Some(lock) = open.pop() {
            if lock == own {
                return true;
            }
            if seen.insert(lock) {
                let holders = self
                    .waiting_for(lock)
                    .filter(|set| set.pre_lock.as_ref().is_some_and(|pre| pre.id == lock));
                open.extend(holders.flat_map(|holder| &holder.status.blocking_locks));
            }
        }
        false
    }

    fn record(&self, id: &str) -> Option<&SetRecord> {
        self.set(id).map(|set| &set.record)
    }
}
