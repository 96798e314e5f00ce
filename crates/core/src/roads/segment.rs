//! One piece of a link sequence, with all that the read API says of it.

use geo_types::{LineString, Rect};

use super::{Alongside, Reference};
use crate::{NodeId, Position, Stretch};

/// Each `None` is something that its source didn't say.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub stretch: Stretch,
    pub metering: Option<Metering>,
    pub municipality: Option<u32>,
    pub street: Option<String>,
    pub level: Option<Level>,
    /// Where a carriageway or a lane lies on its main road (`superstedfesting`).
    pub main: Option<MainPlace>,
    /// At its start and its end. A segment may also end between two nodes.
    pub nodes: Option<[Option<NodeId>; 2]>,
    pub geometry: Option<Geometry>,
}

/// The road that a segment is part of, along which the metres run evenly.
#[derive(Clone, Debug, PartialEq)]
pub struct Metering {
    /// The reference without its last metres: `EV6 S1D1`.
    pub road: String,
    /// The lowest and the highest metre.
    pub metres: (f64, f64),
    /// Whether the metres rise with the positions. Without it, nothing inside can be worked out.
    pub rising: Option<bool>,
}

/// `detaljnivå`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Route,
    RouteAndCarriageway,
    Carriageway,
    Lane,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MainPlace {
    pub stretch: Stretch,
    /// Whether the positions of the two rise together.
    pub same_way: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// As it was given, so that it can be saved and served unchanged.
    pub wkt: String,
    pub srid: Option<u32>,
    pub course: Result<Course, Flaw>,
}

/// Where a segment runs, in Web Mercator.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub line: LineString,
    pub bounds: Rect,
}

/// Why a shape can't be placed. It changes no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Unreadable,
    UnknownSrid(Option<u32>),
    /// Its numbers make no sense in the system that it names.
    OutOfRange,
}

impl Segment {
    pub fn new(stretch: Stretch) -> Self {
        let (metering, municipality, street, level, main, nodes, geometry) = Default::default();
        Self { stretch, metering, municipality, street, level, main, nodes, geometry }
    }

    pub fn road(&self) -> Option<&str> {
        self.metering.as_ref().map(|it| it.road.as_str())
    }

    /// Municipal, private and forest roads are numbered anew in each municipality.
    pub fn needed_municipality(&self) -> Option<u32> {
        self.municipality.filter(|_| self.road().is_some_and(|it| it.starts_with(['K', 'P', 'S'])))
    }

    pub fn course(&self) -> Option<&Course> {
        self.geometry.as_ref()?.course.as_ref().ok()
    }

    pub fn flaw(&self) -> Option<Flaw> {
        self.geometry.as_ref()?.course.as_ref().err().copied()
    }

    pub fn is_main(&self) -> bool {
        self.main.is_none() && matches!(self.level, Some(Level::Route | Level::RouteAndCarriageway))
    }

    /// The metre at a position in it, where that can be worked out.
    pub fn metre_at(&self, at: Position) -> Option<f64> {
        let Metering { metres: (low, high), rising, .. } = self.metering.as_ref()?;
        let share = self.stretch.share_before(at)?;
        Some(low + (high - low) * if (*rising)? { share } else { 1.0 - share })
    }

    /// The position at a metre, or at the end that is nearest to it.
    pub fn position_at(&self, metre: f64) -> Option<Position> {
        let Metering { metres: (low, high), rising, .. } = self.metering.as_ref()?;
        let share = (low < high).then(|| (metre - low) / (high - low))?;
        Some(self.stretch.at_share(if (*rising)? { share } else { 1.0 - share }))
    }

    /// The part of it between two metres, if it has more than an end there.
    pub fn between(&self, from: f64, to: f64) -> Option<Stretch> {
        let metres = self.metering.as_ref()?.metres;
        let (low, high) = (from.max(metres.0), to.min(metres.1));
        if low > high || low == high && from != to {
            return None;
        }
        let ends = self.position_at(low).zip(self.position_at(high));
        Some(ends.map_or(self.stretch, |(a, b)| Stretch::between(self.stretch.sequence, a, b)))
    }

    /// For a part of it.
    pub(super) fn reference(&self, part: Stretch) -> Option<Reference<'_>> {
        let Metering { road, metres, .. } = self.metering.as_ref()?;
        let (a, b) = self.metre_at(part.from).zip(self.metre_at(part.to)).unwrap_or(*metres);
        let (from, to) = (a.min(b).round() as u32, a.max(b).round() as u32);
        Some(Reference { municipality: self.needed_municipality(), road, from, to })
    }

    pub(super) fn along_main(&self) -> Option<Alongside> {
        let MainPlace { stretch: other, same_way } = self.main?;
        Some(Alongside { own: self.stretch, other, same_way })
    }

    pub(super) fn contradicts(&self, other: &Self) -> bool {
        self.road().zip(other.road()).is_some_and(|(own, other)| own != other)
    }

    /// Whether it can take the place of an older segment with nothing lost.
    pub(super) fn says_all_of(&self, older: &Self) -> bool {
        let said = |it: &Self| {
            let Self { metering, level, main, nodes, .. } = it;
            [
                metering.is_some(),
                level.is_some(),
                main.is_some(),
                nodes.is_some(),
                it.course().is_some(),
            ]
        };
        said(self).into_iter().zip(said(older)).all(|(new, old)| new || !old)
    }
}
