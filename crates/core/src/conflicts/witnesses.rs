//! Says how many of a list of stretches meet a given one, and names one, without visiting them.

use crate::{Contact, Position, SequenceId, Stretch};

type Place = (SequenceId, Position);

/// Stretches, each with whatever it belongs to.
pub(super) struct Witnesses<T> {
    /// By start.
    lines: Vec<(Stretch, T)>,
    /// For each line, which of it and those before it reaches furthest.
    furthest: Vec<usize>,
    line_ends: Vec<Place>,
    points: Vec<(Stretch, T)>,
}

fn start(stretch: Stretch) -> Place {
    (stretch.sequence, stretch.from)
}

fn end(stretch: Stretch) -> Place {
    (stretch.sequence, stretch.to)
}

impl<T: Copy> Witnesses<T> {
    pub fn new(mut all: Vec<(Stretch, T)>) -> Self {
        all.sort_by_key(|(stretch, _)| *stretch);
        let (points, lines): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.0.is_point());
        let mut line_ends: Vec<_> = lines.iter().map(|(line, _)| end(*line)).collect();
        let furthest = (0..lines.len()).scan(0, |best, nth| {
            if line_ends[nth] > line_ends[*best] {
                *best = nth;
            }
            Some(*best)
        });
        let furthest = furthest.collect();
        line_ends.sort_unstable();
        Self { lines, furthest, line_ends, points }
    }

    /// One that overlaps `wanted`, or else one that touches it, with the part that they share.
    pub fn find(&self, wanted: Stretch) -> Option<(Stretch, Contact, T)> {
        let furthest_of = |count: usize| self.lines.get(self.furthest[count.checked_sub(1)?]);
        let candidates = [
            self.points.get(self.points.partition_point(|it| start(it.0) < start(wanted))),
            furthest_of(self.lines.partition_point(|it| start(it.0) < end(wanted))),
            furthest_of(self.lines.partition_point(|it| start(it.0) <= end(wanted))),
        ];
        let met = candidates.into_iter().flatten().filter_map(|&(stretch, owner)| {
            wanted.meet(stretch).map(|(shared, contact)| (shared, contact, owner))
        });
        met.min_by_key(|(_, contact, _)| *contact == Contact::Touch)
    }

    /// How many meet `wanted` in this way.
    pub fn count(&self, wanted: Stretch, contact: Contact) -> usize {
        let (first, last) = (start(wanted), end(wanted));
        let meeting = self.lines.partition_point(|it| start(it.0) <= last)
            - self.line_ends.partition_point(|end| *end < first);
        let overlapping = if wanted.is_point() {
            meeting
        } else {
            self.lines.partition_point(|it| start(it.0) < last)
                - self.line_ends.partition_point(|end| *end <= first)
        };
        let points = self.points.partition_point(|it| start(it.0) <= last)
            - self.points.partition_point(|it| start(it.0) < first);
        match contact {
            Contact::Overlap => overlapping + points,
            Contact::Touch => meeting - overlapping,
        }
    }
}
