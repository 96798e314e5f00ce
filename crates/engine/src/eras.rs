//! Counts the change sets of a period without reading them.
//!
//! The sets are cut into runs, in the order they were received, and each run keeps how many of its
//! sets are in each group. A period is then whole runs, and at most two ends for the store to count.

use std::{collections::BTreeMap, ops::RangeInclusive};

/// An end of this many sets is counted in about half a millisecond.
const SETS_IN_ERA: usize = 1024;

/// How many sets each group has, by the group's id.
pub type Counts = BTreeMap<u32, usize>;

/// By the position of each one's first set.
#[derive(Clone, Default)]
pub struct Eras(BTreeMap<i64, Counts>);

impl Eras {
    pub fn put(&mut self, first: i64, counts: Counts) {
        self.0.insert(first, counts);
    }

    pub fn remove(&mut self, first: i64) -> Option<Counts> {
        self.0.remove(&first)
    }

    /// The positions from `first` up to the next era.
    pub fn span_from(&self, first: i64) -> RangeInclusive<i64> {
        first..=self.0.range(first + 1..).next().map_or(i64::MAX, |(next, _)| next - 1)
    }

    /// Moves the set at `position` between groups, or adds it as the latest if it was in none.
    /// Gives the era that changed.
    pub fn regroup(&mut self, position: i64, from: Option<u32>, to: u32) -> Option<(i64, &Counts)> {
        let is_full = |counts: &Counts| counts.values().sum::<usize>() >= SETS_IN_ERA;
        if from.is_none() && self.0.values().next_back().is_none_or(is_full) {
            self.0.insert(position, Counts::new());
        }
        let (first, counts) = self.0.range_mut(..=position).next_back()?;
        if let Some(from) = from
            && let Some(before @ 2..) = counts.remove(&from)
        {
            counts.insert(from, before - 1);
        }
        *counts.entry(to).or_default() += 1;
        Some((*first, counts))
    }

    /// Gives the era that changed.
    pub fn forget(&mut self, position: i64, group: u32) -> Option<(i64, &Counts)> {
        let (first, counts) = self.0.range_mut(..=position).next_back()?;
        if let Some(before @ 2..) = counts.remove(&group) {
            counts.insert(group, before - 1);
        }
        Some((*first, counts))
    }

    /// The counts of the eras that lie wholly in `period`, and the parts of it that they leave.
    /// `latest` is the position of the latest set.
    pub fn count(
        &self,
        period: &RangeInclusive<i64>,
        latest: i64,
    ) -> (Counts, Vec<RangeInclusive<i64>>) {
        let (start, end) = (*period.start(), latest.min(*period.end()));
        let eras = self.0.range(start..);
        let lasts = eras.clone().skip(1).map(|(next, _)| next - 1).chain([latest]);
        let (mut total, mut covered) = (Counts::new(), None);
        for ((first, counts), last) in eras.zip(lasts).take_while(|(_, last)| *last <= end) {
            counts.iter().for_each(|(group, count)| *total.entry(*group).or_default() += count);
            covered = Some((covered.map_or(*first, |(from, _)| from), last));
        }
        let left =
            covered.map_or(vec![start..=end], |(from, to)| vec![start..=from - 1, to + 1..=end]);
        (total, left.into_iter().filter(|part| !part.is_empty()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eras_and_ends_add_up_to_what_counting_every_set_gives() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut eras, mut sets) = (Eras::default(), Vec::new());
        for position in (10..40_000).step_by(10) {
            eras.regroup(position, None, 0);
            sets.push((position, 0));
            let (nth, to) = (random.usize(..sets.len()), random.u32(..4));
            eras.regroup(sets[nth].0, Some(sets[nth].1), to);
            sets[nth].1 = to;
        }
        let add = |counts: &mut Counts, part: &RangeInclusive<i64>| {
            let inside = sets.iter().filter(|(position, _)| part.contains(position));
            inside.map(|(_, group)| *counts.entry(*group).or_default() += 1).count()
        };
        let edges = [0, 10, 10_249, 10_250, 10_251, 25_000, 39_989, 39_990, i64::MAX];
        for period in edges.iter().flat_map(|from| edges.map(|to| *from..=to)) {
            let ((mut counted, left), mut expected) = (eras.count(&period, 39_990), Counts::new());
            let read: usize = left.iter().map(|part| add(&mut counted, part)).sum();
            add(&mut expected, &period);
            assert_eq!(counted, expected, "{period:?}");
            assert!(read < 2 * SETS_IN_ERA, "{period:?}");
        }
    }
}
