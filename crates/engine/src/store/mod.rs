//! Where the engine keeps its rows. A store holds no rule: it knows keys, values and one index.

mod in_memory;

use std::ops::{Range, RangeInclusive};

pub use in_memory::MemoryStore;
use serde::{Deserialize, Serialize};

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Table { $($(#[$doc])* #[serde(rename = $name)] $table,)* }

        impl Table {
            pub const ALL: &[Self] = &[$(Self::$table,)*];

            /// As it is stored.
            pub fn name(self) -> &'static str {
                match self { $(Self::$table => $name,)* }
            }
        }
    };
}

tables! {
    /// One row: the format's version, the clock and the counters.
    Meta "meta",
    /// Which rows the latest commits changed, for other writers to catch up by.
    Journal "journal",
    Locks "locks",
    /// Locks that are no longer held, the latest first.
    Released "released",
    /// The lock ids that each import brought, so that none is used twice.
    Imports "imports",
    /// The only table whose rows have a [`Listing`].
    Sets "sets",
    /// How many sets there are of each owner, client, progress and reason.
    Groups "groups",
    /// The same counts for each run of sets, so that a period is counted without reading it.
    Eras "eras",
    /// Each set's text as it was submitted, without any id and status that it came with.
    Bodies "bodies",
    Results "results",
    Events "events",
    Objects "objects",
    /// The import or the change sets that hold the rest of each object version.
    Sources "sources",
    Types "types",
    /// The children's type for each association.
    Relations "relations",
    /// The segments of each link sequence, as the read API gives them.
    Roads "roads",
    Documents "documents",
    Contents "contents",
    Preferences "preferences",
    /// Recent answers, for requests that are repeated.
    Requests "requests",
}

/// Where a change set stands in the list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub group: u32,
    /// Unique, and rising with the time it was received, in microseconds.
    pub position: i64,
}

/// Keys are printable ASCII and sort byte by byte. Values have no NUL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub table: Table,
    pub key: String,
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<Listing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    Put(Row),
    Delete(Table, String),
    /// Deletes every row whose key sorts before this one.
    DeleteBefore(Table, String),
}

/// Sorts after every key.
pub const LAST_KEY: &str = "\u{7f}";

/// A whole table is read this many rows at a time, so that its text is never all in memory.
const PIECE: u32 = 2000;

/// Which change sets to list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// `None` is all of them.
    pub groups: Option<Vec<u32>>,
    pub positions: RangeInclusive<i64>,
    pub rising: bool,
    pub skip: usize,
    pub take: usize,
}

impl Selection {
    pub fn all_of(groups: Vec<u32>) -> Self {
        let (positions, take) = (0..=i64::MAX, i32::MAX as usize);
        Self { groups: Some(groups), positions, rising: true, skip: 0, take }
    }

    /// For a store that has every set at hand, by rising position.
    pub fn pick(&self, sets: &[Row]) -> Vec<String> {
        let admits = |listing: Listing| {
            self.positions.contains(&listing.position)
                && self.groups.as_ref().is_none_or(|groups| groups.contains(&listing.group))
        };
        let mut sets: Vec<_> = sets.iter().filter(|row| row.listing.is_some_and(admits)).collect();
        if !self.rising {
            sets.reverse();
        }
        sets.iter().skip(self.skip).take(self.take).map(|row| row.value.clone()).collect()
    }
}

/// [`Store::count`], for a store that has every set at hand.
pub fn count_groups(sets: &[Row], positions: &RangeInclusive<i64>) -> Vec<(u32, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    for listing in
        sets.iter().filter_map(|row| row.listing).filter(|it| positions.contains(&it.position))
    {
        *counts.entry(listing.group).or_default() += 1;
    }
    counts.into_iter().collect()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("the store failed: {0}")]
    Failed(String),
    #[error("the store is full: {0}")]
    Full(String),
    #[error("the store holds something unreadable: {0}")]
    Damaged(String),
    #[error("the data is in format {0}, from a newer Veglås; it has been left untouched")]
    Newer(u32),
}

pub type Result<T> = std::result::Result<T, StoreError>;

/// Reads may come inside a turn or between turns.
#[expect(
    async_fn_in_trait,
    reason = "an engine stays on one thread, so its futures need not be Send"
)]
pub trait Store {
    /// Opens a turn and gives the current revision, which is 0 for a new store. A store that can
    /// keeps other writers out while `writing`, and otherwise reads from one snapshot.
    async fn begin(&mut self, writing: bool) -> Result<u64>;

    /// As of the latest [`begin`](Self::begin). It differs in a copy, which is how the engine knows
    /// that it has been restored. A store that is never copied needs none.
    fn identity(&self) -> &str {
        ""
    }

    /// Closes the turn by applying all the writes, in order and durably, as the next revision.
    /// If another writer has moved past `revision`, it writes nothing and gives `false`.
    async fn commit(&mut self, revision: u64, writes: &[Write]) -> Result<bool>;

    /// Closes the turn without writing, and gives the revision that its last read saw.
    async fn end(&mut self) -> Result<u64>;

    async fn get(&mut self, table: Table, keys: &[String]) -> Result<Vec<Option<String>>>;

    /// The first `most` rows whose keys lie in the range, by rising key.
    async fn rows(&mut self, table: Table, keys: Range<&str>, most: u32) -> Result<Vec<Row>>;

    /// Every row whose key begins with `prefix`, by rising key.
    async fn scan(&mut self, table: Table, prefix: &str) -> Result<Vec<Row>> {
        self.rows(table, prefix..&format!("{prefix}{LAST_KEY}"), u32::MAX).await
    }

    async fn each_row(&mut self, table: Table, mut visit: impl FnMut(Row)) -> Result<()> {
        let mut first = Some(String::new());
        while let Some(from) = &first {
            let rows = self.rows(table, from..LAST_KEY, PIECE).await?;
            first = rows.get(PIECE as usize - 1).map(|last| format!("{}\u{1}", last.key));
            rows.into_iter().for_each(&mut visit);
        }
        Ok(())
    }

    /// The values of the selected rows of [`Table::Sets`], by position.
    async fn list(&mut self, selection: &Selection) -> Result<Vec<String>>;

    /// How many rows of [`Table::Sets`] each group has among these positions, by rising group.
    async fn count(&mut self, positions: RangeInclusive<i64>) -> Result<Vec<(u32, usize)>>;
}
