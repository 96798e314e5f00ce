//! Gaps and rejections in words, each with what to do about it.

use veglas_core::{GapReason, RejectionReason};

use crate::Lang;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What is missing or wrong, with no full stop.
    pub what: String,
    pub remedy: String,
}

impl Lang {
    pub fn gap(self, reason: GapReason) -> Finding {
        self.finding(&format!("gap-{}", reason.name()))
    }

    pub fn rejection(self, reason: RejectionReason) -> Finding {
        self.finding(&format!("rejection-{}", reason.name()))
    }

    fn finding(self, key: &str) -> Finding {
        Finding { what: self.text(key, &[]), remedy: self.text(&format!("{key}-remedy"), &[]) }
    }
}

/// The `kode` that the engine puts on an object for a gap.
pub fn gap_code(reason: GapReason) -> String {
    screaming(reason.name())
}

/// NVDB's own `kode` where it has one.
pub fn rejection_code(reason: RejectionReason) -> String {
    reason.nvdb_code().map_or_else(|| screaming(reason.name()), str::to_owned)
}

fn screaming(name: &str) -> String {
    name.replace('-', "_").to_ascii_uppercase()
}
