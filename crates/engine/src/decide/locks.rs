//! Taking, changing, releasing and annotating locks.

use std::sync::Arc;

use veglas_api::{LockNote, Step};
use veglas_core::{GapReason, Lock, LockId, Owner, Premises, Scope, Timestamp};
use veglas_nvdb::{Fault, http::Response, write};
use veglas_words::{Lang, gap_code, refusal};

use super::{Decision, MOST_LOGGED_LOCKS, Reply, life::Queued};
use crate::{
    records::{EventRecord, LockRecord, ReleasedRecord, lock_subject},
    routes::{Call, Change},
    store::Table,
};

/// The `opphav` of the engine's own locks.
pub const PRE_LOCK: &str = "VEGLAS";
pub const PROCESSING_LOCK: &str = "VEGLAS_BEHANDLING";

pub fn too_much_work() -> Fault {
    refusal!(422, "refusal-too-much-work", code = gap_code(GapReason::TooMuchWork))
}

impl Decision<'_> {
    /// Refuses a lock that can't be held beside the others. Those in `except` don't count against it.
    fn check_room(&self, scope: &Scope, except: &[LockId]) -> Result<(), Fault> {
        if scope.has_too_many_sequences() {
            return Err(refusal!(422, "refusal-too-many-sequences", most = Scope::MOST_SEQUENCES));
        }
        let report = self
            .state
            .evidence
            .assess_given(scope, Premises { released: except, submitter: None })
            .into_report();
        if report.has_gap(GapReason::TooMuchWork) {
            return Err(too_much_work());
        }
        let conflicts = report.conflicts;
        if !conflicts.is_empty() {
            let message = |c: &veglas_core::Conflict| {
                format!(
                    "blocked by lock {} of {}, at {}",
                    c.lock_id,
                    Lang::English.owner(&c.lock.owner),
                    c.overlaps[0].stretch
                )
            };
            let blockers = conflicts.iter().map(|conflict| conflict.lock_id).collect();
            return Err(Fault {
                status: 409,
                messages: conflicts.iter().map(message).collect(),
                blockers,
                code: None,
            });
        }
        if let missing @ 1.. = self.state.meta.missing_locks() {
            return Err(refusal!(409, "refusal-import-unfinished", missing = missing));
        }
        Ok(())
    }

    pub(super) fn take_lock(&mut self, call: &Call, scope: &Scope) -> Reply {
        self.check_room(scope, &[])?;
        let owner = Owner {
            user_name: Some(call.user.name.clone()),
            full_name: call.user.full_name.clone(),
        };
        let lock = self.grant(owner, PRE_LOCK, scope.clone(), LockNote::default());
        self.add_to_blockers(&lock);
        let location = format!("{}/rest/v1/l%C3%A5s/{}", call.base, lock.id);
        Ok(Response::text(201, write::lock(call.format, &lock)).header("Location", &location))
    }

    pub(super) fn grant(
        &mut self,
        owner: Owner,
        origin: &str,
        scope: Scope,
        note: LockNote,
    ) -> Arc<Lock> {
        let id = self.state.meta.issue_lock_id();
        let lock = Arc::new(Lock {
            owner,
            created: Some(self.now()),
            origin: Some(origin.into()),
            ..Lock::new(id, scope)
        });
        self.put_locks(vec![LockRecord { lock: Arc::clone(&lock), note }]);
        lock
    }

    pub(super) fn put_locks(&mut self, records: Vec<LockRecord>) {
        for record in &records {
            self.put(Table::Locks, record.lock.id, record);
        }
        self.state.put_locks(records);
    }

    /// In one step, so that nothing gets into what it keeps. With no `version`, any will do.
    pub(super) fn change_lock(
        &mut self,
        call: &Call,
        id: LockId,
        version: Option<&str>,
        change: &Change,
    ) -> Result<(), Fault> {
        let LockRecord { lock: before, mut note } = self.authorise(call, id)?;
        if version.is_some_and(|version| version != note.version()) {
            return Err(refusal!(409, "refusal-stale-lock", id = id));
        }
        let scope = change.scope.as_ref().filter(|it| **it != before.scope);
        let heir = change.owner.as_ref().filter(|it| it.user_name != before.owner.user_name);
        if let Some(scope) = scope {
            let under_it = self.state.sets().filter(|set| set.names(id));
            let own: Vec<_> =
                under_it.flat_map(|set| &set.processing_locks).copied().chain([id]).collect();
            self.check_room(scope, &own)?;
        }

        let lock = Arc::new(Lock {
            scope: scope.unwrap_or(&before.scope).clone(),
            owner: heir.unwrap_or(&before.owner).clone(),
            ..Lock::clone(&before)
        });
        note.expected_until = change.expected_until.unwrap_or(note.expected_until);
        note.version = Some(self.new_id());
        self.put_locks(vec![LockRecord { lock: Arc::clone(&lock), note }]);
        for step in
            [scope.map(|_| Step::Changed), heir.map(|_| Step::HandedOver)].into_iter().flatten()
        {
            self.put_event(
                &lock_subject(id),
                EventRecord {
                    before: Some(Arc::clone(&before)),
                    ..self.event(step, Some(call), &[id])
                },
            );
        }
        if scope.is_some() || heir.is_some() {
            self.queue.extend(self.state.waiting_for(id).map(Queued::from));
            self.add_to_blockers(&lock);
            self.settle();
        } else {
            self.log(&lock_subject(id), Step::Noted, Some(call), &[id]);
        }
        Ok(())
    }

    pub(super) fn release_lock(&mut self, call: &Call, id: LockId) -> Reply {
        self.authorise(call, id)?;
        self.release(id, self.event(Step::Released, Some(call), &[id]));
        Ok(Response::empty(204))
    }

    /// Drops a lock if it is held, and queues the sets that waited for it.
    pub(super) fn release(&mut self, id: LockId, cause: EventRecord) {
        let Some(LockRecord { lock, mut note }) = self.state.lock(id) else { return };
        self.state.drop_lock(id);
        self.delete(Table::Locks, id);
        let waiters = self.state.waiting_for(id).filter_map(|set| self.state.set(&set.id).cloned());
        for mut set in waiters.collect::<Vec<_>>() {
            self.put_event(&set.record.id, cause.clone());
            if let Some(wait) = set.record.wait_for(id).filter(|_| note.change_set.is_none()) {
                self.charge(&mut note, &set.record, *wait);
            }
            set.record.waits.retain(|wait| wait.lock != id);
            let is_own = set.record.names(id);
            let blockers = &mut set.record.status.blocking_locks;
            // Behind this many it can't go yet, and judging it at each release would add up.
            if blockers.len() > MOST_LOGGED_LOCKS && !is_own {
                blockers.retain(|blocker| *blocker != id);
                self.put_set(set);
            } else {
                self.queue.insert(Queued::from(&set.record));
            }
        }
        if note.change_set.is_none() {
            let event = EventRecord { before: Some(Arc::clone(&lock)), ..cause };
            let (at, held_up) = (self.now(), note.held_up.unwrap_or_default());
            let record = ReleasedRecord {
                lock,
                at,
                by: event.user.clone(),
                reason: event.reason.clone(),
                held_up,
            };
            self.put(Table::Released, format!("{}/{id}", ReleasedRecord::key_at(at)), &record);
            self.put_event(&lock_subject(id), event);
        }
    }

    pub(super) fn annotate(
        &mut self,
        call: &Call,
        id: LockId,
        step: Step,
        edit: impl FnOnce(&mut LockNote, Timestamp),
    ) -> Reply {
        let mut record = self.authorise(call, id)?;
        self.log(&lock_subject(id), step, Some(call), &[id]);
        edit(&mut record.note, self.now());
        self.put_locks(vec![record]);
        Ok(Response::empty(204))
    }

    /// The pre-lock, if the caller may act on it.
    fn authorise(&self, call: &Call, id: LockId) -> Result<LockRecord, Fault> {
        let record =
            self.state.lock(id).ok_or_else(|| refusal!(404, "refusal-no-such-lock", id = id))?;
        if !call.user.holds(&record.lock) && !call.user.admin {
            return Err(refusal!(403, "refusal-lock-of-another", id = id));
        }
        if let Some(set) = &record.note.change_set {
            return Err(refusal!(409, "refusal-processing-lock", id = id, name = set));
        }
        Ok(record)
    }
}
