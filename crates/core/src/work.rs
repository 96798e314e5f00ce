//! Counts what a check costs, so that no input can make it run on or fill the memory.

use std::cell::Cell;

/// A step is about what it takes to compare two stretches. What is kept in memory costs more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    spent: Cell<u64>,
    limit: u64,
}

impl Default for Work {
    fn default() -> Self {
        Self::up_to(Self::BUDGET)
    }
}

impl Work {
    /// For one check or one import. `docs/rules.md` states it.
    pub const BUDGET: u64 = 50_000_000;
    /// For keeping one object's area, or one finding.
    pub(crate) const RECORD: usize = 40;
    /// For keeping or sorting one stretch or id.
    pub(crate) const ITEM: usize = 4;

    pub(crate) fn up_to(limit: u64) -> Self {
        Self { spent: Cell::new(0), limit }
    }

    pub(crate) fn spend(&self, steps: usize) {
        self.spent.set(self.spent.get().saturating_add(steps as u64));
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent())
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent() > self.limit
    }
}
