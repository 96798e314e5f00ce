//! What is known of the road network: references, levels, nodes and where it all runs.

mod levels;
mod reference;
mod segment;
mod spans;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub(crate) use self::levels::Alongside;
use self::spans::Spans;
pub use self::{
    reference::{Reference, RoadQuery, SLACK_METRES, Shortfall, read_metres},
    segment::{Course, Flaw, Geometry, Level, MainPlace, Metering, Segment},
};
use crate::{Contact, NodeId, SequenceId, Stretch};

/// One file, or one answer from a source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoadBatch {
    pub segments: Vec<Arc<Segment>>,
    /// Link sequences that were asked for whole, and with every carriageway and lane along them.
    pub searched: Vec<SequenceId>,
}

impl RoadBatch {
    pub fn append(&mut self, mut other: Self) {
        self.segments.append(&mut other.segments);
        self.searched.append(&mut other.searched);
    }

    pub fn is_empty(&self) -> bool {
        self.segments.is_empty() && self.searched.is_empty()
    }

    pub fn flaws(&self) -> impl Iterator<Item = (Stretch, Flaw)> {
        self.segments.iter().filter_map(|segment| Some((segment.stretch, segment.flaw()?)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Roads {
    sequences: BTreeMap<SequenceId, Arc<Spans>>,
    searched: BTreeSet<SequenceId>,
    /// Carriageways and lanes, by their places on the main roads. Made when first needed.
    by_main: OnceLock<BTreeMap<SequenceId, Spans>>,
}

impl Roads {
    /// A new segment takes the place of older ones that it overlaps, unless they agree and say more.
    pub fn add(&mut self, RoadBatch { mut segments, searched }: RoadBatch) {
        segments.sort_by_key(|segment| segment.stretch);
        segments.dedup();
        for new in segments.chunk_by(|a, b| a.stretch.sequence == b.stretch.sequence) {
            let entry = |segment: &Arc<Segment>| (segment.stretch, Arc::clone(segment));
            let replacing = Spans::new(new.iter().map(entry).collect());
            let is_replaced = |old: &Segment| {
                replacing.meeting(old.stretch).any(|it| {
                    overlap(it.stretch, old.stretch) && (it.says_all_of(old) || it.contradicts(old))
                })
            };
            let spans = self.sequences.entry(new[0].stretch.sequence).or_default();
            let kept = spans.iter().filter(|old| !is_replaced(old));
            *spans = Arc::new(Spans::new(kept.chain(new).map(entry).collect()));
        }
        self.searched.extend(searched);
        self.by_main.take();
    }

    pub fn to_batch(&self) -> RoadBatch {
        RoadBatch {
            segments: self.segments().cloned().collect(),
            searched: self.searched.iter().copied().collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sequences.is_empty()
    }

    /// Whether any of them can be drawn.
    pub fn has_courses(&self) -> bool {
        self.segments().any(|segment| segment.course().is_some())
    }

    pub fn sequence_count(&self) -> usize {
        self.sequences.len()
    }

    /// Whether a link sequence has been asked for whole, with its carriageways and lanes.
    pub fn is_searched(&self, sequence: SequenceId) -> bool {
        self.searched.contains(&sequence)
    }

    /// By place.
    pub fn segments(&self) -> impl Iterator<Item = &Arc<Segment>> {
        self.sequences.values().flat_map(|spans| spans.iter())
    }

    /// By place.
    pub fn on(&self, sequence: SequenceId) -> impl Iterator<Item = &Arc<Segment>> {
        self.sequences.get(&sequence).into_iter().flat_map(|spans| spans.iter())
    }

    /// Those that overlap or touch a stretch, by place.
    pub fn along(&self, stretch: Stretch) -> impl Iterator<Item = &Segment> {
        let spans = self.sequences.get(&stretch.sequence).into_iter();
        spans.flat_map(move |spans| spans.meeting(stretch)).map(Arc::as_ref)
    }

    /// Each segment that has more of a stretch than an end, with the part that it has.
    pub fn parts(&self, stretch: Stretch) -> impl Iterator<Item = (&Segment, Stretch)> {
        self.along(stretch).filter_map(move |segment| {
            let (part, _) = segment.stretch.meet(stretch)?;
            (stretch.is_point() || !part.is_point()).then_some((segment, part))
        })
    }

    /// Whether segments that `count` leave no hole in a stretch.
    pub fn cover(&self, stretch: Stretch, count: impl Fn(&Segment) -> bool) -> bool {
        let mut reached = None;
        for segment in self.along(stretch).filter(|it| count(it)) {
            if segment.stretch.from > reached.unwrap_or(stretch.from) {
                return false;
            }
            reached = reached.max(Some(segment.stretch.to));
        }
        reached >= Some(stretch.to)
    }

    /// Every node of a link sequence, if all of it is known.
    pub(crate) fn nodes(&self, sequence: SequenceId) -> Option<BTreeSet<NodeId>> {
        let nodes = || self.on(sequence).filter_map(|it| it.nodes).flatten().flatten().collect();
        self.cover(Stretch::whole(sequence), |it| it.nodes.is_some()).then(nodes)
    }

    /// The pieces of road that a stretch covers, as far as they are known.
    pub fn references(&self, stretch: Stretch) -> Vec<Reference<'_>> {
        let mut pieces: Vec<_> =
            self.parts(stretch).filter_map(|(it, part)| it.reference(part)).collect();
        pieces.sort_unstable();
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

    /// The same, as texts.
    pub fn names(&self, stretch: Stretch) -> Vec<String> {
        self.references(stretch).iter().map(ToString::to_string).collect()
    }

    /// The same, followed by the fractions of whatever has no known metres. Empty if none of it has.
    pub fn full_names(&self, stretch: Stretch) -> Vec<String> {
        let (mut names, mut reached) = (self.names(stretch), stretch.from);
        if names.is_empty() {
            return names;
        }
        let named =
            self.parts(stretch).filter(|(it, _)| it.metering.is_some()).map(|(_, part)| part);
        for part in named.chain([Stretch::point(stretch.sequence, stretch.to)]) {
            names.extend(
                (reached < part.from)
                    .then(|| Stretch::between(stretch.sequence, reached, part.from).to_string()),
            );
            reached = reached.max(part.to);
        }
        names
    }

    /// The stretches that a reference names among these roads.
    pub fn locate(&self, query: &RoadQuery) -> Result<Vec<Stretch>, Shortfall> {
        let found = self.segments().map(Arc::as_ref).filter(|it| query.part_of(it).is_some());
        query.locate(&found.collect::<Vec<_>>())
    }
}

fn overlap(a: Stretch, b: Stretch) -> bool {
    matches!(a.meet(b), Some((_, Contact::Overlap)))
}
