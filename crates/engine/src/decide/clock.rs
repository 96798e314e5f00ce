//! Moving the engine's time on, in a sandbox, and back, after the host's clock has been ahead.

use veglas_core::{DAY, Fact, Timestamp};
use veglas_nvdb::http::Response;

use super::Decision;
use crate::{
    records::{DocumentRecord, EventRecord, LockRecord, SetRecord, decode},
    state::LiveSet,
    store::{Result, Store, Table},
};

/// The rows outside memory that are dated after a moment.
pub struct Postdated {
    now: Timestamp,
    sets: Vec<SetRecord>,
    events: Vec<(String, EventRecord)>,
    drafts: Vec<DocumentRecord>,
}

impl Postdated {
    pub async fn read(store: &mut impl Store, now: Timestamp) -> Result<Self> {
        let (mut sets, mut events, mut drafts) = (Vec::new(), Vec::new(), Vec::new());
        let is_late = |set: &SetRecord| {
            set.status.updated.max(set.due) > Some(now)
                || set.listing.position > now.millis() * 1000
        };
        store
            .each_row(Table::Sets, |row| sets.extend(decode(&row.value).ok().filter(is_late)))
            .await?;
        store
            .each_row(Table::Events, |row| {
                let event = decode(&row.value).ok().filter(|event: &EventRecord| event.at > now);
                events.extend(event.map(|event| (row.key, event)));
            })
            .await?;
        let is_late = |draft: &DocumentRecord| draft.modified > Some(now);
        store
            .each_row(Table::Documents, |row| {
                drafts.extend(decode(&row.value).ok().filter(is_late))
            })
            .await?;
        sets.sort_by_key(|set| set.listing.position);
        Ok(Self { now, sets, events, drafts })
    }
}

impl Decision<'_> {
    /// Lives through the time, so that each retry on the way happens at its own moment.
    pub(super) fn live_until(&mut self, end: Timestamp) {
        while let Some(due) = self.state.next_due().filter(|due| *due <= end) {
            self.state.meta.clock = due.max(self.now());
            self.settle();
        }
        self.state.meta.clock = end.max(self.now());
    }

    pub(super) fn move_clock(&mut self, seconds: u32) -> Response {
        self.live_until(self.now().plus_seconds(seconds.into()));
        self.state.meta.clock_offset += i64::from(seconds) * 1000;
        self.meta_changed = true;
        Response::empty(204)
    }

    /// Dates everything from the future to now. What was due keeps the wait that it had left.
    pub fn turn_back(&mut self, Postdated { now, sets, events, drafts }: Postdated) {
        let ahead = self.now().millis() - now.millis();
        (self.state.meta.clock, self.meta_changed) = (now, true);
        self.redate_sets(sets, ahead);
        self.redate_locks();
        // An earlier time of change lets a stale correction through. So it is lowered only where the
        // clock was plainly wrong, and not where it may be wrong now, as by a time zone.
        if ahead > DAY * 1000 {
            self.redate_objects();
        }
        for (key, event) in events {
            self.put(Table::Events, key, &EventRecord { at: now, ..event });
        }
        for draft in drafts {
            self.put(
                Table::Documents,
                draft.id.clone(),
                &DocumentRecord { modified: Some(now), ..draft },
            );
        }
    }

    /// `sets` are by rising position, and stay in that order.
    fn redate_sets(&mut self, sets: Vec<SetRecord>, ahead: i64) {
        let now = self.now();
        let present = now.millis() * 1000;
        let mut last_position = present;
        for mut record in sets {
            let status = &mut record.status;
            status.received = status.received.min(Some(now));
            status.updated = status.updated.min(Some(now));
            record.waits.iter_mut().for_each(|wait| wait.since = wait.since.min(now));
            record.due = record.due.map(|due| due.plus_millis(-ahead).max(now));
            if record.listing.position > present {
                last_position += 1;
                let old = std::mem::replace(&mut record.listing.position, last_position);
                if let Some(counts) = self.state.eras.remove(old) {
                    self.delete(Table::Eras, old);
                    self.put(Table::Eras, last_position, &counts);
                    self.state.eras.put(last_position, counts);
                }
            }
            let content = self.state.set(&record.id).and_then(|set| set.content.clone());
            self.put_set(LiveSet { record, content });
        }
        self.state.meta.last_position = self.state.meta.last_position.min(last_position);
    }

    fn redate_locks(&mut self) {
        let now = Some(self.now());
        let held = self.state.evidence.locks().iter().filter_map(|lock| self.state.lock(lock.id));
        let late = held.filter(|it| it.lock.created.max(it.note.confirmed) > now);
        let redated = |LockRecord { mut lock, mut note }| {
            std::sync::Arc::make_mut(&mut lock).created = lock.created.min(now);
            note.confirmed = note.confirmed.min(now);
            LockRecord { lock, note }
        };
        self.put_locks(late.map(redated).collect());
    }

    fn redate_objects(&mut self) {
        let now = self.now();
        let is_late = |changed_at: &Fact<Timestamp>| changed_at.stated() > Some(&now);
        let late = self.state.evidence.objects().iter().filter(|it| is_late(&it.changed_at));
        for id in late.map(|version| version.id).collect::<Vec<_>>() {
            self.edit_object(id, |versions| {
                let late = versions.iter_mut().filter(|it| is_late(&it.changed_at));
                late.for_each(|version| version.changed_at = Fact::known(now));
            });
        }
    }
}
