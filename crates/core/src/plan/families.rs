//! Which changes depend on each other, and so must be submitted together.

use rustc_hash::FxHashMap;

use crate::{
    ChangeSet, Child, Contact, Footprint, Link, Lookups, ObjectVersion, Stretch, Target, TypeId,
};

/// For each change, the lowest index in its family.
pub(super) fn families(set: &ChangeSet, footprint: &Footprint, lookups: &Lookups) -> Vec<usize> {
    let mut families = Families((0..set.changes.len()).collect());
    join_by_object(set, footprint, lookups, &mut families);
    join_by_place(set, footprint, &mut families);
    (0..set.changes.len()).map(|change| families.head(change)).collect()
}

/// A union-find forest.
struct Families(Vec<usize>);

impl Families {
    fn head(&mut self, mut change: usize) -> usize {
        while self.0[change] != change {
            self.0[change] = self.0[self.0[change]];
            change = self.0[change];
        }
        change
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.head(a), self.head(b));
        self.0[a.max(b)] = a.min(b);
    }
}

/// Changes that name or reach the same object, in the file or not. That is how closing a manhole's
/// old parent stays with giving it a new one.
fn join_by_object(
    set: &ChangeSet,
    footprint: &Footprint,
    lookups: &Lookups,
    families: &mut Families,
) {
    let (mut by_temp_id, mut by_id) = (FxHashMap::default(), FxHashMap::default());
    for (index, change) in set.changes.iter().enumerate() {
        let (mut temp_ids, mut ids) = (Vec::new(), Vec::new());
        match &change.target {
            Target::New(temp_id) => temp_ids.push(temp_id),
            Target::Stored { id, .. } => {
                let versions = lookups.versions(*id).iter();
                ids.extend(versions.flat_map(ObjectVersion::known_children).chain([*id]));
            }
        }
        for child in change.children() {
            match child {
                Child::New(temp_id) => temp_ids.push(temp_id),
                Child::Stored(id) => {
                    // Parents that aren't known are listed as unchecked.
                    let parents = lookups.listed_parents(*id).read(|| ()).into_iter().flatten();
                    ids.extend(parents.map(|(_, parent)| *parent).chain([*id]));
                }
            }
        }
        temp_ids
            .into_iter()
            .for_each(|id| families.join(index, *by_temp_id.entry(id.as_str()).or_insert(index)));
        ids.into_iter().for_each(|id| families.join(index, *by_id.entry(id).or_insert(index)));
    }
    for areas in footprint.areas.chunk_by(|a, b| a.change == b.change) {
        // Neighbours come last, and are only near, not kin.
        for area in
            areas.iter().take_while(|area| !matches!(area.reached, Some((_, Link::Neighbour))))
        {
            if let (Some(index), Some((id, _))) = (area.change, area.stored) {
                families.join(index, *by_id.entry(id).or_insert(index));
            }
        }
    }
}

/// Changes of one type whose old or new stretches overlap, such as a closing and its replacement.
fn join_by_place(set: &ChangeSet, footprint: &Footprint, families: &mut Families) {
    let own = footprint.areas.iter().filter(|area| area.reached.is_none());
    let places = own.flat_map(|area| {
        area.change
            .into_iter()
            .flat_map(|index| area.stretches.iter().map(move |stretch| (*stretch, index)))
    });
    let mut places: Vec<(TypeId, Stretch, usize)> =
        places.map(|(stretch, index)| (set.changes[index].type_id, stretch, index)).collect();
    places.sort_unstable();
    places.dedup();
    for road in places.chunk_by(|a, b| (a.0, a.1.sequence) == (b.0, b.1.sequence)) {
        // What reaches furthest so far. A point wins a tie, since it overlaps a line that starts there.
        let (_, mut furthest, mut owner) = road[0];
        for &(_, stretch, index) in &road[1..] {
            if matches!(furthest.meet(stretch), Some((_, Contact::Overlap))) {
                families.join(owner, index);
            }
            if stretch.to >= furthest.to {
                (furthest, owner) = (stretch, index);
            }
        }
    }
}
