use serde::{Deserialize, Serialize};
use veglas_core::{LockId, Timestamp};
use veglas_nvdb::Progress;

use crate::NvdbLock;

/// Something that happened to a change set or a lock. It is stored under these names too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Registered,
    Started,
    Restarted,
    Processing,
    Blocked,
    Released,
    Done,
    PostProcessed,
    Rejected,
    Cancelled,
    Noted,
    Confirmed,
    Changed,
    HandedOver,
    /// Someone who waits for a lock has asked its owner for room.
    Asked,
    /// A set has stopped waiting for a lock.
    Waited,
    /// From a newer engine.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub at: Timestamp,
    pub step: Step,
    /// `None` when the engine did it by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// What the user gave as their reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The locks that blocked, were taken or were released.
    pub locks: Vec<LockId>,
    /// How many more there were than `locks` names.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub more_locks: usize,
    /// The lock as it was before it was changed, handed over or released.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<NvdbLock>,
    /// When a wait began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Timestamp>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The event log of a change set or a lock, and for a set its retries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    pub attempts: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_attempt: Option<Timestamp>,
    /// It waits for the pre-lock of a set that in turn waits for its own.
    pub mutual_wait: bool,
    pub events: Vec<Event>,
    /// A lock as it is, or as it was when it was released.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<NvdbLock>,
}

/// How many change sets stand at one progress for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub progress: Progress,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub count: usize,
    /// How many of them are dry runs, where the source can tell.
    #[serde(default, rename = "dryRuns", skip_serializing_if = "is_zero")]
    pub dry_runs: usize,
}
