//! The few names that a view of the map has room for.

use std::collections::BTreeMap;

use veglas_core::{LockId, Roads, Segment};
use veglas_geo::{Coord, Intersects, Rect, Shape, middle};

use super::{Role, Scene};

const MOST_LOCKS: usize = 20;
const MOST_ROADS: usize = 15;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Labelled {
    Lock(LockId),
    /// Its number, and its street's name if it has one.
    Road(String),
}

pub struct Label {
    pub what: Labelled,
    pub at: Coord,
}

impl Scene {
    /// The most important first. Where the locks are too many to name, none is.
    pub fn labels(&self, roads: &Roads, view: Rect) -> Vec<Label> {
        let mut locks = BTreeMap::new();
        for feature in
            self.features.iter().filter(|it| it.role == Role::Lock && it.bounds.intersects(&view))
        {
            if locks.len() > MOST_LOCKS {
                break;
            }
            let at = middle(&feature.shape).filter(|at| view.intersects(at));
            locks.extend(feature.selection.lock_id.zip(at));
        }
        if locks.len() > MOST_LOCKS {
            locks.clear();
        }
        let locks = locks.into_iter().map(|(id, at)| Label { what: Labelled::Lock(id), at });
        locks.chain(road_labels(roads, view)).collect()
    }
}

/// The roads that fill most of the view, each named at its longest segment there.
fn road_labels(roads: &Roads, view: Rect) -> impl Iterator<Item = Label> {
    let mut by_name = BTreeMap::<_, (f64, f64, &Segment)>::new();
    for segment in roads.segments() {
        let Some(bounds) =
            segment.course().map(|it| it.bounds).filter(|it| view.intersects(&it.center()))
        else {
            continue;
        };
        let number = segment.road().and_then(|road| road.split(' ').next());
        let size = bounds.width().hypot(bounds.height());
        let (total, longest, best) =
            by_name.entry((number, segment.street.as_deref())).or_insert((0.0, size, segment));
        *total += size;
        if size > *longest {
            (*longest, *best) = (size, segment);
        }
    }
    by_name.remove(&(None, None));
    let mut named = Vec::from_iter(by_name);
    named.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    named.into_iter().take(MOST_ROADS).filter_map(|((number, street), (.., segment))| {
        let name = number.into_iter().chain(street).collect::<Vec<_>>().join(" ");
        Some(Label {
            what: Labelled::Road(name),
            at: middle(&Shape::from(segment.course()?.line.clone()))?,
        })
    })
}
