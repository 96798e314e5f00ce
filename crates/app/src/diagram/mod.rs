//! What the straight-line diagram shows: one strip a piece of road, one lane a lock.

mod axis;
mod drag;

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use veglas_core::{Certainty, Conflict, Lock, LockId, Stretch};

pub use self::{
    axis::Axis,
    drag::{Drag, Redraw},
};
use crate::{judgement::Judgement, selection::Selection};

/// How many strips are drawn before the user asks for more.
pub const AT_FIRST: usize = 4;

pub struct Strip {
    /// What the proposal claims here, and what choosing each of those chooses.
    pub wanted: Vec<(Stretch, Selection)>,
    /// The worst first.
    pub lanes: Vec<Lane>,
}

#[derive(Clone, PartialEq)]
pub struct Lane {
    pub lock: Arc<Lock>,
    pub held: Vec<Stretch>,
    /// `None` for a lock that is here without being in the way.
    pub certainty: Option<Certainty>,
    pub overlaps: Vec<Stretch>,
}

/// The axes worth drawing, in order. A change set shows those with conflicts. A lock shows all its
/// own, and keeps them in place while they are few, since the user may be dragging one.
pub fn axes(judgement: &Judgement) -> Vec<Axis> {
    let (evidence, is_lock) = (judgement.evidence(), judgement.set().is_none());
    let mut met = BTreeMap::<_, Vec<_>>::new();
    for overlap in judgement.report().conflicts.iter().flat_map(|it| &it.overlaps) {
        met.entry(overlap.stretch.sequence).or_default().push(overlap);
    }
    // One with no conflict can still share a strip, if its road is known.
    let may_show = |it: &&Stretch| {
        is_lock
            || met.contains_key(&it.sequence)
            || evidence.roads().on(it.sequence).next().is_some()
    };
    let claimed = judgement.assessment.footprint().areas.iter().flat_map(|area| &area.stretches);
    let axes = Axis::covering(claimed.filter(may_show).copied().collect(), evidence.roads());

    let worst = |axis: &Axis| {
        let overlaps = axis.sequences().iter().filter_map(|id| met.get(id)).flatten();
        overlaps
            .filter(|it| axis.shows(it.stretch))
            .filter_map(|it| evidence.rules().outcome(it.reason))
            .max()
    };
    let mut ranked: Vec<_> = axes.into_iter().map(|axis| (worst(&axis), axis)).collect();
    ranked.retain(|(worst, _)| is_lock || worst.is_some());
    if !is_lock || ranked.len() > AT_FIRST {
        ranked.sort_by_key(|(worst, _)| Reverse(*worst));
    }
    ranked.into_iter().map(|(_, axis)| axis).collect()
}

/// Where in the diagram a choice is first seen.
pub fn place_of(judgement: &Judgement, selection: &Selection) -> Option<Stretch> {
    let of_lock =
        || Some(judgement.report().conflict(selection.lock_id?)?.overlaps.first()?.stretch);
    let of_object = || {
        let name = selection.object.as_ref()?;
        let nth = judgement.set()?.changes.iter().position(|it| it.target.to_string() == *name);
        let area = judgement.assessment.footprint().areas.iter().find(|it| it.change == nth)?;
        area.stretches.first().copied()
    };
    selection.stretch.or_else(of_lock).or_else(of_object)
}

pub fn strip(judgement: &Judgement, axis: &Axis) -> Strip {
    let (evidence, mut lanes) = (judgement.evidence(), BTreeMap::new());
    let whole: Vec<_> = axis.sequences().iter().map(|id| Stretch::whole(*id)).collect();
    evidence.locks().search(&whole, |_, lock, held, _| {
        if axis.shows(held) {
            lane_of(&mut lanes, lock).held.push(held);
        }
    });
    for Conflict { lock, overlaps, .. } in &judgement.report().conflicts {
        for overlap in overlaps.iter().filter(|it| axis.shows(it.stretch)) {
            let lane = lane_of(&mut lanes, lock);
            lane.certainty = lane.certainty.max(evidence.rules().outcome(overlap.reason));
            lane.overlaps.push(overlap.stretch);
        }
    }
    let mut lanes: Vec<_> = lanes.into_values().collect();
    lanes.sort_by_key(|lane| Reverse(lane.certainty));

    let mut wanted = Vec::new();
    for area in &judgement.assessment.footprint().areas {
        let object = judgement.set().zip(area.change).map(|(set, nth)| &set.changes[nth].target);
        let here = area.stretches.iter().filter(|it| axis.shows(**it));
        wanted.extend(
            here.map(|it| (*it, object.map_or_else(|| Selection::stretch(*it), Selection::object))),
        );
    }
    Strip { wanted, lanes }
}

fn lane_of<'a>(lanes: &'a mut BTreeMap<LockId, Lane>, lock: &Arc<Lock>) -> &'a mut Lane {
    let empty =
        || Lane { lock: Arc::clone(lock), held: Vec::new(), certainty: None, overlaps: Vec::new() };
    lanes.entry(lock.id).or_insert_with(empty)
}

impl Strip {
    /// What a click in the proposal's own lane chooses. The numbers are shares of the axis.
    pub fn choice(&self, axis: &Axis, share: f64, grip: f64) -> Option<Selection> {
        shortest_at(axis, share, grip, self.wanted.iter().map(|(stretch, it)| (*stretch, it)))
            .cloned()
    }
}

impl Lane {
    /// An overlap where there is one, and else the lock.
    pub fn choice(&self, axis: &Axis, share: f64, grip: f64) -> Selection {
        let overlap = shortest_at(axis, share, grip, self.overlaps.iter().map(|it| (*it, *it)));
        Selection { stretch: overlap, ..Selection::lock(self.lock.id) }
    }

    pub fn chosen(&self, selection: &Selection) -> Vec<Stretch> {
        match selection.stretch {
            _ if selection.lock_id != Some(self.lock.id) => Vec::new(),
            Some(overlap) => self.overlaps.iter().copied().filter(|it| *it == overlap).collect(),
            None => [&self.held[..], &self.overlaps].concat(),
        }
    }
}

/// The shortest, so that a point on a line can be chosen.
fn shortest_at<T>(
    axis: &Axis,
    share: f64,
    grip: f64,
    all: impl Iterator<Item = (Stretch, T)>,
) -> Option<T> {
    let is_hit = |stretch: Stretch| {
        axis.shares(stretch).iter().any(|(from, to)| (from - grip..=to + grip).contains(&share))
    };
    let hit = all.filter(|(stretch, _)| is_hit(*stretch));
    hit.min_by_key(|(stretch, _)| stretch.to.steps() - stretch.from.steps()).map(|(_, it)| it)
}
