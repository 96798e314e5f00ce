//! Logs what the operator must know about the engine, once when it begins and once when it ends.

use std::collections::BTreeSet;

use veglas_engine::{Engine, StoreError, store::Table};

use crate::SqlStore;

#[derive(Default)]
pub struct Troubles {
    is_failing: bool,
    clock_is_behind: bool,
    set_aside: BTreeSet<(Table, String)>,
}

impl Troubles {
    /// `failure` is from the latest time that the engine only read.
    pub fn report(&mut self, engine: &Engine<SqlStore>, failure: Option<&StoreError>) {
        let failure = failure.or(engine.write_failure());
        match (failure, std::mem::replace(&mut self.is_failing, failure.is_some())) {
            (Some(error), false) => tracing::error!(%error, "the store is failing"),
            (None, true) => tracing::info!("the store works again"),
            _ => {}
        }

        let behind = engine.clock_behind_seconds();
        match (behind, std::mem::replace(&mut self.clock_is_behind, behind.is_some())) {
            (Some(seconds), false) => {
                tracing::warn!(seconds, "the store's time is ahead of the clock")
            }
            (None, true) => {
                tracing::warn!("the store follows the clock again, and later dates are set to now")
            }
            _ => {}
        }

        for (row, error) in engine.set_aside().into_iter().flatten() {
            if !self.set_aside.contains(row) {
                tracing::error!(kind = row.0.name(), key = row.1, %error, "a record is set aside");
                self.set_aside.insert(row.clone());
            }
        }
    }
}
