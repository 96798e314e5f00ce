//! The lists of locks and of change sets: their filters, and their pages.

mod locks;
mod roads;
mod sets;

use std::ops::Range;

use veglas_nvdb::http::Query;

pub use self::{
    locks::{LockFilter, LockIndex},
    roads::{Mistyped, RoadCriteria, RoadFilter, RoadMatch},
    sets::{REASONS, SetFilter, count, find_ids, own_sets, sets_csv, short_id},
};

/// One page of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Page(u16);

impl Page {
    pub const SIZE: usize = 25;

    pub fn containing(entry: usize) -> Self {
        Self(u16::try_from(entry / Self::SIZE).unwrap_or(u16::MAX))
    }

    /// How many entries come before it.
    pub fn start(self) -> usize {
        usize::from(self.0) * Self::SIZE
    }

    pub fn entries(self, total: usize) -> Range<usize> {
        self.start().min(total)..total.min(self.start() + Self::SIZE)
    }

    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub fn next(self, total: usize) -> Option<Self> {
        self.0.checked_add(1).map(Self).filter(|next| next.start() < total)
    }

    /// An address counts from 1.
    fn of(query: &Query) -> Self {
        Self(
            query
                .get("page")
                .and_then(|page| page.parse::<u16>().ok()?.checked_sub(1))
                .unwrap_or(0),
        )
    }

    fn add_to(self, query: Query) -> Query {
        if self.0 == 0 { query } else { query.with("page", &(u32::from(self.0) + 1).to_string()) }
    }
}

fn text(query: &Query, name: &str) -> String {
    query.get(name).unwrap_or_default().to_owned()
}
