//! What a change set is, in little enough to keep for every set in a list.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::{Deserialize, Serialize};
use veglas_core::{Change, Operation, SequenceId, Target, TypeId};
use veglas_nvdb::ChangeSetFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypeCount {
    pub type_id: TypeId,
    pub count: usize,
}

/// Each list has the commonest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    /// The submitter's own name for it.
    pub reference: Option<String>,
    pub objects: usize,
    pub new: Vec<TypeCount>,
    pub changed: Vec<TypeCount>,
    /// Closed or removed.
    pub ended: Vec<TypeCount>,
    pub sequences: Vec<SequenceId>,
    /// Rising.
    fingerprints: Vec<u64>,
}

impl Digest {
    pub fn of(file: &ChangeSetFile) -> Self {
        use Operation::*;
        let changes = &file.set.changes;
        let types = |operations: &[Operation]| {
            let types =
                changes.iter().filter(|it| operations.contains(&it.operation)).map(|it| it.type_id);
            commonest(types).map(|(type_id, count)| TypeCount { type_id, count }).collect()
        };
        let places = changes.iter().flat_map(|change| &change.location.stretches);
        let mut fingerprints: Vec<_> = changes.iter().map(fingerprint).collect();
        fingerprints.sort_unstable();
        Self {
            reference: file.reference.clone(),
            objects: changes.len(),
            new: types(&[Register]),
            changed: types(&[Update, PartialUpdate, Correct, PartialCorrect, Restore]),
            ended: types(&[Close, Remove]),
            sequences: commonest(places.map(|it| it.item.sequence)).map(|(id, _)| id).collect(),
            fingerprints,
        }
    }

    /// The few link sequences that are enough to name its road.
    pub fn main_sequences(&self) -> &[SequenceId] {
        &self.sequences[..self.sequences.len().min(3)]
    }

    pub fn has(&self, change: &Change) -> bool {
        self.fingerprints.binary_search(&fingerprint(change)).is_ok()
    }
}

pub(crate) fn commonest<T: Ord>(
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = (T, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter()
}

/// The same for an object in XML and in JSON, however it is laid out. Many sets have a tempId of
/// `-1`, so a new object is also known by where it lies.
pub(crate) fn fingerprint(change: &Change) -> u64 {
    let mut hasher = DefaultHasher::new();
    (change.operation as u8, change.type_id, &change.target, change.read_at.map(|it| it.millis()))
        .hash(&mut hasher);
    if let Target::New(_) = change.target {
        for stretch in change.location.stretches.iter().map(|edit| edit.item) {
            (stretch.sequence, stretch.from.steps(), stretch.to.steps()).hash(&mut hasher);
        }
    }
    hasher.finish()
}
