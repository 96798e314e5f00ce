//! What a source has said about a set and its objects.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use serde::Serialize;
use veglas_core::{ChangeSet, Target};
use veglas_nvdb::{Notice, Notices, ObjectResult, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Errors first.
pub fn each(notices: &Notices) -> impl Iterator<Item = (Severity, &Notice)> {
    let lists = [
        (Severity::Error, &notices.errors),
        (Severity::Warning, &notices.warnings),
        (Severity::Note, &notices.notes),
    ];
    lists.into_iter().flat_map(|(severity, list)| list.iter().map(move |notice| (severity, notice)))
}

/// Finds the changes that a status's results are about.
pub(crate) struct Targets<'a> {
    by_temp_id: HashMap<&'a str, Vec<usize>>,
    by_id: HashMap<veglas_core::ObjectId, Vec<usize>>,
}

impl<'a> Targets<'a> {
    pub fn of(set: Option<&'a ChangeSet>) -> Self {
        let mut targets = Self { by_temp_id: HashMap::new(), by_id: HashMap::new() };
        for (nth, change) in set.iter().flat_map(|set| &set.changes).enumerate() {
            match &change.target {
                Target::New(temp_id) => targets.by_temp_id.entry(temp_id).or_default().push(nth),
                Target::Stored { id, .. } => targets.by_id.entry(*id).or_default().push(nth),
            }
        }
        targets
    }

    pub fn changes(&self, result: &ObjectResult) -> &[usize] {
        let by_temp_id = result.temp_id.as_deref().and_then(|id| self.by_temp_id.get(id));
        by_temp_id.or_else(|| self.by_id.get(&result.nvdb_id?)).map_or(&[], Vec::as_slice)
    }
}

/// The notices that have one code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub severity: Severity,
    /// The first of them.
    pub notice: Notice,
    pub has_other_messages: bool,
    pub is_about_whole_set: bool,
    /// Indices into the set's changes, rising.
    pub rows: Vec<usize>,
    /// Objects that the set's content doesn't have, or all of them where that can't be read.
    pub other_objects: Vec<String>,
}

impl Group {
    pub fn objects(&self) -> usize {
        self.rows.len() + self.other_objects.len()
    }
}

/// Errors first, and among those the commonest.
pub fn groups(status: &Status, set: Option<&ChangeSet>) -> Vec<Group> {
    let (targets, mut groups) = (Targets::of(set), BTreeMap::new());
    let of_objects = status.objects.iter().map(|result| (Some(result), &result.notices));
    for (result, notices) in [(None, &status.notices)].into_iter().chain(of_objects) {
        for (severity, notice) in each(notices) {
            let group = groups
                .entry((severity, notice.code.as_ref().or(notice.message.as_ref())))
                .or_insert_with(|| Group {
                    severity,
                    notice: notice.clone(),
                    has_other_messages: false,
                    is_about_whole_set: false,
                    rows: Vec::new(),
                    other_objects: Vec::new(),
                });
            group.has_other_messages |= group.notice.message != notice.message;
            match result.map(|result| (result, targets.changes(result))) {
                None => group.is_about_whole_set = true,
                Some((result, [])) => group
                    .other_objects
                    .extend(result.temp_id.clone().or(result.nvdb_id.map(|id| id.to_string()))),
                Some((_, rows)) => group.rows.extend(rows),
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    for group in &mut groups {
        group.rows.sort_unstable();
        group.rows.dedup();
        group.other_objects.dedup();
    }
    groups
        .sort_by_key(|group| (group.severity, !group.is_about_whole_set, Reverse(group.objects())));
    groups
}

/// The changes that have errors. `None` if leaving those out would not be enough, since some error
/// is about the whole set or about an object that isn't in it.
pub fn faulty_rows(groups: &[Group]) -> Option<Vec<usize>> {
    let errors = || groups.iter().filter(|group| group.severity == Severity::Error);
    let rows: Vec<_> = errors().flat_map(|group| group.rows.iter().copied()).collect();
    let is_enough =
        errors().all(|group| !group.is_about_whole_set && group.other_objects.is_empty());
    (is_enough && !rows.is_empty()).then_some(rows)
}
