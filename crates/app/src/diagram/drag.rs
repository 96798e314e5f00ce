//! Drawing a stretch on the diagram, or moving one of its ends.

use veglas_core::Stretch;

use super::Axis;

/// What a drag has done: `old`, if any, is to be replaced by `new`.
pub struct Redraw {
    pub old: Option<Stretch>,
    pub new: Stretch,
}

/// It stays on the link sequence where it began.
pub struct Drag {
    /// The end that stays, as a point.
    anchor: Stretch,
    stretch: Option<Stretch>,
}

impl Drag {
    /// Within `grip` of an end, the drag moves that end. Inside a stretch it redraws it, and outside
    /// it adds one. Both numbers are shares of the axis.
    pub fn begin(axis: &Axis, stretches: &[Stretch], share: f64, grip: f64) -> Option<Self> {
        let is_near =
            |end: Stretch| axis.shares(end).iter().any(|(at, _)| (at - share).abs() <= grip);
        let by_end = stretches.iter().find_map(|&stretch| {
            let [from, to] =
                [stretch.from, stretch.to].map(|at| Stretch::point(stretch.sequence, at));
            let (_, anchor) =
                [(from, to), (to, from)].into_iter().find(|(end, _)| is_near(*end))?;
            Some(Self { anchor, stretch: Some(stretch) })
        });
        by_end.or_else(|| {
            let anchor = axis.point(share)?;
            Some(Self { anchor, stretch: stretches.iter().copied().find(|it| it.contains(anchor)) })
        })
    }

    pub fn move_to(&mut self, axis: &Axis, share: f64) -> Option<Redraw> {
        let Stretch { sequence, from: anchor, .. } = self.anchor;
        let new = Stretch::between(sequence, anchor, axis.position_on(sequence, share)?);
        (!new.is_point()).then(|| Redraw { old: self.stretch.replace(new), new })
    }
}
