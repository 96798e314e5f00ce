//! Follows each change to the objects that it drags along. `docs/rules.md` has the table.

use std::{collections::VecDeque, slice, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Area, Basis, Claim, Footprint, LONGEST_CHAIN, Link, TypedId};
use crate::{
    Change, ChangeSet, Child, Date, Evidence, GapReason, Mode, ObjectId, ObjectVersion, Operation,
    Rules, Stretch, Target, TypeId, Version, Work, children::ChildEdits,
};

pub(super) fn trace(set: &ChangeSet, evidence: &Evidence) -> Footprint {
    let mut footprint = Footprint::default();
    for member in set.unknown_members.iter().filter(|it| it.counts_under(evidence.rules())) {
        footprint.gaps.on_whole(GapReason::UnknownMember, Some(member.name.clone()));
    }
    let corrections = set.corrections();
    let mut shared = Shared::default();
    for (index, change) in set.changes.iter().enumerate() {
        if footprint.work.is_exhausted() {
            break;
        }
        let correction = corrections.before(change);
        let (footprint, shared) = (&mut footprint, &mut shared);
        Tracer { evidence, index, change, correction, shared, footprint }.trace();
    }
    footprint.needs.tidy();
    footprint
}

/// What one change's tracing leaves for the next.
#[derive(Default)]
struct Shared {
    /// Objects deep in a hierarchy whose descendants a change has claimed, and that change's kind.
    followed: FxHashSet<(ObjectId, Link, Operation, Option<Date>)>,
    /// What a change to each type claims on its own place.
    claims: FxHashMap<TypeId, Arc<[Claim]>>,
}

/// Traces one change.
pub(super) struct Tracer<'a, 'f> {
    pub evidence: &'a Evidence,
    index: usize,
    pub change: &'a Change,
    /// Another change in the set, which corrects the version before this one builds on it.
    correction: Option<&'a Change>,
    shared: &'f mut Shared,
    pub footprint: &'f mut Footprint,
}

impl<'a> Tracer<'a, '_> {
    fn trace(&mut self) {
        let change = self.change;
        self.note_unread_members();
        let versions = match change.target {
            Target::New(_) => &[],
            Target::Stored { id, version } => self.own_versions(id, version),
        };
        let own = self.claim_own_place(versions);
        let children = self.own_children(versions);
        self.reach(own, children, self.link_to_children());
        self.reach(own, stored_ids(change.children()).collect(), Link::Associated);
        self.ask_for_parents(versions);
        let neighbours = self.neighbours(own);
        self.reach(own, neighbours, Link::Neighbour);
    }

    fn note_unread_members(&mut self) {
        let (change, rules) = (self.change, self.evidence.rules());
        for (reason, members) in [
            (GapReason::UnknownMember, &change.unknown_members),
            (GapReason::UnknownLocationMember, &change.location.unknown_members),
        ] {
            for member in members.iter().filter(|member| member.counts_under(rules)) {
                self.gap(reason, Some(member.name.clone()));
            }
        }
        for road in &change.location.new_roads {
            self.gap(GapReason::RoadNetworkEdit, Some(road.clone()));
        }
    }

    /// The stored versions whose places and children the change affects.
    fn own_versions(&mut self, id: ObjectId, named: Option<Version>) -> &'a [ObjectVersion] {
        let all = self.evidence.objects().versions(id);
        let Some(latest) = all.last() else {
            self.lacks(GapReason::ObjectNotFound, id);
            return &[];
        };
        let operation = self.change.operation;
        let exact = named.and_then(|version| self.evidence.objects().version(id, version));
        if self.evidence.rules() == Rules::Nvdb && named > Some(latest.version) {
            self.lacks(GapReason::LookupOutdated, id);
        } else if !operation.builds_on_latest() && named.is_some() && exact.is_none() {
            self.lacks(GapReason::VersionNotFound, id);
        }
        self.require_versions(all);
        self.require_dates(latest, exact);
        match (operation, exact) {
            (Operation::Remove, _) => all,
            (_, Some(exact)) if !operation.builds_on_latest() => slice::from_ref(exact),
            _ => slice::from_ref(latest),
        }
    }

    /// A removal uses every version. Anything else must at least have the latest.
    fn require_versions(&mut self, all: &[ObjectVersion]) {
        let Some(latest) = all.last() else { return };
        let removes = self.change.operation == Operation::Remove;
        // NVDB counts from 1 with no holes. An engine has just the versions that it was given.
        let has_holes =
            self.evidence.rules() == Rules::Nvdb && all.len() < latest.version.0 as usize;
        // A version with no end date has none after it.
        let is_open = latest.period.read(|| ()).is_some_and(|period| period.end.is_none());
        let may_lack_some = self.evidence.objects().came_cut_short(latest);
        if removes && has_holes || may_lack_some && (removes || !is_open) {
            self.lacks(GapReason::VersionNotFound, latest.id);
        }
    }

    /// Without these, a rejection could go unseen.
    fn require_dates(&mut self, latest: &ObjectVersion, named: Option<&ObjectVersion>) {
        let (change, id) = (self.change, latest.id);
        if change.operation.builds_on_latest() {
            latest.period.read(|| self.lacks(GapReason::LookupIncomplete, id));
        }
        if change.rewrites_a_version() {
            let changed_at = &named.unwrap_or(latest).changed_at;
            let changed_at = changed_at.read(|| self.lacks(GapReason::LookupIncomplete, id));
            // NVDB's `sistEndret` is when the read API stored it, which can be long after the change.
            if self.evidence.rules() == Rules::Nvdb
                && changed_at.zip(change.read_at).is_some_and(|(changed, read)| *changed > read)
            {
                self.gap(GapReason::ChangedSinceRead, None);
            }
        }
    }

    fn claim_own_place(&mut self, versions: &[ObjectVersion]) -> usize {
        let change = self.change;
        let mut stretches = self.places(versions);
        let stored = versions.first().map(|version| (version.id, stretches.len()));
        stretches.extend(change.location.stretches.iter().map(|edit| edit.item));

        let was_found = stored.is_some() || change.stored_id().is_none();
        if !stretches.is_empty() {
            self.footprint.located += 1;
        } else if was_found
            && change.location.new_roads.is_empty()
            && versions.iter().all(|version| version.location.is_known())
        {
            self.gap(GapReason::NoLocation, None);
        }

        let mut relations_unknown = false;
        let parents = &self.evidence.catalogue().facts(change.type_id).parents;
        let parents = parents.read(|| relations_unknown = true).into_iter().flatten();
        let claims = self.shared.claims.entry(change.type_id).or_insert_with(|| {
            let mut parents: Vec<_> = parents.map(|parent| parent.type_id).collect();
            parents.retain(|parent| *parent != change.type_id);
            parents.sort_unstable();
            parents.dedup();
            let own = Claim { type_id: change.type_id, mode: Mode::Normal, basis: Basis::Known };
            let read = |type_id| Claim { type_id, mode: Mode::Secondary, basis: Basis::Inferred };
            std::iter::once(own).chain(parents.into_iter().map(read)).collect()
        });
        let claims = Arc::clone(claims);
        self.push(Area {
            change: Some(self.index),
            claims,
            stretches,
            stored,
            reached: None,
            depth: 0,
            relations_unknown,
        })
    }

    /// As they are when this change is made, which is after any correction beside it.
    fn own_children(&mut self, versions: &[ObjectVersion]) -> Vec<ObjectId> {
        let mut children = self.children(versions);
        let mut added = Vec::new();
        if let Some(correction) = self.correction {
            let edits = ChildEdits::of(correction, self.evidence, &|_| None);
            children.retain(|&(type_id, id)| edits.keeps(type_id, id) != Some(false));
            added.extend(stored_ids(correction.attached_children()));
        }
        children.into_iter().map(|(_, id)| id).chain(added).collect()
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

    /// A stored child that is given a parent may have one already.
    fn ask_for_parents(&mut self, versions: &[ObjectVersion]) {
        let (objects, own) = (self.evidence.objects(), versions.first().map(|it| it.id));
        for child in stored_ids(self.change.attached_children()) {
            if own.is_some_and(|own| objects.is_named_by(child, own)) {
                continue;
            }
            let needs = &mut self.footprint.needs;
            let listed = objects.listed_parents(child).read(|| {
                let typed = |it: &ObjectVersion| TypedId { type_id: it.type_id, id: child };
                needs.parents.extend(objects.latest(child).map(typed));
            });
            let listed = listed.into_iter().flatten().map(|(_, parent)| *parent);
            needs.ids.extend(listed.filter(|parent| objects.latest(*parent).is_none()));
        }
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
        let may_share = self.may_share(link);
        let mut seen: FxHashSet<_> = self.change.stored_id().into_iter().collect();
        let mut queue: VecDeque<_> = first.into_iter().map(|id| (own, link, id)).collect();
        while let Some((from, link, id)) = queue.pop_front()
            && !self.footprint.work.is_exhausted()
        {
            let versions = if seen.insert(id) { self.related_versions(id, link) } else { &[] };
            let Some(latest) = versions.last() else { continue };
            let mut stretches = self.places(versions);
            if stretches.is_empty() {
                stretches.clone_from(&self.footprint.areas[from].stretches);
            }
            let depth = self.footprint.areas[from].depth + 1;
            let area = self.push(Area {
                change: Some(self.index),
                claims: [Claim { type_id: latest.type_id, mode, basis }].into(),
                stored: Some((id, stretches.len())),
                stretches,
                reached: Some((from, link)),
                depth,
                relations_unknown: false,
            });
            let children = self.children(versions);
            let kind = (id, link, self.change.operation, self.change.date());
            if let Some(onward) = onward
                && (!may_share || depth < LONGEST_CHAIN || self.shared.followed.insert(kind))
            {
                queue.extend(children.into_iter().map(|(_, child)| (area, onward, child)));
            }
        }
    }

    /// Whether it can leave deep descendants to a like change that has claimed them already, so that
    /// a change to each link of a chain doesn't trace the chain again. The two end in one family.
    fn may_share(&self, link: Link) -> bool {
        match (link, self.change.operation, &self.change.target) {
            (Link::FollowOn, ..) | (Link::Cascade, Operation::Close, _) => true,
            (Link::Cascade, Operation::Remove, Target::Stored { version, .. }) => version.is_none(),
            _ => false,
        }
    }

    /// Empty when the object is skipped or was not found.
    fn related_versions(&mut self, id: ObjectId, link: Link) -> &'a [ObjectVersion] {
        let all = self.evidence.objects().versions(id);
        let Some(latest) = all.last() else {
            self.lacks(GapReason::RelatedObjectNotFound, id);
            return &[];
        };
        self.require_versions(all);
        let has_ended = self.change.date().is_some_and(|day| latest.has_ended_by(day));
        match self.change.operation {
            Operation::Remove => all,
            Operation::Restore => slice::from_ref(latest),
            _ if link != Link::Associated && has_ended => &[],
            _ => slice::from_ref(latest),
        }
    }

    fn places(&mut self, versions: &[ObjectVersion]) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for ObjectVersion { id, location, .. } in versions {
            let known = location.read(|| self.lacks(GapReason::LookupIncomplete, *id));
            stretches.extend(known.into_iter().flatten());
        }
        stretches
    }

    fn children(&mut self, versions: &[ObjectVersion]) -> Vec<(TypeId, ObjectId)> {
        let (catalogue, mut all) = (self.evidence.catalogue(), Vec::new());
        for ObjectVersion { id, children, .. } in versions {
            let known = children.read(|| self.lacks(GapReason::LookupIncomplete, *id));
            all.extend(known.into_iter().flatten());
        }
        self.footprint.work.spend(Work::ITEM * (versions.len() + all.len()));
        if let (Rules::Nvdb, Some(version)) = (self.evidence.rules(), versions.last()) {
            let possible = catalogue.facts(version.type_id).children.iter().map(|it| it.type_id);
            for hidden in possible.filter(|type_id| catalogue.is_sensitive(*type_id)) {
                self.gap(GapReason::SensitiveType, Some(hidden.to_string()));
            }
        }
        all
    }

    /// Notes a gap that a new look-up of `id` could close.
    fn lacks(&mut self, reason: GapReason, id: ObjectId) {
        self.footprint.needs.ids.push(id);
        self.gap(reason, (Some(id) != self.change.stored_id()).then(|| id.to_string()));
    }

    pub(super) fn gap(&mut self, reason: GapReason, missing: Option<String>) {
        self.footprint.work.spend(Work::RECORD);
        self.footprint.gaps.on_change(reason, self.index, missing);
    }

    fn push(&mut self, area: Area) -> usize {
        self.footprint.work.spend(Work::RECORD + Work::ITEM * area.stretches.len());
        self.footprint.areas.push(area);
        self.footprint.areas.len() - 1
    }
}

fn stored_ids<'a>(children: impl Iterator<Item = &'a Child>) -> impl Iterator<Item = ObjectId> {
    children.filter_map(Child::stored_id)
}
