//! How change sets bear on each other when one is written before another.

use rustc_hash::FxHashSet;

use crate::{Assessment, Child, Link, ObjectId, Target, Version, rejections::Parentage};

impl Assessment {
    /// The stored objects that it writes, by name or by cascade. Some may come twice.
    pub fn changed_objects(&self) -> impl Iterator<Item = ObjectId> {
        let areas = self.footprint().areas.iter();
        let cascaded = areas.filter(|area| matches!(area.reached, Some((_, Link::Cascade))));
        let changes = self.set().into_iter().flat_map(|set| &set.changes);
        let named = changes.filter_map(|change| change.stored_id());
        named.chain(cascaded.filter_map(|area| area.stored).map(|(id, _)| id))
    }

    /// The stored objects that it gives a parent which they don't have today.
    pub fn adopted_objects(&self) -> impl Iterator<Item = ObjectId> {
        self.set().into_iter().flat_map(|set| &set.changes).flat_map(|change| {
            let is_new = |child: &ObjectId| {
                let objects = self.evidence().objects();
                change.stored_id().is_none_or(|parent| !objects.is_named_by(*child, parent))
            };
            change.attached_children().filter_map(Child::stored_id).filter(is_new)
        })
    }

    /// Whether [`needs_first`](Self::needs_first) could find anything.
    pub fn may_need_another_set(&self) -> bool {
        !self.old_ties.is_empty() || self.future_versions().next().is_some()
    }

    /// The objects, rising, for whose sake `other` must be written before this: it makes the
    /// version that this builds on, or settles a child's parent.
    pub fn needs_first(&self, other: &Self) -> Vec<ObjectId> {
        let (Some(own), Some(earlier)) = (self.set(), other.set()) else { return Vec::new() };
        let updates = earlier.changes.iter().filter(|it| it.operation.is_update() && !it.overwrite);
        let made: FxHashSet<_> = updates
            .filter_map(|change| match change.target {
                Target::Stored { id, version } => Some((id, version?.0.checked_add(1)?)),
                Target::New(_) => None,
            })
            .collect();
        let versions = self.future_versions().filter(|(id, it)| made.contains(&(*id, it.0)));

        let ours = Parentage::new(own, self.footprint(), self.evidence());
        let theirs = Parentage::new(earlier, other.footprint(), other.evidence());
        let settled = self.old_ties.iter().filter(|tie| match ours.cuts(**tie) {
            Some(true) => theirs.provides_for(tie.child),
            _ => theirs.cuts(**tie) == Some(true),
        });
        let mut ids: Vec<_> =
            versions.map(|(id, _)| id).chain(settled.map(|it| it.child)).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The versions that it names, and that are later than any that was looked up.
    pub fn future_versions(&self) -> impl Iterator<Item = (ObjectId, Version)> {
        self.set().into_iter().flat_map(|set| &set.changes).filter_map(|change| {
            let Target::Stored { id, version } = change.target else { return None };
            let latest = self.evidence().objects().latest(id)?.version;
            version.filter(|named| *named > latest).map(|named| (id, named))
        })
    }
}
