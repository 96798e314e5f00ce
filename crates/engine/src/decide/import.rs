//! Bringing in locks, objects, a catalogue and roads from elsewhere, whole or not at all.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde_json::value::RawValue;
use veglas_api::{Imported, LockNote, to_json};
use veglas_core::{
    Clash, Lock, LockId, ObjectType, ObjectVersion, Origin, RoadBatch, Unread, Work,
};
use veglas_nvdb::{Fault, Input, Kind, ReadError, WAITING_FOR_IMPORT, http::Response, write};
use veglas_words::refusal;

use super::{Decision, Reply, life::Queued, locks::too_much_work};
use crate::{
    records::{LockRecord, PartialList, Source, reads_back},
    routes::within_limits,
    store::Table,
};

/// Ids stay within what JavaScript and SQL count exactly, with room to count on from.
const HIGHEST_ID: u64 = 1 << 52;

#[derive(Default)]
pub struct Import {
    locks: Vec<Arc<Lock>>,
    /// For each total that a list gives, the ids in the lists that give it.
    pages: BTreeMap<usize, BTreeSet<LockId>>,
    /// Each version with its text.
    objects: Vec<(ObjectVersion, Option<Box<RawValue>>)>,
    types: Vec<ObjectType>,
    roads: RoadBatch,
}

impl Import {
    /// Adds a lock list, look-ups, a catalogue or roads.
    pub fn add(&mut self, input: &Input) -> Result<(), ReadError> {
        match input.kind() {
            Kind::Catalogue => self.types.extend(input.catalogue()?),
            Kind::Roads => self.roads.segments.extend(input.roads()?.segments),
            Kind::Lookups => {
                let (batch, spans) = input.lookups_with_spans()?;
                let texts = spans
                    .into_iter()
                    .map(|span| RawValue::from_string(input.text()[span].to_owned()).ok());
                self.objects.extend(batch.versions.into_iter().zip(texts));
            }
            _ => {
                let list = input.locks()?;
                if let Some(total) = list.total() {
                    self.pages
                        .entry(total)
                        .or_default()
                        .extend(list.locks().iter().map(|it| it.id));
                }
                for mut lock in list.into_locks() {
                    // Here a lock is what it is imported as, so one that doesn't say is no network lock.
                    Arc::make_mut(&mut lock).unread.network = false;
                    self.locks.push(lock);
                }
            }
        }
        Ok(())
    }
}

impl Decision<'_> {
    pub(super) fn import(&mut self, import: &Import) -> Reply {
        let locks = self.admissible(import)?;
        let partial_lists = self.partial_lists_after(import)?;
        let mut highest_object = self.state.meta.last_object;
        for (object, _) in &import.objects {
            let stored = self.state.evidence.objects().version(object.id, object.version);
            if object.location.stated().is_some() && !object.location.is_known() {
                return Err(refusal!(422, "refusal-import-partly-located", id = object.id));
            }
            if !reads_back(&object.period) || !reads_back(&object.changed_at) {
                return Err(refusal!(422, "refusal-import-object-date", id = object.id));
            }
            if stored.is_some_and(|stored| stored != object) {
                return Err(refusal!(
                    409,
                    "refusal-import-object-differs",
                    version = object.version,
                    id = object.id
                ));
            }
            let ids = object.known_children().chain([object.id]);
            highest_object = ids.fold(highest_object, |highest, id| highest.max(id.0));
            if highest_object > HIGHEST_ID || object.version.0 > i32::MAX as u32 {
                return Err(refusal!(422, "refusal-import-object-too-high", id = object.id));
            }
        }

        self.set_partial_lists(partial_lists);
        let summary = to_json(&Imported {
            locks: locks.len(),
            locks_left_out: self.state.meta.missing_locks(),
            objects: import.objects.len(),
            types: import.types.len(),
            roads: import.roads.segments.len(),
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
        let mut sequences: Vec<_> = locks.iter().flat_map(|lock| lock.scope.sequences()).collect();
        sequences.sort_unstable();
        self.put_locks(
            locks.into_iter().map(|lock| LockRecord { lock, note: LockNote::default() }).collect(),
        );
        self.queue.extend(
            self.state.waiting_along(&sequences).iter().map(|set| Queued::from(&set.record)),
        );
        // The catalogue may change below.
        self.state.forget_claims();
        for (object, text) in &import.objects {
            if self.state.evidence.objects().version(object.id, object.version).is_none() {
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
        self.state.evidence.add_catalogue(Origin::default(), import.types.clone());
        for ObjectType { id, children, .. } in &import.types {
            self.put(Table::Types, id, &self.state.evidence.catalogue().get(*id).cloned());
            for child in children {
                child.id.into_iter().for_each(|it| self.learn_relation(it, child.type_id));
            }
        }
        self.import_roads(&import.roads);
        Ok(Response::text(200, summary))
    }

    fn import_roads(&mut self, batch: &RoadBatch) {
        self.state.evidence.add_roads(Origin::default(), batch.clone());
        for id in BTreeSet::from_iter(batch.segments.iter().map(|it| it.stretch.sequence)) {
            let segments = self.state.evidence.roads().on(id).cloned().collect();
            self.put_text(
                Table::Roads,
                id.to_string(),
                write::roads(&RoadBatch { segments, ..RoadBatch::default() }),
            );
        }
    }

    pub(super) fn end_import(&mut self) -> Response {
        self.set_partial_lists(Vec::new());
        Response::empty(204)
    }

    fn set_partial_lists(&mut self, lists: Vec<PartialList>) {
        self.meta_changed |= lists != self.state.meta.partial_lists;
        if lists.is_empty() && !self.state.meta.partial_lists.is_empty() {
            let held_back = self.state.sets();
            let held_back =
                held_back.filter(|it| it.status.reason.as_deref() == Some(WAITING_FOR_IMPORT));
            self.queue.extend(held_back.map(Queued::from));
        }
        self.state.meta.partial_lists = lists;
    }

    /// The lists that still lack pages, once this import is in.
    fn partial_lists_after(&self, import: &Import) -> Result<Vec<PartialList>, Fault> {
        let (mut lists, earlier) =
            (self.state.meta.partial_lists.clone(), &self.state.imported_locks);
        for (&total, ids) in &import.pages {
            if ids.len() > total {
                return Err(refusal!(
                    422,
                    "refusal-import-miscounted",
                    found = ids.len(),
                    stated = total
                ));
            }
            let is_repeat = !ids.is_empty() && ids.iter().all(|id| earlier.contains(id));
            if is_repeat && lists.is_empty() && total <= earlier.len() {
                continue;
            }
            // Pages that add up to more than their total are not of one reading.
            let same = lists.iter().find(|list| list.total == total);
            let together = same.map(|list| &list.imported | ids).filter(|all| all.len() <= total);
            let imported = together.unwrap_or_else(|| ids.clone());
            if imported.len() < total {
                lists.retain(|list| list.total != total);
                lists.push(PartialList { total, imported });
            } else {
                // A whole reading also ends an earlier one of the same list, whose total may differ.
                lists.retain(|list| {
                    !list.imported.is_empty() && list.imported.is_disjoint(&imported)
                });
            }
        }
        Ok(lists)
    }

    /// The locks that are new here, each once, or why one of them can't be held.
    fn admissible(&self, import: &Import) -> Result<Vec<Arc<Lock>>, Fault> {
        let mut locks = import.locks.clone();
        locks.sort_by_key(|lock| lock.id);
        // Pages that were read with an overlap repeat a lock, which may have been released since.
        locks.dedup();
        let partial_lists = &self.state.meta.partial_lists;
        let is_in_pages =
            !partial_lists.is_empty() || import.pages.iter().any(|(total, ids)| ids.len() < *total);
        locks.retain(|lock| match self.state.evidence.locks().get(lock.id) {
            Some(held) => held != lock || !is_in_pages,
            None => !partial_lists.iter().any(|list| list.imported.contains(&lock.id)),
        });
        for (nth, lock) in locks.iter().enumerate() {
            let id = lock.id;
            if !lock.scope.is_understood() || lock.unread != Unread::default() || id.0 > HIGHEST_ID
            {
                return Err(refusal!(422, "refusal-import-lock-unclear", id = id));
            }
            within_limits(&lock.scope)?;
            if !reads_back(&lock.created) {
                return Err(refusal!(422, "refusal-import-lock-time", id = id));
            }
            if locks.get(nth + 1).is_some_and(|next| next.id == id) || self.state.has_used(id) {
                return Err(refusal!(409, "refusal-import-lock-id-used", id = id));
            }
        }
        let held = self.state.evidence.locks();
        if let Some(unknown) = held.iter().find(|it| it.may_lie_anywhere() && !locks.is_empty()) {
            return Err(refusal!(409, "refusal-import-lock-unreadable", id = unknown.id));
        }
        match held.first_clash(&locks, &Work::default()).map_err(|_| too_much_work())? {
            Some(Clash { new, other, stretch }) => Err(refusal!(
                409,
                "refusal-import-locks-conflict",
                id = new,
                other = other,
                place = stretch
            )),
            None => Ok(locks),
        }
    }
}
