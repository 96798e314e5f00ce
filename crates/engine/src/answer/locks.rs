//! What the engine tells of a lock beyond NVDB's members: who waits for it, and its history.

use veglas_api::{Event, HeldLock, History, NvdbLock, ReleasedPage, Step, User, Waiter};
use veglas_core::LockId;
use veglas_words::refusal;

use super::{Answerer, Result, stored};
use crate::{
    records::{LockRecord, ReleasedRecord, SetRecord, Wait, decode, lock_subject},
    state::State,
    store::{LAST_KEY, Store, Table},
};

const RELEASED_ON_A_PAGE: usize = 1000;

pub fn held_lock(state: &State, user: &User, id: LockId) -> Result<HeldLock> {
    let LockRecord { lock, note } =
        state.lock(id).ok_or_else(|| refusal!(404, "refusal-no-such-lock", id = id))?;
    let waiting = (user.admin || user.holds(&lock)).then(|| {
        let alone = state.evidence.with_only(&lock.scope);
        let placed = |set: &SetRecord| {
            let overlaps =
                state.set(&set.id)?.content.as_ref().map(|content| alone.in_the_way_of(content));
            Some(Waiter { overlaps, ..waiter(set, set.wait_for(id)?, user) })
        };
        let mut sets: Vec<_> = state.waiting_for(id).collect();
        sets.sort_by_key(|set| (set.wait_for(id).map(|wait| wait.since), set.started));
        sets.into_iter().filter_map(placed).collect()
    });
    Ok(HeldLock {
        lock: NvdbLock(lock),
        version: note.version().into(),
        note: note.text,
        expected_until: note.expected_until,
        waiting,
    })
}

fn waiter(set: &SetRecord, wait: &Wait, viewer: &User) -> Waiter {
    Waiter {
        lock_id: wait.lock,
        set: set.outline(viewer),
        since: Some(wait.since),
        asked: wait.asked,
        overlaps: None,
    }
}

impl<S: Store> Answerer<'_, S> {
    /// Those of the caller's locks, and with `all` also those of the sets that the caller can open.
    pub(super) fn waiters(&self, all: bool) -> Vec<Waiter> {
        let (state, user) = (&self.memory.state, &self.call.user);
        let waits = state.sets().flat_map(|set| set.waits.iter().map(move |wait| (set, wait)));
        let visible = waits.filter(|(set, wait)| {
            let lock = state.evidence.locks().get(wait.lock);
            lock.is_some_and(|lock| {
                user.holds(lock) || all && user.may_act_for(set.status.owner.as_deref())
            })
        });
        let mut visible: Vec<_> = visible.collect();
        visible.sort_by_key(|(set, wait)| (wait.lock, wait.since, set.started));
        visible.into_iter().map(|(set, wait)| waiter(set, wait, user)).collect()
    }

    /// Who has waited is told to them, to the lock's last owner and to administrators.
    pub(super) async fn lock_history(&mut self, id: LockId) -> Result<History> {
        let mut events = self.events(&format!("{}/", lock_subject(id))).await?;
        let (user, held) = (&self.call.user, self.memory.state.evidence.locks().get(id));
        let lock = held
            .cloned()
            .map(NvdbLock)
            .or_else(|| events.iter().rev().find_map(|it| it.before.clone()));
        let is_holder = lock.as_ref().is_some_and(|lock| user.holds(&lock.0));
        let is_visible = |it: &Event| {
            !matches!(it.step, Step::Asked | Step::Waited)
                || is_holder
                || user.may_act_for(it.user.as_deref())
        };
        events.retain(is_visible);
        Ok(History { events, lock, ..History::default() })
    }

    pub(super) async fn released(&mut self, start: &str) -> Result<ReleasedPage> {
        let mut rows = stored(
            self.store.rows(Table::Released, start..LAST_KEY, RELEASED_ON_A_PAGE as u32 + 1).await,
        )?;
        let has_more = rows.len() > RELEASED_ON_A_PAGE;
        let mut page =
            ReleasedPage { next: rows.pop_if(|_| has_more).map(|row| row.key), locks: Vec::new() };
        for row in rows {
            match decode::<ReleasedRecord>(&row.value) {
                Ok(record) => page.locks.push(record.into()),
                Err(error) => drop(self.unreadable.insert((Table::Released, row.key), error)),
            }
        }
        Ok(page)
    }
}
