//! What the user has chosen on the map, in the diagram or in a table. It is chosen in all three.

use serde::{Deserialize, Serialize};
use veglas_core::{Conflict, LockId, Stretch};

/// Its JSON is public, as the detail of `veglas-select`. A lock with a stretch is an overlap, and a
/// stretch alone is one of a proposed lock's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Selection {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lock_id: Option<LockId>,
    /// An object of the change set, by its `tempId` or `nvdbId`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stretch: Option<Stretch>,
}

impl Selection {
    pub fn lock(id: LockId) -> Self {
        Self { lock_id: Some(id), ..Self::default() }
    }

    pub fn overlap(lock: LockId, stretch: Stretch) -> Self {
        Self { stretch: Some(stretch), ..Self::lock(lock) }
    }

    pub fn object(name: impl ToString) -> Self {
        Self { object: Some(name.to_string()), ..Self::default() }
    }

    pub fn stretch(stretch: Stretch) -> Self {
        Self { stretch: Some(stretch), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The lock, if that is chosen and not just an overlap with it.
    pub fn whole_lock(&self) -> Option<LockId> {
        self.lock_id.filter(|_| self.stretch.is_none())
    }

    /// Its index among a conflict's overlaps.
    pub fn overlap_in(&self, conflict: &Conflict) -> Option<usize> {
        let stretch = self.stretch.filter(|_| self.lock_id == Some(conflict.lock_id))?;
        conflict.overlaps.iter().position(|overlap| overlap.stretch == stretch)
    }
}
