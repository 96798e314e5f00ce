//! Finds the stretches that meet a given one.
//!
//! Link sequences are hashed into buckets of a few rows, which are simply scanned. That costs far
//! less memory than a list for each sequence, since most have only a row or two.
//!
//! A bucket that grows long is sorted by sequence, length class and start. A row that reaches a
//! position starts at most its class's longest length before it, so a search is one binary search
//! for each class. A few long stretches among many short ones therefore cost nothing extra, and
//! there is no summary to repair when a row comes or goes.

use crate::{Order, Position, SequenceId, Stretch};

/// Says whose stretch a row is. Its meaning is up to the index's owner.
pub(crate) type Slot = u32;

/// Each class holds lengths up to 2⁴ times those of the class before.
const CLASS_BITS: u32 = 4;
const POSITION_BITS: u32 = 27;
/// Up to this many rows, looking at them all beats searching.
const SCAN_LIMIT: usize = 32;
/// The buckets are doubled when they hold more than this on average.
const MOST_ROWS_PER_BUCKET: usize = 8;

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct Row {
    sequence: SequenceId,
    /// The class, and below it the start.
    key: u32,
    to: Position,
    slot: Slot,
}

impl Row {
    fn new(Stretch { sequence, from, to }: Stretch, slot: Slot) -> Self {
        let length = to.steps().saturating_sub(from.steps());
        let class = (u32::BITS - length.leading_zeros()).div_ceil(CLASS_BITS);
        Self { sequence, key: class << POSITION_BITS | from.steps(), to, slot }
    }

    #[inline(always)]
    fn order(&self) -> (u64, u32) {
        (self.sequence.0, self.key)
    }
}

#[derive(Clone, Debug, Default)]
struct Bucket {
    rows: Vec<Row>,
    /// A bit for each sequence that it has had, so that most searches need not read the rows.
    marks: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StretchIndex {
    /// None, or a power of two.
    buckets: Vec<Bucket>,
    rows: usize,
}

impl StretchIndex {
    /// Adds the stretches of any number of slots, sorting each bucket at most once.
    pub fn extend(&mut self, owners: &[(&[Stretch], Slot)]) {
        let added: usize = owners.iter().map(|(stretches, _)| stretches.len()).sum();
        self.rows += added;
        let wanted = self.rows.div_ceil(MOST_ROWS_PER_BUCKET).next_power_of_two();
        let mut outgrown = Vec::new();
        if wanted > self.buckets.len() {
            outgrown = std::mem::replace(&mut self.buckets, vec![Bucket::default(); wanted]);
        }
        let each_row = |visit: &mut dyn FnMut(Row)| {
            outgrown.iter().flat_map(|bucket| &bucket.rows).for_each(|row| visit(*row));
            for (stretches, slot) in owners {
                stretches.iter().for_each(|stretch| visit(Row::new(*stretch, *slot)));
            }
        };
        if outgrown.is_empty() && added < self.buckets.len() {
            return each_row(&mut |row| self.insert(row));
        }
        // Counted first, so that each bucket is allocated once and has no room to spare.
        let mut counts = vec![0_u32; self.buckets.len()];
        each_row(&mut |row| counts[self.place(row.sequence).0] += 1);
        for (bucket, count) in self.buckets.iter_mut().zip(counts) {
            bucket.rows.reserve_exact(count as usize);
        }
        each_row(&mut |row| self.marked(row.sequence).push(row));
        for bucket in self.buckets.iter_mut().filter(|bucket| bucket.rows.len() > SCAN_LIMIT) {
            bucket.rows.order_by(Row::order);
        }
    }

    /// Drops the rows of `slot`, whose stretches these are.
    pub fn remove(&mut self, stretches: &[Stretch], slot: Slot) {
        let mut places: Vec<_> = stretches.iter().map(|it| self.place(it.sequence).0).collect();
        places.order_distinct();
        for place in places {
            self.buckets[place].rows.retain(|row| row.slot != slot);
        }
        self.rows -= stretches.len();
    }

    /// Calls `found` with each stretch that overlaps or touches `wanted`.
    pub fn search(&self, wanted: Stretch, mut found: impl FnMut(Stretch, Slot)) {
        let (sequence, (place, mark)) = (wanted.sequence, self.place(wanted.sequence));
        let Some(bucket) = self.buckets.get(place).filter(|it| it.marks & mark != 0) else {
            return;
        };
        let (mut rest, mut class) = (bucket.rows.as_slice(), 0);
        while !rest.is_empty() {
            let candidates = match bucket.rows.len() {
                ..=SCAN_LIMIT => std::mem::take(&mut rest),
                _ => next_run(&mut rest, &mut class, wanted),
            };
            for row in candidates {
                if row.sequence.0 == sequence.0
                    && wanted.from.steps() <= row.to.steps()
                    && let Some(from) = Position::from_steps(row.key % (1 << POSITION_BITS))
                    && from.steps() <= wanted.to.steps()
                {
                    found(Stretch { sequence, from, to: row.to }, row.slot);
                }
            }
        }
    }

    fn insert(&mut self, row: Row) {
        let rows = self.marked(row.sequence);
        if rows.len() == SCAN_LIMIT {
            rows.order_by(Row::order);
        }
        let at = match rows.len() {
            ..SCAN_LIMIT => rows.len(),
            _ => rows.partition_point(|other| other.order() < row.order()),
        };
        rows.insert(at, row);
    }

    fn marked(&mut self, sequence: SequenceId) -> &mut Vec<Row> {
        let (place, mark) = self.place(sequence);
        self.buckets[place].marks |= mark;
        &mut self.buckets[place].rows
    }

    /// A sequence's bucket, and its mark there.
    #[inline(always)]
    fn place(&self, sequence: SequenceId) -> (usize, u32) {
        let hash = sequence.0.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((hash >> 32) as usize & self.buckets.len().wrapping_sub(1), 1 << (hash >> 59))
    }
}

/// Takes off sorted `rest` the rows of `class` that could meet `wanted`, and steps to the next class
/// that has any rows.
fn next_run<'a>(rest: &mut &'a [Row], class: &mut u32, wanted: Stretch) -> &'a [Row] {
    let bound = |steps: u32| (wanted.sequence.0, *class << POSITION_BITS | steps);
    let first = bound(wanted.from.steps().saturating_sub(1 << (*class * CLASS_BITS)));
    let (last, from_first) =
        (bound(wanted.to.steps()), &rest[rest.partition_point(|row| row.order() < first)..]);
    let (run, after) =
        from_first.split_at(from_first.iter().take_while(|row| row.order() <= last).count());
    let next = after.first().filter(|row| row.sequence.0 == wanted.sequence.0);
    *class = next.map_or(u32::MAX, |row| (row.key >> POSITION_BITS).max(*class + 1));
    *rest = if *class <= POSITION_BITS.div_ceil(CLASS_BITS) { after } else { &[] };
    run
}
