//! Bringing in locks, objects and a catalogue from elsewhere, whole or not at all.

use std::sync::Arc;

use serde_json::value::RawValue;
use veglas_core::{Checker, Extent, Lock, LockList, ObjectType, ObjectVersion, Rules};
use veglas_nvdb::{
    Fault, Input, Kind, ReadError, extension::LockNote, http::Response, write::Writer,
};

use super::{Decision, Reply};
use crate::{
    records::{LockRecord, Source},
    store::Table,
};

/// Ids stay within what JavaScript and SQL count exactly, with room to count on from.
const HIGHEST_ID: u64 = 1 << 52;

#[derive(Default)]
pub struct Import {
    locks: Vec<Arc<Lock>>,
    /// How many locks the lists say that there are.
    locks_in_all: usize,
    /// Each version with its text.
    objects: Vec<(ObjectVersion, Option<Box<RawValue>>)>,
    types: Vec<ObjectType>,
}

impl Import {
    /// Adds a lock list, look-ups or a catalogue.
    pub fn add(&mut self, input: &Input) -> Result<(), ReadError> {
        match input.kind() {
            Kind::Catalogue => self.types.extend(input.catalogue()?),
            Kind::Lookups => {
                let (batch, spans) = input.lookups_with_spans()?;
                let texts = spans
                    .into_iter()
                    .map(|span| RawValue::from_string(input.text()[span].to_owned()).ok());
                self.objects.extend(batch.versions.into_iter().zip(texts));
            }
            _ => {
                let list = input.locks()?;
                if let Extent::Total(total) = list.extent {
                    self.locks_in_all = self.locks_in_all.max(total);
                }
                self.locks.extend(list.locks);
            }
        }
        Ok(())
    }
}

impl Decision<'_> {
    pub(super) fn import(&mut self, import: &Import) -> Reply {
        let locks = self.admissible(&import.locks)?;
        let mut highest_object = self.state.meta.last_object;
        for (object, _) in &import.objects {
            let stored = self.state.checker.lookups.version(object.id, object.version);
            if stored.is_some_and(|stored| stored != object) {
                let message = format!(
                    "version {} of object {} is here already, and differs",
                    object.version, object.id
                );
                return Err(Fault::new(409, message));
            }
            highest_object = object
                .children
                .iter()
                .flatten()
                .fold(highest_object.max(object.id.0), |highest, (_, id)| highest.max(id.0));
            if highest_object > HIGHEST_ID || object.version.0 > i32::MAX as u32 {
                return Err(Fault::new(
                    422,
                    format!("object {} has an id or a version that is too high", object.id),
                ));
            }
        }

        let summary = Writer::json(|writer| {
            writer.bare("locks", &locks.len());
            writer.bare("locksLeftOut", &import.locks_in_all.saturating_sub(locks.len()));
            writer.bare("objects", &import.objects.len());
            writer.bare("types", &import.types.len());
        });
        let meta = &mut self.state.meta;
        meta.last_lock = locks.iter().fold(meta.last_lock, |highest, lock| highest.max(lock.id.0));
        meta.last_object = highest_object;
        if !locks.is_empty() {
            let (ids, key): (Vec<_>, _) =
                (locks.iter().map(|lock| lock.id).collect(), self.serial());
            self.put(Table::Imports, key, &ids);
            self.state.imported_locks.extend(ids);
        }
        self.put_locks(
            locks.into_iter().map(|lock| LockRecord { lock, note: LockNote::default() }).collect(),
        );
        for (object, text) in &import.objects {
            if self.state.checker.lookups.version(object.id, object.version).is_none() {
                self.edit_object(object.id, |versions| {
                    versions.insert(
                        versions.partition_point(|v| v.version < object.version),
                        object.clone(),
                    )
                });
                text.iter().for_each(|text| {
                    self.add_source(object.id, object.version, &Source::Imported(text.clone()))
                });
            }
        }
        self.state.checker.catalogue.extend(import.types.iter().cloned());
        for ObjectType { id, child_relations, .. } in &import.types {
            self.put(Table::Types, id, &self.state.checker.catalogue.get(*id).cloned());
            child_relations
                .iter()
                .for_each(|(relation, child)| self.learn_relation(*relation, *child));
        }
        Ok(Response::text(200, summary))
    }

    /// The locks, each once, or why one of them can't be held.
    fn admissible(&self, locks: &[Arc<Lock>]) -> Result<Vec<Arc<Lock>>, Fault> {
        let mut locks = locks.to_vec();
        locks.sort_by_key(|lock| lock.id);
        // Pages that were read with an overlap repeat a lock.
        locks.dedup();
        let all = LockList { locks: locks.clone(), extent: Extent::Whole };
        let among = Checker { rules: Rules::Veglas, locks: all.into(), ..Checker::default() };
        for (nth, lock) in locks.iter().enumerate() {
            let id = lock.id;
            if !lock.scope.is_understood() || id.0 > HIGHEST_ID {
                return Err(Fault::new(
                    422,
                    format!(
                        "lock {id} has an unknown mode, no types, no location or too high an id"
                    ),
                ));
            }
            if locks.get(nth + 1).is_some_and(|next| next.id == id) || self.state.has_used(id) {
                return Err(Fault::new(
                    409,
                    format!("lock {id} has an id that has been used here"),
                ));
            }
            let footprint = among.footprint(&lock.scope);
            let first_conflict = |held: &Checker, disregard: &dyn Fn(&Lock) -> bool| {
                held.judge((&lock.scope).into(), &footprint, disregard).conflicts.into_iter().next()
            };
            if let Some(other) = first_conflict(&self.state.checker, &|_| false)
                .or_else(|| first_conflict(&among, &|other| other.id >= id))
            {
                return Err(Fault::new(
                    409,
                    format!(
                        "lock {id} conflicts with lock {}, at {}",
                        other.lock_id, other.overlaps[0].stretch
                    ),
                ));
            }
        }
        Ok(locks)
    }
}
