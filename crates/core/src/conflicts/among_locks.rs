//! Whether many new locks can all be held, in one sweep along each link sequence.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Contact, Lock, LockId, LockTable, Mode, Stretch, TypeId, Work, merge_stretches};

/// Two locks that the `veglas` rules don't let be held together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub new: LockId,
    pub other: LockId,
    pub stretch: Stretch,
}

/// It would take more than [`Work::BUDGET`] to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooMuchWork;

impl LockTable {
    /// A clash of one of `new` with another of them or with a held lock. All must be understood.
    pub fn first_clash(
        &self,
        new: &[Arc<Lock>],
        work: &Work,
    ) -> Result<Option<Clash>, TooMuchWork> {
        let mut rows = Vec::new();
        for lock in new {
            let mut stretches = lock.scope.stretches.clone();
            merge_stretches(&mut stretches);
            rows.extend(stretches.into_iter().map(|stretch| (stretch, &**lock, true)));
        }
        if !self.is_empty() {
            let mut merged = rows.iter().map(|(stretch, ..)| *stretch).collect();
            merge_stretches(&mut merged);
            self.search_once(&merged, work, |lock, stretch| rows.push((stretch, lock, false)));
        }
        rows.sort_unstable_by_key(|(stretch, lock, _)| (*stretch, lock.id));

        // What reaches furthest so far for each claim. Held locks are kept apart, since a processing
        // lock may lie under its own set's pre-lock.
        let mut furthest = FxHashMap::<_, (Stretch, LockId)>::default();
        for (stretch, lock, is_new) in rows {
            work.spend(1 + lock.scope.types.len());
            if work.is_exhausted() {
                break;
            }
            for (claimed, mode) in claims(lock) {
                let modes = [Mode::Normal, Mode::Secondary].into_iter();
                let rivals = modes.filter(|other| mode.clashes_with(*other)).flat_map(|mode| {
                    [true, false].map(|rival_is_new| (claimed, mode, rival_is_new))
                });
                for rival in rivals.filter(|(.., rival_is_new)| is_new || *rival_is_new) {
                    if let Some(&(reach, id)) = furthest.get(&rival)
                        && let Some((stretch, Contact::Overlap)) = reach.meet(stretch)
                        && id != lock.id
                    {
                        let (new, other) = if is_new { (lock.id, id) } else { (id, lock.id) };
                        return Ok(Some(Clash { new, other, stretch }));
                    }
                }
            }
            for (claimed, mode) in claims(lock) {
                // A point wins a tie, since it overlaps a line that starts there.
                let entry = furthest.entry((claimed, mode, is_new)).or_insert((stretch, lock.id));
                if (stretch.sequence, stretch.to) >= (entry.0.sequence, entry.0.to) {
                    *entry = (stretch, lock.id);
                }
            }
        }
        if work.is_exhausted() { Err(TooMuchWork) } else { Ok(None) }
    }
}

/// `None` is the road itself, which every lock reads and a network lock writes.
fn claims(lock: &Lock) -> impl Iterator<Item = (Option<TypeId>, Mode)> {
    let road = (None, if lock.scope.network { Mode::Normal } else { Mode::Secondary });
    lock.scope.types.iter().map(|it| (Some(it.type_id), it.judged_mode())).chain([road])
}
