//! Splits a change set into what can go now and what must wait.

use std::{cmp::Reverse, collections::BTreeSet};

use super::families::families;
use crate::{Assessment, LockId, ObjectRef};

/// What waits is parted by the locks that it waits for, but not into more groups than this.
const MOST_WAITING_GROUPS: usize = 12;

/// Only an [`Assessment`] can say what goes now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    now: Vec<Part>,
    wait: Vec<Part>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// Indices into the set's changes, rising.
    pub objects: Vec<usize>,
    /// The locks that block it or may block it, rising. Where the report omits overlaps, there may
    /// be more.
    pub locks: Vec<LockId>,
    /// It has a gap or would be rejected, which waiting will not cure.
    pub needs_attention: bool,
}

impl Split {
    /// Each is clear on its own.
    pub fn now(&self) -> &[Part] {
        &self.now
    }

    pub fn wait(&self) -> &[Part] {
        &self.wait
    }

    pub fn objects(&self) -> usize {
        self.named().map(|(_, part)| part.objects.len()).sum()
    }

    /// Every part with its name: `now-1`, `wait-1`, `wait-2`.
    pub fn named(&self) -> impl Iterator<Item = (String, &Part)> {
        let kinds = [("now", &self.now), ("wait", &self.wait)].into_iter();
        kinds.flat_map(|(kind, parts)| {
            (1..).zip(parts).map(move |(nth, part): (usize, _)| (format!("{kind}-{nth}"), part))
        })
    }

    pub fn objects_now(&self) -> usize {
        self.now.iter().map(|part| part.objects.len()).sum()
    }
}

impl Part {
    fn absorb(&mut self, other: &Self) {
        self.objects.extend(&other.objects);
        self.locks.extend(&other.locks);
        self.needs_attention |= other.needs_attention;
    }

    fn is_free(&self) -> bool {
        self.locks.is_empty() && !self.needs_attention
    }

    fn tidied(mut self) -> Self {
        self.objects.sort_unstable();
        self.objects.dedup();
        self.locks.sort_unstable();
        self.locks.dedup();
        self
    }
}

impl Assessment {
    /// The changes that are neither among `dropped` nor in a family with one of them, rising.
    pub fn without_families_of(&self, dropped: &[usize]) -> Vec<usize> {
        let Some(set) = self.set() else { return Vec::new() };
        let heads = families(set, self.footprint(), self.evidence().objects());
        let dropped: BTreeSet<_> = dropped.iter().filter_map(|index| heads.get(*index)).collect();
        (0..heads.len()).filter(|index| !dropped.contains(&heads[*index])).collect()
    }

    /// `most_objects` caps the size of each part, but never cuts a family. `None` for a lock.
    pub fn split(&self, most_objects: Option<usize>) -> Option<Split> {
        let report = self.report();
        let heads = families(self.set()?, self.footprint(), self.evidence().objects());
        let mut families = vec![Part::default(); heads.len()];
        heads.iter().enumerate().for_each(|(index, head)| families[*head].objects.push(index));

        for conflict in &report.conflicts {
            for object in conflict.overlaps.iter().flat_map(|overlap| &overlap.objects) {
                let locks = &mut families[heads[object.index]].locks;
                if locks.last() != Some(&conflict.lock_id) {
                    locks.push(conflict.lock_id);
                }
            }
        }
        let gaps = report.gaps.iter().map(|gap| &gap.objects);
        let problems: Vec<&Vec<ObjectRef>> =
            gaps.chain(report.rejections.iter().map(|it| &it.objects)).collect();
        problems
            .iter()
            .copied()
            .flatten()
            .for_each(|object| families[heads[object.index]].needs_attention = true);
        let concerns_all = problems.iter().any(|objects| objects.is_empty());
        families.retain(|family| !family.objects.is_empty());
        families.iter_mut().for_each(|family| family.needs_attention |= concerns_all);

        let (free, held): (Vec<_>, Vec<_>) = families.iter().partition(|family| family.is_free());
        let groups = if concerns_all { vec![held] } else { waiting_groups(held) };
        let most = most_objects.unwrap_or(usize::MAX);
        Some(Split {
            now: pack(&free, most),
            wait: groups.iter().flat_map(|group| pack(group, most)).collect(),
        })
    }
}

/// Families that wait for the same locks, the largest groups first. Those that need attention are
/// kept apart, so that they don't drag the others into a rejection.
fn waiting_groups(held: Vec<&Part>) -> Vec<Vec<&Part>> {
    let (troubled, mut waiting): (Vec<_>, Vec<_>) =
        held.into_iter().partition(|family| family.needs_attention);
    waiting.sort_by(|a, b| a.locks.cmp(&b.locks));
    let mut groups: Vec<_> =
        waiting.chunk_by(|a, b| a.locks == b.locks).map(<[_]>::to_vec).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let rest = groups.split_off(groups.len().min(MOST_WAITING_GROUPS - 1));
    groups.extend([rest.concat(), troubled]);
    groups
}

fn pack(families: &[&Part], most: usize) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for family in families {
        match parts.last_mut().filter(|part| part.objects.len() + family.objects.len() <= most) {
            Some(part) => part.absorb(family),
            None => parts.push(Part::clone(family)),
        }
    }
    parts.into_iter().map(Part::tidied).collect()
}
