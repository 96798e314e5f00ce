//! Holds a footprint against the lock table.

use std::sync::Arc;

use crate::{
    Area, Basis, Certainty, Chain, ChangeSet, Conflict, Contact, Footprint, Lock, LockId,
    LockTable, Mode, ObjectId, ObjectRef, Order, Overlap, Reason, Rules, Stretch, TypeId,
};

/// One reason why one area conflicts with one lock in one place.
struct Finding<'a> {
    lock: &'a Arc<Lock>,
    stretch: Stretch,
    reason: Reason,
    type_id: Option<TypeId>,
    area: usize,
}

impl Finding<'_> {
    /// Findings with the same key make one [`Overlap`].
    fn key(&self) -> (LockId, Stretch, Reason, Option<TypeId>) {
        (self.lock.id, self.stretch, self.reason, self.type_id)
    }
}

/// The conflicts by rising lock id, and the looked-up objects that are provisional.
pub(crate) fn find(
    footprint: &Footprint,
    set: &ChangeSet,
    table: &LockTable,
    rules: Rules,
    counts: &dyn Fn(&Lock) -> bool,
) -> (Vec<Conflict>, Vec<ObjectId>) {
    let mut findings = Vec::new();
    let mut provisional = Vec::new();
    for (area_index, area) in footprint.areas.iter().enumerate() {
        let mut meet = |nth: usize, lock, stretch, contact, is_placed| {
            let held: &Lock = Arc::as_ref(lock);
            if !counts(held) {
                return;
            }
            let meeting =
                Meeting { area, network: footprint.network, held, contact, is_placed, rules };
            meeting.judge(|reason, type_id| {
                findings.push(Finding { lock, stretch, reason, type_id, area: area_index });
            });
            if let Some((id, own_stretches)) = area.stored
                && nth < own_stretches
                && contact == Contact::Overlap
                && meeting.held_to_write(|type_id| Some(type_id) == area.object_type())
            {
                provisional.push(id);
            }
        };
        table.search_stretches(&area.stretches, |nth, lock, stretch, contact| {
            meet(nth, lock, stretch, contact, true)
        });
        for lock in table.placeless() {
            for (nth, &stretch) in area.stretches.iter().enumerate() {
                meet(nth, lock, stretch, Contact::Overlap, false);
            }
        }
    }
    findings.order_by(Finding::key);
    provisional.order_distinct();
    let by_lock = findings.chunk_by(|a, b| a.lock.id == b.lock.id);
    let conflicts = by_lock.map(|findings| conflict(findings, footprint, set, rules)).collect();
    (conflicts, provisional)
}

/// An area and a held lock whose stretches meet.
struct Meeting<'a> {
    area: &'a Area,
    /// The proposal is a network lock.
    network: bool,
    held: &'a Lock,
    contact: Contact,
    /// The lock is known to lie here, and not just perhaps.
    is_placed: bool,
    rules: Rules,
}

impl Meeting<'_> {
    /// Calls `found` with each reason for conflict. A vaguer reason is left out where a more exact
    /// one of at least its strength applies.
    fn judge(&self, mut found: impl FnMut(Reason, Option<TypeId>)) {
        let mut report = |reason, type_id, guessed: bool| {
            self.rules.outcome(reason)?;
            let reason = if self.contact == Contact::Touch { Reason::Touching } else { reason };
            let guessed = guessed || !self.is_placed;
            self.rules.outcome(reason)?;
            let reason = if guessed { Reason::UnknownLock } else { reason };
            found(reason, type_id);
            self.rules.outcome(reason)
        };

        let mut strongest = None;
        for claim in &self.area.claims {
            let reason = match claim.basis {
                Basis::Known => Reason::SameType,
                Basis::Inferred => Reason::RelatedType,
            };
            if self.held.scope.lacks_types() {
                strongest = strongest.max(report(reason, Some(claim.type_id), true));
            }
            for held in self.held.scope.types.iter().filter(|held| held.type_id == claim.type_id) {
                if held.judged_mode().clashes_with(claim.mode) {
                    strongest =
                        strongest.max(report(reason, Some(claim.type_id), held.mode.is_err()));
                }
            }
        }
        let own_type = self.area.object_type();
        if (self.network || self.held.scope.network) && strongest != Some(Certainty::Blocks) {
            strongest = strongest.max(report(Reason::Network, own_type, false));
        }
        if self.held.unread.network && strongest.is_none() {
            strongest = report(Reason::Network, own_type, true);
        }
        if self.area.relations_unknown
            && strongest.is_none()
            && self.held_to_write(|type_id| Some(type_id) != own_type)
        {
            report(Reason::UnknownRelation, own_type, false);
        }
    }

    /// Whether the lock has a normal claim on one of the chosen types.
    fn held_to_write(&self, chosen: impl Fn(TypeId) -> bool) -> bool {
        let mut types = self.held.scope.types.iter();
        types.any(|held| chosen(held.type_id) && held.judged_mode() == Mode::Normal)
    }
}

fn conflict(
    findings: &[Finding],
    footprint: &Footprint,
    set: &ChangeSet,
    rules: Rules,
) -> Conflict {
    let lock = findings[0].lock;
    let strongest = findings.iter().filter_map(|finding| rules.outcome(finding.reason)).max();
    let by_place = findings.chunk_by(|a, b| a.key() == b.key());
    Conflict {
        lock_id: lock.id,
        certainty: strongest.unwrap_or(Certainty::MayBlock),
        owner: lock.owner.user_name.clone(),
        owner_name: lock.owner.full_name.clone(),
        created: lock.created,
        overlaps: by_place.map(|findings| overlap(findings, footprint, set)).collect(),
        lock: Arc::clone(lock),
    }
}

fn overlap(findings: &[Finding], footprint: &Footprint, set: &ChangeSet) -> Overlap {
    let Finding { stretch, reason, type_id, .. } = findings[0];
    let mut overlap = Overlap { reason, type_id, stretch, objects: Vec::new(), chains: Vec::new() };
    for finding in findings {
        let Some(change) = footprint.areas[finding.area].change else { continue };
        if overlap.objects.last().is_some_and(|last| last.index == change) {
            continue;
        }
        let object = ObjectRef::new(set, change);
        let steps = footprint.chain(finding.area, type_id);
        if !steps.is_empty() {
            overlap.chains.push(Chain { object: object.clone(), steps });
        }
        overlap.objects.push(object);
    }
    overlap
}
