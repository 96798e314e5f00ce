//! Brings what is in memory up to a store's revision.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{
    loading::{self, LOADED, Loader},
    records::{JournalEntry, META_KEY, Meta, decode, uuid},
    state::State,
    store::{Result, Store, Table},
};

pub fn is_journalled(table: Table) -> bool {
    table == Table::Sets || LOADED.contains(&table)
}

pub struct Memory {
    pub revision: u64,
    /// The [identity](Store::identity) of the store that it was read from.
    pub identity: String,
    pub state: State,
    /// The journal's latest entries, up to `revision`, for the change feed.
    pub recent: VecDeque<JournalEntry>,
}

impl Memory {
    pub async fn load(store: &mut impl Store, revision: u64) -> Result<Self> {
        let meta = read_meta(store).await?;
        let state = loading::load(store, meta).await?;
        Ok(Self { revision, identity: store.identity().into(), state, recent: VecDeque::new() })
    }

    /// Reads what other writers have changed. `None` if the journal can't tell, so that the caller
    /// loads everything with this copy gone.
    pub async fn catch_up(mut self, store: &mut impl Store, revision: u64) -> Result<Option<Self>> {
        let is_near = (self.revision..=self.revision + JournalEntry::KEPT).contains(&revision);
        if !is_near || store.identity() != self.identity {
            return Ok(None);
        }
        if revision == self.revision {
            return Ok(Some(self));
        }
        let missed = self.revision + 1..=revision;
        let keys: Vec<_> = missed.clone().map(JournalEntry::key).collect();
        let mut changed: BTreeMap<Table, BTreeSet<String>> = BTreeMap::new();
        for (expected, value) in missed.zip(store.get(Table::Journal, &keys).await?) {
            let entry = value.and_then(|value| decode::<JournalEntry>(&value).ok());
            let Some(entry) = entry.filter(|it| it.revision == expected && it.changed.is_some())
            else {
                return Ok(None);
            };
            for (table, key) in entry.changed.iter().flatten() {
                changed.entry(*table).or_default().insert(key.clone());
            }
            self.advance(entry);
        }

        let meta = read_meta(store).await?;
        self.state.meta = Meta { clock: meta.clock.max(self.state.meta.clock), ..meta };
        for (table, keys) in changed {
            let keys = Vec::from_iter(keys);
            let values = store.get(table, &keys).await?;
            let mut loader = Loader::new(&mut self.state);
            for (key, value) in keys.iter().zip(values) {
                match (table, value) {
                    (Table::Sets, Some(value)) => loader.add_set(store, &value).await?,
                    (_, value) => loader.add(table, key, value.as_deref()),
                }
            }
            loader.finish(store).await?;
        }
        Ok(Some(self))
    }

    pub fn advance(&mut self, entry: JournalEntry) {
        self.revision = entry.revision;
        if self.recent.len() as u64 == JournalEntry::KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(entry);
    }

    /// Names this very state, for a client of the feed to come back with.
    pub fn cursor(&self) -> String {
        self.cursor_at(self.revision, &self.state.meta.stamp)
    }

    /// The commits since `cursor`. `None` if they are not all at hand, or it is from a history that a
    /// restore has undone.
    pub fn since(&self, cursor: &str) -> Option<impl Iterator<Item = &JournalEntry>> {
        let revision = cursor.rsplit_once('-')?.1.parse().ok()?;
        let missed = usize::try_from(self.revision.checked_sub(revision)?).ok()?;
        let first = self.recent.len().checked_sub(missed)?;
        let stamp = self.recent.get(first).map_or(&self.state.meta.stamp, |next| &next.follows);
        (cursor == self.cursor_at(revision, stamp)).then(|| self.recent.range(first..))
    }

    fn cursor_at(&self, revision: u64, stamp: &str) -> String {
        let mark = uuid(&[self.identity.as_bytes(), stamp.as_bytes()]);
        format!("{}-{revision}", &mark[..13])
    }
}

pub async fn read_meta(store: &mut impl Store) -> Result<Meta> {
    let value = store.get(Table::Meta, &[META_KEY.into()]).await?.pop().flatten();
    value.as_deref().map_or(Ok(Meta::default()), Meta::decode)
}
