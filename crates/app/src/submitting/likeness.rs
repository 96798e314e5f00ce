//! Which of a file's objects another set has, although the file may have been mended or exported anew.

use std::collections::{BTreeMap, HashMap};

use veglas_core::{Change, Target};

use crate::{digest::fingerprint, sending::Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    Same,
    /// All but its `tempId` is the same.
    Renamed,
    /// Its values or its place are not.
    Altered,
}

/// By index into the file's changes.
pub(super) type Likenesses = BTreeMap<usize, Likeness>;

/// What stays the same when a file is exported anew: the stored object, or a new one's type and place.
/// `None` for a new object with no place, which many files could have the like of.
pub fn mark(change: &Change) -> Option<String> {
    let places = change.location.stretches.iter().map(|edit| edit.item.to_string());
    match &change.target {
        Target::Stored { id, version } => Some(format!("{id} {}", version.map_or(0, |it| it.0))),
        Target::New(_) if change.location.stretches.is_empty() => None,
        Target::New(_) => Some(format!("{} {}", change.type_id, Vec::from_iter(places).join(" "))),
    }
}

/// `is_kin` says that the other set came from an earlier form of the file, where a `tempId` means the same.
pub(super) fn compare(file: &Submission, other: &Submission, is_kin: bool) -> Likenesses {
    let (own, theirs): (Vec<_>, Vec<_>) = (file.changes().collect(), other.changes().collect());
    let is_alike = |a: usize, b: usize| {
        let (x, y) = (own[a], theirs[b]);
        (x.start, x.end, &x.location) == (y.start, y.end, &y.location)
            && file.properties(a) == other.properties(b)
    };
    let (mut found, mut left) = (Likenesses::new(), Vec::from_iter(0..theirs.len()));
    // Each of their objects answers for one of ours at most, and the closest likeness goes first.
    let mut pair = |key: &dyn Fn(&Change) -> Option<String>,
                    judge: &dyn Fn(usize, usize) -> Option<Likeness>| {
        let mut free = HashMap::<_, Vec<_>>::new();
        for (nth, key) in (0..own.len())
            .rev()
            .filter(|nth| !found.contains_key(nth))
            .filter_map(|nth| Some((nth, key(own[nth])?)))
        {
            free.entry(key).or_default().push(nth);
        }
        left.retain(|&b| {
            let Some(candidates) = key(theirs[b]).and_then(|key| free.get_mut(&key)) else {
                return true;
            };
            let matched =
                candidates.iter().enumerate().rev().find_map(|(at, &a)| Some((at, judge(a, b)?)));
            matched.map(|(at, likeness)| found.insert(candidates.remove(at), likeness)).is_none()
        });
        found.values().any(|it| *it == Likeness::Same)
    };
    let same =
        |a: usize, b: usize| (own[a] == theirs[b] && is_alike(a, b)).then_some(Likeness::Same);
    let by_name = |it: &Change| Some(fingerprint(it).to_string());
    let has_places = own.iter().any(|it| mark(it).is_some());
    let placed_by_name = |it: &Change| by_name(it).filter(|_| mark(it).is_some() || !has_places);
    let is_new = |it: &Change| matches!(it.target, Target::New(_));

    let is_kin = pair(&placed_by_name, &same) || is_kin;
    pair(&|it| mark(it).filter(|_| is_new(it)), &|a, b| {
        is_alike(a, b).then_some(Likeness::Renamed)
    });
    pair(&|it| by_name(it).filter(|_| mark(it).is_some()), &|_, _| Some(Likeness::Altered));
    if is_kin {
        pair(&|it| is_new(it).then(|| format!("{} {}", it.type_id, it.target)), &|a, b| {
            same(a, b).or(Some(Likeness::Altered))
        });
    }
    found
}
