//! Road references (`EV6 S1D1 m200-450`) for places on link sequences, and back.

use crate::{Position, SequenceId, Stretch};

/// A piece of a link sequence along which the road and its metres run evenly.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub stretch: Stretch,
    /// The reference without its last metres: `EV6 S1D1`.
    pub road: String,
    pub municipality: Option<u32>,
    /// The lowest and the highest metre.
    pub metres: (f64, f64),
    /// Whether the metres rise with the positions. Without it, nothing inside can be worked out.
    pub rising: Option<bool>,
}

impl Segment {
    /// Municipal, private and forest roads are numbered anew in each municipality.
    fn needed_municipality(&self) -> Option<u32> {
        self.municipality.filter(|_| self.road.starts_with(['K', 'P', 'S']))
    }

    /// The lowest and the highest metre of a part of it.
    fn metres_of(&self, part: Stretch) -> (f64, f64) {
        let (Some(rising), false) = (self.rising, self.stretch.is_point()) else {
            return self.metres;
        };
        let (start, end) = (self.stretch.from.fraction(), self.stretch.to.fraction());
        let metre = |at: Position| {
            let along = (at.fraction() - start) / (end - start);
            self.metres.0
                + (self.metres.1 - self.metres.0) * if rising { along } else { 1.0 - along }
        };
        if rising { (metre(part.from), metre(part.to)) } else { (metre(part.to), metre(part.from)) }
    }

    /// The part of it between two metres, if it has more than an end there.
    pub fn between(&self, from: f64, to: f64) -> Option<Stretch> {
        let (low, high) = (from.max(self.metres.0), to.min(self.metres.1));
        if low > high || low == high && from != to {
            return None;
        }
        let Some(rising) = self.rising.filter(|_| self.metres.0 < self.metres.1) else {
            return Some(self.stretch);
        };
        let (start, end) = (self.stretch.from.fraction(), self.stretch.to.fraction());
        let at = |metre: f64| {
            let along = (metre - self.metres.0) / (self.metres.1 - self.metres.0);
            Position::nearest(start + (end - start) * if rising { along } else { 1.0 - along })
        };
        Some(Stretch { from: at(low).min(at(high)), to: at(low).max(at(high)), ..self.stretch })
    }
}

/// A piece of one road, in whole metres.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference<'a> {
    /// Where the road's name alone doesn't say which road it is.
    pub municipality: Option<u32>,
    pub road: &'a str,
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roads {
    /// By place.
    segments: Vec<Segment>,
}

impl Roads {
    pub fn add(&mut self, segments: Vec<Segment>) {
        self.segments.extend(segments);
        self.segments.sort_by_key(|segment| segment.stretch);
        self.segments.dedup_by_key(|segment| segment.stretch);
    }

    /// By place.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    pub fn on(&self, sequence: SequenceId) -> &[Segment] {
        let rest = &self.segments
            [self.segments.partition_point(|segment| segment.stretch.sequence < sequence)..];
        &rest[..rest.partition_point(|segment| segment.stretch.sequence == sequence)]
    }

    /// The pieces of road that a stretch covers, as far as they are known.
    pub fn references(&self, stretch: Stretch) -> Vec<Reference<'_>> {
        let piece = |segment: &'_ Segment| {
            let (part, _) = segment
                .stretch
                .meet(stretch)
                .filter(|(part, _)| stretch.is_point() || !part.is_point())?;
            let (from, to) = segment.metres_of(part);
            Some((from.round() as u32, to.round() as u32))
        };
        let on_sequence = self.on(stretch.sequence).iter();
        let mut pieces: Vec<_> = on_sequence
            .filter_map(|s| {
                piece(s).map(|(from, to)| Reference {
                    municipality: s.needed_municipality(),
                    road: &s.road,
                    from,
                    to,
                })
            })
            .collect();
        pieces.sort_unstable();
        pieces.dedup();
        pieces.dedup_by(|next, last| {
            let joins = (next.municipality, next.road) == (last.municipality, last.road)
                && next.from <= last.to;
            if joins {
                last.to = last.to.max(next.to);
            }
            joins
        });
        pieces
    }
}

/// `EV6 S1D1 m200–450`, or `5001 KV1020 S1D1 m12`.
impl std::fmt::Display for Reference<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { municipality, road, from, to } = self;
        if let Some(number) = municipality {
            write!(f, "{number:04} ")?;
        }
        if from == to { write!(f, "{road} m{from}") } else { write!(f, "{road} m{from}–{to}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(from: f64, to: f64) -> Stretch {
        Stretch {
            sequence: SequenceId(1),
            from: Position::nearest(from),
            to: Position::nearest(to),
        }
    }

    fn segment(stretch: Stretch, metres: (f64, f64), rising: Option<bool>) -> Segment {
        Segment { stretch, road: "EV6 S1D1".into(), municipality: Some(5001), metres, rising }
    }

    #[test]
    fn metres_follow_the_direction_and_join_across_segments() {
        let mut roads = Roads::default();
        roads.add(vec![
            segment(on(0.5, 1.0), (100.0, 200.0), Some(false)),
            segment(on(0.0, 0.5), (200.0, 300.0), Some(false)),
        ]);
        assert_eq!(
            roads.references(on(0.1, 0.75)),
            [Reference { municipality: None, road: "EV6 S1D1", from: 150, to: 280 }]
        );
        assert_eq!(roads.on(SequenceId(1))[0].between(250.0, 400.0), Some(on(0.0, 0.25)));
    }

    #[test]
    fn without_a_direction_only_whole_segments_are_known() {
        let unknown = segment(on(0.0, 0.5), (200.0, 300.0), None);
        assert_eq!(unknown.metres_of(on(0.1, 0.2)), (200.0, 300.0));
        assert_eq!(
            [unknown.between(210.0, 220.0), unknown.between(300.0, 400.0)],
            [Some(on(0.0, 0.5)), None]
        );
    }
}
