//! The stretch between two points that the user has clicked.

use veglas_core::{RoadQuery, Roads, Stretch};

/// `None` unless they lie on one link sequence, or on one road with nothing missing between them.
pub fn between(first: Stretch, second: Stretch, roads: &Roads) -> Option<Vec<Stretch>> {
    if first.sequence == second.sequence {
        return Some(vec![Stretch::between(first.sequence, first.from, second.from)]);
    }
    let pairs = roads.along(first).flat_map(|a| roads.along(second).map(move |b| (a, b)));
    let mut on_one_road = pairs.filter(|(a, b)| {
        (a.needed_municipality(), a.road()) == (b.needed_municipality(), b.road())
    });
    on_one_road.find_map(|(a, b)| {
        let query = RoadQuery::along(a, a.metre_at(first.from)?, b.metre_at(second.from)?)?;
        roads.locate(&query).ok()
    })
}
