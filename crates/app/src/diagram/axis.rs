//! What a strip of the diagram runs along: a piece of road in metres, or else a link sequence.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use veglas_core::{
    Position, Reference, Roads, SLACK_METRES, Segment, SequenceId, Stretch, merge_stretches,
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
        let order = |it: &Self| {
            it.road.as_ref().map(|span| (span.municipality, span.road.clone(), span.low as u64))
        };
        axes.sort_by_cached_key(|it| (it.road.is_none(), order(it)));
        axes.dedup_by(|next, last| last.absorb(next));
        axes
    }

    /// Takes in the next one, if that follows it along the same road.
    fn absorb(&mut self, next: &Self) -> bool {
        let (Some(own), Some(other)) = (&mut self.road, &next.road) else { return false };
        let follows = (own.municipality, &own.road) == (other.municipality, &other.road)
            && other.low <= own.high + SLACK_METRES;
        if follows {
            (own.low, own.high) = (own.low.min(other.low), own.high.max(other.high));
            self.sequences.extend(&next.sequences);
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
        format!("{} {}", self.sequences[0], self.road.as_ref().map_or("", |span| &span.road))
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
    fn has(&self, segment: &Segment) -> bool {
        segment.road() == Some(&self.road)
            && segment.needed_municipality() == self.municipality
            && has_metres(segment)
    }
}

fn has_metres(segment: &Segment) -> bool {
    segment.metre_at(segment.stretch.from) != segment.metre_at(segment.stretch.to)
}

/// All that one link sequence has of each road that the stretches on it reach.
fn spans(here: &[Stretch], roads: &Roads) -> impl Iterator<Item = Span> {
    let parts = here.iter().flat_map(|it| roads.parts(*it)).filter(|(it, _)| has_metres(it));
    let reached: BTreeSet<_> = parts.map(|(it, _)| (it.needed_municipality(), it.road())).collect();
    let mut extents = BTreeMap::new();
    for segment in roads.on(here[0].sequence).filter(|it| has_metres(it)) {
        let (municipality, Some(metering)) = (segment.needed_municipality(), &segment.metering)
        else {
            continue;
        };
        if reached.contains(&(municipality, segment.road())) {
            let (low, high) =
                extents.entry((municipality, metering.road.clone())).or_insert(metering.metres);
            (*low, *high) = (low.min(metering.metres.0), high.max(metering.metres.1));
        }
    }
    extents.into_iter().map(|((municipality, road), (low, high))| Span {
        municipality,
        road,
        low,
        high,
    })
}
