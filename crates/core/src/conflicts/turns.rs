//! A turn lies on a node, which a lock on another link sequence may cover.

use std::{collections::BTreeSet, sync::Arc};

use rustc_hash::FxHashSet;

use super::{Finding, Search};
use crate::{
    Area, ChangeSet, Footprint, Lock, LockTable, NodeId, Reason, Roads, SequenceId, TypeId, Work,
};

/// The only type that lies on nodes.
const TURN_RESTRICTION: TypeId = TypeId(573);

/// `None` is any node.
type Nodes = Option<BTreeSet<NodeId>>;

impl<'a> Search<'a> {
    /// `met` is what has been found already, which this doesn't repeat.
    pub(super) fn at_nodes(&self, set: &ChangeSet, met: &[Finding]) -> Vec<Finding<'a>> {
        let turns = turns(self.footprint, set);
        if turns.is_empty() || self.rules.outcome(Reason::SharedNode).is_none() {
            return Vec::new();
        }
        let locks = on_nodes(self.table, &turns).filter(|lock| (self.counts)(lock));
        let locks: Vec<_> =
            locks.map(|lock| (lock, all_nodes(self.roads, &lock.scope.sequences()))).collect();
        let met: FxHashSet<_> = met.iter().map(|it| (it.lock.id, it.area)).collect();

        let mut found = Vec::new();
        for &(index, area) in turns.iter().take_while(|_| !self.work.is_exhausted()) {
            let (own, claim) = (self.nodes_of(area, set), area.claims[0]);
            for (lock, nodes) in &locks {
                self.work.spend(Work::ITEM + lock.scope.types.len());
                let clashes = lock.scope.types.iter().any(|held| {
                    held.type_id == claim.type_id
                        && held.covers_nodes()
                        && held.judged_mode().clashes_with(claim.mode)
                });
                let is_apart =
                    own.as_ref().zip(nodes.as_ref()).is_some_and(|(a, b)| a.is_disjoint(b));
                if clashes && !is_apart && !met.contains(&(lock.id, index)) {
                    self.work.spend(Work::RECORD);
                    found.push(Finding::new(
                        lock,
                        area.stretches[0],
                        (Reason::SharedNode, Some(claim.type_id)),
                        index,
                    ));
                }
            }
        }
        found
    }

    /// The nodes that a turn may lie on. Only the file names one; a stored turn is known by its points.
    fn nodes_of(&self, area: &Area, set: &ChangeSet) -> Nodes {
        let named = named_nodes(area, set);
        if area.stored.is_none() && !named.is_empty() && named.iter().all(Option::is_some) {
            return named.iter().copied().collect();
        }
        let sequences: Vec<_> = area.stretches.iter().map(|it| it.sequence).collect();
        let mut nodes = match sequences[..] {
            [from, to] => Some(&self.roads.nodes(from)? & &self.roads.nodes(to)?)
                .filter(|shared| !shared.is_empty()),
            _ => None,
        }
        .or_else(|| all_nodes(self.roads, &sequences))?;
        nodes.extend(named.iter().flatten());
        Some(nodes)
    }
}

/// The link sequences whose nodes would show whether the set's turns meet a lock.
pub(crate) fn sequences_near_turns(
    footprint: &Footprint,
    set: &ChangeSet,
    table: &LockTable,
) -> Vec<SequenceId> {
    match &turns(footprint, set)[..] {
        [] => Vec::new(),
        turns => on_nodes(table, turns).flat_map(|lock| lock.scope.sequences()).collect(),
    }
}

fn turns<'f>(footprint: &'f Footprint, set: &ChangeSet) -> Vec<(usize, &'f Area)> {
    let is_turn = |area: &Area| {
        area.object_type() == Some(TURN_RESTRICTION) || !named_nodes(area, set).is_empty()
    };
    let areas = footprint.areas.iter().enumerate();
    areas.filter(|(_, area)| !area.stretches.is_empty() && is_turn(area)).collect()
}

fn named_nodes<'s>(area: &Area, set: &'s ChangeSet) -> &'s [Option<NodeId>] {
    let own = area.change.filter(|_| area.reached.is_none());
    own.map_or(&[], |index| &set.changes[index].location.turns)
}

/// The locks that cover nodes for the type of one of the turns.
fn on_nodes<'t>(
    table: &'t LockTable,
    turns: &[(usize, &Area)],
) -> impl Iterator<Item = &'t Arc<Lock>> + use<'t> {
    let types: FxHashSet<_> = turns.iter().filter_map(|(_, area)| area.object_type()).collect();
    table.iter().filter(move |lock| {
        lock.scope.types.iter().any(|it| it.covers_nodes() && types.contains(&it.type_id))
    })
}

fn all_nodes(roads: &Roads, sequences: &[SequenceId]) -> Nodes {
    let each: Option<Vec<_>> = sequences.iter().map(|id| roads.nodes(*id)).collect();
    Some(each?.into_iter().flatten().collect())
}
