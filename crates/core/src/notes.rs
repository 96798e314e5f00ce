//! Gaps, rejections and unchecked matters as they are found, before they are grouped for a report.

use crate::{ChangeSet, ObjectRef};

#[derive(Clone, Debug, PartialEq, Eq)]
struct Note<R> {
    reason: R,
    /// An index into the set. `None` concerns the whole proposal.
    change: Option<usize>,
    detail: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notes<R>(Vec<Note<R>>);

/// All notes with one reason.
pub(crate) struct Group<R> {
    pub reason: R,
    /// Empty when any of them concerns the whole proposal.
    pub objects: Vec<ObjectRef>,
    pub details: Vec<String>,
}

impl<R> Default for Notes<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Copy + Ord> Notes<R> {
    pub fn on_whole(&mut self, reason: R, detail: Option<String>) {
        self.0.push(Note { reason, change: None, detail });
    }

    pub fn on_change(&mut self, reason: R, change: usize, detail: Option<String>) {
        self.0.push(Note { reason, change: Some(change), detail });
    }

    /// By reason.
    pub fn into_groups<T: From<Group<R>>>(mut self, set: &ChangeSet) -> Vec<T> {
        self.0.sort_by_key(|note| note.reason);
        let group = |notes: &[Note<R>]| {
            let mut details: Vec<_> = notes.iter().filter_map(|note| note.detail.clone()).collect();
            details.sort_unstable();
            details.dedup();
            let changes: Option<Vec<_>> = notes.iter().map(|note| note.change).collect();
            let objects = changes.map(|changes| ObjectRef::list(set, changes)).unwrap_or_default();
            Group { reason: notes[0].reason, objects, details }.into()
        };
        self.0.chunk_by(|a, b| a.reason == b.reason).map(group).collect()
    }
}
