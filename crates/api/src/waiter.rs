use serde::{Deserialize, Serialize};
use veglas_core::{LockId, Owner, Stretch, Timestamp};

/// As much of a change set as the owner of a lock in its way may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SetOutline {
    /// Its id. Only its owner and administrators can open it.
    pub change_set: String,
    /// `eksternRef`, for those who can open it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    pub owner: Option<String>,
    pub owner_name: Option<String>,
    pub received: Option<Timestamp>,
    pub dry_run: bool,
}

impl SetOutline {
    pub fn owner(&self) -> Owner {
        Owner { user_name: self.owner.clone(), full_name: self.owner_name.clone() }
    }
}

/// A change set that a lock holds up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Waiter {
    pub lock_id: LockId,
    #[serde(flatten)]
    pub set: SetOutline,
    /// When this lock came in its way.
    pub since: Option<Timestamp>,
    /// When its owner asked for room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked: Option<Timestamp>,
    /// The parts of the lock that are in its way. Only one lock's own answer has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlaps: Option<Vec<Stretch>>,
}

impl Waiter {
    /// In seconds.
    pub fn waited(&self, now: Timestamp) -> i64 {
        self.since.map_or(0, |since| now.seconds_since(since).max(0))
    }
}
