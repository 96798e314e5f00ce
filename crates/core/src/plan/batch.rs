//! Change sets that get in each other's way without any lock.

use crate::{
    ChangeSet, Checker, Footprint, Link, LockId, ObjectId, ObjectRef, Order, Rejection,
    RejectionReason, Report, Verdict,
};

/// Two sets, by their indices, that change the same objects. The one that runs second will find
/// that they have changed, and be rejected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub first: usize,
    pub second: usize,
    pub objects: Vec<ObjectId>,
}

/// Pairs each set that changes an object, itself or by cascade, with the first that does.
pub fn clashes<'a>(checker: &Checker, sets: impl IntoIterator<Item = &'a ChangeSet>) -> Vec<Clash> {
    let mut changed = Vec::new();
    for (nth, set) in sets.into_iter().enumerate() {
        changed.extend(changed_objects(set, &checker.footprint(set)).map(|id| (id, nth)));
    }
    changed.order_distinct();
    let by_object = changed.chunk_by(|a, b| a.0 == b.0);
    let mut pairs: Vec<_> = by_object
        .flat_map(|sets| sets[1..].iter().map(|&(id, second)| ((sets[0].1, second), id)))
        .collect();
    pairs.order_distinct();
    let clash = |same: &[((usize, usize), ObjectId)]| Clash {
        first: same[0].0.0,
        second: same[0].0.1,
        objects: same.iter().map(|(_, id)| *id).collect(),
    };
    pairs.chunk_by(|a, b| a.0 == b.0).map(clash).collect()
}

fn changed_objects(set: &ChangeSet, footprint: &Footprint) -> impl Iterator<Item = ObjectId> {
    let cascaded =
        footprint.areas.iter().filter(|area| matches!(area.reached, Some((_, Link::Cascade))));
    let named = set.changes.iter().filter_map(|change| change.stored_id());
    named.chain(cascaded.filter_map(|area| area.stored).map(|(id, _)| id))
}

impl Checker {
    /// A report for each of `sets` as if `released` were gone. They run in the order given, so one
    /// that changes what an earlier one has just changed is rejected.
    pub fn what_if(&self, released: &[LockId], sets: &[&ChangeSet]) -> Vec<Report> {
        let mut written = Vec::new();
        let judge = |set: &&ChangeSet| {
            let footprint = self.footprint(*set);
            let mut report =
                self.judge((*set).into(), &footprint, &|lock| released.contains(&lock.id));
            let is_stale = |nth: &usize| {
                set.changes[*nth].stored_id().is_some_and(|id| written.binary_search(&id).is_ok())
            };
            let stale: Vec<_> = (0..set.changes.len()).filter(is_stale).collect();
            if !stale.is_empty() {
                let reason = RejectionReason::VersionConflict;
                report.rejections.push(Rejection {
                    reason,
                    code: reason.nvdb_code(),
                    objects: ObjectRef::list(set, stale),
                });
                report.verdict = Verdict::Rejected;
            } else if report.verdict == Verdict::Clear {
                written.extend(changed_objects(set, &footprint));
                written.order_distinct();
            }
            report
        };
        sets.iter().map(judge).collect()
    }
}
