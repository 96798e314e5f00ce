//! A change set (*endringssett*), as far as it bears on locks and versions.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Date, LockId, ObjectId, Stretch, Timestamp, TypeId, Version};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSet {
    /// One for each object: by operation, and then in the file's order.
    pub changes: Vec<Change>,
    pub pre_lock: Option<PreLock>,
    /// Who submits it, if that is known.
    pub submitter: Option<String>,
    /// The locks that its own status says it waits for. It may say so without naming any.
    pub named_blockers: Option<Vec<LockId>>,
    /// Members at the top, or under an operation, that hold something we can't read.
    pub unknown_members: Vec<String>,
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
}

/// Which object a change is about.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Members that hold something we can't read, which may be more stretches.
    pub unknown_members: Vec<String>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Child {
    New(String),
    Stored(ObjectId),
}
