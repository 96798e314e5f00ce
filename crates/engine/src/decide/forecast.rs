//! What a release or a change would do. The engine's own decision is run on a copy of its state.

use std::collections::BTreeMap;

use veglas_api::{Fate, Forecast, Prediction, Step};
use veglas_core::LockId;
use veglas_nvdb::{Fault, Progress};

use super::{Decision, Fetched, life::Queued};
use crate::{
    records::SetRecord,
    routes::{Call, Supposition},
    state::State,
    store::Table,
};

pub fn forecast(state: &State, call: &Call, supposition: &Supposition) -> Result<Forecast, Fault> {
    let left_alone = play(state, |_| Ok(()))?;
    let (locks, supposed) = match supposition {
        Supposition::Release(locks) => {
            let release = |decision: &mut Decision| {
                for id in locks {
                    decision.release(*id, decision.event(Step::Released, Some(call), &[*id]));
                    decision.settle();
                }
                Ok(())
            };
            (&locks[..], play(state, release)?)
        }
        Supposition::Change(id, change) => (
            std::slice::from_ref(id),
            play(state, |decision| decision.change_lock(call, *id, None, change))?,
        ),
    };

    let holds =
        |id: &LockId| state.evidence.locks().get(*id).is_some_and(|lock| call.user.holds(lock));
    let sees_all = call.user.admin || locks.iter().all(holds);
    let waits_for = |set: &SetRecord, id: &LockId| set.wait_for(*id).is_some();
    let is_visible = |set: &&SetRecord| {
        sees_all
            || call.user.is(set.status.owner.as_deref())
            || locks.iter().any(|id| holds(id) && waits_for(set, id))
    };
    let predict = |set: &SetRecord| {
        let fate = supposed.get(set.id.as_str())?;
        let is_involved = set.status.waits_for_lock()
            && locks.iter().any(|id| waits_for(set, id) || set.names(*id));
        let fate = match fate {
            _ if !is_involved && left_alone.get(set.id.as_str()) == Some(fate) => return None,
            Fate::Waits(blockers)
                if locks.iter().any(|id| blockers.contains(id) && !waits_for(set, id)) =>
            {
                Fate::HeldUp(blockers.clone())
            }
            fate => fate.clone(),
        };
        Some(Prediction { set: set.outline(&call.user), fate })
    };
    let mut sets: Vec<_> = state.sets().filter(is_visible).collect();
    sets.sort_by_key(|set| (set.started, set.listing.position));
    Ok(Forecast { sets: sets.into_iter().filter_map(predict).collect(), sees_all, is_exact: true })
}

/// The fate of each unfinished set, by its id, once `act` has been done and all has come to rest.
fn play(
    state: &State,
    act: impl FnOnce(&mut Decision) -> Result<(), Fault>,
) -> Result<BTreeMap<&str, Fate>, Fault> {
    let mut copy = state.clone();
    let mut decision = Decision::new(&mut copy, Fetched::new(), String::new());
    act(&mut decision)?;
    decision.come_to_rest();
    Ok(state.sets().filter_map(|set| Some((set.id.as_str(), decision.fate(&set.id)?))).collect())
}

impl Decision<'_> {
    fn come_to_rest(&mut self) {
        let mut unfinished = None;
        loop {
            let is_moving = |set: &&SetRecord| {
                matches!(set.status.progress, Progress::Processing | Progress::Done)
            };
            while let Some(end) =
                self.state.sets().filter(is_moving).filter_map(|set| set.due).max()
            {
                self.live_until(end);
            }
            // What has been written can doom a set that waits for another lock. Its next attempt would tell.
            let has_written = self.changed.keys().any(|(table, _)| *table == Table::Objects);
            let left = Some(self.state.sets().count());
            if !has_written || std::mem::replace(&mut unfinished, left) == left {
                return;
            }
            self.queue.extend(
                self.state.sets().filter(|set| set.status.waits_for_lock()).map(Queued::from),
            );
            self.settle();
        }
    }

    /// `None` for one that only needs starting.
    fn fate(&self, id: &str) -> Option<Fate> {
        let Some(set) = self.state.set(id).map(|set| &set.record) else {
            let ended: SetRecord = self.read(Table::Sets, id).ok()??;
            return Some(if ended.status.progress.is_done() { Fate::Runs } else { Fate::Rejected });
        };
        let is_its_owners = |id| {
            let holder = self.state.evidence.locks().get(id).zip(set.status.owner.as_deref());
            holder.is_some_and(|(lock, owner)| lock.owner.is(owner) == Some(true))
        };
        match set.status.progress {
            Progress::NotStarted => set
                .pre_lock
                .as_ref()
                .filter(|it| !is_its_owners(it.id))
                .map(|_| Fate::RejectedWhenStarted),
            _ if set.status.waits_for_lock() => {
                Some(Fate::Waits(set.status.blocking_locks.clone()))
            }
            _ => Some(Fate::MayRun),
        }
    }
}
