//! Splits, batches and waiting sets, in words.

use veglas_app::batch::{Batch, Clash, Dependency, Member};
use veglas_core::{ChangeSet, LockId, Operation, Part, Split, Verdict};

use crate::{Lang, Noun, say};

impl Lang {
    /// `1,132 of 1,218 objects can go now.`
    pub fn can_go_now(self, split: &Split) -> String {
        match split.objects_now() {
            0 => say!(self, "Nothing can go now.", "Ingenting kan sendes nå."),
            now => say!(
                self,
                "{} of {} can go now.",
                "{} av {} kan sendes nå.",
                self.number(now),
                self.count(split.objects(), Noun::Object)
            ),
        }
    }

    /// `lock 7`, `locks 7, 8`.
    pub fn locks(self, ids: &[LockId]) -> String {
        let noun =
            if ids.len() == 1 { self.pick("lock", "lås") } else { self.pick("locks", "låsene") };
        format!("{noun} {}", self.some_of(ids.iter(), 8))
    }

    /// What a part waits for, if anything.
    pub fn part(self, part: &Part) -> String {
        let locks = self.locks(&part.locks);
        match (part.needs_attention, part.locks.is_empty()) {
            (false, true) => say!(self, "can go now", "kan sendes nå"),
            (false, false) => say!(self, "waits for {locks}", "venter på {locks}"),
            (true, true) => say!(
                self,
                "has a gap or would be rejected",
                "er ikke fullt sjekket, eller vil bli avvist"
            ),
            (true, false) => say!(
                self,
                "has a gap or would be rejected, and waits for {locks}",
                "er ikke fullt sjekket eller vil bli avvist, og venter på {locks}"
            ),
        }
    }

    /// What to know before using a set's parts.
    pub fn split_warnings(self, set: &ChangeSet) -> Vec<String> {
        let has = |wanted: &[Operation]| {
            set.changes.iter().any(|change| wanted.contains(&change.operation))
        };
        let moved = has(&[Operation::Register]).then(|| say!(
            self,
            "An object and its replacement stay together only if they overlap or are related. A replacement that has moved can't be recognised, so check for those.",
            "Et objekt og erstatningen holdes sammen bare hvis de overlapper eller er knyttet sammen. En erstatning som er flyttet, kan ikke gjenkjennes, så se etter slike."
        ));
        let pre_lock = set.pre_lock.as_ref().map(|lock| {
            say!(
                self,
                "No part releases the pre-lock {}. It stays until you release it.",
                "Ingen av delene frigir forhåndslåsen {}. Den står til du frigir den.",
                lock.id
            )
        });
        moved.into_iter().chain(pre_lock).collect()
    }

    /// `file` gives the name of one of the batch's files.
    pub fn member(self, member: &Member, file: &dyn Fn(usize) -> String) -> String {
        match member {
            Member::File(nth) => file(*nth),
            Member::Waiting(id) => say!(self, "the waiting set {id}", "det ventende settet {id}"),
        }
    }

    /// One for each clash, and for each file that needs another set first.
    pub fn batch_warnings(self, batch: &Batch, file: &dyn Fn(usize) -> String) -> Vec<String> {
        let clash = |Clash { first, second, objects }: &Clash| {
            let (first, second) = (self.member(first, file), self.member(second, file));
            let objects = self.some_of(objects.iter(), 5);
            say!(
                self,
                "{first} and {second} both change {objects}. Whichever runs second will be rejected.",
                "{first} og {second} endrer begge {objects}. Det som kjøres sist, vil bli avvist."
            )
        };
        let dependency = |Dependency { file: nth, after, objects }: &Dependency| {
            let (own, after) = (file(*nth), self.member(after, file));
            let objects = self.some_of(objects.iter(), 5);
            say!(
                self,
                "{own} works only after {after} has been written, because of {objects}. Submit them as one set, or wait until that one is done.",
                "{own} kan bare gå gjennom etter at {after} er utført, på grunn av {objects}. Send dem inn som ett sett, eller vent til det andre er ferdig."
            )
        };
        batch.clashes.iter().map(clash).chain(batch.dependencies.iter().map(dependency)).collect()
    }

    /// `3 files: 1 blocked, 2 clear.`
    pub fn totals(self, verdicts: &[Verdict]) -> String {
        let mut worst_first = verdicts.to_vec();
        worst_first.sort_by(|a, b| b.cmp(a));
        let total = |same: &[Verdict]| {
            format!("{} {}", same.len(), self.verdict(same[0]).to_ascii_lowercase())
        };
        let totals: Vec<_> = worst_first.chunk_by(|a, b| a == b).map(total).collect();
        format!("{}: {}.", self.count(verdicts.len(), Noun::File), totals.join(", "))
    }

    pub fn too_many_sequences(self, count: usize) -> String {
        let (count, most) = (self.count(count, Noun::Sequence), veglas_core::Scope::MOST_SEQUENCES);
        say!(
            self,
            "It covers {count}, and a lock on more than {most} is refused.",
            "Den dekker {count}, og en lås på flere enn {most} blir avvist."
        )
    }

    /// For locks that a source names as a set's blockers, where our rules find no conflict.
    pub fn unexplained(self, ids: &[LockId]) -> String {
        say!(
            self,
            "It waits for {}, and Veglås can't explain why. No part of it counts as clear.",
            "Det venter på {}, og Veglås kan ikke forklare hvorfor. Ingen del av det regnes som klar.",
            self.locks(ids)
        )
    }
}
