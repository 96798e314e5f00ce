//! Whether an area and a held lock conflict where their stretches meet, and why.

use crate::{Area, Basis, Certainty, Contact, Lock, Mode, Reason, Rules, TypeId};

/// A reason for conflict, and the type that the proposal claims.
pub(super) type Cause = (Reason, Option<TypeId>);

#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub area: &'a Area,
    /// The proposal is a network lock.
    pub network: bool,
    pub held: &'a Lock,
    pub contact: Contact,
    /// The lock is known to lie here, and not just perhaps.
    pub is_placed: bool,
    pub rules: Rules,
}

impl Meeting<'_> {
    /// The steps that judging it takes.
    pub fn cost(&self) -> usize {
        let scope = &self.held.scope;
        1 + if scope.lacks_types() { self.area.claims.len() } else { scope.types.len() }
    }

    /// Each cause once. A vaguer reason is left out where a more exact one of at least its strength
    /// applies.
    pub fn causes(&self) -> Vec<Cause> {
        let mut causes = Vec::new();
        let mut report = |reason, type_id, guessed: bool| {
            self.rules.outcome(reason)?;
            let reason = if self.contact == Contact::Touch { Reason::Touching } else { reason };
            let guessed = guessed || !self.is_placed;
            self.rules.outcome(reason)?;
            let reason = if guessed { Reason::UnknownLock } else { reason };
            causes.push((reason, type_id));
            self.rules.outcome(reason)
        };
        let reason = |basis| match basis {
            Basis::Known => Reason::SameType,
            Basis::Inferred => Reason::RelatedType,
        };

        let mut strongest = None;
        if self.held.scope.lacks_types() {
            for claim in self.area.claims.iter() {
                strongest = strongest.max(report(reason(claim.basis), Some(claim.type_id), true));
            }
        }
        for held in &self.held.scope.types {
            for claim in self.area.claims_on(held.type_id) {
                if held.judged_mode().clashes_with(claim.mode) {
                    let found =
                        report(reason(claim.basis), Some(claim.type_id), held.mode.is_err());
                    strongest = strongest.max(found);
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
        causes.sort_unstable();
        causes.dedup();
        causes
    }

    /// Whether the lock's owner may be about to change an object of the area's type here.
    pub fn makes_provisional(&self) -> bool {
        self.contact == Contact::Overlap
            && self.held_to_write(|type_id| Some(type_id) == self.area.object_type())
    }

    /// Whether the lock has a normal claim on one of the chosen types.
    fn held_to_write(&self, chosen: impl Fn(TypeId) -> bool) -> bool {
        let mut types = self.held.scope.types.iter();
        types.any(|held| chosen(held.type_id) && held.judged_mode() == Mode::Normal)
    }
}
