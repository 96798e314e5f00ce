//! Brings what is in memory up to a store's revision.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    str::FromStr,
    sync::Arc,
};

use veglas_core::{LockId, ObjectType, Origin};
use veglas_nvdb::Input;

use crate::{
    records::{
        Group, JournalEntry, LockRecord, META_KEY, Meta, SetRecord, decode, decode_type,
        is_unfinished,
    },
    state::{LiveSet, State},
    store::{LAST_KEY, Result, Selection, Store, StoreError, Table},
};

/// The tables that are kept in memory, beside the unfinished rows of [`Table::Sets`].
const LOADED: [Table; 7] = [
    Table::Locks,
    Table::Imports,
    Table::Objects,
    Table::Types,
    Table::Relations,
    Table::Groups,
    Table::Eras,
];
/// A table is read this many rows at a time, so that its text is never in memory whole.
const PIECE: u32 = 2000;

pub fn is_journalled(table: Table) -> bool {
    table == Table::Sets || LOADED.contains(&table)
}

pub struct Memory {
    pub revision: u64,
    pub state: State,
    /// The journal's latest entries, up to `revision`, for the change feed.
    pub recent: VecDeque<JournalEntry>,
}

impl Memory {
    pub async fn load(store: &mut impl Store, revision: u64) -> Result<Self> {
        let mut state = State::new(read_meta(store).await?);
        let mut gathered = Gathered::default();
        for table in LOADED {
            let mut first = Some(String::new());
            while let Some(from) = &first {
                let rows = store.rows(table, from..LAST_KEY, PIECE).await?;
                first = rows.get(PIECE as usize - 1).map(|last| format!("{}\u{1}", last.key));
                for row in rows {
                    gathered.apply(&mut state, table, &row.key, Some(&row.value))?;
                }
            }
        }
        gathered.finish(&mut state);
        let unfinished = state
            .groups
            .values()
            .filter(|group| group.count > 0 && is_unfinished(&group.key.progress.clone().into()));
        let groups = Some(unfinished.map(|group| group.id).collect());
        let all = Selection {
            groups,
            positions: 0..=i64::MAX,
            rising: true,
            skip: 0,
            take: i32::MAX as usize,
        };
        let sets = store.list(&all).await?;
        apply_sets(&mut state, store, sets).await?;
        Ok(Self { revision, state, recent: VecDeque::new() })
    }

    /// Reads what other writers have changed, or everything if the journal can't tell.
    pub async fn catch_up(mut self, store: &mut impl Store, revision: u64) -> Result<Self> {
        if revision == self.revision {
            return Ok(self);
        }
        if revision < self.revision || revision - self.revision > JournalEntry::KEPT {
            return Self::load(store, revision).await;
        }
        let missed = self.revision + 1..=revision;
        let keys: Vec<_> = missed.clone().map(JournalEntry::key).collect();
        let mut changed: BTreeMap<Table, BTreeSet<String>> = BTreeMap::new();
        for (expected, value) in missed.zip(store.get(Table::Journal, &keys).await?) {
            let entry: Option<JournalEntry> = value.as_deref().map(decode).transpose()?;
            let Some(entry) =
                entry.filter(|entry| entry.revision == expected && entry.changed.is_some())
            else {
                return Self::load(store, revision).await;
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
            match table {
                Table::Sets => {
                    apply_sets(&mut self.state, store, values.into_iter().flatten().collect())
                        .await?
                }
                _ => {
                    let mut gathered = Gathered::default();
                    for (key, value) in keys.iter().zip(values) {
                        gathered.apply(&mut self.state, table, key, value.as_deref())?;
                    }
                    gathered.finish(&mut self.state);
                }
            }
        }
        Ok(self)
    }

    pub fn advance(&mut self, entry: JournalEntry) {
        self.revision = entry.revision;
        if self.recent.len() as u64 == JournalEntry::KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(entry);
    }
}

pub async fn read_meta(store: &mut impl Store) -> Result<Meta> {
    let value = store.get(Table::Meta, &[META_KEY.into()]).await?.pop().flatten();
    value.as_deref().map_or(Ok(Meta::default()), Meta::decode)
}

fn id<T: FromStr>(key: &str) -> Result<T> {
    key.parse().map_err(|_| StoreError::Damaged(format!("{key:?} is no id")))
}

/// What is much quicker to add all at once than row by row.
#[derive(Default)]
struct Gathered {
    locks: Vec<LockRecord>,
    types: Vec<ObjectType>,
}

impl Gathered {
    /// A value of `None` is a row that has gone.
    fn apply(
        &mut self,
        state: &mut State,
        table: Table,
        key: &str,
        value: Option<&str>,
    ) -> Result<()> {
        match (table, value) {
            (Table::Locks, Some(value)) => {
                let mut record: LockRecord = decode(value)?;
                Arc::make_mut(&mut record.lock).scope.shrink_to_fit();
                self.locks.push(record);
            }
            (Table::Locks, None) => state.drop_lock(id(key)?),
            (Table::Imports, Some(value)) => {
                state.imported_locks.extend(decode::<Vec<LockId>>(value)?)
            }
            (Table::Objects, value) => {
                state.evidence.replace_object(id(key)?, value.map_or(Ok(Vec::new()), decode)?);
            }
            (Table::Types, Some(value)) => self.types.push(decode_type(value)?),
            (Table::Relations, Some(value)) => {
                state.relations.insert(id(key)?, decode(value)?);
            }
            (Table::Groups, Some(value)) => {
                let group: Group = decode(value)?;
                state.groups.insert(group.key.clone(), group);
            }
            (Table::Eras, Some(value)) => state.eras.put(id(key)?, decode(value)?),
            _ => {}
        }
        Ok(())
    }

    fn finish(self, state: &mut State) {
        state.put_locks(self.locks);
        state.evidence.add_catalogue(Origin::default(), self.types);
    }
}

async fn apply_sets(state: &mut State, store: &mut impl Store, values: Vec<String>) -> Result<()> {
    for value in values {
        let record: SetRecord = decode(&value)?;
        let content = match state.set(&record.id) {
            _ if !is_unfinished(&record.status.progress) => Arc::default(),
            Some(known) => Arc::clone(&known.content),
            None => {
                let body = store
                    .get(Table::Bodies, std::slice::from_ref(&record.id))
                    .await?
                    .pop()
                    .flatten();
                let file =
                    Input::from_text(body.unwrap_or_default()).and_then(|input| input.change_set());
                let mut set = file
                    .map_err(|error| {
                        StoreError::Damaged(format!("change set {}: {error}", record.id))
                    })?
                    .set;
                Arc::make_mut(&mut set).submitter.clone_from(&record.status.owner);
                set
            }
        };
        state.put_set(LiveSet { record, content });
    }
    Ok(())
}
