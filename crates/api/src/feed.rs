use std::sync::Arc;

use serde::{Deserialize, Serialize};
use veglas_core::{Date, Lock, LockId, Timestamp};

use crate::{Harm, User};

/// What the engine keeps about a lock beside NVDB's members. It is stored in this shape too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LockNote {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The day that its owner expects to be done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_until: Option<Date>,
    /// When its owner last said "still working".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmed: Option<Timestamp>,
    /// For a processing lock, the set that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change_set: Option<String>,
    /// `None` until it is first changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_up: Option<Harm>,
}

impl LockNote {
    pub fn version(&self) -> &str {
        self.version.as_deref().unwrap_or("1")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NotedLock {
    pub lock_id: LockId,
    #[serde(flatten)]
    pub note: LockNote,
}

/// What has happened since a revision, all as of one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Feed {
    /// To ask with next time.
    pub revision: String,
    /// The engine's time.
    pub now: Timestamp,
    /// Who asked.
    pub user: User,
    /// The engine holds example data.
    pub example: bool,
    /// `locks` is every lock, not just those that changed.
    pub whole: bool,
    #[serde(with = "as_nvdb_writes_them")]
    pub locks: Vec<Arc<Lock>>,
    /// How many locks there are. It is more than the engine holds while an import lacks pages.
    pub total: usize,
    /// For those of `locks` that have one.
    pub notes: Vec<NotedLock>,
    pub released: Vec<LockId>,
    /// Pre-locks whose sets wait for each other.
    pub mutual_waits: Vec<LockId>,
    pub objects_changed: bool,
    pub catalogue_changed: bool,
    #[serde(default)]
    pub roads_changed: bool,
    #[serde(default)]
    pub has_roads: bool,
}

mod as_nvdb_writes_them {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
    use serde_json::value::RawValue;
    use veglas_core::{Lock, LockList};
    use veglas_nvdb::{Input, write};

    pub fn serialize<S: Serializer>(locks: &[Arc<Lock>], serializer: S) -> Result<S::Ok, S::Error> {
        let json = RawValue::from_string(write::lock_array(locks)).map_err(ser::Error::custom)?;
        json.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Arc<Lock>>, D::Error> {
        let json = <&RawValue>::deserialize(from)?;
        let list = Input::from_text(json.get()).and_then(|input| input.locks());
        list.map(LockList::into_locks).map_err(de::Error::custom)
    }
}
