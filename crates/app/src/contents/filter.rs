//! Searching, filtering and sorting the rows.

use std::{
    cmp::{Ordering, Reverse},
    collections::HashMap,
    fmt::Write,
};

use veglas_core::{Operation, SequenceId, Target, TypeId};

use super::{Contents, RowVerdict, distinct};
use crate::notices;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowFilter {
    /// Each word must be in the row's id, type, place, locks or notices.
    pub search: String,
    pub operation: Option<Operation>,
    pub type_id: Option<TypeId>,
    pub verdict: Option<RowVerdict>,
    pub part: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SortKey {
    #[default]
    Operation,
    Type,
    Id,
    Place,
    Part,
    Verdict,
    Notices,
    NewId,
}

impl SortKey {
    pub const ALL: [Self; 8] = [
        Self::Id,
        Self::Operation,
        Self::Type,
        Self::Place,
        Self::Part,
        Self::Verdict,
        Self::Notices,
        Self::NewId,
    ];
}

/// What the rows have, for a filter to offer.
pub struct Choices {
    pub operations: Vec<Operation>,
    pub types: Vec<TypeId>,
    pub verdicts: Vec<RowVerdict>,
    pub parts: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sort {
    pub key: SortKey,
    pub is_reversed: bool,
}

impl Sort {
    /// What a click on a heading gives.
    pub fn by(self, key: SortKey) -> Self {
        Self { key, is_reversed: self.key == key && !self.is_reversed }
    }
}

/// What the user sees things called, and so searches for.
pub struct Labels<'a> {
    pub object_type: &'a dyn Fn(TypeId) -> String,
    pub sequence: &'a dyn Fn(SequenceId) -> String,
}

impl Contents {
    pub fn choices(&self) -> Choices {
        Choices {
            operations: distinct(self.changes().iter().map(|change| change.operation)),
            types: distinct(self.changes().iter().map(|change| change.type_id)),
            verdicts: distinct(self.rows.iter().filter_map(|row| row.verdict)),
            parts: distinct(self.rows.iter().filter_map(|row| row.part)),
        }
    }

    /// Every row's index. Rows that are equal keep the file's order.
    pub fn sorted(&self, Sort { key, is_reversed }: Sort, labels: &Labels) -> Vec<usize> {
        let (changes, rows) = (self.changes(), &self.rows);
        let mut types = distinct(changes.iter().map(|change| change.type_id));
        types.sort_by_cached_key(|id| (labels.object_type)(*id));
        let type_rank: HashMap<_, _> = types.into_iter().zip(0_usize..).collect();
        let id = |nth: usize| match &changes[nth].target {
            Target::Stored { id, .. } => (None, Some(*id)),
            Target::New(temp_id) => (Some(temp_id), None),
        };
        let weight = |nth: usize| {
            let row = &rows[nth];
            Reverse((
                row.notices.errors.len() + row.rejections.len(),
                row.notices.warnings.len() + row.gaps.len(),
                row.notices.notes.len(),
            ))
        };
        let compare = |a: usize, b: usize| match key {
            SortKey::Operation => a.cmp(&b),
            SortKey::Type => type_rank[&changes[a].type_id].cmp(&type_rank[&changes[b].type_id]),
            SortKey::Id => id(a).cmp(&id(b)),
            SortKey::Place => absent_last(rows[a].places.first(), rows[b].places.first()),
            SortKey::Part => absent_last(rows[a].part, rows[b].part),
            SortKey::Verdict => absent_last(rows[a].verdict, rows[b].verdict),
            SortKey::Notices => weight(a).cmp(&weight(b)),
            SortKey::NewId => absent_last(rows[a].new_id, rows[b].new_id),
        };
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by(|a, b| if is_reversed { compare(*b, *a) } else { compare(*a, *b) });
        order
    }

    /// All that each row can be found by, in lower case. It is worked out once for many searches.
    pub fn search_texts(&self, labels: &Labels) -> Vec<String> {
        let (mut types, mut sequences) = (HashMap::new(), HashMap::new());
        let text = |(change, row): (&veglas_core::Change, &super::Row)| {
            let mut text = change.target.to_string();
            let mut add =
                |word: &dyn std::fmt::Display| write!(text, " {word}").unwrap_or_default();
            add(types
                .entry(change.type_id)
                .or_insert_with(|| (labels.object_type)(change.type_id)));
            for place in &row.places {
                add(place);
                add(sequences
                    .entry(place.sequence)
                    .or_insert_with(|| (labels.sequence)(place.sequence)));
            }
            row.new_id.iter().for_each(|id| add(id));
            row.locks.iter().for_each(|id| add(id));
            notices::each(&row.notices)
                .flat_map(|(_, it)| it.code.iter().chain(&it.message))
                .for_each(|it| add(it));
            text.to_lowercase()
        };
        self.changes().iter().zip(&self.rows).map(text).collect()
    }

    /// Those of `order` that the filter admits. `only` is rising, and `texts` are needed for a search.
    pub fn matching(
        &self,
        order: &[usize],
        filter: &RowFilter,
        only: Option<&[usize]>,
        texts: &[String],
    ) -> Vec<usize> {
        let (changes, search) = (self.changes(), filter.search.to_lowercase());
        let words: Vec<_> = search.split_whitespace().collect();
        let admits = |&nth: &usize| {
            let (change, row) = (&changes[nth], &self.rows[nth]);
            filter.operation.is_none_or(|it| it == change.operation)
                && filter.type_id.is_none_or(|it| it == change.type_id)
                && (filter.verdict.is_none() || filter.verdict == row.verdict)
                && (filter.part.is_none() || filter.part == row.part)
                && only.is_none_or(|only| only.binary_search(&nth).is_ok())
                && words.iter().all(|word| texts.get(nth).is_some_and(|text| text.contains(word)))
        };
        order.iter().copied().filter(admits).collect()
    }
}

fn absent_last<T: Ord>(a: Option<T>, b: Option<T>) -> Ordering {
    (a.is_none(), a).cmp(&(b.is_none(), b))
}
