//! Two people have edited one draft: what differs, and the proposal with the edits of both.

mod saving;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use veglas_core::{LockedType, Operation, Scope, SequenceId, Stretch, TypeId};
use veglas_nvdb::{ChangeSetFile, Cut, Format, Input, ProposalFile, mode_name, write};

pub use self::saving::{CHANGE_SET, LOCK, Saved, draft_of, merged, proposal_in, save};
use self::text::{FENCE, changed};

/// What a difference is in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    NetworkLock,
    Type(TypeId),
    Sequence(SequenceId),
    /// With its `tempId` or `nvdbId`.
    Object(Operation, String),
    /// What is in no object, or all of a text that can't be read.
    Rest,
}

/// A side is empty where it has no such thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub subject: Subject,
    pub mine: String,
    pub theirs: String,
}

/// Every difference between two proposals, given as text.
pub fn differences(mine: &str, theirs: &str) -> Vec<Difference> {
    let [mine, theirs] = [mine, theirs].map(by_subject);
    let subjects: BTreeSet<_> = mine.keys().chain(theirs.keys()).collect();
    let of_subject = |subject: &Subject| {
        let [mine, theirs] = [&mine, &theirs].map(|it| it.get(subject).map_or("", String::as_str));
        let places = if mine == theirs { Vec::new() } else { text::differences(mine, theirs) };
        let subject = subject.clone();
        places.into_iter().map(move |(mine, theirs)| Difference {
            subject: subject.clone(),
            mine,
            theirs,
        })
    };
    subjects.into_iter().flat_map(of_subject).collect()
}

/// `base` with the edits of both. `None` if they collide, or the result is no proposal.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Option<String> {
    use ProposalFile::{ChangeSet, Lock};
    let merged = match [read(base)?, read(mine)?, read(theirs)?] {
        [Lock(a), Lock(b), Lock(c)] => {
            write::proposed_lock(Format::of(mine), &merge_locks([&a, &b, &c])?)
        }
        [ChangeSet(a), ChangeSet(b), ChangeSet(c)] => {
            merge_sets([Outline::of(base, &a)?, Outline::of(mine, &b)?, Outline::of(theirs, &c)?])?
        }
        _ => return None,
    };
    read(&merged).map(|_| merged)
}

fn read(text: &str) -> Option<ProposalFile> {
    Input::from_text(text).and_then(|input| input.proposal()).ok()
}

fn by_subject(text: &str) -> BTreeMap<Subject, String> {
    let mut parts = BTreeMap::<Subject, Vec<String>>::new();
    let mut add = |subject, text: String| parts.entry(subject).or_default().push(text);
    match read(text) {
        Some(ProposalFile::Lock(lock)) => {
            add(Subject::NetworkLock, if lock.network { "JA" } else { "NEI" }.into());
            for locked in &lock.types {
                add(Subject::Type(locked.type_id), mode_name(locked.judged_mode()).into());
            }
            for stretch in BTreeSet::from_iter(&lock.stretches) {
                add(Subject::Sequence(stretch.sequence), stretch.to_string());
            }
        }
        Some(ProposalFile::ChangeSet(file)) => {
            let cut = Cut::new(text, &file);
            for (nth, change) in file.set.changes.iter().enumerate() {
                add(
                    Subject::Object(change.operation, change.target.to_string()),
                    cut.object(nth).into(),
                );
            }
            add(Subject::Rest, cut.without_objects());
        }
        None => add(Subject::Rest, text.into()),
    }
    parts.into_iter().map(|(subject, texts)| (subject, texts.join(", "))).collect()
}

fn merge_locks(locks: [&Scope; 3]) -> Option<Scope> {
    let [base, mine, theirs] = locks.map(|lock| lock.network);
    Some(Scope {
        network: changed(base, mine, theirs)?,
        types: merge_by(locks.map(|lock| &*lock.types), |it: &LockedType| it.type_id)?,
        stretches: merge_by(locks.map(|lock| &*lock.stretches), |it: &Stretch| it.sequence)?,
    })
}

/// The items with one key are changed, added or removed together.
fn merge_by<T: Clone + PartialEq, K: Ord>(lists: [&[T]; 3], key: fn(&T) -> K) -> Option<Vec<T>> {
    let mut by_key = BTreeMap::<K, [Vec<T>; 3]>::new();
    for (side, list) in lists.into_iter().enumerate() {
        list.iter().for_each(|item| by_key.entry(key(item)).or_default()[side].push(item.clone()));
    }
    let merged = by_key.into_values().map(|[base, mine, theirs]| changed(base, mine, theirs));
    Some(merged.collect::<Option<Vec<_>>>()?.concat())
}

/// A change set with a label in the place of each object. Objects look so alike that comparing the
/// text alone could carry an edit over to the wrong one.
struct Outline<'a> {
    text: String,
    objects: BTreeMap<String, &'a str>,
}

impl<'a> Outline<'a> {
    /// `None` if two objects can't be told apart.
    fn of(text: &'a str, file: &ChangeSetFile) -> Option<Self> {
        let mut spans: Vec<_> = file.layout.objects.iter().zip(&file.set.changes).collect();
        spans.sort_by_key(|(span, _)| span.start);
        let (mut outline, mut at) = (Self { text: String::new(), objects: BTreeMap::new() }, 0);
        for (span, change) in spans {
            let label = format!("{:?} {:?}", change.operation, change.target);
            let label = label.replace(|c: char| !c.is_alphanumeric(), "_");
            outline.text += &format!("{}{FENCE}{label}{FENCE}", &text[at..span.start]);
            at = span.end;
            if outline.objects.insert(label, &text[span.clone()]).is_some() {
                return None;
            }
        }
        outline.text += &text[at..];
        Some(outline)
    }
}

fn merge_sets(sides: [Outline; 3]) -> Option<String> {
    let mut objects = BTreeMap::new();
    for label in BTreeSet::from_iter(sides.iter().flat_map(|side| side.objects.keys())) {
        let merged = match sides.each_ref().map(|side| side.objects.get(label).copied()) {
            [Some(base), Some(mine), Some(theirs)] => Some(text::merge(base, mine, theirs)?),
            [base, mine, theirs] => changed(base, mine, theirs)?.map(str::to_owned),
        };
        objects.extend(merged.map(|text| (label.as_str(), text)));
    }
    let [base, mine, theirs] = sides.each_ref().map(|side| side.text.as_str());
    let mut merged = String::new();
    for (nth, part) in text::merge(base, mine, theirs)?.split(FENCE).enumerate() {
        match nth % 2 {
            0 => merged += part,
            _ => merged += &objects.remove(part)?,
        }
    }
    objects.is_empty().then_some(merged)
}
