//! Change sets that get in each other's way, or need each other, without any lock.

use std::collections::{BTreeMap, HashMap};

use veglas_core::{Assessment, ChangeSet, ObjectId, Report, Verdict, Version};
use veglas_nvdb::ProposalFile;

use crate::{digest::fingerprint, waiting::WaitingSet};

/// A set in a batch: one of the user's files by its index, or one that waits on the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Member {
    File(usize),
    Waiting(String),
}

/// Two sets that change the same objects. The one that runs second will be rejected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// One of the files.
    pub first: Member,
    pub second: Member,
    pub objects: Vec<ObjectId>,
}

/// Two sets that register the same new objects. Both can run, and then there are two of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duplicate {
    pub file: usize,
    pub other: Member,
    /// Indices into the file's changes.
    pub rows: Vec<usize>,
}

/// A file that can succeed only once another set has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub file: usize,
    pub after: Member,
    pub objects: Vec<ObjectId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Batch {
    pub clashes: Vec<Clash>,
    pub duplicates: Vec<Duplicate>,
    pub dependencies: Vec<Dependency>,
}

/// How a file of a batch stands, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Clear,
    /// Only if the owner of its pre-lock submits it.
    ClearForOwner,
    /// No lock is in its way, but another set has the same objects.
    Clashing,
    Uncertain,
    Blocked,
    Rejected,
}

/// What only one set can do to an object.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Right {
    /// To write it as it is today, or in a version that is yet to come.
    Write(Option<Version>),
    Adopt,
}

/// Whether it touches a stored object. If not, no waiting set need be read for its sake.
pub fn could_clash(set: &ChangeSet) -> bool {
    set.changes.iter().any(|change| {
        change.stored_id().is_some() || change.children().any(|child| child.stored_id().is_some())
    })
}

impl Batch {
    /// The waiting sets are traced through the evidence of the first file.
    pub fn of(files: &[(&ProposalFile, &Assessment)], waiting: &[WaitingSet]) -> Self {
        let Some((_, first)) = files.first() else { return Self::default() };
        // A file that was downloaded from a waiting set is that set, not its rival.
        let is_a_file = |id: &String| {
            let mut sets = files.iter().filter_map(|(file, _)| file.change_set());
            sets.any(|file| file.id.as_ref() == Some(id))
        };
        let waiting = waiting.iter().filter(|set| !is_a_file(&set.id));
        let waiting: Vec<_> =
            waiting.map(|it| (&it.id, first.evidence().assess(&it.set))).collect();

        let own = files.iter().enumerate().map(|(nth, (_, it))| (Member::File(nth), *it));
        let others = waiting.iter().map(|(id, it)| (Member::Waiting((*id).clone()), it));
        let members: Vec<_> = own.chain(others).collect();
        if members.len() < 2 {
            return Self::default();
        }
        Self {
            clashes: clashes(&members),
            duplicates: duplicates(&members),
            dependencies: dependencies(&members),
        }
    }

    /// `report` is the file's own.
    pub fn outlook(&self, file: usize, report: &Report) -> Outlook {
        let is_duplicated =
            self.duplicates.iter().any(|it| it.file == file || it.other == Member::File(file));
        match report.verdict {
            Verdict::Clear(_) if is_duplicated || self.rivals(file).next().is_some() => {
                Outlook::Clashing
            }
            Verdict::Clear(_) if report.is_clear_only_for_owner() => Outlook::ClearForOwner,
            Verdict::Clear(_) => Outlook::Clear,
            Verdict::Uncertain => Outlook::Uncertain,
            Verdict::Blocked => Outlook::Blocked,
            Verdict::Rejected => Outlook::Rejected,
        }
    }

    /// The sets that a file clashes with, each with the objects that both change.
    pub fn rivals(&self, file: usize) -> impl Iterator<Item = (&Member, &[ObjectId])> {
        self.clashes.iter().filter_map(move |Clash { first, second, objects }| match file {
            _ if *first == Member::File(file) => Some((second, &objects[..])),
            _ if *second == Member::File(file) => Some((first, &objects[..])),
            _ => None,
        })
    }
}

/// Pairs each set that claims a right with the first that does.
fn clashes(members: &[(Member, &Assessment)]) -> Vec<Clash> {
    let mut holders = BTreeMap::new();
    let mut pairs: BTreeMap<_, Vec<ObjectId>> = BTreeMap::new();
    for (member, assessment) in members {
        let future: BTreeMap<_, _> = assessment.future_versions().collect();
        let writes =
            assessment.changed_objects().map(|id| (id, Right::Write(future.get(&id).copied())));
        for (id, right) in writes.chain(assessment.adopted_objects().map(|id| (id, Right::Adopt))) {
            let first = *holders.entry((id, right)).or_insert(member);
            if first != member && matches!(first, Member::File(_)) {
                pairs.entry((first, member)).or_default().push(id);
            }
        }
    }
    let clash = |((first, second), mut objects): ((&Member, &Member), Vec<ObjectId>)| {
        objects.sort_unstable();
        objects.dedup();
        Clash { first: first.clone(), second: second.clone(), objects }
    };
    pairs.into_iter().map(clash).collect()
}

fn duplicates(members: &[(Member, &Assessment)]) -> Vec<Duplicate> {
    let (mut holders, mut pairs) = (HashMap::new(), BTreeMap::<_, Vec<usize>>::new());
    for (member, assessment) in members {
        let changes = assessment.set().into_iter().flat_map(|set| &set.changes).enumerate();
        for (row, change) in changes.filter(|(_, change)| change.stored_id().is_none()) {
            let (first, row) = *holders.entry(fingerprint(change)).or_insert((member, row));
            if let (Member::File(file), true) = (first, first != member) {
                pairs.entry((*file, member)).or_default().push(row);
            }
        }
    }
    pairs
        .into_iter()
        .map(|((file, other), rows)| Duplicate { file, other: other.clone(), rows })
        .collect()
}

fn dependencies(members: &[(Member, &Assessment)]) -> Vec<Dependency> {
    let mut found = Vec::new();
    for (member, assessment) in members.iter().filter(|(_, it)| it.may_need_another_set()) {
        let Member::File(file) = *member else { continue };
        for (after, earlier) in members.iter().filter(|(other, _)| other != member) {
            let objects = assessment.needs_first(earlier);
            if !objects.is_empty() {
                found.push(Dependency { file, after: after.clone(), objects });
            }
        }
    }
    found
}
