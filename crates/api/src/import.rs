use serde::{Deserialize, Serialize};

/// The answer to an import.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    pub locks: usize,
    /// How many locks are still missing from the lists that have been imported in part.
    pub locks_left_out: usize,
    pub objects: usize,
    pub types: usize,
    /// Segments and links.
    #[serde(default)]
    pub roads: usize,
}
