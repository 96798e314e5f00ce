//! Follows each change to the objects that it drags along. `docs/rules.md` has the table.

use std::{collections::VecDeque, slice};

use rustc_hash::FxHashSet;

use super::{Area, Basis, Claim, Footprint, Link};
use crate::{
    Catalogue, Change, ChangeSet, Child, GapReason, Lookups, Mode, ObjectId, ObjectVersion,
    Operation, Order, Rules, Search, Stretch, Target, Version,
};

pub(super) fn trace(
    set: &ChangeSet,
    lookups: &Lookups,
    catalogue: &Catalogue,
    rules: Rules,
) -> Footprint {
    let mut footprint = Footprint::default();
    for name in &set.unknown_members {
        footprint.gaps.note(GapReason::UnknownMember, None, Some(name.clone()));
    }
    for (index, change) in set.changes.iter().enumerate() {
        Tracer { lookups, catalogue, rules, index, change, footprint: &mut footprint }.trace();
    }
    footprint.needs.ids.order_distinct();
    footprint.needs.neighbours.order_distinct();
    footprint
}

/// Traces one change.
struct Tracer<'a, 'f> {
    lookups: &'a Lookups,
    catalogue: &'a Catalogue,
    rules: Rules,
    index: usize,
    change: &'a Change,
    footprint: &'f mut Footprint,
}

impl<'a> Tracer<'a, '_> {
    fn trace(&mut self) {
        let change = self.change;
        let versions = match change.target {
            Target::New(_) => &[],
            Target::Stored { id, version } => self.own_versions(id, version),
        };
        let own = self.claim_own_place(versions);
        self.reach(own, children(versions).collect(), self.link_to_children());

        let associated = change.children().filter_map(|child| match child {
            Child::Stored(id) => Some(*id),
            Child::New(_) => None,
        });
        self.reach(own, associated.collect(), Link::Associated);

        if self.trims_neighbours() {
            let neighbours = self.find_neighbours(own);
            self.reach(own, neighbours, Link::Neighbour);
        }
    }

    /// The stored versions whose places and children the change affects.
    fn own_versions(&mut self, id: ObjectId, named: Option<Version>) -> &'a [ObjectVersion] {
        let all = self.lookups.versions(id);
        let Some(latest) = all.last() else {
            self.footprint.needs.ids.push(id);
            self.gap(GapReason::ObjectNotFound, None);
            return &[];
        };
        let operation = self.change.operation;
        let exact = named.and_then(|version| self.lookups.version(id, version));
        let works_on_latest = operation.is_update() || operation == Operation::Close;
        if self.rules == Rules::Nvdb && named > Some(latest.version) {
            self.lacks(GapReason::LookupOutdated, id);
        } else if !works_on_latest && named.is_some() && exact.is_none() {
            self.lacks(GapReason::VersionNotFound, id);
        }

        let versions = match (operation, exact) {
            (Operation::Remove, _) => all,
            (_, Some(exact)) if !works_on_latest => slice::from_ref(exact),
            _ => slice::from_ref(latest),
        };
        self.require_members(versions);
        // Without these, a rejection could go unseen.
        if (works_on_latest && latest.period.is_none())
            || (self.change.rewrites_a_version() && versions[0].changed_at.is_none())
        {
            self.lacks(GapReason::LookupIncomplete, id);
        }
        versions
    }

    fn claim_own_place(&mut self, versions: &[ObjectVersion]) -> usize {
        let change = self.change;
        let mut stretches = stretches_of(versions);
        let stored = versions.first().map(|version| (version.id, stretches.len()));
        stretches.extend(change.location.stretches.iter().map(|edit| edit.item));

        for name in &change.location.unknown_members {
            self.gap(GapReason::UnknownLocationMember, Some(name.clone()));
        }
        let is_known = stored.is_some() || change.stored_id().is_none();
        if !stretches.is_empty() {
            self.footprint.located += 1;
        } else if is_known && versions.iter().all(|version| version.location.is_some()) {
            self.gap(GapReason::NoLocation, None);
        }

        let parents = self.catalogue.get(change.type_id).and_then(|known| known.parents.as_ref());
        let own = Claim { type_id: change.type_id, mode: Mode::Normal, basis: Basis::Known };
        let read = parents.into_iter().flatten().filter(|parent| **parent != own.type_id);
        let read =
            read.map(|&type_id| Claim { type_id, mode: Mode::Secondary, basis: Basis::Inferred });
        self.push(Area {
            change: Some(self.index),
            claims: std::iter::once(own).chain(read).collect(),
            stretches,
            stored,
            reached: None,
            relations_unknown: parents.is_none(),
        })
    }

    fn link_to_children(&self) -> Link {
        use Operation::*;
        let change = self.change;
        match change.operation {
            Close | Remove | Restore if change.cascade => Link::Cascade,
            Close | Remove | Restore | Update => Link::FollowOn,
            PartialUpdate if !change.location.is_empty() || !change.associations.is_empty() => {
                Link::FollowOn
            }
            Register | PartialUpdate | Correct | PartialCorrect => Link::Child,
        }
    }

    fn trims_neighbours(&self) -> bool {
        let change = self.change;
        let by_type = || self.catalogue.get(change.type_id).is_some_and(|t| t.overlap_automation);
        self.rules == Rules::Nvdb
            && (change.operation == Operation::Register || change.operation.is_update())
            && (change.overlap_automation || by_type())
    }

    fn find_neighbours(&mut self, own: usize) -> Vec<ObjectId> {
        let mut neighbours = Vec::new();
        for stretch in self.footprint.areas[own].stretches.clone() {
            let search = Search { type_id: self.change.type_id, stretch };
            self.lookups.neighbours(search, |id| neighbours.push(id));
            if !self.lookups.has_searched(search) {
                self.footprint.needs.neighbours.push(search);
                self.gap(GapReason::NeighboursNotSearched, None);
            }
        }
        neighbours.order_distinct();
        neighbours
    }

    /// Claims the places of `first`, and of their descendants where those may be written too.
    /// It goes breadth first, so each is reached by its shortest chain and a cycle ends.
    fn reach(&mut self, own: usize, first: Vec<ObjectId>, link: Link) {
        if first.is_empty() {
            return;
        }
        let (mode, basis, onward) = match link {
            Link::Cascade => (Mode::Normal, Basis::Known, Some(Link::Cascade)),
            Link::FollowOn | Link::Neighbour => {
                (Mode::Normal, Basis::Inferred, Some(Link::FollowOn))
            }
            Link::Child | Link::Associated | Link::ParentType => {
                (Mode::Secondary, Basis::Inferred, None)
            }
        };
        let mut seen: FxHashSet<_> = self.change.stored_id().into_iter().collect();
        let mut queue: VecDeque<_> = first.into_iter().map(|id| (own, link, id)).collect();
        while let Some((from, link, id)) = queue.pop_front() {
            let versions = if seen.insert(id) { self.related_versions(id, link) } else { &[] };
            let Some(latest) = versions.last() else { continue };
            let mut stretches = stretches_of(versions);
            if stretches.is_empty() {
                stretches.clone_from(&self.footprint.areas[from].stretches);
            }
            let area = self.push(Area {
                change: Some(self.index),
                claims: vec![Claim { type_id: latest.type_id, mode, basis }],
                stored: Some((id, stretches.len())),
                stretches,
                reached: Some((from, link)),
                relations_unknown: false,
            });
            if let Some(onward) = onward {
                queue.extend(children(versions).map(|child| (area, onward, child)));
            }
        }
    }

    /// Empty when the object is skipped or was not found.
    fn related_versions(&mut self, id: ObjectId, link: Link) -> &'a [ObjectVersion] {
        let all = self.lookups.versions(id);
        let Some(latest) = all.last() else {
            self.lacks(GapReason::RelatedObjectNotFound, id);
            return &[];
        };
        let versions = match self.change.operation {
            Operation::Remove => all,
            Operation::Restore => slice::from_ref(latest),
            _ if link != Link::Associated && latest.has_ended(self.change.date()) => &[],
            _ => slice::from_ref(latest),
        };
        self.require_members(versions);
        versions
    }

    fn require_members(&mut self, versions: &[ObjectVersion]) {
        if let Some(partial) =
            versions.iter().find(|v| v.location.is_none() || v.children.is_none())
        {
            self.lacks(GapReason::LookupIncomplete, partial.id);
        }
    }

    /// Notes a gap that a new look-up of `id` could close.
    fn lacks(&mut self, reason: GapReason, id: ObjectId) {
        self.footprint.needs.ids.push(id);
        self.gap(reason, (Some(id) != self.change.stored_id()).then(|| id.to_string()));
    }

    fn gap(&mut self, reason: GapReason, missing: Option<String>) {
        self.footprint.gaps.note(reason, Some(self.index), missing);
    }

    fn push(&mut self, area: Area) -> usize {
        self.footprint.areas.push(area);
        self.footprint.areas.len() - 1
    }
}

fn stretches_of(versions: &[ObjectVersion]) -> Vec<Stretch> {
    versions.iter().flat_map(ObjectVersion::stretches).copied().collect()
}

fn children(versions: &[ObjectVersion]) -> impl Iterator<Item = ObjectId> {
    versions.iter().flat_map(|version| version.children.iter().flatten()).map(|(_, id)| *id)
}
