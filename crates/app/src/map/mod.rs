//! What a map shows, for the panel's own and for other people's.

mod drawing;
mod geojson;
mod labels;
mod own_shapes;

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;
use veglas_core::{Assessment, Certainty, Conflict, Flaw, Lock, Roads, SequenceId, Stretch};
use veglas_geo::{BoundingRect, Coord, Intersects, Rect, Shape};

pub use self::{
    drawing::between,
    geojson::{GeoJson, GeoJsonFeature, GeoJsonProperties},
    labels::{Label, Labelled},
    own_shapes::OwnShapes,
};
use crate::selection::Selection;

/// In the order that they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Role {
    Lock,
    Proposal,
    Overlap,
}

/// One stretch of something, or an object's own geometry.
#[derive(Clone, Debug)]
pub struct Feature {
    pub role: Role,
    /// What choosing it chooses.
    pub selection: Selection,
    /// `None` for the proposal, and for a lock that is in nobody's way.
    pub certainty: Option<Certainty>,
    pub stretch: Option<Stretch>,
    /// The shape is an object's own, and doesn't come from the roads.
    pub is_own_shape: bool,
    pub shape: Shape,
    pub bounds: Rect,
    /// Its index among the set's changes, or among its conflict's overlaps.
    index: Option<usize>,
}

/// What isn't on the map, or is only in part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Unplaced {
    pub objects: usize,
    /// Of a proposed lock.
    pub stretches: usize,
    pub locks: usize,
    pub overlaps: usize,
}

/// Whose geometry is bad.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flawed {
    Object(String),
    Road(Stretch),
}

impl Flawed {
    pub fn name(&self) -> String {
        match self {
            Self::Object(name) => name.clone(),
            Self::Road(stretch) => stretch.to_string(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub features: Vec<Feature>,
    pub unplaced: Unplaced,
    pub flaws: BTreeSet<(Flawed, Flaw)>,
}

/// What a feature is, without where.
#[derive(Clone)]
struct Subject {
    role: Role,
    selection: Selection,
    certainty: Option<Certainty>,
    index: Option<usize>,
}

impl Scene {
    /// The proposal, the locks in its way, and the overlaps.
    pub fn of(assessment: &Assessment, own: &OwnShapes) -> Self {
        let (roads, mut scene) = (assessment.evidence().roads(), Self::default());
        let conflicts = &assessment.report().conflicts;
        conflicts.iter().for_each(|it| scene.add_lock(&it.lock, Some(it.certainty), roads));
        scene.add_proposal(assessment, own);
        conflicts.iter().for_each(|it| scene.add_overlaps(it, assessment, own));
        scene
    }

    pub fn of_locks<'a>(
        locks: impl IntoIterator<Item = &'a Arc<Lock>>,
        certainty: Option<Certainty>,
        roads: &Roads,
    ) -> Self {
        let mut scene = Self::default();
        locks.into_iter().for_each(|lock| scene.add_lock(lock, certainty, roads));
        scene
    }

    /// For a lock that is still being composed.
    pub fn of_stretches(stretches: &[Stretch], roads: &Roads) -> Self {
        let mut scene = Self::default();
        scene.add_stretches(stretches, roads);
        scene
    }

    /// The link sequences that [`of`](Self::of) needs the roads of, each once and the most telling first.
    pub fn sequences_of(assessment: &Assessment) -> Vec<SequenceId> {
        let conflicts = &assessment.report().conflicts;
        let overlaps = conflicts.iter().flat_map(|it| &it.overlaps).map(|it| &it.stretch);
        let claimed = assessment.footprint().areas.iter().flat_map(|area| &area.stretches);
        let locked = conflicts.iter().flat_map(|it| &it.lock.scope.stretches);
        let mut seen = BTreeSet::new();
        overlaps
            .chain(claimed)
            .chain(locked)
            .map(|it| it.sequence)
            .filter(|id| seen.insert(*id))
            .collect()
    }

    fn add_stretches(&mut self, stretches: &[Stretch], roads: &Roads) {
        for &stretch in stretches {
            let subject = Subject {
                role: Role::Proposal,
                selection: Selection::stretch(stretch),
                certainty: None,
                index: None,
            };
            self.unplaced.stretches += usize::from(!self.add_along(&subject, &[stretch], roads));
        }
    }

    fn add_lock(&mut self, lock: &Lock, certainty: Option<Certainty>, roads: &Roads) {
        let subject = Subject {
            role: Role::Lock,
            selection: Selection::lock(lock.id),
            certainty,
            index: None,
        };
        let is_whole = self.add_along(&subject, &lock.scope.stretches, roads);
        self.unplaced.locks += usize::from(!is_whole || lock.may_lie_anywhere());
    }

    fn add_proposal(&mut self, assessment: &Assessment, own: &OwnShapes) {
        let roads = assessment.evidence().roads();
        assessment.lock().iter().for_each(|lock| self.add_stretches(&lock.stretches, roads));
        let Some(set) = assessment.set() else { return };
        self.unplaced.objects = set.changes.len();
        for area in assessment.footprint().areas.iter().filter(|area| area.reached.is_none()) {
            let Some(nth) = area.change else { continue };
            let target = &set.changes[nth].target;
            self.flaws
                .extend(own.flaws(nth).map(|flaw| (Flawed::Object(target.to_string()), flaw)));
            let subject = Subject {
                role: Role::Proposal,
                selection: Selection::object(target),
                certainty: None,
                index: Some(nth),
            };
            let only_place = area.stretches.first().copied().filter(|_| area.stretches.len() == 1);
            let is_whole = self.add_own(&subject, own.shapes(nth), only_place)
                || self.add_along(&subject, &area.stretches, roads);
            self.unplaced.objects -= usize::from(is_whole);
        }
    }

    /// Without its road, an overlap is shown on the objects that meet the lock themselves.
    fn add_overlaps(&mut self, conflict: &Conflict, assessment: &Assessment, own: &OwnShapes) {
        let evidence = assessment.evidence();
        for (nth, overlap) in conflict.overlaps.iter().enumerate() {
            let selection = Selection::overlap(conflict.lock_id, overlap.stretch);
            let certainty = evidence.rules().outcome(overlap.reason);
            let subject = Subject { role: Role::Overlap, selection, certainty, index: Some(nth) };
            let before = self.features.len();
            let mut is_whole = self.add_along(&subject, &[overlap.stretch], evidence.roads());
            if self.features.len() == before {
                let indirect: BTreeSet<_> =
                    overlap.chains.iter().map(|it| it.object.index).collect();
                let direct = overlap.objects.iter().filter(|it| !indirect.contains(&it.index));
                is_whole = self.add_own(
                    &subject,
                    direct.flat_map(|it| own.shapes(it.index)),
                    Some(overlap.stretch),
                );
            }
            self.unplaced.overlaps += usize::from(!is_whole);
        }
    }

    /// Says whether there were stretches, and all of them could be placed whole.
    fn add_along(&mut self, subject: &Subject, stretches: &[Stretch], roads: &Roads) -> bool {
        let mut is_whole = !stretches.is_empty();
        for &stretch in stretches {
            let placed = veglas_geo::place(roads, stretch);
            if !placed.as_ref().is_some_and(|it| it.is_whole) {
                is_whole = false;
                let flaws = roads
                    .parts(stretch)
                    .filter_map(|(it, _)| Some((Flawed::Road(it.stretch), it.flaw()?)));
                self.flaws.extend(flaws);
            }
            self.features.extend(placed.and_then(|it| subject.at(it.shape, Some(stretch), false)));
        }
        is_whole
    }

    /// Says whether there were any.
    fn add_own<'a>(
        &mut self,
        subject: &Subject,
        shapes: impl Iterator<Item = &'a Shape>,
        stretch: Option<Stretch>,
    ) -> bool {
        let before = self.features.len();
        self.features.extend(shapes.filter_map(|shape| subject.at(shape.clone(), stretch, true)));
        self.features.len() > before
    }

    pub fn chosen<'a>(&'a self, selection: &'a Selection) -> impl Iterator<Item = &'a Feature> {
        self.features.iter().filter(move |feature| feature.selection == *selection)
    }

    /// The topmost feature within `reach`. Of several, the smallest is the hardest to hit otherwise.
    pub fn at(&self, point: Coord, reach: f64) -> Option<&Feature> {
        let margin = Coord { x: reach, y: reach };
        let around = Rect::new(point - margin, point + margin);
        let near = self.features.iter().filter(|it| it.bounds.intersects(&around));
        let hit = near
            .map(|it| (it, veglas_geo::distance(&it.shape, point)))
            .filter(|(_, off)| *off <= reach);
        let cost = |(it, off): &(&Feature, f64)| {
            off + (it.bounds.width() + it.bounds.height()).min(reach * 4.0) / 4.0
        };
        hit.min_by(|a, b| b.0.role.cmp(&a.0.role).then(cost(a).total_cmp(&cost(b))))
            .map(|(it, _)| it)
    }

    /// What follows a choice, or comes before it, for stepping through by keyboard. Overlaps lead.
    pub fn step(&self, from: &Selection, is_forward: bool) -> Option<&Selection> {
        let of_role =
            |role| self.features.iter().filter(move |it| it.role == role).map(|it| &it.selection);
        let mut order: Vec<_> =
            [Role::Overlap, Role::Lock, Role::Proposal].into_iter().flat_map(of_role).collect();
        order.dedup();
        if !is_forward {
            order.reverse();
        }
        let next = order.iter().rposition(|it| *it == from).map_or(0, |at| at + 1);
        order.get(next).or(order.first()).copied()
    }

    /// What a first view should take in. A lock can be far longer than what it is in the way of.
    pub fn focus(&self) -> Option<Rect> {
        extent(self.features.iter().filter(|it| it.role != Role::Lock))
            .or_else(|| extent(&self.features))
    }
}

impl Subject {
    fn at(&self, shape: Shape, stretch: Option<Stretch>, is_own_shape: bool) -> Option<Feature> {
        let Self { role, selection, certainty, index } = self.clone();
        Some(Feature {
            role,
            selection,
            certainty,
            stretch,
            is_own_shape,
            bounds: shape.bounding_rect()?,
            shape,
            index,
        })
    }
}

pub fn extent<'a>(features: impl IntoIterator<Item = &'a Feature>) -> Option<Rect> {
    veglas_geo::enclosing(features.into_iter().map(|it| it.bounds))
}

/// The address of a point in Vegkart, NVDB's own map.
pub fn in_vegkart(point: Coord) -> Option<String> {
    let Coord { x, y } = veglas_geo::to_utm33_point(point)?;
    Some(format!("https://vegkart.atlas.vegvesen.no/#kartlag:geodata/@{x:.0},{y:.0},15"))
}
