//! Road objects as they are stored today, and where neighbours have been searched for.

use std::{collections::BTreeMap, sync::OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    Date, Fact, ObjectId, Stretch, Timestamp, TypeId, Version, Work,
    index::{Slot, StretchIndex},
    merge_stretches,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub start: Date,
    pub end: Option<Date>,
}

/// One version of a road object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectVersion {
    pub id: ObjectId,
    pub version: Version,
    pub type_id: TypeId,
    pub period: Fact<Period>,
    pub location: Fact<Vec<Stretch>>,
    pub children: Fact<Vec<(TypeId, ObjectId)>>,
    pub changed_at: Fact<Timestamp>,
}

#[expect(clippy::disallowed_methods, reason = "these say what is known, and promise no more")]
impl ObjectVersion {
    /// Whether it is known to have ended by then.
    pub fn has_ended_by(&self, day: Date) -> bool {
        self.period.stated().and_then(|period| period.end).is_some_and(|end| end <= day)
    }

    pub fn known_stretches(&self) -> &[Stretch] {
        self.location.stated().map_or(&[], Vec::as_slice)
    }

    pub fn known_children(&self) -> impl Iterator<Item = ObjectId> {
        self.children.stated().into_iter().flatten().map(|(_, id)| *id)
    }

    /// Of two readings of one version, keeps the later, or all that they say if neither is. Dates
    /// that they disagree on are not known.
    fn absorb(&mut self, other: Self) {
        match (self.changed_at.stated(), other.changed_at.stated()) {
            (Some(old), Some(new)) if new > old => *self = other,
            (Some(old), Some(new)) if new < old => {}
            _ => {
                self.period = match (self.period.stated(), other.period.stated()) {
                    (Some(a), Some(b)) if self.period != other.period => Fact::at_least(Period {
                        start: a.start.min(b.start),
                        end: a.end.zip(b.end).map(|(a, b)| a.max(b)),
                    }),
                    (Some(_), None) => self.period.clone(),
                    _ => other.period,
                };
                if other.changed_at.is_known() {
                    self.changed_at = other.changed_at;
                }
                self.location.unite(other.location);
                self.children.unite(other.children);
            }
        }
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
    /// Objects that came with a list of their parents, which only the enriched API gives.
    pub parents: Vec<(ObjectId, Vec<(TypeId, ObjectId)>)>,
    /// Those of the versions that came in an answer which may have lost others of their object's.
    pub cut_short: Vec<(ObjectId, Version)>,
}

impl LookupBatch {
    pub fn append(&mut self, mut other: Self) {
        self.versions.append(&mut other.versions);
        self.searched.append(&mut other.searched);
        self.parents.append(&mut other.parents);
        self.cut_short.append(&mut other.cut_short);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lookups {
    /// Each object's versions, rising.
    objects: FxHashMap<ObjectId, Vec<ObjectVersion>>,
    /// Sorted, and merged for each type.
    searched: Vec<Search>,
    listed_parents: FxHashMap<ObjectId, Fact<Vec<(TypeId, ObjectId)>>>,
    ties: Ties,
    cut_short: FxHashSet<(ObjectId, Version)>,
    /// Built on first use, since few change sets have neighbours.
    places: OnceLock<Vec<Places>>,
}

/// For each child and parent, the last of the parent's versions that has the child.
type Ties = BTreeMap<(ObjectId, ObjectId), Version>;

fn tie(ties: &mut Ties, parent: &ObjectVersion) {
    for child in parent.known_children() {
        let last = ties.entry((child, parent.id)).or_insert(parent.version);
        *last = parent.version.max(*last);
    }
}

fn untie(ties: &mut Ties, versions: &[ObjectVersion]) {
    for parent in versions {
        for child in parent.known_children() {
            ties.remove(&(child, parent.id));
        }
    }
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
    pub(crate) fn add(&mut self, batch: LookupBatch) {
        self.places.take();
        let cut_short: FxHashSet<_> = batch.cut_short.into_iter().collect();
        for (child, parents) in batch.parents {
            self.listed_parents.entry(child).or_insert(Fact::UNKNOWN).unite(Fact::known(parents));
        }
        for new in batch.versions {
            // One whole answer is enough, whenever it comes.
            let key = (new.id, new.version);
            if !cut_short.contains(&key) {
                self.cut_short.remove(&key);
            } else if self.version(new.id, new.version).is_none() {
                self.cut_short.insert(key);
            }
            let versions = self.objects.entry(new.id).or_insert_with(|| Vec::with_capacity(1));
            match versions.binary_search_by_key(&new.version, |old| old.version) {
                Ok(same) if versions[same] == new => {}
                Ok(same) => {
                    untie(&mut self.ties, versions);
                    versions[same].absorb(new);
                    versions.iter().for_each(|version| tie(&mut self.ties, version));
                }
                Err(place) => {
                    tie(&mut self.ties, &new);
                    versions.insert(place, new);
                }
            }
        }
        if !batch.searched.is_empty() {
            let mut all = std::mem::take(&mut self.searched);
            all.extend(batch.searched);
            all.sort_unstable();
            all.dedup();
            for same in all.chunk_by(|a, b| a.type_id == b.type_id) {
                let mut stretches = same.iter().map(|search| search.stretch).collect();
                merge_stretches(&mut stretches);
                self.searched
                    .extend(stretches.into_iter().map(|stretch| Search { stretch, ..same[0] }));
            }
        }
    }

    /// Forgets every version of an object.
    pub(crate) fn remove(&mut self, id: ObjectId) -> Vec<ObjectVersion> {
        self.places.take();
        let versions = self.objects.remove(&id).unwrap_or_default();
        untie(&mut self.ties, &versions);
        versions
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

    /// The objects that have `child` in any version, by rising id.
    pub fn ever_parents(&self, child: ObjectId) -> impl Iterator<Item = ObjectId> {
        let ties = self.ties.range((child, ObjectId(0))..=(child, ObjectId(u64::MAX)));
        ties.map(|((_, parent), _)| *parent)
    }

    /// The latest version of each looked-up object that has `child` there. There may be others.
    pub fn parents(&self, child: ObjectId) -> impl Iterator<Item = &ObjectVersion> {
        let parents = self.ever_parents(child).filter(move |it| self.is_named_by(child, *it));
        parents.filter_map(|parent| self.latest(parent))
    }

    /// Whether the latest version of `parent` is known to have `child`.
    pub(crate) fn is_named_by(&self, child: ObjectId, parent: ObjectId) -> bool {
        let last = self.ties.get(&(child, parent));
        last.zip(self.latest(parent)).is_some_and(|(last, latest)| *last == latest.version)
    }

    pub(crate) fn listed_parents(&self, child: ObjectId) -> &Fact<Vec<(TypeId, ObjectId)>> {
        static UNLISTED: Fact<Vec<(TypeId, ObjectId)>> = Fact::UNKNOWN;
        self.listed_parents.get(&child).unwrap_or(&UNLISTED)
    }

    pub(crate) fn came_cut_short(&self, stored: &ObjectVersion) -> bool {
        self.cut_short.contains(&(stored.id, stored.version))
    }

    /// Every version of every object, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &ObjectVersion> {
        self.objects.values().flatten()
    }

    /// All of it, in a fixed order, to save.
    pub fn to_batch(&self) -> LookupBatch {
        let mut versions: Vec<_> = self.iter().cloned().collect();
        versions.sort_by_key(|stored| (stored.id, stored.version));
        #[expect(clippy::disallowed_methods, reason = "only whole lists are kept here")]
        let listed =
            self.listed_parents.iter().filter_map(|(id, it)| Some((*id, it.stated()?.clone())));
        let (mut parents, mut cut_short): (Vec<_>, Vec<_>) =
            (listed.collect(), self.cut_short.iter().copied().collect());
        parents.sort_unstable();
        cut_short.sort_unstable();
        LookupBatch { versions, searched: self.searched.clone(), parents, cut_short }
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
    pub(crate) fn neighbours(&self, search: Search, work: &Work, mut found: impl FnMut(ObjectId)) {
        if let Some(Places { index, ids, .. }) = self.places(search.type_id) {
            index.search(&[search.stretch], work, |hit| found(ids[hit.slot as usize]));
        }
    }

    fn places(&self, type_id: TypeId) -> Option<&Places> {
        let all = self.places.get_or_init(|| {
            let mut latest: Vec<_> = self.objects.values().filter_map(|all| all.last()).collect();
            latest.sort_by_key(|object| object.type_id);
            latest.chunk_by(|a, b| a.type_id == b.type_id).map(Places::of).collect()
        });
        all.binary_search_by_key(&type_id, |places| places.type_id).ok().map(|at| &all[at])
    }
}

impl Places {
    fn of(objects: &[&ObjectVersion]) -> Self {
        let mut index = StretchIndex::default();
        let rows = objects.iter().map(|object| object.known_stretches()).zip(Slot::MIN..);
        index.extend(&rows.collect::<Vec<_>>());
        Self {
            type_id: objects[0].type_id,
            index,
            ids: objects.iter().map(|object| object.id).collect(),
            unreliable: objects.iter().any(|object| !object.location.is_known()),
        }
    }
}
