//! All that a proposal is judged against, with where it came from and how far it can be trusted.
//!
//! A host hands over what it got, failures included. What that means for a verdict is decided in
//! [`Assessment`](crate::Assessment), and nowhere else.

use std::sync::Arc;

use crate::{
    Catalogue, Lock, LockId, LockList, LockTable, LookupBatch, Lookups, ObjectId, ObjectType,
    ObjectVersion, RoadBatch, Roads, Rules, Timestamp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Locks,
    Objects,
    Catalogue,
    Roads,
}

/// How far the evidence on one [`Topic`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing has been given.
    Missing,
    /// It was asked for, and nothing came.
    Failed,
    /// Some of it came, and there is more.
    Partial,
    /// It came, but a newer reading is overdue.
    Stale,
    /// All that was asked for came. An object or a type that nobody asked for is still unknown.
    Complete,
}

/// Where some evidence came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// A file's name, or a source's address.
    pub name: String,
    /// When it was read from the source, or saved.
    pub time: Option<Timestamp>,
    /// It is invented, and says nothing about the real road.
    pub is_example: bool,
}

impl Origin {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Trouble {
    #[default]
    None,
    Failed,
    Overdue,
}

#[derive(Clone, Debug, Default)]
struct Provenance {
    origins: Arc<Vec<Origin>>,
    trouble: Trouble,
}

/// A clone is cheap: it shares each part until that is changed.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    rules: Rules,
    locks: Arc<LockTable>,
    objects: Arc<Lookups>,
    catalogue: Arc<Catalogue>,
    roads: Arc<Roads>,
    /// For each [`Topic`].
    provenance: [Provenance; 4],
    /// The names of inputs that could not be read, and so may have held anything.
    unread: Vec<String>,
}

impl Evidence {
    /// With nothing in it, so nothing is clear against it.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn locks(&self) -> &LockTable {
        &self.locks
    }

    pub fn objects(&self) -> &Lookups {
        &self.objects
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub fn roads(&self) -> &Arc<Roads> {
        &self.roads
    }

    /// Whether the two have the very same knowledge of a topic, and not just an equal one.
    pub fn shares(&self, topic: Topic, other: &Self) -> bool {
        match topic {
            Topic::Locks => Arc::ptr_eq(&self.locks, &other.locks),
            Topic::Objects => Arc::ptr_eq(&self.objects, &other.objects),
            Topic::Catalogue => Arc::ptr_eq(&self.catalogue, &other.catalogue),
            Topic::Roads => Arc::ptr_eq(&self.roads, &other.roads),
        }
    }

    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    pub fn origins(&self, topic: Topic) -> &[Origin] {
        &self.provenance[topic as usize].origins
    }

    /// Whether the locks are invented.
    pub fn is_example(&self) -> bool {
        self.origins(Topic::Locks).iter().any(|origin| origin.is_example)
    }

    pub fn state(&self, topic: Topic) -> State {
        let Provenance { origins, trouble } = &self.provenance[topic as usize];
        match (origins.is_empty(), trouble) {
            (true, Trouble::None) => State::Missing,
            (true, Trouble::Failed | Trouble::Overdue) => State::Failed,
            (false, Trouble::Overdue) => State::Stale,
            (false, Trouble::Failed) => State::Partial,
            (false, Trouble::None) if topic == Topic::Locks && !self.locks.adds_up() => {
                State::Partial
            }
            (false, Trouble::None) => State::Complete,
        }
    }

    /// Adds a list, or a page of one, to those given before.
    pub fn add_locks(&mut self, origin: Origin, list: LockList) {
        Arc::make_mut(&mut self.locks).add_list(list);
        self.note_origin(Topic::Locks, origin);
    }

    /// Takes locks in place of any with their ids, and drops those that have been released. The
    /// list is as complete afterwards as it was before, so this never makes one.
    pub fn amend_locks(&mut self, taken: Vec<Arc<Lock>>, released: &[LockId]) {
        if !taken.is_empty() || !released.is_empty() {
            Arc::make_mut(&mut self.locks).amend(taken, released);
        }
    }

    /// The source says how many locks it has, for a list that is kept up by amending it.
    pub fn count_locks(&mut self, origin: Origin, total: usize) {
        if self.locks.total() != Some(total) {
            Arc::make_mut(&mut self.locks).set_total(total);
        }
        self.provenance[Topic::Locks as usize] = Provenance::default();
        self.note_origin(Topic::Locks, origin);
    }

    pub fn add_objects(&mut self, origin: Origin, batch: LookupBatch) {
        Arc::make_mut(&mut self.objects).add(batch);
        self.note_origin(Topic::Objects, origin);
    }

    /// For whoever keeps the objects themselves. Gives the versions that it had.
    pub fn replace_object(
        &mut self,
        id: ObjectId,
        versions: Vec<ObjectVersion>,
    ) -> Vec<ObjectVersion> {
        let objects = Arc::make_mut(&mut self.objects);
        let old = objects.remove(id);
        objects.add(LookupBatch { versions, ..LookupBatch::default() });
        old
    }

    pub fn add_catalogue(&mut self, origin: Origin, types: Vec<ObjectType>) {
        Arc::make_mut(&mut self.catalogue).extend(types);
        self.note_origin(Topic::Catalogue, origin);
    }

    /// For a type that the catalogue has. It changes no verdict.
    pub fn name_properties(&mut self, id: crate::TypeId, properties: Vec<crate::PropertyType>) {
        Arc::make_mut(&mut self.catalogue).name_properties(id, properties);
    }

    pub fn add_roads(&mut self, origin: Origin, batch: RoadBatch) {
        Arc::make_mut(&mut self.roads).add(batch);
        self.note_origin(Topic::Roads, origin);
    }

    /// Something that was asked for did not come.
    pub fn add_failure(&mut self, topic: Topic) {
        self.provenance[topic as usize].trouble = Trouble::Failed;
    }

    /// A newer reading should have come by now.
    pub fn add_silence(&mut self, topic: Topic) {
        self.provenance[topic as usize].trouble = Trouble::Overdue;
    }

    /// An input of which not even the topic is known.
    pub fn add_unread(&mut self, name: String) {
        self.unread.push(name);
    }

    /// Drops all that is known on a topic, and its troubles, before a new reading.
    pub fn forget(&mut self, topic: Topic) {
        self.adopt(topic, &Self::default());
    }

    /// Takes all that `other` has on a topic, troubles included, in place of its own.
    pub fn adopt(&mut self, topic: Topic, other: &Self) {
        match topic {
            Topic::Locks => self.locks = Arc::clone(&other.locks),
            Topic::Objects => self.objects = Arc::clone(&other.objects),
            Topic::Catalogue => self.catalogue = Arc::clone(&other.catalogue),
            Topic::Roads => self.roads = Arc::clone(&other.roads),
        }
        self.provenance[topic as usize] = other.provenance[topic as usize].clone();
    }

    fn note_origin(&mut self, topic: Topic, origin: Origin) {
        let origins = &mut self.provenance[topic as usize].origins;
        if origins.last() != Some(&origin) {
            Arc::make_mut(origins).push(origin);
        }
    }
}
