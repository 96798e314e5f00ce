//! What has been sent of one file. The host keeps it, and gives it back on the next run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Journal {
    pub format: u32,
    pub parts: Vec<RecordedPart>,
    /// The objects of a part whose registration was sent, and not yet answered.
    pub(super) registering: Vec<usize>,
    /// Sets with the same objects, which the user has asked to send anew.
    pub(super) superseded: BTreeSet<String>,
    /// The latest run started all that it meant to.
    pub(super) is_finished: bool,
}

/// A set on the source. It is recorded before it is started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordedPart {
    pub id: String,
    /// Indices into the file's changes, rising.
    pub objects: Vec<usize>,
    /// The check found a lock in its way.
    pub meets_lock: bool,
}

impl Default for Journal {
    fn default() -> Self {
        let (parts, registering, superseded) = Default::default();
        Self { format: Self::FORMAT, parts, registering, superseded, is_finished: true }
    }
}

impl Journal {
    pub const FORMAT: u32 = 1;

    pub fn ids(&self) -> Vec<String> {
        self.parts.iter().map(|part| part.id.clone()).collect()
    }

    /// Whether the source has, or may have, anything of the file.
    pub fn has_begun(&self) -> bool {
        !self.parts.is_empty() || !self.registering.is_empty()
    }

    pub(super) fn knows(&self, set: &str) -> bool {
        self.superseded.contains(set) || self.parts.iter().any(|part| part.id == set)
    }

    pub(super) fn covered(&self) -> BTreeSet<usize> {
        self.parts.iter().flat_map(|part| &part.objects).copied().collect()
    }
}
