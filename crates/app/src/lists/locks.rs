use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use veglas_core::{Lock, LockTable, Owner, SequenceId, Stretch, Timestamp, TypeId};
use veglas_nvdb::{http::Query, read_stretches};

use super::{Page, RoadFilter, text};

/// As the user has typed it. It is kept in the address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LockFilter {
    /// A part of a user name or a full name.
    pub owner: String,
    /// A type's id, or a part of its name.
    pub object_type: String,
    /// Stretches, or a road reference.
    pub place: String,
    /// Its number.
    pub municipality: String,
    /// In seconds.
    pub least_age: Option<i64>,
    pub origin: Option<String>,
    /// Among the released locks, and not the held ones.
    pub released: bool,
    pub page: Page,
}

impl From<&Query> for LockFilter {
    fn from(query: &Query) -> Self {
        Self {
            owner: text(query, "owner"),
            object_type: text(query, "type"),
            place: text(query, "place"),
            municipality: text(query, "municipality"),
            least_age: query.get("age").and_then(|age| age.parse().ok()),
            origin: query.get("origin").map(str::to_owned),
            released: query.get("released").is_some(),
            page: Page::of(query),
        }
    }
}

impl LockFilter {
    pub fn to_query(&self) -> Query {
        let query = Query::default()
            .with("released", if self.released { "1" } else { "" })
            .with("owner", &self.owner)
            .with("type", &self.object_type)
            .with("place", &self.place)
            .with("municipality", &self.municipality)
            .with("age", &self.least_age.map(|age| age.to_string()).unwrap_or_default())
            .with("origin", self.origin.as_deref().unwrap_or_default());
        self.page.add_to(query)
    }

    /// `None` unless the place is typed as stretches.
    pub fn stretches(&self) -> Option<Vec<Stretch>> {
        read_stretches(&self.place).ok().filter(|stretches| !stretches.is_empty())
    }

    pub fn roads(&self) -> RoadFilter {
        let road = if self.stretches().is_some() { String::new() } else { self.place.clone() };
        RoadFilter { road, municipality: self.municipality.clone() }
    }
}

/// Every lock, arranged so that a filter can follow each key press.
pub struct LockIndex {
    oldest_first: Vec<Entry>,
    /// Each owner's names, in lower case.
    owners: Vec<String>,
    origins: Vec<String>,
}

struct Entry {
    lock: Arc<Lock>,
    /// Its index among `owners`.
    owner: usize,
}

impl LockIndex {
    const MOST_ORIGINS: usize = 50;

    pub fn new(locks: &LockTable) -> Self {
        let (mut numbers, mut owners) = (BTreeMap::<&Owner, usize>::new(), Vec::new());
        let mut oldest_first = Vec::with_capacity(locks.len());
        for lock in locks.iter() {
            let owner = *numbers.entry(&lock.owner).or_insert_with(|| {
                let [full, user] = [&lock.owner.full_name, &lock.owner.user_name]
                    .map(|it| it.as_deref().unwrap_or_default());
                owners.push(format!("{full} ({user})").to_lowercase());
                owners.len() - 1
            });
            oldest_first.push(Entry { lock: Arc::clone(lock), owner });
        }
        oldest_first.sort_by_key(|entry| (entry.lock.created, entry.lock.id));
        let origins: BTreeSet<_> = locks.iter().filter_map(|lock| lock.origin.as_ref()).collect();
        let origins = origins.into_iter().take(Self::MOST_ORIGINS).cloned().collect();
        Self { oldest_first, owners, origins }
    }

    pub fn origins(&self) -> &[String] {
        &self.origins
    }

    /// Every link sequence that is locked, rising.
    pub fn sequences(&self) -> Vec<SequenceId> {
        let stretches = self.oldest_first.iter().flat_map(|entry| &entry.lock.scope.stretches);
        BTreeSet::from_iter(stretches.map(|it| it.sequence)).into_iter().collect()
    }

    /// Oldest first. `types` and `on_roads` are what the filter's texts stand for, if it has any. A
    /// network lock holds every type.
    pub fn matching(
        &self,
        locks: &LockTable,
        filter: &LockFilter,
        types: Option<&[TypeId]>,
        on_roads: Option<&[Stretch]>,
        now: Timestamp,
    ) -> Vec<&Arc<Lock>> {
        let wanted_owner = filter.owner.trim().to_lowercase();
        let is_owner: Vec<_> =
            self.owners.iter().map(|names| names.contains(&wanted_owner)).collect();
        let found_in = |stretches: &[Stretch]| {
            let mut ids = BTreeSet::new();
            locks.search(stretches, |_, lock, _, _| {
                ids.insert(lock.id);
            });
            ids
        };
        let here: Vec<_> =
            [filter.stretches().as_deref(), on_roads].into_iter().flatten().map(found_in).collect();
        let holds = |lock: &Lock, types: &[TypeId]| {
            lock.scope.network && !types.is_empty()
                || lock.scope.types.iter().any(|it| types.contains(&it.type_id))
        };
        let admits = |Entry { lock, owner }: &&Entry| {
            is_owner[*owner]
                && types.is_none_or(|types| holds(lock, types))
                && filter
                    .least_age
                    .is_none_or(|age| lock.created.is_some_and(|it| now.seconds_since(it) >= age))
                && (filter.origin.is_none() || lock.origin == filter.origin)
                && here.iter().all(|ids| ids.contains(&lock.id))
        };
        self.oldest_first.iter().filter(admits).map(|entry| &entry.lock).collect()
    }
}
