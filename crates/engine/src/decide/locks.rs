//! Taking, releasing and annotating locks.

use std::sync::Arc;

use veglas_api::{LockNote, Step};
use veglas_core::{GapReason, Lock, LockId, Owner, Scope, Timestamp};
use veglas_nvdb::{Fault, http::Response, write};
use veglas_words::{Lang, gap_code, refusal};

use super::{Decision, MOST_LOGGED_LOCKS, Reply, life::Queued};
use crate::{records::LockRecord, routes::Call, store::Table};

/// The `opphav` of the engine's own locks.
pub const PRE_LOCK: &str = "VEGLAS";
pub const PROCESSING_LOCK: &str = "VEGLAS_BEHANDLING";

pub fn too_much_work() -> Fault {
    refusal!(422, "refusal-too-much-work", code = gap_code(GapReason::TooMuchWork))
}

impl Decision<'_> {
    pub(super) fn take_lock(&mut self, call: &Call, scope: &Scope) -> Reply {
        if scope.has_too_many_sequences() {
            return Err(refusal!(422, "refusal-too-many-sequences", most = Scope::MOST_SEQUENCES));
        }
        let report = self.state.evidence.assess(scope).into_report();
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
        let owner = Owner {
            user_name: Some(call.user.name.clone()),
            full_name: call.user.full_name.clone(),
        };
        let lock = self.grant(owner, PRE_LOCK, scope.clone(), LockNote::default());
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

    pub(super) fn release_lock(&mut self, call: &Call, id: LockId) -> Reply {
        self.authorise(call, id, Step::Released)?;
        self.release(id, Some(call));
        Ok(Response::empty(204))
    }

    /// Drops a lock, and queues the sets that waited for it.
    pub(super) fn release(&mut self, id: LockId, by: Option<&Call>) {
        self.state.drop_lock(id);
        self.delete(Table::Locks, id);
        let waiters = self.state.waiting_for(id).filter_map(|set| self.state.set(&set.id).cloned());
        for mut set in waiters.collect::<Vec<_>>() {
            self.log(&set.record.id, Step::Released, by, &[id]);
            let is_own = set.record.pre_lock.as_ref().is_some_and(|lock| lock.id == id);
            let blockers = &mut set.record.status.blocking_locks;
            // Behind this many it can't go yet, and judging it at each release would add up.
            if blockers.len() > MOST_LOGGED_LOCKS && !is_own {
                blockers.retain(|blocker| *blocker != id);
                self.put_set(set);
            } else {
                self.queue.insert(Queued::from(&set.record));
            }
        }
    }

    pub(super) fn annotate(
        &mut self,
        call: &Call,
        id: LockId,
        step: Step,
        edit: impl FnOnce(&mut LockNote, Timestamp),
    ) -> Reply {
        let mut record = self.authorise(call, id, step)?;
        edit(&mut record.note, self.now());
        self.put_locks(vec![record]);
        Ok(Response::empty(204))
    }

    /// The pre-lock, if the caller may act on it. Acting on someone else's is recorded.
    fn authorise(&mut self, call: &Call, id: LockId, step: Step) -> Result<LockRecord, Fault> {
        let record =
            self.state.lock(id).ok_or_else(|| refusal!(404, "refusal-no-such-lock", id = id))?;
        let is_own = call.user.holds(&record.lock);
        if !is_own && !call.user.admin {
            return Err(refusal!(403, "refusal-lock-of-another", id = id));
        }
        if let Some(set) = &record.note.change_set {
            return Err(refusal!(409, "refusal-processing-lock", id = id, name = set));
        }
        if !is_own {
            self.log(&format!("lock-{id}"), step, Some(call), &[id]);
        }
        Ok(record)
    }
}
