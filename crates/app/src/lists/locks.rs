use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use veglas_core::{Lock, LockTable, Owner, Stretch, Timestamp, TypeId};
use veglas_nvdb::http::Query;

use super::{Page, text};

/// As the user has typed it. It is kept in the address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LockFilter {
    /// A part of a user name or a full name.
    pub owner: String,
    /// A type's id, or a part of its name.
    pub object_type: String,
    /// Stretches, or a road reference.
    pub place: String,
    /// In seconds.
    pub least_age: Option<i64>,
    pub origin: Option<String>,
    pub page: Page,
}

impl From<&Query> for LockFilter {
    fn from(query: &Query) -> Self {
        Self {
            owner: text(query, "owner"),
            object_type: text(query, "type"),
            place: text(query, "place"),
            least_age: query.get("age").and_then(|age| age.parse().ok()),
            origin: query.get("origin").map(str::to_owned),
            page: Page::of(query),
        }
    }
}

impl LockFilter {
    pub fn to_query(&self) -> Query {
        let query = Query::default()
            .with("owner", &self.owner)
            .with("type", &self.object_type)
            .with("place", &self.place)
            .with("age", &self.least_age.map(|age| age.to_string()).unwrap_or_default())
            .with("origin", self.origin.as_deref().unwrap_or_default());
        self.page.add_to(query)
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

    /// Oldest first. `types` and `places` are what the filter's texts stand for, if it has any. A
    /// network lock holds every type.
    pub fn matching(
        &self,
        locks: &LockTable,
        filter: &LockFilter,
        types: Option<&[TypeId]>,
        places: Option<&[Stretch]>,
        now: Timestamp,
    ) -> Vec<&Arc<Lock>> {
        let wanted_owner = filter.owner.trim().to_lowercase();
        let is_owner: Vec<_> =
            self.owners.iter().map(|names| names.contains(&wanted_owner)).collect();
        let here = places.map(|stretches| {
            let mut ids = BTreeSet::new();
            locks.search(stretches, |_, lock, _, _| {
                ids.insert(lock.id);
            });
            ids
        });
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
                && here.as_ref().is_none_or(|ids| ids.contains(&lock.id))
        };
        self.oldest_first.iter().filter(admits).map(|entry| &entry.lock).collect()
    }
}
