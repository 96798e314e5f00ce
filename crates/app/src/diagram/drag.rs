//! Drawing a stretch on the diagram, or moving one of its ends.

use std::mem;

use veglas_core::{SequenceId, Stretch};

use super::Axis;

/// What a drag has done: `old` is to be replaced by `new`.
pub struct Redraw {
    pub old: Vec<Stretch>,
    pub new: Vec<Stretch>,
}

/// Stretches that join across link sequences look like one, and are dragged as one.
pub struct Drag {
    /// The end that stays, as a point and as a share.
    anchor: (Stretch, f64),
    stretches: Vec<Stretch>,
}

impl Drag {
    /// Within `grip` of an end, the drag moves that end. Inside a stretch it redraws it, and outside
    /// it adds one. Both numbers are shares of the axis.
    pub fn begin(axis: &Axis, all: &[Stretch], share: f64, grip: f64) -> Option<Self> {
        let is_near =
            |end: &Stretch| axis.shares(*end).iter().any(|(at, _)| (at - share).abs() <= grip);
        let is_free =
            |end: &Stretch| !all.iter().flat_map(ends).any(|other| axis.joins(*end, other));
        let by_end = all.iter().find_map(|stretch| {
            let held = ends(stretch).into_iter().filter(is_near).find(is_free)?;
            let stretches = joined(axis, all, *stretch);
            let stays = stretches
                .iter()
                .flat_map(ends)
                .filter(is_free)
                .find(|it| *it != held)
                .unwrap_or(held);
            let shares =
                stretches.iter().flat_map(|it| axis.shares(*it)).flat_map(<[f64; 2]>::from);
            let farthest = shares.max_by(|a, b| (a - share).abs().total_cmp(&(b - share).abs()))?;
            Some(Self { anchor: (stays, farthest), stretches })
        });
        by_end.or_else(|| {
            let point = axis.point(share)?;
            let around = all.iter().find(|it| it.contains(point));
            Some(Self {
                anchor: (point, share),
                stretches: around.map(|it| joined(axis, all, *it)).unwrap_or_default(),
            })
        })
    }

    pub fn move_to(&mut self, axis: &Axis, share: f64) -> Option<Redraw> {
        let (point, anchor_share) = self.anchor;
        let part_on = |id: &SequenceId| {
            let start = if *id == point.sequence {
                point.from
            } else {
                axis.position_on(*id, anchor_share)?
            };
            Some(Stretch::between(*id, start, axis.position_on(*id, share)?))
                .filter(|it| !it.is_point())
        };
        let new: Vec<_> = axis.sequences().iter().filter_map(part_on).collect();
        (!new.is_empty())
            .then(|| Redraw { old: mem::replace(&mut self.stretches, new.clone()), new })
    }
}

fn ends(stretch: &Stretch) -> [Stretch; 2] {
    [stretch.from, stretch.to].map(|at| Stretch::point(stretch.sequence, at))
}

/// `first`, and all that hang together with it.
fn joined(axis: &Axis, all: &[Stretch], first: Stretch) -> Vec<Stretch> {
    let meet = |a: &Stretch, b: &Stretch| {
        ends(a).iter().any(|a| ends(b).iter().any(|b| axis.joins(*a, *b)))
    };
    let mut run = vec![first];
    while let Some(next) =
        all.iter().find(|it| !run.contains(it) && run.iter().any(|had| meet(had, it)))
    {
        run.push(*next);
    }
    run
}
