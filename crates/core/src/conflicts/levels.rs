//! Locks on another level of the same road. NVDB doesn't say whether those count.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Finding, Findings, Search};
use crate::{Area, Footprint, Lock, Reason, Work};

impl<'a> Search<'a> {
    /// Moves each claim to the levels along it, and searches there as on its own.
    pub(super) fn across_levels(&self) -> Findings<'a> {
        if self.rules.outcome(Reason::OtherLevel).is_none() || !self.roads.has_levels() {
            return Findings::default();
        }
        let (mut moved, mut origins) = (Vec::new(), Vec::new());
        for (index, area) in self.footprint.areas.iter().enumerate() {
            let stretches = area.stretches.iter().take_while(|_| !self.work.is_exhausted());
            for alongside in stretches.flat_map(|it| self.roads.alongside(*it)) {
                self.work.spend(Work::RECORD);
                let (claims, stretches) = (Arc::clone(&area.claims), vec![alongside.other]);
                moved.push(Area { claims, stretches, stored: None, ..*area });
                origins.push((index, alongside));
            }
        }
        let footprint =
            &Footprint { areas: moved, network: self.footprint.network, ..Footprint::default() };
        // A lock that may lie anywhere has met the claim on its own level.
        let counts = &|lock: &Lock| (self.counts)(lock) && !lock.may_lie_anywhere();
        let found = Search { footprint, counts, ..*self }.find();

        let move_back = |it: Finding| {
            let (area, alongside) = origins[it.area];
            let own = alongside.swapped().narrowed(it.stretch).map_or(alongside.own, |it| it.other);
            let lock = self.table.get(it.lock.id)?;
            let cause = (Reason::OtherLevel, it.cause.1);
            Some(Finding { lock, stretch: own, other_level: Some(it.stretch), cause, area })
        };
        let listed = found.listed.into_iter().filter_map(move_back).collect();
        Findings { listed, totals: found.totals, provisional: Vec::new() }
    }

    /// Whether the roads show every meeting across levels. They do if all along the claims has been
    /// asked for, or if the level of every lock that could matter is known.
    pub fn has_checked_levels(&self) -> bool {
        let claimed = || self.footprint.areas.iter().flat_map(|area| &area.stretches).copied();
        if self.roads.is_empty() || claimed().next().is_none() {
            return false;
        }
        if claimed().all(|it| self.roads.knows_all_alongside(it)) {
            return true;
        }
        if !claimed().all(|it| self.roads.knows_level_of(it)) {
            return false;
        }
        self.locks_that_matter()
            .flat_map(|lock| &lock.scope.stretches)
            .all(|it| self.roads.knows_level_of(*it))
    }

    /// Those that would be in the way if they lay in the right place.
    pub fn locks_that_matter(&self) -> impl Iterator<Item = &Arc<Lock>> {
        let Footprint { areas, network, .. } = self.footprint;
        let claims = self.footprint.by_claims().into_keys().flatten();
        let types: FxHashSet<_> = claims.map(|claim| claim.type_id).collect();
        let any_type_matters = *network || areas.iter().any(|area| area.relations_unknown);
        let matters = move |lock: &Lock| {
            any_type_matters
                || lock.scope.network
                || lock.unread.network
                || lock.scope.lacks_types()
                || lock.scope.types.iter().any(|it| types.contains(&it.type_id))
        };
        self.table.iter().filter(move |lock| (self.counts)(lock) && matters(lock))
    }
}
