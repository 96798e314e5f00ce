//! Reasons why a change set cannot succeed, whatever the locks do.

use rustc_hash::FxHashMap;

use crate::{
    Change, ChangeSet, Child, Lock, Lookups, ObjectRef, Operation, Order, Rejection,
    RejectionReason::{self, *},
    Rules, Target,
};

pub(crate) fn find(
    set: &ChangeSet,
    pre_lock: Option<&Lock>,
    lookups: &Lookups,
    rules: Rules,
) -> Vec<Rejection> {
    let mut found = Vec::new();
    if let (Some(lock), Some(submitter)) = (pre_lock, &set.submitter)
        && lock.owner.is(submitter) == Some(false)
    {
        found.push((ForeignPreLock, None));
    }
    let mut reject = |reason, index| found.push((reason, Some(index)));
    within_file(set, &mut reject);
    for (index, change) in set.changes.iter().enumerate() {
        against_stored(change, lookups, rules, |reason| reject(reason, index));
    }
    found.order_by(|(reason, _)| *reason);
    let rejection = |found: &[(RejectionReason, Option<usize>)]| Rejection {
        reason: found[0].0,
        code: found[0].0.nvdb_code(),
        objects: ObjectRef::list(set, found.iter().filter_map(|(_, change)| *change).collect()),
    };
    found.chunk_by(|a, b| a.0 == b.0).map(rejection).collect()
}

fn within_file(set: &ChangeSet, reject: &mut impl FnMut(RejectionReason, usize)) {
    let mut temp_ids = FxHashMap::default();
    let mut versions = FxHashMap::default();
    for (index, change) in set.changes.iter().enumerate() {
        let (reason, earlier) = match &change.target {
            Target::New(temp_id) => (DuplicateTempId, temp_ids.insert(temp_id.as_str(), index)),
            Target::Stored { id, version } => {
                (DuplicateVersion, versions.insert((*id, *version), index))
            }
        };
        if let Some(earlier) = earlier {
            reject(reason, earlier);
            reject(reason, index);
        }
    }
    for (index, change) in set.changes.iter().enumerate() {
        // A removal without a version names them all.
        if let Target::Stored { id, version: Some(_) } = change.target
            && let Some(&removal) = versions.get(&(id, None))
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

fn against_stored(
    change: &Change,
    lookups: &Lookups,
    rules: Rules,
    mut reject: impl FnMut(RejectionReason),
) {
    let Target::Stored { id, version } = change.target else { return };
    if change.rewrites_a_version() && change.read_at.is_none() {
        reject(ReadTimeMissing);
    }
    let Some(latest) = lookups.latest(id) else { return };
    if latest.type_id != change.type_id {
        reject(TypeMismatch);
    }
    // NVDB may have moved on since the look-up. That is a gap, and old data proves nothing.
    if rules == Rules::Nvdb && version > Some(latest.version) {
        return;
    }

    let named = version.and_then(|version| lookups.version(id, version));
    if let (Some(changed_at), Some(read_at)) =
        (named.and_then(|named| named.changed_at), change.read_at)
        && change.rewrites_a_version()
        && changed_at > read_at
    {
        reject(ChangedSinceRead);
    }

    let closes = change.operation == Operation::Close;
    if !closes && !change.operation.is_update() {
        return;
    }
    if version != Some(latest.version) {
        reject(VersionConflict);
    }
    let Some(period) = latest.period else { return };
    if closes && period.end.is_some() {
        reject(AlreadyClosed);
    }
    if !change.rewrites_a_version() && change.date().is_some_and(|date| date <= period.start) {
        reject(DateNotAfterStart);
    }
}
