//! Who waits for which lock, since when, and what that has cost.

use veglas_api::{LockNote, Step};
use veglas_core::{Lock, LockId};
use veglas_nvdb::http::Response;
use veglas_words::refusal;

use super::{Decision, Reply};
use crate::{
    records::{EventRecord, SetRecord, Wait, lock_subject},
    routes::Call,
};

impl Decision<'_> {
    /// `blockers` are rising. A wait that goes on keeps its beginning, and one that ends is charged to its lock.
    pub(super) fn set_blockers(&mut self, set: &mut SetRecord, blockers: &[LockId]) {
        let blockers = &blockers[..blockers.len().min(SetRecord::MOST_BLOCKERS)];
        for wait in set.waits.iter().filter(|it| blockers.binary_search(&it.lock).is_err()) {
            if let Some(mut held) =
                self.state.lock(wait.lock).filter(|it| it.note.change_set.is_none())
            {
                self.charge(&mut held.note, set, *wait);
                self.put_locks(vec![held]);
            }
        }
        let wait = |&lock: &LockId| {
            set.wait_for(lock).copied().unwrap_or(Wait { lock, since: self.now(), asked: None })
        };
        set.waits = blockers.iter().map(wait).collect();
        set.status.blocking_locks = blockers.into();
    }

    /// For a wait that ends now.
    pub(super) fn charge(
        &mut self,
        note: &mut LockNote,
        set: &SetRecord,
        Wait { lock, since, .. }: Wait,
    ) {
        let harm = note.held_up.get_or_insert_default();
        harm.sets += 1;
        harm.seconds += self.now().seconds_since(since).max(0);
        let event = EventRecord {
            user: set.status.owner.clone(),
            since: Some(since),
            ..self.event(Step::Waited, None, &[lock])
        };
        self.put_event(&lock_subject(lock), event);
    }

    /// A new or changed lock shows in the status of the sets that it holds up, without their next attempt.
    pub(super) fn add_to_blockers(&mut self, lock: &Lock) {
        let mut near = self.state.waiting_along(&lock.scope.sequences());
        near.retain(|set| !set.record.names(lock.id) && set.record.wait_for(lock.id).is_none());
        if near.is_empty() {
            return;
        }
        for nth in self
            .state
            .evidence
            .held_up_by(&lock.scope, near.iter().filter_map(|set| set.content.as_ref()))
        {
            let mut set = near[nth].clone();
            let mut blockers = set.record.status.blocking_locks.clone();
            blockers.insert(blockers.partition_point(|other| *other < lock.id), lock.id);
            self.log(&set.record.id, Step::Blocked, None, &blockers);
            self.set_blockers(&mut set.record, &blockers);
            self.put_set(set);
        }
    }

    /// Asking twice changes nothing.
    pub(super) fn ask_for_room(&mut self, call: &Call, id: LockId) -> Reply {
        let own = self
            .state
            .waiting_for(id)
            .filter(|set| call.user.is(set.status.owner.as_deref()) && set.wait_for(id).is_some());
        let mut own: Vec<_> = own.filter_map(|set| self.state.set(&set.id).cloned()).collect();
        if own.is_empty() {
            return Err(refusal!(409, "refusal-not-waiting", id = id));
        }
        own.retain(|set| set.record.wait_for(id).is_some_and(|wait| wait.asked.is_none()));
        if !own.is_empty() {
            self.log(&lock_subject(id), Step::Asked, Some(call), &[id]);
        }
        for mut set in own {
            set.record
                .waits
                .iter_mut()
                .filter(|wait| wait.lock == id)
                .for_each(|wait| wait.asked = Some(self.now()));
            self.log(&set.record.id, Step::Asked, Some(call), &[id]);
            self.put_set(set);
        }
        Ok(Response::empty(204))
    }
}
