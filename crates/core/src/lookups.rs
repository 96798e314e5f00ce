//! Road objects as they are stored today, and where neighbours have been searched for.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    Date, ObjectId, Order, Stretch, Timestamp, TypeId, Version,
    index::{Slot, StretchIndex},
    merge_stretches,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub start: Date,
    pub end: Option<Date>,
}

/// One version of a road object. A member is `None` when the look-up came without it, which is
/// not the same as empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectVersion {
    pub id: ObjectId,
    pub version: Version,
    pub type_id: TypeId,
    pub period: Option<Period>,
    pub location: Option<Vec<Stretch>>,
    pub children: Option<Vec<(TypeId, ObjectId)>>,
    pub changed_at: Option<Timestamp>,
}

impl ObjectVersion {
    /// Whether it has ended by the day that a change takes effect. With no day, any end counts.
    pub fn has_ended(&self, by: Option<Date>) -> bool {
        let end = self.period.and_then(|period| period.end);
        end.is_some_and(|end| by.is_none_or(|day| end <= day))
    }

    pub fn stretches(&self) -> &[Stretch] {
        self.location.as_deref().unwrap_or_default()
    }

    /// Of two readings of one version, keeps the later, or all that they say if neither is.
    fn absorb(&mut self, other: Self) {
        if other.changed_at > self.changed_at {
            *self = other;
        } else if other.changed_at == self.changed_at {
            self.period = other.period.or(self.period);
            unite(&mut self.location, other.location);
            unite(&mut self.children, other.children);
        }
    }
}

fn unite<T: Ord>(known: &mut Option<Vec<T>>, more: Option<Vec<T>>) {
    if let Some(more) = more.filter(|more| known.as_ref() != Some(more)) {
        let all = known.get_or_insert_default();
        all.extend(more);
        all.order_distinct();
    }
}

/// A place to search, or that was searched, for every object of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Search {
    pub type_id: TypeId,
    #[serde(flatten)]
    pub stretch: Stretch,
}

/// One answer from the read API, or one saved file of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LookupBatch {
    pub versions: Vec<ObjectVersion>,
    pub searched: Vec<Search>,
}

#[derive(Clone, Debug, Default)]
pub struct Lookups {
    /// Each object's versions, rising.
    objects: FxHashMap<ObjectId, Vec<ObjectVersion>>,
    /// Sorted and merged.
    searched: FxHashMap<TypeId, Vec<Stretch>>,
    /// Built on first use, since few change sets have neighbours.
    places: OnceLock<Places>,
}

/// Where the latest version of each object lies.
#[derive(Clone, Debug, Default)]
struct Places {
    by_type: FxHashMap<TypeId, StretchIndex>,
    ids: Vec<ObjectId>,
    /// Types with an object that came without its location, and so could be anyone's neighbour.
    unreliable: FxHashSet<TypeId>,
}

impl Lookups {
    pub fn add(&mut self, batch: LookupBatch) {
        self.places.take();
        for new in batch.versions {
            let versions = self.objects.entry(new.id).or_insert_with(|| Vec::with_capacity(1));
            match versions.binary_search_by_key(&new.version, |old| old.version) {
                Ok(same) => versions[same].absorb(new),
                Err(place) => versions.insert(place, new),
            }
        }
        if !batch.searched.is_empty() {
            for search in batch.searched {
                self.searched.entry(search.type_id).or_default().push(search.stretch);
            }
            self.searched.values_mut().for_each(merge_stretches);
        }
    }

    /// Forgets every version of an object.
    pub fn remove(&mut self, id: ObjectId) -> Vec<ObjectVersion> {
        self.places.take();
        self.objects.remove(&id).unwrap_or_default()
    }

    /// Rising, and empty for an object that hasn't been looked up.
    pub fn versions(&self, id: ObjectId) -> &[ObjectVersion] {
        self.objects.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn version(&self, id: ObjectId, version: Version) -> Option<&ObjectVersion> {
        let versions = self.versions(id);
        versions
            .binary_search_by_key(&version, |stored| stored.version)
            .ok()
            .map(|at| &versions[at])
    }

    pub fn latest(&self, id: ObjectId) -> Option<&ObjectVersion> {
        self.versions(id).last()
    }

    /// Every version of every object, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &ObjectVersion> {
        self.objects.values().flatten()
    }

    /// All of it, in a fixed order, to save.
    pub fn to_batch(&self) -> LookupBatch {
        let searched = self.searched.iter().flat_map(|(&type_id, all)| {
            all.iter().map(move |&stretch| Search { type_id, stretch })
        });
        let mut batch =
            LookupBatch { versions: self.iter().cloned().collect(), searched: searched.collect() };
        batch.versions.order_by(|stored| (stored.id, stored.version));
        batch.searched.order_distinct();
        batch
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// Whether [`neighbours`](Self::neighbours) can be trusted to find them all here.
    pub(crate) fn has_searched(&self, search: Search) -> bool {
        let Some(searched) = self.searched.get(&search.type_id) else { return false };
        let wanted = search.stretch;
        let after =
            searched.partition_point(|s| (s.sequence, s.from) <= (wanted.sequence, wanted.from));
        searched[..after].last().is_some_and(|covering| covering.contains(wanted))
            && !self.places().unreliable.contains(&search.type_id)
    }

    /// Calls `found` with each object of the type that overlaps or touches the stretch.
    pub(crate) fn neighbours(&self, search: Search, mut found: impl FnMut(ObjectId)) {
        let places = self.places();
        if let Some(index) = places.by_type.get(&search.type_id) {
            index.search(search.stretch, |_, slot| found(places.ids[slot as usize]));
        }
    }

    fn places(&self) -> &Places {
        self.places.get_or_init(|| {
            let mut places = Places::default();
            let mut rows: FxHashMap<TypeId, Vec<_>> = FxHashMap::default();
            for latest in self.objects.values().filter_map(|versions| versions.last()) {
                let slot = places.ids.len() as Slot;
                places.ids.push(latest.id);
                rows.entry(latest.type_id).or_default().push((latest.stretches(), slot));
                if latest.location.is_none() {
                    places.unreliable.insert(latest.type_id);
                }
            }
            for (type_id, rows) in rows {
                places.by_type.entry(type_id).or_default().extend(&rows);
            }
            places
        })
    }
}
