//! What a strip of the diagram runs along: a piece of road in metres, or else a link sequence.

use std::sync::Arc;

use veglas_core::{
    Metering, Position, Reference, Roads, SLACK_METRES, Segment, SequenceId, Stretch,
    merge_stretches,
};

/// A place on it is a share, from 0 at its left end to 1 at its right.
#[derive(Clone)]
pub struct Axis {
    /// Never empty. By rising metres.
    sequences: Vec<SequenceId>,
    road: Option<Span>,
    roads: Arc<Roads>,
}

#[derive(Clone, PartialEq)]
struct Span {
    municipality: Option<u32>,
    road: String,
    low: f64,
    high: f64,
}

impl PartialEq for Axis {
    fn eq(&self, other: &Self) -> bool {
        (&self.sequences, &self.road) == (&other.sequences, &other.road)
            && Arc::ptr_eq(&self.roads, &other.roads)
    }
}

impl Axis {
    /// As few as can show all of the stretches. A link sequence stays in fractions unless every metre
    /// of the stretches on it is known.
    pub fn covering(mut stretches: Vec<Stretch>, roads: &Arc<Roads>) -> Vec<Self> {
        merge_stretches(&mut stretches);
        let mut axes = Vec::new();
        for here in stretches.chunk_by(|a, b| a.sequence == b.sequence) {
            let axis =
                |road| Self { sequences: vec![here[0].sequence], road, roads: Arc::clone(roads) };
            match here.iter().all(|it| roads.cover(*it, has_metres)) {
                true => axes.extend(spans(here, roads).map(Some).map(axis)),
                false => axes.push(axis(None)),
            }
        }
        axes.sort_by_cached_key(|it| (it.road.is_none(), it.road.as_ref().map(Span::order)));
        axes.dedup_by(|next, last| last.absorb(next));
        axes
    }

    fn absorb(&mut self, next: &Self) -> bool {
        let follows =
            self.road.as_mut().zip(next.road.as_ref()).is_some_and(|(own, next)| own.absorb(next));
        if follows && !self.sequences.contains(&next.sequences[0]) {
            self.sequences.push(next.sequences[0]);
        }
        follows
    }

    pub fn sequences(&self) -> &[SequenceId] {
        &self.sequences
    }

    pub fn reference(&self) -> Option<Reference<'_>> {
        let Span { municipality, road, low, high } = self.road.as_ref()?;
        Some(Reference {
            municipality: *municipality,
            road,
            from: low.round() as u32,
            to: high.round() as u32,
        })
    }

    /// Tells it from the others of one diagram.
    pub fn key(&self) -> String {
        format!("{} {:?}", self.sequences[0], self.road.as_ref().map(Span::order))
    }

    pub fn metre(&self, share: f64) -> Option<f64> {
        self.road.as_ref().map(|span| span.low + (span.high - span.low) * share)
    }

    /// The shares that a stretch runs between, in each piece that it has here.
    pub fn shares(&self, stretch: Stretch) -> Vec<(f64, f64)> {
        if !self.sequences.contains(&stretch.sequence) {
            return Vec::new();
        }
        let Some(span) = &self.road else {
            return vec![(stretch.from.fraction(), stretch.to.fraction())];
        };
        let ends = |(segment, part): (&Segment, Stretch)| {
            let share = |at| Some((segment.metre_at(at)? - span.low) / (span.high - span.low));
            let (a, b) = (share(part.from)?, share(part.to)?);
            Some((a.min(b), a.max(b)))
        };
        self.roads.parts(stretch).filter(|(it, _)| span.has(it)).filter_map(ends).collect()
    }

    pub fn shows(&self, stretch: Stretch) -> bool {
        !self.shares(stretch).is_empty()
    }

    /// Whether two points on different link sequences are the same place on the road.
    pub fn joins(&self, a: Stretch, b: Stretch) -> bool {
        let metre = |point| self.metre(self.shares(point).first()?.0);
        a.sequence != b.sequence
            && metre(a).zip(metre(b)).is_some_and(|(a, b)| (a - b).abs() <= SLACK_METRES)
    }

    /// The point at a share, to the nearest metre or thousandth. `None` where the road has a hole.
    pub fn point(&self, share: f64) -> Option<Stretch> {
        let nearest =
            self.sequences.iter().filter_map(|id| Some((*id, self.nearest_on(*id, share)?)));
        let (id, (_, at)) = nearest
            .filter(|(_, (off, _))| *off <= SLACK_METRES)
            .min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        Some(Stretch::point(id, at))
    }

    /// The position at a share, or as near it as one link sequence gets.
    pub fn position_on(&self, sequence: SequenceId, share: f64) -> Option<Position> {
        self.nearest_on(sequence, share).map(|(_, at)| at)
    }

    /// With how many metres off it is.
    fn nearest_on(&self, sequence: SequenceId, share: f64) -> Option<(f64, Position)> {
        let Some((span, metre)) = self.road.as_ref().zip(self.metre(share)) else {
            return Some((0.0, Position::nearest((share * 1000.0).round() / 1000.0)));
        };
        let metre = metre.round();
        let near = self.roads.on(sequence).filter(|it| span.has(it)).filter_map(|segment| {
            let (low, high) = segment.metering.as_ref()?.metres;
            Some(((metre - metre.clamp(low, high)).abs(), segment.position_at(metre)?))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Span {
    fn of(segment: &Segment) -> Option<Self> {
        let Metering { road, metres: (low, high), .. } =
            segment.metering.clone().filter(|_| has_metres(segment))?;
        Some(Self { municipality: segment.needed_municipality(), road, low, high })
    }

    fn order(&self) -> (Option<u32>, String, u64) {
        (self.municipality, self.road.clone(), self.low as u64)
    }

    /// Takes in the next one, if that follows it along the same road.
    fn absorb(&mut self, next: &Self) -> bool {
        let follows = (self.municipality, &self.road) == (next.municipality, &next.road)
            && next.low <= self.high + SLACK_METRES;
        if follows {
            (self.low, self.high) = (self.low.min(next.low), self.high.max(next.high));
        }
        follows
    }

    fn has(&self, segment: &Segment) -> bool {
        let is_within = |it: &Metering| {
            it.road == self.road && self.low <= it.metres.0 && it.metres.1 <= self.high
        };
        segment.metering.as_ref().is_some_and(is_within)
            && segment.needed_municipality() == self.municipality
            && has_metres(segment)
    }
}

fn has_metres(segment: &Segment) -> bool {
    segment.metre_at(segment.stretch.from) != segment.metre_at(segment.stretch.to)
}

/// Each unbroken run of road on one link sequence that the stretches on it reach. A hole in the
/// segments parts two runs, or it would look like free road.
fn spans(here: &[Stretch], roads: &Roads) -> impl Iterator<Item = Span> {
    let mut runs: Vec<_> = roads.on(here[0].sequence).filter_map(|it| Span::of(it)).collect();
    runs.sort_by_cached_key(Span::order);
    runs.dedup_by(|next, last| last.absorb(next));
    runs.into_iter()
        .filter(|run| here.iter().flat_map(|it| roads.parts(*it)).any(|(it, _)| run.has(it)))
}
