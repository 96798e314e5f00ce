//! A change set's life.
//!
//! ```text
//! IKKE_STARTET → VENTER ⇄ BEHANDLES → UTFØRT → UTFØRT_OG_ETTERBEHANDLET
//!       └──────────┴─────────┼→ KANSELLERT
//!                            └→ AVVIST
//! ```

use std::sync::Arc;

use veglas_api::{LockNote, Step};
use veglas_core::{Footprint, HOUR, LockId, Owner, Premises};
use veglas_nvdb::{
    Progress, Status, WAITING_FOR_IMPORT, WAITING_FOR_LOCK,
    http::Response,
    write::{self, Links},
};
use veglas_words::refusal;

use super::{
    Decision, Reply, VALIDATION_ERROR,
    locks::PROCESSING_LOCK,
    objections,
    outcome::{too_much_to_hold, unreadable},
};
use crate::{
    records::{EventRecord, Group, GroupKey, Outcome, SetRecord, digest, encode},
    routes::{Call, SetAction, Submission},
    state::LiveSet,
    store::{Listing, Table},
};

const IN_QUEUE: &str = "I_KØ";
const FIRST_PAUSE_MS: i64 = 2000;
const LONGEST_PAUSE_MS: i64 = HOUR * 1000;
/// In one set's processing locks.
const MOST_HELD_STRETCHES: usize = 2_000_000;
/// Between the two finished states, so that a client that polls sees both.
const POST_PROCESSING_SECONDS: i64 = 2;

/// Sets that are finishing go first, since they free locks. Then come those that wait, in the
/// order they were started.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Queued {
    waiting: bool,
    started: u64,
    pub id: String,
}

impl From<&SetRecord> for Queued {
    fn from(set: &SetRecord) -> Self {
        Self {
            waiting: set.status.progress == Progress::Waiting,
            started: set.started,
            id: set.id.clone(),
        }
    }
}

impl Decision<'_> {
    pub(super) fn register(&mut self, call: &Call, submission: &Submission) -> Response {
        let (id, now) = (self.new_id(), self.now());
        let position = (self.state.meta.last_position + 1).max(now.millis() * 1000);
        self.state.meta.last_position = position;
        let record = SetRecord {
            id: id.clone(),
            catalogue_version: submission.catalogue_version.clone(),
            reference: submission.reference.clone(),
            status: Status {
                received: Some(now),
                owner: Some(call.user.name.clone()),
                client: submission.client.clone(),
                ..Status::default()
            },
            listing: Listing { group: 0, position },
            options: submission.options,
            pre_lock: submission.content.pre_lock.clone(),
            started: 0,
            attempts: 0,
            setbacks: 0,
            due: None,
            processing_locks: Vec::new(),
            owner_name: call.user.full_name.clone(),
            is_grouped_as_dry_run: false,
            waits: Vec::new(),
        };
        self.put_text(Table::Bodies, id.clone(), submission.text.clone());
        self.log(&id, Step::Registered, Some(call), &[]);
        self.move_to(
            LiveSet { record, content: Some(Arc::clone(&submission.content)) },
            Progress::NotStarted,
            None,
        );
        let links = Links { base: &call.base, id: &id };
        Response::text(201, write::resources(call.format, links, &Progress::NotStarted))
            .header("Location", &links.to(""))
    }

    pub(super) fn act(&mut self, call: &Call, id: &str, action: SetAction) -> Reply {
        let mut set = match self.state.set(id) {
            Some(live) => live.clone(),
            None => {
                let record = self
                    .read(Table::Sets, id)?
                    .ok_or_else(|| refusal!(404, "refusal-no-such-set", id = id))?;
                LiveSet { record, content: None }
            }
        };
        let record = &mut set.record;
        if !call.user.may_act_for(record.status.owner.as_deref()) {
            return Err(refusal!(403, "refusal-set-of-another", id = id));
        }
        let progress = record.status.progress.clone();
        let step = match (action, &progress) {
            (SetAction::Start(options), Progress::NotStarted) => {
                record.options.dry_run |= options.dry_run;
                record.options.no_locking |= options.no_locking;
                record.options.delay_seconds =
                    record.options.delay_seconds.max(options.delay_seconds);
                record.started = self.serial();
                Some(Step::Started)
            }
            (SetAction::Restart, Progress::Waiting) => Some(Step::Restarted),
            (SetAction::Cancel, _) if progress.can_be_cancelled() => Some(Step::Cancelled),
            // What is asked for is so already.
            (SetAction::Cancel, Progress::Cancelled) => None,
            (SetAction::Start(_), _) if progress != Progress::Cancelled => None,
            _ => {
                return Err(refusal!(
                    422,
                    "refusal-wrong-progress",
                    id = id,
                    progress = progress.code()
                ));
            }
        };
        if let Some(step) = step {
            self.log(id, step, Some(call), &[]);
            if step == Step::Cancelled {
                self.move_to(set, Progress::Cancelled, None);
            } else {
                (set.record.setbacks, set.record.due) = (0, Some(self.now()));
                self.move_to(set, Progress::Waiting, Some(IN_QUEUE));
            }
        }
        let progress =
            self.state.set(id).map_or(&Progress::Cancelled, |set| &set.record.status.progress);
        Ok(Response::text(
            202,
            write::resources(call.format, Links { base: &call.base, id }, progress),
        ))
    }

    /// Does all that is due or has been set free.
    pub fn settle(&mut self) {
        self.queue.extend(self.state.due_by(self.now()).map(Queued::from));
        while let Some(Queued { id, .. }) = self.queue.pop_first() {
            match self.state.set(&id).cloned() {
                Some(set) if set.record.status.progress == Progress::Done => {
                    self.log(&id, Step::PostProcessed, None, &[]);
                    self.move_to(set, Progress::PostProcessed, None);
                }
                Some(set) => self.attempt(set),
                None => {}
            }
        }
    }

    /// Judges the set afresh, whether it comes from the queue or has held its locks for a while.
    fn attempt(&mut self, mut set: LiveSet) {
        let id = set.record.id.clone();
        let Some(content) = set.content.clone() else { return self.reject(set, &unreadable()) };
        let record = &mut set.record;
        if self.state.meta.missing_locks() > 0 && !record.options.no_locking {
            record.due = None;
            return self.move_to(set, Progress::Waiting, Some(WAITING_FOR_IMPORT));
        }
        let has_held = record.status.progress == Progress::Processing;
        if !has_held {
            record.attempts += 1;
            self.log(&id, Step::Processing, None, &[]);
        }
        let premises = Premises { released: &record.processing_locks, submitter: None };
        let (report, footprint) = self.state.evidence.assess_given(&content, premises).into_parts();

        if let Some(outcome) = objections(&content, &report) {
            self.reject(set, &outcome);
        } else if !report.conflicts.is_empty() && !record.options.no_locking {
            self.wait(
                set,
                &Vec::from_iter(report.conflicts.iter().map(|conflict| conflict.lock_id)),
            );
        } else if record.options.delay_seconds > 0 && !has_held {
            self.hold(set, &footprint);
        } else {
            let outcome = self.write_objects(&set.record, &content, &footprint);
            self.put(Table::Results, &id, &outcome);
            self.log(&id, Step::Done, None, &[]);
            set.record.due = Some(self.now().plus_seconds(POST_PROCESSING_SECONDS));
            self.move_to(set, Progress::Done, None);
        }
    }

    fn reject(&mut self, set: LiveSet, outcome: &Outcome) {
        self.put(Table::Results, &set.record.id, outcome);
        self.log(&set.record.id, Step::Rejected, None, &[]);
        self.move_to(set, Progress::Rejected, Some(VALIDATION_ERROR));
    }

    fn wait(&mut self, mut set: LiveSet, blockers: &[LockId]) {
        let record = &mut set.record;
        let longest = (FIRST_PAUSE_MS << record.setbacks.min(20)).min(LONGEST_PAUSE_MS);
        // Up to a quarter less, so that sets spread out and each pause is still longer than the last.
        let jitter =
            i64::from(digest(&[record.id.as_bytes(), &(record.attempts as u64).to_le_bytes()])[0]);
        record.due = Some(self.now().plus_millis(longest - longest * jitter / 1024));
        record.setbacks += 1;
        self.log(&record.id, Step::Blocked, None, blockers);
        self.set_blockers(record, blockers);
        self.move_to(set, Progress::Waiting, Some(WAITING_FOR_LOCK));
    }

    /// Takes the set's processing locks, for whoever has the turn when the delay is over to finish.
    fn hold(&mut self, mut set: LiveSet, footprint: &Footprint) {
        let locks = if set.record.options.no_locking {
            Some(Vec::new())
        } else {
            footprint.as_locks(MOST_HELD_STRETCHES)
        };
        let Some(locks) = locks else {
            return self.reject(set, &too_much_to_hold());
        };
        let record = &mut set.record;
        for scope in locks {
            let owner = Owner { user_name: record.status.owner.clone(), full_name: None };
            let note = LockNote { change_set: Some(record.id.clone()), ..LockNote::default() };
            record.processing_locks.push(self.grant(owner, PROCESSING_LOCK, scope, note).id);
        }
        record.due = Some(self.now().plus_seconds(record.options.delay_seconds.into()));
        self.move_to(set, Progress::Processing, None);
    }

    /// Stores the set at a new progress, and releases the locks that it no longer needs there.
    fn move_to(&mut self, mut set: LiveSet, progress: Progress, reason: Option<&str>) {
        let record = &mut set.record;
        let mut released = Vec::new();
        if progress != Progress::Processing {
            let held = record.processing_locks.drain(..);
            released.extend(held.map(|id| (id, self.event(Step::Released, None, &[id]))));
        }
        let pre_lock = record
            .pre_lock
            .iter()
            .filter(|lock| lock.release_when.as_deref() == Some(progress.code()));
        for id in pre_lock.map(|lock| lock.id).filter(|_| !record.options.dry_run) {
            let (user, reason) = (
                record.status.owner.clone(),
                Some(format!("slettLåsAutomatiskNår {}", progress.code())),
            );
            released.push((
                id,
                EventRecord { user, reason, ..self.event(Step::Released, None, &[id]) },
            ));
        }
        match reason {
            Some(WAITING_FOR_LOCK) => {}
            // It is tried again at once, and its waits may go on.
            Some(IN_QUEUE) => record.status.blocking_locks.clear(),
            _ => self.set_blockers(record, &[]),
        }
        if !crate::records::is_unfinished(&progress) {
            record.due = None;
        }

        let before = self.state.set(&record.id).map(|set| GroupKey::from(&set.record));
        let before = before.map(|key| self.recount(key, -1));
        let status = &mut record.status;
        (status.progress, status.reason) = (progress, reason.map(str::to_owned));
        (status.updated, status.dry_run) = (Some(self.now()), record.options.dry_run);
        record.is_grouped_as_dry_run = record.options.dry_run;
        record.listing.group = self.recount(GroupKey::from(&*record), 1);
        let Listing { position, group } = record.listing;
        if let Some((first, counts)) = self.state.eras.regroup(position, before, group) {
            let counts = encode(counts);
            self.put_text(Table::Eras, first.to_string(), counts);
        }
        self.put_set(set);

        for (lock, cause) in released {
            self.release(lock, cause);
        }
    }

    /// Its group must be as it was, or have been recounted.
    pub(super) fn put_set(&mut self, set: LiveSet) {
        let record = &set.record;
        self.changed
            .insert((Table::Sets, record.id.clone()), Some((encode(record), Some(record.listing))));
        self.state.put_set(set);
    }

    pub(super) fn recount(&mut self, key: GroupKey, change: isize) -> u32 {
        let groups = &self.state.groups;
        let next_id = || groups.values().map(|group| group.id + 1).max().unwrap_or(0);
        let id = groups.get(&key).map_or_else(next_id, |group| group.id);
        let group = self.state.groups.entry(key.clone()).or_insert(Group { id, key, count: 0 });
        group.count = group.count.saturating_add_signed(change);
        let group = group.clone();
        self.put(Table::Groups, group.id, &group);
        group.id
    }
}
