//! Splits and trimmed locks, as the module gives them.

use serde::Serialize;
use veglas_core::{Checker, Gap, LockId, Scope, Stretch};
use veglas_nvdb::{Cut, Input, ReadError, write};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Split {
    /// Each is clear on its own.
    now: Vec<Part>,
    wait: Vec<Part>,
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

pub fn split(
    checker: &Checker,
    input: &Input,
    most_objects: Option<usize>,
) -> Result<Split, ReadError> {
    let file = input.change_set()?;
    let split = checker.split(&file.set, most_objects);
    let part = |part: veglas_core::Part| Part {
        text: Cut::new(input.text(), &file).part(&part.objects),
        objects: part.objects.iter().map(|nth| file.set.changes[*nth].target.to_string()).collect(),
        locks: part.locks,
        needs_attention: part.needs_attention,
    };
    let [now, wait] = [split.now, split.wait].map(|parts| parts.into_iter().map(part).collect());
    Ok(Split { now, wait })
}

pub fn trim(checker: &Checker, input: &Input) -> Result<Trim, ReadError> {
    let scope = input.proposed_lock()?;
    let gaps = checker.check(&scope).gaps;
    let is_known = gaps.is_empty();
    let free = checker.trim(&scope).filter(|_| is_known).unwrap_or_default();
    let locks = free
        .within_limit()
        .iter()
        .map(|lock: &Scope| write::proposed_lock(input.format(), lock))
        .collect();
    Ok(Trim {
        stretches: free.stretches,
        locks,
        secondary: is_known && checker.as_secondary(&scope).is_some(),
        gaps,
    })
}
