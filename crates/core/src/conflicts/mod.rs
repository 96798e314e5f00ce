//! Holds a footprint against the lock table.
//!
//! Every meeting is listed, as long as they are not far more than the proposal's stretches. Past
//! that, [`survey`] finds the same locks and objects without visiting each pair.

mod among_locks;
mod levels;
mod meeting;
mod survey;
mod turns;
mod witnesses;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::among_locks::{Clash, TooMuchWork};
use self::meeting::{Cause, Meeting};
pub(crate) use self::turns::sequences_near_turns;
use crate::{
    Area, Certainty, ChangeSet, Conflict, Contact, Footprint, Lock, LockId, LockTable, ObjectId,
    ObjectRef, Overlap, Roads, Rules, Stretch, Work,
};

/// The steps that listing may take: this many, and some for each of the proposal's stretches.
const LISTING_STEPS: u64 = 2_000_000;
const LISTING_STEPS_PER_STRETCH: u64 = 128;

/// One reason why one area conflicts with one lock in one place.
struct Finding<'a> {
    lock: &'a Arc<Lock>,
    stretch: Stretch,
    other_level: Option<Stretch>,
    cause: Cause,
    area: usize,
}

impl<'a> Finding<'a> {
    fn new(lock: &'a Arc<Lock>, stretch: Stretch, cause: Cause, area: usize) -> Self {
        Self { lock, stretch, other_level: None, cause, area }
    }

    /// Findings with the same key make one [`Overlap`].
    fn key(&self) -> (LockId, Stretch, Cause, Option<Stretch>) {
        (self.lock.id, self.stretch, self.cause, self.other_level)
    }
}

#[derive(Default)]
struct Findings<'a> {
    listed: Vec<Finding<'a>>,
    /// How many there are in all for each lock, if not all are listed.
    totals: FxHashMap<LockId, u64>,
    provisional: Vec<ObjectId>,
}

impl Findings<'_> {
    fn append(&mut self, mut other: Self) {
        if !self.totals.is_empty() || !other.totals.is_empty() {
            self.count_listed();
            other.count_listed();
            for (lock, total) in other.totals {
                *self.totals.entry(lock).or_default() += total;
            }
        }
        self.listed.append(&mut other.listed);
    }

    fn count_listed(&mut self) {
        if self.totals.is_empty() {
            self.listed.iter().for_each(|it| *self.totals.entry(it.lock.id).or_default() += 1);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub footprint: &'a Footprint,
    pub table: &'a LockTable,
    pub rules: Rules,
    pub roads: &'a Roads,
    /// Says which of the table's locks to reckon with.
    pub counts: &'a dyn Fn(&Lock) -> bool,
    pub work: &'a Work,
}

impl<'a> Search<'a> {
    /// The conflicts by rising lock id, and the looked-up objects that are provisional.
    pub fn run(&self, set: &ChangeSet) -> (Vec<Conflict>, Vec<ObjectId>) {
        let mut findings = self.find();
        findings.append(self.across_levels());
        findings.append(Findings {
            listed: self.at_nodes(set, &findings.listed),
            ..Findings::default()
        });
        self.report(findings, set)
    }

    fn find(&self) -> Findings<'a> {
        self.list().unwrap_or_else(|| self.survey())
    }

    /// `None` if there is too much to list.
    fn list(&self) -> Option<Findings<'a>> {
        let areas = &self.footprint.areas;
        let stretches: u64 = areas.iter().map(|area| area.stretches.len() as u64).sum();
        let allowed = LISTING_STEPS + LISTING_STEPS_PER_STRETCH * stretches;
        let work = Work::up_to(allowed.min(self.work.left() / 2));
        let mut findings = Findings::default();
        for (area_index, area) in areas.iter().enumerate() {
            let mut meet = |nth, lock: &'a Arc<Lock>, stretch, contact, is_placed| {
                if !(self.counts)(lock) {
                    return;
                }
                let meeting = self.meeting(area, lock, contact, is_placed);
                let causes = meeting.causes();
                work.spend(meeting.cost() + Work::RECORD * causes.len());
                let finding = |cause| Finding::new(lock, stretch, cause, area_index);
                findings.listed.extend(causes.into_iter().map(finding));
                let own = area.stored.filter(|(_, own)| nth < *own && meeting.makes_provisional());
                findings.provisional.extend(own.map(|(id, _)| id));
            };
            self.table.search_stretches(&area.stretches, &work, |nth, lock, stretch, contact| {
                meet(nth, lock, stretch, contact, true)
            });
            let anywhere = area.stretches.iter().enumerate().flat_map(|(nth, stretch)| {
                self.table.placeless().map(move |lock| (nth, lock, *stretch))
            });
            for (nth, lock, stretch) in anywhere.take_while(|_| !work.is_exhausted()) {
                meet(nth, lock, stretch, Contact::Overlap, false);
            }
        }
        self.work.spend(work.spent() as usize);
        (!work.is_exhausted()).then_some(findings)
    }

    fn meeting(
        &self,
        area: &'a Area,
        held: &'a Lock,
        contact: Contact,
        is_placed: bool,
    ) -> Meeting<'a> {
        let (network, rules) = (self.footprint.network, self.rules);
        Meeting { area, network, held, contact, is_placed, rules }
    }

    fn report(&self, findings: Findings, set: &ChangeSet) -> (Vec<Conflict>, Vec<ObjectId>) {
        let Findings { mut listed, totals, mut provisional } = findings;
        listed.sort_unstable_by_key(|finding| (finding.key(), finding.area));
        listed.dedup_by_key(|finding| (finding.key(), finding.area));
        provisional.sort_unstable();
        provisional.dedup();
        let conflict = |findings: &[Finding]| {
            let lock = findings[0].lock;
            let strongest = findings.iter().filter_map(|it| self.rules.outcome(it.cause.0)).max();
            let by_place = findings.chunk_by(|a, b| a.key() == b.key());
            let total = totals.get(&lock.id);
            Conflict {
                lock_id: lock.id,
                certainty: strongest.unwrap_or(Certainty::MayBlock),
                owner: lock.owner.user_name.clone(),
                owner_name: lock.owner.full_name.clone(),
                created: lock.created,
                overlaps: by_place.map(|findings| self.overlap(findings, set)).collect(),
                omitted: total.map_or(0, |total| total.saturating_sub(findings.len() as u64)),
                lock: Arc::clone(lock),
            }
        };
        (listed.chunk_by(|a, b| a.lock.id == b.lock.id).map(conflict).collect(), provisional)
    }

    fn overlap(&self, findings: &[Finding], set: &ChangeSet) -> Overlap {
        let Finding { stretch, other_level, cause: (reason, type_id), .. } = findings[0];
        let (mut objects, mut chains) = (Vec::<ObjectRef>::new(), Vec::new());
        for finding in findings {
            let Some(change) = self.footprint.areas[finding.area].change else { continue };
            if objects.last().is_none_or(|last| last.index != change) {
                let object = ObjectRef::new(set, change);
                chains.extend(self.footprint.chain(&object, finding.area, type_id));
                objects.push(object);
            }
        }
        let roads = self.roads.names(stretch);
        Overlap { reason, type_id, stretch, roads, other_level, objects, chains }
    }
}
