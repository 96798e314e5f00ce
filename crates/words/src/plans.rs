//! Splits, batches and waiting sets, in words.

use veglas_app::batch::{Clash, Dependency, Duplicate, Member, Outlook};
use veglas_core::{Certainty, ChangeSet, LockId, ObjectId, Operation, Part, Report, Scope, Split};

use crate::{Lang, t};

impl Lang {
    /// `1,132 of 1,218 objects can go now.`
    pub fn can_go_now(self, split: &Split) -> String {
        match split.objects_now() {
            0 => t!(self, "nothing-can-go"),
            now => t!(self, "some-can-go", now = now, objects = split.objects()),
        }
    }

    /// `lock 7`, `locks 7, 8`.
    pub fn locks(self, ids: &[LockId]) -> String {
        t!(self, "locks-by-id", locks = ids.len(), ids = self.some_of(ids.iter(), 8))
    }

    /// `Can go now`, `Waits for Anna Eksempel`.
    pub fn part_label(self, part: &Part, report: &Report) -> String {
        let locks = part.locks.iter().filter_map(|id| report.conflict(*id)).map(|it| &*it.lock);
        match part.locks.as_slice() {
            _ if part.needs_attention => t!(self, "part-label-doubtful"),
            [] => t!(self, "part-label-free"),
            ids if ids
                .iter()
                .filter_map(|id| report.conflict(*id))
                .all(|it| it.certainty == Certainty::MayBlock) =>
            {
                t!(self, "part-label-may-wait", people = self.people(locks))
            }
            _ => t!(self, "part-label-waits", people = self.people(locks)),
        }
    }

    /// What a part waits for, if anything.
    pub fn part(self, part: &Part) -> String {
        let blockers = self.locks(&part.locks);
        match (part.needs_attention, part.locks.is_empty()) {
            (false, true) => t!(self, "part-free"),
            (false, false) => t!(self, "part-waits", blockers = blockers),
            (true, true) => t!(self, "part-doubtful"),
            (true, false) => t!(self, "part-doubtful-and-waits", blockers = blockers),
        }
    }

    /// What to know before using a set's parts.
    pub fn split_warnings(self, set: &ChangeSet) -> Vec<String> {
        let registers = set.changes.iter().any(|change| change.operation == Operation::Register);
        let moved = registers.then(|| t!(self, "split-moved-replacements"));
        let pre_lock =
            set.pre_lock.as_ref().map(|lock| t!(self, "split-keeps-pre-lock", id = lock.id));
        moved.into_iter().chain(pre_lock).collect()
    }

    /// `name` says what to call one of the batch's sets, here and below.
    pub fn duplicate(self, duplicate: &Duplicate, name: &dyn Fn(&Member) -> String) -> String {
        t!(
            self,
            "batch-duplicate",
            first = name(&Member::File(duplicate.file)),
            second = name(&duplicate.other),
            objects = duplicate.rows.len()
        )
    }

    pub fn clash(
        self,
        Clash { first, second, objects }: &Clash,
        name: &dyn Fn(&Member) -> String,
    ) -> String {
        t!(
            self,
            "batch-clash",
            first = name(first),
            second = name(second),
            ids = self.few_objects(objects)
        )
    }

    pub fn dependency(
        self,
        Dependency { file, after, objects }: &Dependency,
        name: &dyn Fn(&Member) -> String,
    ) -> String {
        t!(
            self,
            "batch-dependency",
            name = name(&Member::File(*file)),
            earlier = name(after),
            ids = self.few_objects(objects)
        )
    }

    pub fn waiting_set(self, name: &str) -> String {
        t!(self, "batch-waiting-set", name = name)
    }

    /// By id if they are few, and else by their number.
    fn few_objects(self, ids: &[ObjectId]) -> String {
        if ids.len() <= 5 {
            self.some_of(ids.iter(), 5)
        } else {
            t!(self, "count-objects", objects = ids.len())
        }
    }

    pub fn outlook(self, outlook: Outlook) -> String {
        match outlook {
            Outlook::Clear => t!(self, "verdict-clear"),
            Outlook::ClearForOwner => t!(self, "outlook-clear-for-owner"),
            Outlook::Clashing => t!(self, "outlook-clashing"),
            Outlook::Uncertain => t!(self, "verdict-uncertain"),
            Outlook::Blocked => t!(self, "verdict-blocked"),
            Outlook::Rejected => t!(self, "verdict-rejected"),
        }
    }

    /// `3 files: 1 blocked, 2 clear.`
    pub fn totals(self, outlooks: &[Outlook]) -> String {
        let mut worst_first = outlooks.to_vec();
        worst_first.sort_by(|a, b| b.cmp(a));
        let total = |same: &[Outlook]| match (same[0], same.len()) {
            (Outlook::Clear, n) => t!(self, "total-clear", files = n),
            (Outlook::ClearForOwner, n) => t!(self, "total-clear-for-owner", files = n),
            (Outlook::Clashing, n) => t!(self, "total-clashing", files = n),
            (Outlook::Uncertain, n) => t!(self, "total-uncertain", files = n),
            (Outlook::Blocked, n) => t!(self, "total-blocked", files = n),
            (Outlook::Rejected, n) => t!(self, "total-rejected", files = n),
        };
        let totals: Vec<_> = worst_first.chunk_by(|a, b| a == b).map(total).collect();
        t!(self, "totals", files = outlooks.len(), totals = totals.join(", "))
    }

    pub fn too_many_sequences(self, count: usize) -> String {
        t!(self, "too-many-sequences", sequences = count, most = Scope::MOST_SEQUENCES)
    }

    /// For locks that a source names as a set's blockers, where our rules find no conflict.
    pub fn unexplained(self, ids: &[LockId]) -> String {
        t!(self, "unexplained", blockers = self.locks(ids))
    }
}
