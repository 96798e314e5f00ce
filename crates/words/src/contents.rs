//! How one object of a change set stands, in words.

use veglas_app::{contents::RowVerdict, notices::Severity};

use crate::{Lang, t};

impl Lang {
    pub fn row_verdict(self, verdict: RowVerdict) -> String {
        match verdict {
            RowVerdict::Rejected => t!(self, "row-rejected"),
            RowVerdict::Blocked => t!(self, "verdict-blocked"),
            RowVerdict::MayBlock => t!(self, "row-may-block"),
            RowVerdict::Uncertain => t!(self, "verdict-uncertain"),
            RowVerdict::HeldBack => t!(self, "row-held-back"),
            RowVerdict::Clear => t!(self, "part-label-free"),
            RowVerdict::Elsewhere => t!(self, "row-elsewhere"),
            RowVerdict::NotWritten => t!(self, "row-not-written"),
            RowVerdict::DryRun => t!(self, "row-dry-run"),
            RowVerdict::Written => t!(self, "row-written"),
        }
    }

    pub fn severity(self, severity: Severity) -> String {
        match severity {
            Severity::Error => t!(self, "notice-error"),
            Severity::Warning => t!(self, "notice-warning"),
            Severity::Note => t!(self, "notice-note"),
        }
    }
}
