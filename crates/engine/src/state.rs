//! What the engine holds in memory: locks, objects and unfinished sets.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use petgraph::{algo::kosaraju_scc, graphmap::DiGraphMap};
use veglas_api::LockNote;
use veglas_core::{
    ChangeSet, Evidence, LockId, LockList, ObjectId, ObjectVersion, Origin, Rules, SequenceId,
    Timestamp, TypeId,
};

use crate::{
    eras::Eras,
    records::{Group, GroupKey, LockRecord, Meta, SetRecord, is_unfinished},
    store::{StoreError, Table},
};

/// The rows that could not be read, and why.
pub type SetAside = BTreeMap<(Table, String), StoreError>;

#[derive(Clone)]
pub struct LiveSet {
    pub record: SetRecord,
    /// `None` when it can no longer be written, or its text can't be read.
    pub content: Option<Arc<ChangeSet>>,
}

#[derive(Clone)]
pub struct State {
    pub meta: Meta,
    pub evidence: Evidence,
    pub relations: HashMap<u32, TypeId>,
    pub imported_locks: HashSet<LockId>,
    pub groups: BTreeMap<GroupKey, Group>,
    pub eras: Eras,
    pub set_aside: SetAside,
    /// For the locks that have one.
    notes: HashMap<LockId, LockNote>,
    sets: HashMap<String, LiveSet>,
    timers: BTreeSet<(Timestamp, String)>,
    waiters: BTreeSet<(LockId, Arc<str>)>,
    /// The link sequences that waiting sets claim, rising. Each is found when first needed.
    claimed: HashMap<String, Vec<SequenceId>>,
    /// Found when first asked for, after a set with a pre-lock has changed.
    mutual_waits: OnceCell<BTreeMap<String, LockId>>,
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
            set_aside: SetAside::new(),
            mutual_waits: OnceCell::new(),
            notes: HashMap::new(),
            claimed: HashMap::new(),
            sets: HashMap::new(),
            timers: BTreeSet::new(),
            waiters: BTreeSet::new(),
        }
    }

    /// The engine's time, which stands still while the host's clock is behind it.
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
        self.set_aside.remove(&(Table::Locks, id.to_string()));
    }

    /// Gives the versions that it had.
    pub fn replace_object(
        &mut self,
        id: ObjectId,
        versions: Vec<ObjectVersion>,
    ) -> Vec<ObjectVersion> {
        self.forget_claims();
        self.evidence.replace_object(id, versions)
    }

    /// What a set claims follows from the objects and the catalogue.
    pub fn forget_claims(&mut self) {
        self.claimed.clear();
    }

    /// Those that wait for locks and claim something on these link sequences, which are rising. They come in the order they were started.
    pub fn waiting_along(&mut self, sequences: &[SequenceId]) -> Vec<LiveSet> {
        let mut found = Vec::new();
        if self.waiters.is_empty() {
            return found;
        }
        for set in self.sets.values().filter(|set| set.record.status.waits_for_lock()) {
            let Some(content) = &set.content else { continue };
            let claimed = self
                .claimed
                .entry(set.record.id.clone())
                .or_insert_with(|| self.evidence.sequences_of(&content.into()));
            let (few, many) = if claimed.len() < sequences.len() {
                (&claimed[..], sequences)
            } else {
                (sequences, &claimed[..])
            };
            found.extend(few.iter().any(|id| many.binary_search(id).is_ok()).then(|| set.clone()));
        }
        found.sort_by_key(|set| set.record.started);
        found
    }

    pub fn set(&self, id: &str) -> Option<&LiveSet> {
        self.sets.get(id)
    }

    pub fn sets(&self) -> impl Iterator<Item = &SetRecord> {
        self.sets.values().map(|set| &set.record)
    }

    /// Takes a set's new state, and forgets it if it is finished.
    pub fn put_set(&mut self, set: LiveSet) {
        let id = set.record.id.clone();
        let old = self.sets.remove(&id).map(|old| old.record);
        let new = Some(&set.record).filter(|new| is_unfinished(&new.status.progress));
        if let Some(due) = old.as_ref().and_then(|old| old.due) {
            self.timers.remove(&(due, id.clone()));
        }
        self.timers.extend(new.and_then(|new| new.due).map(|due| (due, id.clone())));
        if set.record.pre_lock.is_some() {
            self.mutual_waits.take();
        }

        // Most of a long list of blockers stays from one state to the next.
        let [before, after] = [old.as_ref(), new]
            .map(|set| BTreeSet::from_iter(set.into_iter().flat_map(SetRecord::awaited_locks)));
        let waiter: Arc<str> = id.as_str().into();
        for lock in before.difference(&after) {
            self.waiters.remove(&(*lock, Arc::clone(&waiter)));
        }
        self.waiters.extend(after.difference(&before).map(|lock| (*lock, Arc::clone(&waiter))));
        if new.is_some() {
            self.sets.insert(id, set);
        } else {
            self.claimed.remove(&id);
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
        let from_lock = self.waiters.range((lock, Arc::default())..);
        from_lock
            .take_while(move |(awaited, _)| *awaited == lock)
            .filter_map(|(_, id)| self.record(id))
    }

    /// The sets, each with its pre-lock, that wait for the pre-lock of a set which in the end waits
    /// for their own.
    pub fn mutual_waits(&self) -> &BTreeMap<String, LockId> {
        self.mutual_waits.get_or_init(|| {
            let waits = self
                .sets()
                .filter_map(|set| Some((set, set.pre_lock.as_ref()?.id)))
                .flat_map(|(set, own)| {
                    set.status.blocking_locks.iter().map(move |other| (own, *other, &set.id))
                });
            let waits: Vec<_> = waits.collect();
            let graph = DiGraphMap::<_, ()>::from_edges(waits.iter().map(|it| (it.0, it.1)));
            let mut circle_of = HashMap::new();
            for (nth, circle) in kosaraju_scc(&graph).into_iter().enumerate() {
                circle_of.extend(circle.into_iter().map(|lock| (lock, nth)));
            }
            let mutual =
                waits.into_iter().filter(|(own, other, _)| circle_of[own] == circle_of[other]);
            mutual.map(|(own, _, set)| (set.clone(), own)).collect()
        })
    }

    fn record(&self, id: &str) -> Option<&SetRecord> {
        self.set(id).map(|set| &set.record)
    }
}
