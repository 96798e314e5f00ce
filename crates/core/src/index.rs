//! Finds the stretches that meet a given one.
//!
//! Link sequences are hashed into buckets of a few rows, which are simply scanned. That costs far
//! less memory than a list for each sequence, since most have only a row or two.
//!
//! A bucket that grows long is sorted by sequence, length class and start. A row that reaches a
//! position starts at most its class's longest length before it, so a search is one binary search
//! for each class. A few long stretches among many short ones therefore cost nothing extra, and
//! there is no summary to repair when a row comes or goes.

use std::hint::black_box;

use crate::{Position, SequenceId, Stretch, Work};

/// Says whose stretch a row is. Its meaning is up to the index's owner.
pub(crate) type Slot = u32;

/// The first class holds all that is shorter than this many bits of steps, which on a link sequence
/// of a kilometre is 65 cm. Each later class holds lengths up to 2⁴ times those before.
const FIRST_CLASS_BITS: u32 = 16;
const CLASS_BITS: u32 = 4;
const POSITION_BITS: u32 = 27;
const CLASSES: usize = (POSITION_BITS - FIRST_CLASS_BITS).div_ceil(CLASS_BITS) as usize + 1;
/// Up to this many rows, looking at them all beats searching.
const SCAN_LIMIT: usize = 32;
/// The buckets are doubled when they hold more than this on average.
const MOST_ROWS_PER_BUCKET: usize = 8;
/// Stretches are looked up this many at a time, so that their waits for memory overlap.
const BATCH: usize = 32;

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
    fn order(&self) -> (u64, u32) {
        (self.sequence.0, self.key)
    }

    fn sorts_before(&self, sequence: SequenceId, key: u32) -> bool {
        (self.sequence.0 < sequence.0) | (self.sequence.0 == sequence.0) & (self.key < key)
    }
}

/// A stretch in the index that overlaps or touches the `nth` of those searched for.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub nth: usize,
    pub from: Position,
    pub to: Position,
    pub slot: Slot,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StretchIndex {
    buckets: Vec<Vec<Row>>,
    /// For each bucket, two bits for each sequence in it, so that most searches need not read it.
    marks: Vec<u64>,
    /// The longest stretch that each class has had, in steps.
    longest: [u32; CLASSES],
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
            outgrown = std::mem::replace(&mut self.buckets, vec![Vec::new(); wanted]);
            self.marks = vec![0; wanted];
        }
        let in_bulk = !outgrown.is_empty() || added >= self.buckets.len();
        if in_bulk {
            self.make_room(&outgrown, owners);
        }
        for rows in outgrown {
            rows.into_iter().for_each(|row| self.marked(row.sequence).push(row));
        }
        let mut changed = Vec::from_iter(if in_bulk { 0..self.buckets.len() } else { 0..0 });
        for &(stretches, slot) in owners {
            for &stretch in stretches {
                let row = self.row(stretch, slot);
                self.marked(row.sequence).push(row);
                changed.extend((!in_bulk).then(|| self.place(row.sequence)));
            }
        }
        changed.sort_unstable();
        changed.dedup();
        for place in changed {
            // This sort only merges where the older rows are in order already.
            if self.buckets[place].len() > SCAN_LIMIT {
                self.buckets[place].sort_by_key(Row::order);
            }
        }
    }

    /// Drops the rows of `slot`, whose stretches these are.
    pub fn remove(&mut self, stretches: &[Stretch], slot: Slot) {
        let mut places: Vec<_> = stretches.iter().map(|it| self.place(it.sequence)).collect();
        places.sort_unstable();
        places.dedup();
        for place in places {
            self.buckets[place].retain(|row| row.slot != slot);
            self.marks[place] =
                self.buckets[place].iter().fold(0, |all, row| all | mark(row.sequence));
        }
        self.rows -= stretches.len();
    }

    /// Gives `found` the stretches that overlap or touch any of `wanted`, in the order of `wanted`.
    /// It stops early if `work` runs out.
    pub fn search(&self, wanted: &[Stretch], work: &Work, mut found: impl FnMut(Hit)) {
        let (marks, buckets) = (self.marks.as_slice(), self.buckets.as_slice());
        let (mut batch, mut next) = ([0; BATCH], 0);
        while next < wanted.len() && self.rows > 0 {
            // No branch here depends on what is read, so the processor runs far ahead.
            let mut length = 0;
            while next < wanted.len() && length < BATCH {
                let sequence = wanted[next].sequence;
                batch[length] = next;
                length += usize::from(mark(sequence) & !marks[self.place(sequence)] == 0);
                next += 1;
            }
            // Reading a little of each bucket has them all on their way before any is needed.
            for &nth in &batch[..length] {
                let rows = buckets[self.place(wanted[nth].sequence)].as_slice();
                black_box(rows[0].key ^ rows[rows.len() / 2].key ^ rows[rows.len() - 1].key);
            }
            for &nth in &batch[..length] {
                self.search_bucket(nth, wanted[nth], 0, work, &mut found);
            }
        }
    }

    /// Like [`search`](Self::search), but gives each stretch once. `wanted` must be sorted and merged.
    pub fn search_once(&self, wanted: &[Stretch], work: &Work, mut found: impl FnMut(Hit)) {
        for (nth, &stretch) in wanted.iter().enumerate().filter(|_| self.rows > 0) {
            // What starts earlier than this and reaches here has met the stretch before.
            let before = wanted[..nth].last().filter(|it| it.sequence == stretch.sequence);
            let first_start = before.map_or(0, |before| before.to.steps() + 1);
            self.search_bucket(nth, stretch, first_start, work, &mut found);
        }
    }

    fn search_bucket(
        &self,
        nth: usize,
        wanted: Stretch,
        first_start: u32,
        work: &Work,
        found: &mut impl FnMut(Hit),
    ) {
        let rows = self.buckets.as_slice()[self.place(wanted.sequence)].as_slice();
        let (mut rest, mut class) = (rows, 0);
        while !rest.is_empty() && !work.is_exhausted() {
            let candidates = match rows.len() {
                ..=SCAN_LIMIT => std::mem::take(&mut rest),
                _ => self.next_run(&mut rest, &mut class, wanted, first_start),
            };
            work.spend(candidates.len());
            for row in candidates {
                let from = row.key % (1 << POSITION_BITS);
                if (row.sequence.0 == wanted.sequence.0)
                    & (wanted.from.steps() <= row.to.steps())
                    & (first_start..=wanted.to.steps()).contains(&from)
                    && !work.is_exhausted()
                    && let Some(from) = Position::from_steps(from)
                {
                    found(Hit { nth, from, to: row.to, slot: row.slot });
                }
            }
        }
    }

    /// Takes off sorted `rest` the rows of `class` that could meet `wanted`, and steps to the next
    /// class that could have any.
    fn next_run<'a>(
        &self,
        rest: &mut &'a [Row],
        class: &mut u32,
        wanted: Stretch,
        first_start: u32,
    ) -> &'a [Row] {
        let Stretch { sequence, from, to } = wanted;
        let earliest = from.steps().saturating_sub(self.longest[*class as usize]).max(first_start);
        let rows = &rest[count_before(rest, sequence, *class << POSITION_BITS | earliest)..];
        let (past, mut length) = ((*class << POSITION_BITS | to.steps()) + 1, 0);
        while length < rows.len() && rows[length].sorts_before(sequence, past) {
            length += 1;
        }
        *class += 1;
        *rest = match &rows[length..] {
            after @ [next, .., last] | after @ [next @ last]
                if next.sequence.0 == sequence.0
                    && (*class as usize) < CLASSES
                    && !last.sorts_before(sequence, *class << POSITION_BITS) =>
            {
                *class = (next.key >> POSITION_BITS).max(*class);
                after
            }
            _ => &[],
        };
        &rows[..length]
    }

    fn row(&mut self, Stretch { sequence, from, to }: Stretch, slot: Slot) -> Row {
        let length = to.steps().saturating_sub(from.steps());
        let class = (u32::BITS - (length >> FIRST_CLASS_BITS).leading_zeros()).div_ceil(CLASS_BITS);
        self.longest[class as usize] = self.longest[class as usize].max(length);
        Row { sequence, key: class << POSITION_BITS | from.steps(), to, slot }
    }

    /// Counts first, so that each bucket is allocated once and has no room to spare.
    fn make_room(&mut self, outgrown: &[Vec<Row>], owners: &[(&[Stretch], Slot)]) {
        let mut counts = vec![0_u32; self.buckets.len()];
        for row in outgrown.iter().flatten() {
            counts[self.place(row.sequence)] += 1;
        }
        for (stretches, _) in owners {
            for stretch in *stretches {
                counts[self.place(stretch.sequence)] += 1;
            }
        }
        for (rows, count) in self.buckets.iter_mut().zip(counts) {
            rows.reserve_exact(count as usize);
        }
    }

    fn marked(&mut self, sequence: SequenceId) -> &mut Vec<Row> {
        let place = self.place(sequence);
        self.marks.as_mut_slice()[place] |= mark(sequence);
        &mut self.buckets.as_mut_slice()[place]
    }

    fn place(&self, sequence: SequenceId) -> usize {
        (((hash(sequence) >> 32) * self.buckets.len() as u64) >> 32) as usize
    }
}

fn hash(sequence: SequenceId) -> u64 {
    sequence.0.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn mark(sequence: SequenceId) -> u64 {
    1 << (hash(sequence) >> 26 & 63) | 1 << (hash(sequence) >> 20 & 63)
}

/// `partition_point` on sorted rows. It looks at three at a time and takes no branch on what it
/// sees, since a search is all waiting for memory.
fn count_before(rows: &[Row], sequence: SequenceId, key: u32) -> usize {
    let (mut first, mut length) = (0, rows.len());
    while length > 3 {
        let quarter = length / 4;
        let (a, b, c) =
            (&rows[first + quarter], &rows[first + 2 * quarter], &rows[first + 3 * quarter]);
        first += quarter
            * (a.sorts_before(sequence, key) as usize
                + b.sorts_before(sequence, key) as usize
                + c.sorts_before(sequence, key) as usize);
        length -= 3 * quarter;
    }
    let mut count = first;
    for row in &rows[first..first + length] {
        count += usize::from(row.sorts_before(sequence, key));
    }
    count
}
