//! Road objects as they are stored today, and where neighbours have been searched for.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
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
    /// Sorted, and merged for each type.
    searched: Vec<Search>,
    /// Built on first use, since few change sets have neighbours.
    places: OnceLock<Vec<Places>>,
}

/// Where the latest version of each object of one type lies.
#[derive(Clone, Debug)]
struct Places {
    type_id: TypeId,
    index: StretchIndex,
    ids: Vec<ObjectId>,
    /// One came without its location, and so could be anyone's neighbour.
    unreliable: bool,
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
            let mut all = std::mem::take(&mut self.searched);
            all.extend(batch.searched);
            all.order_distinct();
            for same in all.chunk_by(|a, b| a.type_id == b.type_id) {
                let mut stretches = same.iter().map(|search| search.stretch).collect();
                merge_stretches(&mut stretches);
                self.searched
                    .extend(stretches.into_iter().map(|stretch| Search { stretch, ..same[0] }));
            }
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
        let mut versions: Vec<_> = self.iter().cloned().collect();
        versions.order_by(|stored| (stored.id, stored.version));
        LookupBatch { versions, searched: self.searched.clone() }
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
        let start =
            |search: &Search| (search.type_id, search.stretch.sequence, search.stretch.from);
        let after = self.searched.partition_point(|other| start(other) <= start(&search));
        let covers = |other: &Search| {
            other.type_id == search.type_id && other.stretch.contains(search.stretch)
        };
        self.searched[..after].last().is_some_and(covers)
            && !self.places(search.type_id).is_some_and(|places| places.unreliable)
    }

    /// Calls `found` with each object of the type that overlaps or touches the stretch.
    pub(crate) fn neighbours(&self, search: Search, mut found: impl FnMut(ObjectId)) {
        if let Some(Places { index, ids, .. }) = self.places(search.type_id) {
            index.search(&[search.stretch], &mut |hits| {
                hits.iter().for_each(|hit| found(ids[hit.slot as usize]))
            });
        }
    }

    fn places(&self, type_id: TypeId) -> Option<&Places> {
        let all = self.places.get_or_init(|| {
            let mut latest: Vec<_> = self.objects.values().filter_map(|all| all.last()).collect();
            latest.order_by(|object| object.type_id);
            latest.chunk_by(|a, b| a.type_id == b.type_id).map(Places::of).collect()
        });
        all.binary_search_by_key(&type_id, |places| places.type_id).ok().map(|at| &all[at])
    }
}

impl Places {
    fn of(objects: &[&ObjectVersion]) -> Self {
        let mut index = StretchIndex::default();
        let rows = objects.iter().map(|object| object.stretches()).zip(Slot::MIN..);
        index.extend(&rows.collect::<Vec<_>>());
        Self {
            type_id: objects[0].type_id,
            index,
            ids: objects.iter().map(|object| object.id).collect(),
            unreliable: objects.iter().any(|object| object.location.is_none()),
        }
    }
}
