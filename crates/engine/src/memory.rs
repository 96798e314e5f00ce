//! Brings what is in memory up to a store's revision.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    str::FromStr,
    sync::Arc,
};

use veglas_core::{LockId, ObjectType};
use veglas_nvdb::Input;

use crate::{
    records::{Group, JournalEntry, META_KEY, Meta, SetRecord, decode, is_unfinished},
    state::{LiveSet, State},
    store::{Result, Selection, Store, StoreError, Table},
};

/// The tables that are kept in memory, beside the unfinished rows of [`Table::Sets`].
const LOADED: [Table; 6] =
    [Table::Locks, Table::Imports, Table::Objects, Table::Types, Table::Relations, Table::Groups];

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
        for table in LOADED {
            let rows = store.scan(table, "").await?;
            apply(&mut state, table, rows.into_iter().map(|row| (row.key, Some(row.value))))?;
        }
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
                _ => apply(&mut self.state, table, keys.into_iter().zip(values))?,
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

/// A value of `None` is a row that has gone.
fn apply(
    state: &mut State,
    table: Table,
    rows: impl Iterator<Item = (String, Option<String>)>,
) -> Result<()> {
    let (mut locks, mut types) = (Vec::new(), Vec::<ObjectType>::new());
    for (key, value) in rows {
        match (table, value.as_deref()) {
            (Table::Locks, Some(value)) => locks.push(decode(value)?),
            (Table::Locks, None) => state.drop_lock(id(&key)?),
            (Table::Imports, Some(value)) => {
                state.imported_locks.extend(decode::<Vec<LockId>>(value)?)
            }
            (Table::Objects, value) => {
                state.put_object(id(&key)?, value.map_or(Ok(Vec::new()), decode)?)
            }
            (Table::Types, Some(value)) => types.push(decode(value)?),
            (Table::Relations, Some(value)) => {
                state.relations.insert(id(&key)?, decode(value)?);
            }
            (Table::Groups, Some(value)) => {
                let group: Group = decode(value)?;
                state.groups.insert(group.key.clone(), group);
            }
            _ => {}
        }
    }
    state.put_locks(locks);
    state.checker.catalogue.extend(types);
    Ok(())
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
                set.submitter.clone_from(&record.status.owner);
                Arc::new(set)
            }
        };
        state.put_set(LiveSet { record, content });
    }
    Ok(())
}
