//! Change sets that get in each other's way without any lock.

use crate::{ChangeSet, Checker, Link, ObjectId, Order};

/// Two sets, by their indices, that change the same objects. The one that runs second will find
/// that they have changed, and be rejected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub first: usize,
    pub second: usize,
    pub objects: Vec<ObjectId>,
}

/// Pairs each set that changes an object, itself or by cascade, with the first that does.
pub fn clashes<'a>(checker: &Checker, sets: impl IntoIterator<Item = &'a ChangeSet>) -> Vec<Clash> {
    let mut changed = Vec::new();
    for (nth, set) in sets.into_iter().enumerate() {
        let footprint = checker.footprint(set);
        let cascaded =
            footprint.areas.iter().filter(|area| matches!(area.reached, Some((_, Link::Cascade))));
        let named = set.changes.iter().filter_map(|change| change.stored_id());
        changed.extend(
            named
                .chain(cascaded.filter_map(|area| area.stored).map(|(id, _)| id))
                .map(|id| (id, nth)),
        );
    }
    changed.order_distinct();
    let by_object = changed.chunk_by(|a, b| a.0 == b.0);
    let mut pairs: Vec<_> = by_object
        .flat_map(|sets| sets[1..].iter().map(|&(id, second)| ((sets[0].1, second), id)))
        .collect();
    pairs.order_distinct();
    let clash = |same: &[((usize, usize), ObjectId)]| Clash {
        first: same[0].0.0,
        second: same[0].0.1,
        objects: same.iter().map(|(_, id)| *id).collect(),
    };
    pairs.chunk_by(|a, b| a.0 == b.0).map(clash).collect()
}
