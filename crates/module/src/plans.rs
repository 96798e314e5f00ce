//! Splits and trimmed locks, as the module gives them.

use serde::Serialize;
use veglas_core::{Assessment, Gap, LockId, Report, Scope, Stretch, Unchecked};
use veglas_nvdb::{ChangeSetFile, Cut, Format, write};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Split {
    /// Each is clear on its own.
    now: Vec<Part>,
    wait: Vec<Part>,
    /// What "can go now" takes for granted, such as who submits.
    unchecked: Vec<Unchecked>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Part {
    /// A change set in the input's format. It never releases a pre-lock.
    text: String,
    objects: Vec<String>,
    /// The locks that block it or may block it.
    locks: Vec<LockId>,
    /// It has a gap or would be rejected, which waiting will not cure.
    needs_attention: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trim {
    /// The stretches where nothing blocks or may block. Empty while there is a gap.
    stretches: Vec<Stretch>,
    /// Those as proposed locks in the input's format, each within the limit of 999 link sequences.
    locks: Vec<String>,
    /// It is blocked as it stands, but would meet no lock with every type secondary.
    secondary: bool,
    /// Why nothing is known to be free.
    gaps: Vec<Gap>,
}

/// `text` is what the set was read from.
pub fn split(
    split: &veglas_core::Split,
    report: &Report,
    file: &ChangeSetFile,
    text: &str,
) -> Split {
    let part = |part: &veglas_core::Part| Part {
        text: Cut::new(text, file).part(&part.objects),
        objects: part.objects.iter().map(|nth| file.set.changes[*nth].target.to_string()).collect(),
        locks: part.locks.clone(),
        needs_attention: part.needs_attention,
    };
    let [now, wait] = [split.now(), split.wait()].map(|parts| parts.iter().map(part).collect());
    Split { now, wait, unchecked: report.unchecked.clone() }
}

pub fn trim(assessment: &Assessment, format: Format) -> Trim {
    let free = assessment.free().map(|free| free.scope().clone()).unwrap_or_default();
    let as_text = |lock: &Scope| write::proposed_lock(format, lock);
    Trim {
        locks: free.within_limit().iter().map(as_text).collect(),
        stretches: free.stretches,
        secondary: assessment.free_as_secondary().is_some(),
        gaps: assessment.report().gaps.clone(),
    }
}
