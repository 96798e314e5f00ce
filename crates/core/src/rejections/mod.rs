//! Reasons why a proposal cannot succeed, whatever the locks do.

mod parents;

use rustc_hash::FxHashMap;

pub(crate) use self::parents::{Parentage, Tie};
use crate::{
    Change, ChangeSet, Child, Evidence, Footprint, Operation, Period,
    RejectionReason::{self, *},
    Rules, Scope, Target, UncheckedReason,
    notes::Notes,
};

#[derive(Default)]
pub(crate) struct Findings {
    pub rejections: Notes<RejectionReason>,
    pub unchecked: Notes<UncheckedReason>,
    pub old_ties: Vec<Tie>,
}

pub(crate) fn of_lock(scope: &Scope) -> Findings {
    let mut findings = Findings::default();
    findings.unchecked.on_whole(UncheckedReason::Rights, None);
    if scope.has_too_many_sequences() {
        findings.rejections.on_whole(TooManySequences, None);
    }
    findings
}

pub(crate) fn find(set: &ChangeSet, footprint: &Footprint, evidence: &Evidence) -> Findings {
    let mut findings = Findings::default();
    findings.unchecked.on_whole(UncheckedReason::Rights, None);
    findings.unchecked.on_whole(UncheckedReason::Properties, None);
    let mut reject = |reason, index| findings.rejections.on_change(reason, index, None);
    within_file(set, &mut reject);
    let corrections = set.corrections();
    for (index, change) in set.changes.iter().enumerate() {
        against_stored(change, corrections.before(change), evidence, |it| reject(it, index));
    }
    // Half a footprint proves nothing about parents, and is a gap already.
    if !footprint.work.is_exhausted() {
        Parentage::new(set, footprint, evidence).check(&mut findings);
    }
    findings
}

fn within_file(set: &ChangeSet, reject: &mut impl FnMut(RejectionReason, usize)) {
    let mut temp_ids = FxHashMap::default();
    let mut versions = FxHashMap::default();
    // A version may be corrected once, and beside that be updated or closed once. Removing or
    // restoring it takes both places.
    for (index, change) in set.changes.iter().enumerate() {
        let mut reject_both = |reason, earlier: Option<usize>| {
            earlier.into_iter().flat_map(|it| [it, index]).for_each(|it| reject(reason, it))
        };
        match &change.target {
            Target::New(temp_id) => {
                reject_both(DuplicateTempId, temp_ids.insert(temp_id.as_str(), index))
            }
            Target::Stored { id, version } => {
                let (corrected, changed) = versions.entry((*id, *version)).or_insert((None, None));
                if !change.operation.builds_on_latest() {
                    reject_both(DuplicateVersion, corrected.replace(index));
                }
                if !change.operation.is_correction() {
                    reject_both(DuplicateVersion, changed.replace(index));
                }
            }
        }
    }
    for (index, change) in set.changes.iter().enumerate() {
        // A removal without a version names them all.
        if let Target::Stored { id, version: Some(_) } = change.target
            && let Some(&(_, Some(removal))) = versions.get(&(id, None))
        {
            reject(DuplicateVersion, removal);
            reject(DuplicateVersion, index);
        }
        let is_unknown =
            |child: &Child| matches!(child, Child::New(id) if !temp_ids.contains_key(id.as_str()));
        if change.children().any(is_unknown) {
            reject(UnknownTempId, index);
        }
    }
}

/// A date that the look-up lacks is a gap in the footprint already.
fn against_stored(
    change: &Change,
    correction: Option<&Change>,
    evidence: &Evidence,
    mut reject: impl FnMut(RejectionReason),
) {
    let Target::Stored { id, version } = change.target else { return };
    if change.rewrites_a_version() && change.read_at.is_none() {
        reject(ReadTimeMissing);
    }
    let Some(latest) = evidence.objects().latest(id) else { return };
    if latest.type_id != change.type_id {
        reject(TypeMismatch);
    }
    // NVDB may have moved on since the look-up. That is a gap, and old data proves nothing.
    if evidence.rules() == Rules::Nvdb && version > Some(latest.version) {
        return;
    }

    let named = version.and_then(|version| evidence.objects().version(id, version));
    let changed_at = named.and_then(|named| named.changed_at.read(|| ()));
    if evidence.rules() == Rules::Veglas
        && change.rewrites_a_version()
        && changed_at.zip(change.read_at).is_some_and(|(changed, read)| *changed > read)
    {
        reject(ChangedSinceRead);
    }

    if !change.operation.builds_on_latest() {
        return;
    }
    if version != Some(latest.version) {
        reject(VersionConflict);
    }
    let Some(&stored) = latest.period.read(|| ()) else { return };
    let Period { start, end } = correction.map_or(stored, |it| it.corrected(stored));
    if change.operation == Operation::Close && end.is_some() {
        reject(AlreadyClosed);
    }
    if !change.rewrites_a_version() && change.date().is_some_and(|date| date <= start) {
        reject(DateNotAfterStart);
    }
}
