//! Reads stored rows into the state. One that can't be read is set aside, and stays in the store.

use std::{str::FromStr, sync::Arc};

use veglas_api::LockNote;
use veglas_core::{ChangeSet, Lock, LockId, ObjectType, Origin, RoadBatch, Scope, Timestamp};
use veglas_nvdb::{Input, ReadError};

use crate::{
    records::{
        Group, GroupKey, LockRecord, Meta, SetRecord, Wait, decode, decode_type, is_unfinished,
    },
    state::{LiveSet, State},
    store::{Result, Selection, Store, StoreError, Table},
};

/// The tables that are kept in memory, beside the unfinished rows of [`Table::Sets`].
pub const LOADED: [Table; 8] = [
    Table::Locks,
    Table::Imports,
    Table::Objects,
    Table::Types,
    Table::Relations,
    Table::Roads,
    Table::Groups,
    Table::Eras,
];

pub async fn load(store: &mut impl Store, meta: Meta) -> Result<State> {
    let mut state = State::new(meta);
    let mut loader = Loader::new(&mut state);
    for table in LOADED {
        store.each_row(table, |row| loader.add(table, &row.key, Some(&row.value))).await?;
    }
    loader.finish(store).await?;

    let groups = state.groups.values().filter(|group| group.count > 0);
    let unfinished = groups.filter(|group| is_unfinished(&group.key.progress.clone().into()));
    let selection = Selection::all_of(unfinished.map(|group| group.id).collect());
    let mut loader = Loader::new(&mut state);
    for value in store.list(&selection).await? {
        loader.add_set(store, &value).await?;
    }
    Ok(state)
}

pub struct Loader<'a> {
    state: &'a mut State,
    /// These three are much quicker to add all at once than row by row.
    locks: Vec<LockRecord>,
    types: Vec<ObjectType>,
    roads: RoadBatch,
    /// These two only count sets, and so can be made again.
    lost_groups: Vec<u32>,
    lost_eras: Vec<i64>,
}

impl<'a> Loader<'a> {
    pub fn new(state: &'a mut State) -> Self {
        let (locks, types, roads, lost_groups, lost_eras) = Default::default();
        Self { state, locks, types, roads, lost_groups, lost_eras }
    }

    /// A value of `None` is a row that has gone.
    pub fn add(&mut self, table: Table, key: &str, value: Option<&str>) {
        if !self.state.set_aside.is_empty() {
            self.state.set_aside.remove(&(table, key.into()));
        }
        let Err(error) = self.try_add(table, key, value) else { return };
        self.state.set_aside.insert((table, key.into()), error);
        match table {
            // It is still held, and may lie anywhere, until an administrator releases it.
            Table::Locks => self.locks.extend(id(key).map(|id| LockRecord {
                lock: Arc::new(Lock::new(id, Scope::default())),
                note: LockNote::default(),
            })),
            Table::Groups => self.lost_groups.extend(id::<u32>(key)),
            Table::Eras => self.lost_eras.extend(id::<i64>(key)),
            _ => {}
        }
    }

    fn try_add(&mut self, table: Table, key: &str, value: Option<&str>) -> Result<()> {
        let state = &mut *self.state;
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
                state.replace_object(id(key)?, Vec::new());
                state.replace_object(id(key)?, value.map_or(Ok(Vec::new()), decode)?);
            }
            (Table::Types, Some(value)) => self.types.push(decode_type(value)?),
            (Table::Roads, Some(value)) => self
                .roads
                .append(Input::from_text(value).and_then(|input| input.roads()).map_err(damaged)?),
            (Table::Relations, Some(value)) => {
                state.relations.insert(id(key)?, decode(value)?);
            }
            (Table::Groups, Some(value)) => {
                let group: Group = decode(value)?;
                state.groups.insert(group.key.clone(), group);
            }
            (Table::Eras, Some(value)) => state.eras.put(id(key)?, decode(value)?),
            (Table::Eras, None) => drop(state.eras.remove(id(key)?)),
            _ => {}
        }
        Ok(())
    }

    /// Takes a row of [`Table::Sets`], and reads the set's text if it may yet be written.
    pub async fn add_set(&mut self, store: &mut impl Store, value: &str) -> Result<()> {
        let mut record = match SetRecord::decode(value) {
            Ok(record) => record,
            Err((key, error)) => {
                self.state.set_aside.insert((Table::Sets, key), error);
                return Ok(());
            }
        };
        // An earlier release stored them all.
        record.status.blocking_locks.truncate(SetRecord::MOST_BLOCKERS);
        record.status.blocking_locks.shrink_to_fit();
        if record.waits.is_empty() {
            let wait = |&lock: &LockId| {
                let taken = self.state.evidence.locks().get(lock).and_then(|it| it.created);
                Wait {
                    lock,
                    since: taken.max(record.status.received).unwrap_or(self.state.meta.clock),
                    asked: None,
                }
            };
            record.waits = record.status.blocking_locks.iter().map(wait).collect();
        }
        let content = match self.state.set(&record.id) {
            _ if !record.status.progress.can_be_cancelled() => None,
            Some(known) => known.content.clone(),
            None => {
                let body = store.get(Table::Bodies, std::slice::from_ref(&record.id)).await?;
                let content = read_body(body.into_iter().flatten().next(), &record);
                let key = (Table::Bodies, record.id.clone());
                content.map_err(|error| self.state.set_aside.insert(key, error)).ok()
            }
        };
        if content.is_none() && record.status.progress.can_be_cancelled() {
            // The next turn rejects it, which tells its owner.
            record.due = Some(Timestamp::default());
        }
        self.state.put_set(LiveSet { record, content });
        Ok(())
    }

    pub async fn finish(self, store: &mut impl Store) -> Result<()> {
        let state = self.state;
        state.put_locks(self.locks);
        if !self.types.is_empty() {
            state.forget_claims();
        }
        state.evidence.add_catalogue(Origin::default(), self.types);
        if !self.roads.is_empty() {
            state.evidence.add_roads(Origin::default(), self.roads);
        }
        for id in self.lost_groups {
            let sets = store.list(&Selection::all_of(vec![id])).await?;
            if let Some(set) = sets.iter().find_map(|value| SetRecord::decode(value).ok()) {
                let key = GroupKey::from(&set);
                state.groups.insert(key.clone(), Group { id, key, count: sets.len() });
            }
        }
        let mut lost_eras = self.lost_eras;
        lost_eras.sort_unstable();
        for first in lost_eras.into_iter().rev() {
            let counts = store.count(state.eras.span_from(first)).await?;
            state.eras.put(first, counts.into_iter().collect());
        }
        Ok(())
    }
}

fn id<T: FromStr>(key: &str) -> Result<T> {
    key.parse().map_err(|_| StoreError::Damaged(format!("{key:?} is no id")))
}

fn read_body(body: Option<String>, record: &SetRecord) -> Result<Arc<ChangeSet>> {
    let file = Input::from_text(body.unwrap_or_default()).and_then(|input| input.change_set());
    let mut set = file.map_err(damaged)?.set;
    Arc::make_mut(&mut set).submitter.clone_from(&record.status.owner);
    Ok(set)
}

/// The parser's own message could quote a set that is not for everyone.
fn damaged(error: ReadError) -> StoreError {
    StoreError::Damaged(error.problem().code().into())
}
