//! A change set (*endringssett*), as far as it bears on locks and versions.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Date, LockId, NodeId, ObjectId, Period, Rules, Stretch, Timestamp, TypeId, Version};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSet {
    /// One for each object: by operation, and then in the file's order.
    pub changes: Vec<Change>,
    pub pre_lock: Option<PreLock>,
    /// Who submits it, if that is known.
    pub submitter: Option<String>,
    /// The locks that its own status says it waits for. It may say so without naming any.
    pub named_blockers: Option<Vec<LockId>>,
    /// Those outside its objects.
    pub unknown_members: Vec<UnknownMember>,
}

impl ChangeSet {
    pub(crate) fn corrections(&self) -> Corrections<'_> {
        let corrections = self.changes.iter().filter(|change| change.operation.is_correction());
        Corrections(corrections.map(|change| (&change.target, change)).collect())
    }
}

/// A set's corrections, by the version that each corrects.
pub(crate) struct Corrections<'a>(FxHashMap<&'a Target, &'a Change>);

impl<'a> Corrections<'a> {
    /// The one that is made before an update or a closing of the same version.
    pub fn before(&self, change: &Change) -> Option<&'a Change> {
        self.0.get(&change.target).copied().filter(|_| change.operation.builds_on_latest())
    }
}

/// A member that holds something, and that is not known to be harmless where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownMember {
    pub name: String,
    /// It looks like a claim that is misspelt or out of place, and not like a client's own note.
    pub is_suspect: bool,
}

impl UnknownMember {
    /// NVDB may act on any member. The engine acts only on those that it knows.
    pub fn counts_under(&self, rules: Rules) -> bool {
        self.is_suspect || rules == Rules::Nvdb
    }
}

/// The lock that the submitter took in advance for this set (`låsing`).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PreLock {
    pub id: LockId,
    /// The state in which the lock is to be released (`slettLåsAutomatiskNår`), in upper case.
    pub release_when: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    Register,
    Update,
    PartialUpdate,
    Correct,
    PartialCorrect,
    Close,
    Remove,
    Restore,
}

impl Operation {
    pub fn is_update(self) -> bool {
        matches!(self, Self::Update | Self::PartialUpdate)
    }

    pub fn is_correction(self) -> bool {
        matches!(self, Self::Correct | Self::PartialCorrect)
    }

    /// Whether it must name the object's latest version.
    pub fn builds_on_latest(self) -> bool {
        self.is_update() || self == Self::Close
    }
}

/// Which object a change is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// One that is being registered, by its `tempId`.
    New(String),
    /// One that exists. Only a removal may leave the version out.
    Stored { id: ObjectId, version: Option<Version> },
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::New(temp_id) => f.write_str(temp_id),
            Self::Stored { id, .. } => id.fmt(f),
        }
    }
}

/// What one object in the file asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub operation: Operation,
    pub type_id: TypeId,
    pub target: Target,
    /// A closing, removal or restoration takes the object's descendants along.
    pub cascade: bool,
    /// An update replaces the latest version instead of adding one (`overskriv`).
    pub overwrite: bool,
    pub overlap_automation: bool,
    /// The start of the version that this writes.
    pub start: Option<Date>,
    /// Its end, or the date of a closing.
    pub end: Option<Date>,
    /// When the submitter read the object (`lestFraNvdb`).
    pub read_at: Option<Timestamp>,
    pub location: LocationEdit,
    pub associations: Vec<Association>,
    /// Those outside its location.
    pub unknown_members: Vec<UnknownMember>,
}

impl Change {
    /// A change that says nothing beyond which object it is about.
    pub fn new(operation: Operation, type_id: TypeId, target: Target) -> Self {
        Self {
            operation,
            type_id,
            target,
            cascade: false,
            overwrite: false,
            overlap_automation: false,
            start: None,
            end: None,
            read_at: None,
            location: LocationEdit::default(),
            associations: Vec::new(),
            unknown_members: Vec::new(),
        }
    }

    pub fn stored_id(&self) -> Option<ObjectId> {
        match self.target {
            Target::Stored { id, .. } => Some(id),
            Target::New(_) => None,
        }
    }

    /// The day that it takes effect.
    pub fn date(&self) -> Option<Date> {
        if self.operation == Operation::Close { self.end } else { self.start }
    }

    /// Whether it writes over a stored version, and so must say when that was read.
    pub fn rewrites_a_version(&self) -> bool {
        self.operation.is_correction() || (self.operation.is_update() && self.overwrite)
    }

    /// Every object that its associations name.
    pub fn children(&self) -> impl Iterator<Item = &Child> {
        self.associations
            .iter()
            .flat_map(|association| &association.children)
            .map(|edit| &edit.item)
    }

    /// Those of its [`children`](Self::children) that it does not let go.
    pub fn attached_children(&self) -> impl Iterator<Item = &Child> {
        let stays = |action: Option<Action>| action != Some(Action::Delete);
        let associations = self.associations.iter().filter(move |it| stays(it.action));
        let edits = associations.flat_map(|association| &association.children);
        edits.filter(move |edit| stays(edit.action)).map(|edit| &edit.item)
    }

    /// The period that a correction leaves a version with.
    pub fn corrected(&self, period: Period) -> Period {
        let keeps_end = self.operation == Operation::PartialCorrect || self.start.is_none();
        Period {
            start: self.start.unwrap_or(period.start),
            end: self.end.or(period.end.filter(|_| keeps_end)),
        }
    }
}

/// The `operasjon` that a partial change puts on a part of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Add,
    Replace,
    Delete,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit<T> {
    pub item: T,
    pub action: Option<Action>,
}

/// What the file says under `stedfesting`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocationEdit {
    pub action: Option<Action>,
    pub stretches: Vec<Edit<Stretch>>,
    /// The node of each turn, where it names one. A turn's two points are among the stretches.
    pub turns: Vec<Option<NodeId>>,
    /// One of the stretches names its lanes, or its side of the road.
    pub names_lanes: bool,
    /// The `tempId` of each link sequence that it lies on, and that the same set creates.
    pub new_roads: Vec<String>,
    /// They may hold more stretches.
    pub unknown_members: Vec<UnknownMember>,
}

impl LocationEdit {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Association {
    /// The relation's id in the catalogue, which is not the children's type.
    pub relation: Option<u32>,
    pub action: Option<Action>,
    pub children: Vec<Edit<Child>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Child {
    New(String),
    Stored(ObjectId),
}

impl Child {
    pub fn stored_id(&self) -> Option<ObjectId> {
        match self {
            Self::Stored(id) => Some(*id),
            Self::New(_) => None,
        }
    }
}

impl fmt::Display for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::New(temp_id) => f.write_str(temp_id),
            Self::Stored(id) => id.fmt(f),
        }
    }
}
