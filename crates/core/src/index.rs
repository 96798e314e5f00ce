//! Finds the stretches that meet a given one.
//!
//! Each link sequence has its rows sorted by length class and then by start. A row that reaches a
//! position starts at most its class's longest length before it, so a search is one binary search
//! for each class. A few long stretches among many short ones therefore cost nothing extra, and
//! there is no summary to repair when a row comes or goes.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{Order, Position, SequenceId, Stretch};

/// Says whose stretch a row is. Its meaning is up to the index's owner.
pub(crate) type Slot = u32;

/// Each class holds lengths up to 2³ times those of the class before.
const CLASS_BITS: u32 = 3;
/// Up to this many rows, looking at them all beats searching.
const SCAN_LIMIT: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Row {
    from: Position,
    to: Position,
    slot: Slot,
}

impl Row {
    fn new(stretch: Stretch, slot: Slot) -> Self {
        Self { from: stretch.from, to: stretch.to, slot }
    }

    fn class(self) -> u32 {
        let length = self.to.steps().saturating_sub(self.from.steps());
        (u32::BITS - length.leading_zeros()).div_ceil(CLASS_BITS)
    }

    fn order(&self) -> (u32, Position, Slot) {
        (self.class(), self.from, self.slot)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StretchIndex {
    sequences: FxHashMap<SequenceId, Vec<Row>>,
}

impl StretchIndex {
    /// Adds any number of stretches, sorting each sequence at most once.
    pub fn extend(&mut self, stretches: impl IntoIterator<Item = (Stretch, Slot)>) {
        // Each long sequence that gets new rows, with how many it had before.
        let mut grown = Vec::new();
        for (stretch, slot) in stretches {
            let rows = self.sequences.entry(stretch.sequence).or_default();
            // Short sequences are scanned, so their order is of no concern until they grow.
            if rows.len() >= SCAN_LIMIT {
                grown.push((stretch.sequence, rows.len()));
            }
            rows.push(Row::new(stretch, slot));
        }
        grown.order_distinct();
        grown.dedup_by_key(|(sequence, _)| *sequence);
        for (sequence, sorted) in grown {
            let Some(rows) = self.sequences.get_mut(&sequence) else { continue };
            if sorted == SCAN_LIMIT || rows.len() - sorted > SCAN_LIMIT {
                rows.order_by(Row::order);
                continue;
            }
            for row in rows.split_off(sorted) {
                rows.insert(rows.partition_point(|other| other.order() < row.order()), row);
            }
        }
    }

    /// Drops the rows of `slot`, whose stretches these are.
    pub fn remove(&mut self, stretches: &[Stretch], slot: Slot) {
        let mut sequences: Vec<_> = stretches.iter().map(|stretch| stretch.sequence).collect();
        sequences.order_distinct();
        for sequence in sequences {
            if let Entry::Occupied(mut rows) = self.sequences.entry(sequence) {
                rows.get_mut().retain(|row| row.slot != slot);
                if rows.get().is_empty() {
                    rows.remove();
                }
            }
        }
    }

    /// Calls `found` with each stretch that overlaps or touches `wanted`.
    pub fn search(&self, wanted: Stretch, mut found: impl FnMut(Stretch, Slot)) {
        let Some(rows) = self.sequences.get(&wanted.sequence) else { return };
        let mut consider = |row: &Row| {
            if row.from <= wanted.to && wanted.from <= row.to {
                found(Stretch { sequence: wanted.sequence, from: row.from, to: row.to }, row.slot);
            }
        };
        if rows.len() <= SCAN_LIMIT {
            return rows.iter().for_each(consider);
        }
        let mut rest = rows.as_slice();
        while let Some(class) = rest.first().map(|row| row.class()) {
            let (of_class, longer) =
                rest.split_at(rest.partition_point(|row| row.class() == class));
            let earliest = wanted.from.steps().saturating_sub(1 << (class * CLASS_BITS));
            let first = of_class.partition_point(|row| row.from.steps() < earliest);
            of_class[first..]
                .iter()
                .take_while(|row| row.from <= wanted.to)
                .for_each(&mut consider);
            rest = longer;
        }
    }
}
