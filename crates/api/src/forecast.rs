use serde::{Deserialize, Serialize};
use veglas_core::LockId;

use crate::SetOutline;

/// What would become of a change set if nobody did anything more.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "fate", content = "locks", rename_all = "kebab-case")]
pub enum Fate {
    Rejected,
    /// It names the lock, and has not been started.
    RejectedWhenStarted,
    /// The changed lock would come in its way. These are all that it would wait for.
    HeldUp(Vec<LockId>),
    Runs,
    /// Not everything could be checked.
    MayRun,
    Waits(Vec<LockId>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prediction {
    #[serde(flatten)]
    pub set: SetOutline,
    #[serde(flatten)]
    pub fate: Fate,
}

/// The sets that a release or a change bears on, as far as the user may see them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    /// In the order that they were started.
    pub sets: Vec<Prediction>,
    /// No set is left out for being someone else's.
    pub sees_all: bool,
    /// It is the source's own decision, and not our estimate of it.
    pub is_exact: bool,
}
