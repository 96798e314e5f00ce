//! Children that a set leaves with no parent where they need one, or with two.
//!
//! Only what the evidence shows is a rejection. Parents that it doesn't show are unchecked.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Findings;
use crate::{
    Change, ChangeSet, Child, Date, Evidence, Fact, Footprint, Link, ObjectId, ObjectVersion,
    Operation, RejectionReason, RelationKind, Target, TypeId, UncheckedReason, Version, Work,
    children::ChildEdits,
};

/// A stored parent and its child, which must part before a set can succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tie {
    pub parent: ObjectId,
    pub child: ObjectId,
    pub child_type: TypeId,
}

/// Who is whose parent once a set has been written.
pub(crate) struct Parentage<'a> {
    set: &'a ChangeSet,
    footprint: &'a Footprint,
    evidence: &'a Evidence,
    new_types: FxHashMap<&'a str, TypeId>,
    /// Closed or removed, by name or by cascade.
    ended: FxHashSet<ObjectId>,
    /// For each stored object, what the set's changes do to its present children.
    edits: FxHashMap<ObjectId, Vec<ChildEdits>>,
    /// For each child, the changes that name it as theirs.
    adopters: BTreeMap<&'a Child, Vec<usize>>,
}

impl<'a> Parentage<'a> {
    pub fn new(set: &'a ChangeSet, footprint: &'a Footprint, evidence: &'a Evidence) -> Self {
        let mut parentage = Self {
            set,
            footprint,
            evidence,
            new_types: FxHashMap::default(),
            ended: FxHashSet::default(),
            edits: FxHashMap::default(),
            adopters: BTreeMap::new(),
        };
        for (index, change) in set.changes.iter().enumerate() {
            if let Target::New(temp_id) = &change.target {
                parentage.new_types.insert(temp_id, change.type_id);
            }
            for child in change.attached_children() {
                parentage.adopters.entry(child).or_default().push(index);
            }
        }
        for area in &footprint.areas {
            let ends = area.change.is_some_and(|index| ends_its_object(&set.changes[index]));
            if ends && matches!(area.reached, None | Some((_, Link::Cascade))) {
                parentage.ended.extend(area.stored.map(|(id, _)| id));
            }
        }
        for change in &set.changes {
            let Some(id) = change.stored_id() else { continue };
            if ends_its_object(change) {
                parentage.ended.insert(id);
            } else if parentage.writes_the_present(change) {
                let new_type = |temp_id: &str| parentage.new_types.get(temp_id).copied();
                let edits = ChildEdits::of(change, evidence, &new_type);
                parentage.edits.entry(id).or_default().push(edits);
            }
        }
        parentage
    }

    pub fn check(&self, findings: &mut Findings) {
        for (child, adopters) in &self.adopters {
            self.check_adopted(child, adopters, findings);
        }
        for (index, change) in self.set.changes.iter().enumerate() {
            // What the catalogue doesn't say of a new object is unchecked with its properties.
            if let Target::New(temp_id) = &change.target
                && self.evidence.catalogue().facts(change.type_id).needs_parent == Fact::known(true)
                && !self.adopters.contains_key(&Child::New(temp_id.clone()))
            {
                findings.rejections.on_change(RejectionReason::MissingParent, index, None);
            }
        }
        for area in &self.footprint.areas {
            if let (Some(index), Some((from, Link::FollowOn | Link::Child)), Some((child, _))) =
                (area.change, area.reached, area.stored)
                && self.footprint.areas[from].reached.is_none()
                && !self.footprint.work.is_exhausted()
            {
                self.check_left_behind(index, child, findings);
            }
        }
    }

    /// Whether the tie is gone afterwards. `None` if that can't be told.
    pub fn cuts(&self, tie: Tie) -> Option<bool> {
        let edits = self.edits.get(&tie.parent).into_iter().flatten();
        let kept: Vec<_> = edits.map(|edits| edits.keeps(tie.child_type, tie.child)).collect();
        self.footprint.work.spend(Work::ITEM * (1 + kept.len()));
        if self.ended.contains(&tie.parent) || kept.contains(&Some(false)) {
            Some(true)
        } else {
            (!kept.contains(&None)).then_some(false)
        }
    }

    /// Whether the child is gone afterwards, or has a parent in the set.
    pub fn provides_for(&self, child: ObjectId) -> bool {
        self.ended.contains(&child) || self.adopters.contains_key(&Child::Stored(child))
    }

    fn check_adopted(&self, child: &Child, adopters: &[usize], findings: &mut Findings) {
        let (objects, changes) = (self.evidence.objects(), &self.set.changes);
        let child_type = match child {
            Child::New(temp_id) => self.new_types.get(temp_id.as_str()).copied(),
            Child::Stored(id) => objects.latest(*id).map(|stored| stored.type_id),
        };
        // A child that isn't known is a gap or a rejection already.
        let Some(child_type) = child_type else { return };
        let is_new_parent = |index: &&usize| {
            let ids = child.stored_id().zip(changes[**index].stored_id());
            !ids.is_some_and(|(child, parent)| objects.is_named_by(child, parent))
        };
        let new_parents: Vec<usize> = adopters.iter().filter(is_new_parent).copied().collect();
        let lasting = new_parents.iter().map(|index| &changes[*index]).filter(|change| {
            self.writes_the_present(change)
                && change.end.is_none()
                && !change.stored_id().is_some_and(|id| self.ended.contains(&id))
                && self.is_hierarchy(change.type_id, child_type)
        });
        let lasting: Vec<&Change> = lasting.collect();
        let (mut is_proven, mut old_ties) = (lasting.len() == new_parents.len(), Vec::new());

        if let (Some(child), Some(first)) = (child.stored_id(), lasting.first()) {
            let adopting: FxHashSet<_> = lasting.iter().filter_map(|it| it.stored_id()).collect();
            for (parent_type, parent) in self.stored_parents(child, first.date(), &mut is_proven) {
                let tie = Tie { parent, child, child_type };
                match self.cuts(tie) {
                    _ if adopting.contains(&parent) => {}
                    Some(true) => {}
                    Some(false) if self.is_hierarchy(parent_type, child_type) => old_ties.push(tie),
                    Some(false) | None => is_proven = false,
                }
            }
        }
        // A correction and an update of one object make one parent.
        let has_rivals = lasting.iter().any(|change| change.target != lasting[0].target);
        let mut old_parents = old_ties.iter().map(|tie| tie.parent.to_string());
        for &index in &new_parents {
            if has_rivals || !old_ties.is_empty() {
                // The names are pooled in the report, so the old parents need come only once.
                for name in old_parents.by_ref().chain([child.to_string()]) {
                    findings.rejections.on_change(RejectionReason::SecondParent, index, Some(name));
                }
            } else if !is_proven {
                findings.unchecked.on_change(UncheckedReason::Parents, index, None);
            }
        }
        findings.old_ties.append(&mut old_ties);
    }

    /// `child` is a present child of the object that change `index` is about, and no cascade takes it.
    fn check_left_behind(&self, index: usize, child: ObjectId, findings: &mut Findings) {
        let (change, catalogue) = (&self.set.changes[index], self.evidence.catalogue());
        let stored = self.evidence.objects().latest(child);
        let (Some(parent), Some(stored)) = (change.stored_id(), stored) else { return };
        let tie = Tie { parent, child, child_type: stored.type_id };
        if self.cuts(tie) == Some(false)
            || self.provides_for(child)
            || is_over(stored, change.date())
        {
            return;
        }
        let mut is_proven = true;
        let needs_parent = catalogue.facts(stored.type_id).needs_parent.read(|| is_proven = false);
        if needs_parent == Some(&false) {
            return;
        }
        let kind = catalogue.relation_kind(change.type_id, stored.type_id);
        let others = self.stored_parents(child, change.date(), &mut true);
        // NVDB documents this for closing and removing, and only for a composition.
        if is_proven
            && ends_its_object(change)
            && kind.is_none_or(|kind| kind == RelationKind::Composition)
            && others.iter().all(|&(_, parent)| self.cuts(Tie { parent, ..tie }) == Some(true))
        {
            let child = Some(child.to_string());
            findings.rejections.on_change(RejectionReason::ChildWithoutParent, index, child);
            findings.old_ties.push(tie);
        } else {
            findings.unchecked.on_change(UncheckedReason::Parents, index, None);
        }
    }

    /// Those that the evidence shows to be there on `day`.
    fn stored_parents(
        &self,
        child: ObjectId,
        day: Option<Date>,
        are_all: &mut bool,
    ) -> Vec<(TypeId, ObjectId)> {
        let objects = self.evidence.objects();
        let listed = objects.listed_parents(child).read(|| *are_all = false).into_iter().flatten();
        // A parent's own look-up says more than the child's list does.
        let listed = listed.copied().filter(|(_, parent)| objects.latest(*parent).is_none());
        let looked_up = objects.parents(child).filter(|parent| !is_over(parent, day));
        let all: Vec<_> = looked_up.map(|it| (it.type_id, it.id)).chain(listed).collect();
        self.footprint.work.spend(Work::ITEM * all.len());
        all
    }

    /// Where the catalogue doesn't say, a relation is taken for what nearly all of them are.
    fn is_hierarchy(&self, parent: TypeId, child: TypeId) -> bool {
        let kind = self.evidence.catalogue().relation_kind(parent, child);
        !matches!(kind, Some(RelationKind::Association | RelationKind::Topology))
    }

    /// A correction of an earlier version changes only history.
    fn writes_the_present(&self, change: &Change) -> bool {
        match change.target {
            Target::Stored { id, version } if change.operation.is_correction() => {
                self.evidence.objects().latest(id).is_none_or(|it| Some(it.version) <= version)
            }
            _ => change.operation == Operation::Register || change.operation.is_update(),
        }
    }
}

/// Versions are removed from the latest and backwards, so the object goes with the first.
fn ends_its_object(change: &Change) -> bool {
    match (change.operation, &change.target) {
        (Operation::Remove, Target::Stored { version, .. }) => *version <= Some(Version(1)),
        (operation, _) => operation == Operation::Close,
    }
}

/// With no day to go by, any end may have come, and a rejection needs proof.
fn is_over(stored: &ObjectVersion, day: Option<Date>) -> bool {
    stored.has_ended_by(day.unwrap_or(Date::LAST))
}
