use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;
use veglas_core::{Date, Lock, Scope, Timestamp};
use veglas_nvdb::{Format, Input, write};

use crate::Waiter;

/// A lock whose JSON is NVDB's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NvdbLock(pub Arc<Lock>);

impl Serialize for NvdbLock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(write::lock(Format::Json, &self.0))
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NvdbLock {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(from)?;
        let list = Input::from_text(json.get())
            .and_then(|input| input.locks())
            .map_err(de::Error::custom)?;
        list.into_locks().pop().map(Self).ok_or(de::Error::missing_field("id"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HeldLock {
    pub lock: NvdbLock,
    /// A change must name it.
    pub version: String,
    pub note: Option<String>,
    pub expected_until: Option<Date>,
    /// The longest first. Only the lock's owner and administrators get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Vec<Waiter>>,
}

/// What is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LockChange {
    pub scope: Option<Scope>,
    /// A user name.
    pub owner: Option<String>,
    pub expected_until: Option<Option<Date>>,
}

impl LockChange {
    pub(crate) fn to_json(&self) -> String {
        let members = [
            self.scope
                .as_ref()
                .map(|it| format!(r#""lock":{}"#, write::proposed_lock(Format::Json, it))),
            self.owner.as_ref().map(|it| format!(r#""owner":{}"#, crate::to_json(it))),
            self.expected_until.map(|it| format!(r#""expectedUntil":{}"#, crate::to_json(&it))),
        ];
        format!("{{{}}}", Vec::from_iter(members.into_iter().flatten()).join(","))
    }
}

/// The waits for one lock that are over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harm {
    pub sets: usize,
    pub seconds: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReleasedLock {
    pub lock: NvdbLock,
    pub released: Timestamp,
    /// For a lock that a change set released, the owner of that set.
    pub by: Option<String>,
    pub reason: Option<String>,
    pub held_up: Harm,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReleasedPage {
    /// The latest first.
    pub locks: Vec<ReleasedLock>,
    /// The `start` of the next page.
    pub next: Option<String>,
}
