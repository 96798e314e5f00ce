//! Finds the conflicts in a crowded place, at a cost that follows the stretches and not their pairs.
//!
//! It lists each lock once, with its strongest cause, and each area that is held up once, and counts
//! the rest. Areas that make the same claims are judged together.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Finding, Findings, Search,
    meeting::{Cause, Meeting},
    witnesses::Witnesses,
};
use crate::{Contact, Lock, LockId, Stretch, Work, merge_stretches};

/// What a meeting comes to.
#[derive(Clone, Copy)]
struct Judged {
    strongest: Option<Cause>,
    causes: usize,
    makes_provisional: bool,
}

/// The survey of one group of areas with the same claims.
struct Survey<'a, 's> {
    search: &'s Search<'a>,
    areas: &'s [usize],
    /// By lock, contact and whether the lock is known to lie there.
    judged: FxHashMap<(LockId, bool, bool), Judged>,
    findings: &'s mut Findings<'a>,
    strongest: &'s mut FxHashMap<LockId, Finding<'a>>,
}

impl<'a> Search<'a> {
    pub(super) fn survey(&self) -> Findings<'a> {
        let mut alike = BTreeMap::<_, Vec<usize>>::new();
        for (index, area) in self.footprint.areas.iter().enumerate() {
            alike.entry((&area.claims, area.relations_unknown)).or_default().push(index);
        }
        let (mut findings, mut strongest) = (Findings::default(), FxHashMap::default());
        for areas in alike.values().take_while(|_| !self.work.is_exhausted()) {
            let (findings, strongest) = (&mut findings, &mut strongest);
            Survey { search: self, areas, judged: FxHashMap::default(), findings, strongest }.run();
        }
        findings.listed.extend(strongest.into_values());
        findings
    }
}

impl<'a> Survey<'a, '_> {
    fn run(&mut self) {
        let Search { footprint, table, counts, work, .. } = *self.search;
        let wanted: Vec<(Stretch, usize)> = (self.areas.iter())
            .flat_map(|&area| footprint.areas[area].stretches.iter().map(move |it| (*it, area)))
            .collect();
        let Some(&(first_stretch, first_area)) = wanted.first() else { return };
        let mut merged: Vec<_> = wanted.iter().map(|(stretch, _)| *stretch).collect();
        merge_stretches(&mut merged);
        work.spend(Work::ITEM * wanted.len());

        let (mut blocking_anywhere, mut writes_anywhere) = (None, false);
        for lock in table.placeless().filter(|lock| counts(lock)) {
            let Judged { strongest, causes, makes_provisional } =
                self.judge(lock, Contact::Overlap, false);
            writes_anywhere |= makes_provisional;
            if let Some(cause) = strongest {
                self.note(Finding::new(lock, first_stretch, cause, first_area));
                self.count(lock, causes, wanted.len());
                blocking_anywhere = Some((lock, cause));
            }
        }

        let wanted = Witnesses::new(wanted);
        let (mut blocking, mut writing) = (Vec::new(), Vec::new());
        table.search_once(&merged, work, |lock, held| {
            let Some((stretch, contact, area)) = wanted.find(held).filter(|_| counts(lock)) else {
                return;
            };
            let judged = self.judge(lock, contact, true);
            writing.extend(judged.makes_provisional.then_some((held, ())));
            if let Some(cause) = judged.strongest {
                self.note(Finding::new(lock, stretch, cause, area));
                blocking.push((held, lock));
                for contact in [Contact::Overlap, Contact::Touch] {
                    let causes = self.judge(lock, contact, true).causes;
                    self.count(lock, causes, wanted.count(held, contact));
                }
            }
        });

        let (blocking, writing) = (Witnesses::new(blocking), Witnesses::new(writing));
        for &index in self.areas {
            let area = &footprint.areas[index];
            let held_up = area.stretches.iter().find_map(|&wanted| {
                let placed = blocking.find(wanted).and_then(|(stretch, contact, lock)| {
                    Some((lock, stretch, self.judge(lock, contact, true).strongest?))
                });
                placed.or(blocking_anywhere.map(|(lock, cause)| (lock, wanted, cause)))
            });
            let finding = |(lock, stretch, cause)| Finding::new(lock, stretch, cause, index);
            self.findings.listed.extend(held_up.map(finding));

            let is_written = |own: &Stretch| {
                writes_anywhere || matches!(writing.find(*own), Some((_, Contact::Overlap, ())))
            };
            let own = area.stored.filter(|(_, own)| area.stretches[..*own].iter().any(is_written));
            self.findings.provisional.extend(own.map(|(id, _)| id));
        }
    }

    fn judge(&mut self, lock: &'a Arc<Lock>, contact: Contact, is_placed: bool) -> Judged {
        let search = self.search;
        search.work.spend(Work::ITEM);
        let judge = |meeting: Meeting| {
            search.work.spend(meeting.cost());
            let causes = meeting.causes();
            Judged {
                strongest: causes.iter().copied().rev().max_by_key(|it| search.rules.outcome(it.0)),
                causes: causes.len(),
                makes_provisional: meeting.makes_provisional(),
            }
        };
        let area = &search.footprint.areas[self.areas[0]];
        let key = (lock.id, contact == Contact::Overlap, is_placed);
        let meeting = search.meeting(area, lock, contact, is_placed);
        *self.judged.entry(key).or_insert_with(|| judge(meeting))
    }

    /// Keeps the finding if it is the strongest so far for its lock.
    fn note(&mut self, finding: Finding<'a>) {
        let strength = |finding: &Finding| self.search.rules.outcome(finding.cause.0);
        if self.strongest.get(&finding.lock.id).is_none_or(|it| strength(it) < strength(&finding)) {
            self.strongest.insert(finding.lock.id, finding);
        }
    }

    fn count(&mut self, lock: &Lock, causes: usize, stretches: usize) {
        *self.findings.totals.entry(lock.id).or_default() += causes as u64 * stretches as u64;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };

    use crate::{conflicts::Search, *};

    fn stretches() -> impl Strategy<Value = Vec<Stretch>> {
        let stretch = |(sequence, from, length): (u64, u32, u32)| Stretch {
            sequence: SequenceId(sequence),
            from: Position::from_steps(from).unwrap(),
            to: Position::from_steps(from + length).unwrap(),
        };
        prop::collection::vec((1..3_u64, 0..9_u32, 0..4_u32).prop_map(stretch), 0..4)
    }

    fn claim() -> impl Strategy<Value = (TypeId, Mode)> {
        ((1..4_u32).prop_map(TypeId), prop::sample::select(&[Mode::Normal, Mode::Secondary]))
    }

    fn lock() -> impl Strategy<Value = Scope> {
        let types = prop::collection::vec(claim().prop_map(|it| LockedType::new(it.0, it.1)), 0..3);
        (prop::bool::weighted(0.1), types, stretches())
            .prop_map(|(network, types, stretches)| Scope { network, types, stretches })
    }

    fn area() -> impl Strategy<Value = Area> {
        (claim(), any::<[bool; 2]>(), stretches(), 0..99_u64).prop_map(
            |((type_id, mode), [is_known, relations_unknown], stretches, id)| {
                let basis = if is_known { Basis::Known } else { Basis::Inferred };
                Area {
                    change: Some(0),
                    claims: [Claim { type_id, mode, basis }].into(),
                    stored: Some((ObjectId(id), stretches.len() / 2)),
                    stretches,
                    reached: None,
                    depth: 0,
                    relations_unknown,
                }
            },
        )
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_survey_agrees_with_the_whole_list(
            areas in prop::collection::vec(area(), 1..12),
            locks in prop::collection::vec(lock(), 0..25),
            rules in prop::sample::select(&[Rules::Nvdb, Rules::Veglas]),
        ) {
            let mut table = LockTable::default();
            table.amend((1..).zip(locks).map(|(id, it)| Lock::new(LockId(id), it).into()).collect(), &[]);
            let (footprint, work) = (&Footprint { areas, ..Footprint::default() }, &Work::default());
            let counts = &|lock: &Lock| lock.id != LockId(3);
            let search = Search { roads: &crate::Roads::default(), footprint, table: &table, rules, counts, work };
            let (whole, surveyed) = (search.list().unwrap(), search.survey());

            let [all, some] = [&whole, &surveyed].map(|findings| {
                findings.listed.iter().map(|it| (it.key(), it.area)).collect::<BTreeSet<_>>()
            });
            prop_assert!(some.is_subset(&all));
            let [held_up, held_up_too] = [&all, &some].map(|it| BTreeSet::from_iter(it.iter().map(|it| it.1)));
            prop_assert_eq!(held_up, held_up_too);
            prop_assert_eq!(BTreeSet::from_iter(&whole.provisional), BTreeSet::from_iter(&surveyed.provisional));
            for id in table.iter().map(|lock| lock.id) {
                let [strongest, strongest_too] = [&all, &some].map(|it| {
                    it.iter().filter(|it| it.0.0 == id).map(|it| rules.outcome(it.0.2.0)).max()
                });
                prop_assert_eq!(strongest, strongest_too);
                let count = whole.listed.iter().filter(|it| it.lock.id == id).count() as u64;
                prop_assert_eq!(surveyed.totals.get(&id).copied().unwrap_or(0), count);
            }
        }
    }
}
