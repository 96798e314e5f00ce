use serde::{Deserialize, Serialize};
use veglas_core::{LockId, Timestamp};

/// A change set that a lock holds up, as the lock's owner may see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Waiter {
    pub lock_id: LockId,
    /// Its id. Only its owner and administrators can open it.
    pub change_set: String,
    pub owner: Option<String>,
    pub owner_name: Option<String>,
    pub since: Option<Timestamp>,
    pub dry_run: bool,
}
