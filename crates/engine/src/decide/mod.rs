//! Deciding: from state, commands and time to writes and replies, with no I/O.
//!
//! 1. Whatever has fallen due is done before each command, and whatever a command sets free is
//!    done before the next.
//! 2. A command that is refused changes nothing. Each checks all before it changes anything.
//! 3. Every change to [`State`] goes with the write that stores it.

mod clock;
mod documents;
mod expiry;
mod forecast;
mod import;
mod life;
mod locks;
mod objects;
mod outcome;
mod waits;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, de::DeserializeOwned};
use veglas_api::{Step, to_json};
use veglas_core::{DAY, LockId, Timestamp};
use veglas_nvdb::{
    Fault,
    http::{Headers, Response},
};

pub use self::{
    clock::Postdated,
    expiry::Expired,
    forecast::forecast,
    import::Import,
    locks::PRE_LOCK,
    outcome::{VALIDATION_ERROR, objections},
};
use crate::{
    answer::held_lock,
    memory::is_journalled,
    records::{EventRecord, JournalEntry, META_KEY, Remembered, decode, encode, uuid},
    routes::{Call, Command, Intent},
    state::State,
    store::{Listing, Row, Table, Write},
    turn::fault,
};

const PROBE_BYTES: usize = 256 << 10;
/// An event names no more locks than this.
const MOST_LOGGED_LOCKS: usize = 20;

/// A row's value and listing, or `None` for one that is deleted.
type NewRow = Option<(String, Option<Listing>)>;

/// Rows that are not kept in memory, read before deciding. `None` is a row that isn't there.
pub type Fetched = BTreeMap<(Table, String), Option<String>>;

type Reply = Result<Response, Fault>;

pub struct Decision<'a> {
    state: &'a mut State,
    fetched: Fetched,
    /// The latest value of each row that has been changed. `None` deletes it.
    changed: BTreeMap<(Table, String), NewRow>,
    /// Sets to look at now, in order: see [`life::Queued`].
    queue: BTreeSet<life::Queued>,
    /// `Meta` has changed in a way that must be stored, even if no row has.
    meta_changed: bool,
    /// What [`Meta::stamp`](crate::records::Meta::stamp) becomes if anything is written.
    stamp: String,
}

impl<'a> Decision<'a> {
    pub fn new(state: &'a mut State, fetched: Fetched, stamp: String) -> Self {
        let (changed, queue) = Default::default();
        Self { state, fetched, changed, queue, meta_changed: false, stamp }
    }

    /// The rows that deciding `call` reads.
    pub fn needs(state: &State, call: &Call) -> Vec<(Table, String)> {
        let Intent::Command(command) = &call.intent else { return Vec::new() };
        let earlier =
            call.fingerprint.iter().flat_map(|print| request_keys(print, state.meta.clock));
        let own = match command {
            Command::Act(id, _) if state.set(id).is_none() => vec![(Table::Sets, id.clone())],
            Command::UpdateDocument(id, ..) => {
                vec![(Table::Documents, id.clone()), (Table::Contents, id.clone())]
            }
            Command::DeleteDocument(id, _) => vec![(Table::Documents, id.clone())],
            _ => Vec::new(),
        };
        earlier.map(|key| (Table::Requests, key)).chain(own).collect()
    }

    /// `None` for a call that is no command.
    pub fn decide(&mut self, call: &Call) -> Option<Response> {
        let Intent::Command(command) = &call.intent else { return None };
        let keys = call.fingerprint.as_ref().map(|print| request_keys(print, self.now()));
        let earlier = keys
            .iter()
            .flatten()
            .find_map(|key| self.read::<Remembered>(Table::Requests, key).ok()?);
        if let Some(Remembered { status, headers, body, .. }) =
            earlier.filter(|it| self.now().seconds_since(it.at) < DAY)
        {
            return Some(Response { status, headers: Headers(headers), body: body.into() });
        }

        let response = self.run(call, command).unwrap_or_else(|fault| call.refuse(&fault));
        self.settle();
        if let Some([today, _]) = keys {
            let body = String::from_utf8_lossy(&response.body).into_owned();
            self.put(
                Table::Requests,
                today,
                &Remembered {
                    at: self.now(),
                    status: response.status,
                    headers: response.headers.0.clone(),
                    body,
                },
            );
        }
        Some(response)
    }

    fn run(&mut self, call: &Call, command: &Command) -> Reply {
        match command {
            Command::TakeLock(scope) => self.take_lock(call, scope),
            Command::ReleaseLock(id) => self.release_lock(call, *id),
            Command::ChangeLock { id, version, change } => {
                self.change_lock(call, *id, Some(version), change)?;
                Ok(Response::text(200, to_json(&held_lock(self.state, &call.user, *id)?)))
            }
            Command::AskForRoom(id) => self.ask_for_room(call, *id),
            // The turn has done it, since that takes reading the store.
            Command::Expire(_) => Ok(Response::empty(204)),
            Command::NoteLock { id, text, expected_until } => {
                let version = self.new_id();
                self.annotate(call, *id, Step::Noted, |note, _| {
                    note.text.clone_from(text);
                    if let Some(date) = expected_until.filter(|it| *it != note.expected_until) {
                        (note.expected_until, note.version) = (date, Some(version));
                    }
                })
            }
            Command::ConfirmLock(id) => {
                self.annotate(call, *id, Step::Confirmed, |note, now| note.confirmed = Some(now))
            }
            Command::Register(submission) => Ok(self.register(call, submission)),
            Command::Act(id, action) => self.act(call, id, *action),
            Command::Import(import) => self.import(import),
            Command::EndImport => Ok(self.end_import()),
            Command::Probe => Ok(self.probe()),
            Command::SkipLostIds => {
                self.state.meta.skip_lost_ids(self.now());
                self.meta_changed = true;
                Ok(Response::empty(204))
            }
            Command::MoveClock(seconds) => Ok(self.move_clock(*seconds)),
            Command::CreateDocument(draft) => self.create_document(call, draft),
            Command::UpdateDocument(id, version, draft) => {
                self.update_document(call, id, version, draft)
            }
            Command::DeleteDocument(id, version) => {
                self.delete_document(call, id, version.as_deref())
            }
            Command::SavePreferences(json) => Ok(self.save_preferences(call, json)),
        }
    }

    /// Writes more than an ordinary commit does, so that the last room on a disk won't do.
    fn probe(&mut self) -> Response {
        let [key, _] = request_keys("probe", Timestamp::default());
        self.put_text(Table::Requests, key, self.stamp.repeat(PROBE_BYTES / self.stamp.len()));
        Response::empty(204)
    }

    /// The writes that make `revision`, or `None` if nothing has changed.
    pub fn finish(mut self, revision: u64) -> Option<(Vec<Write>, JournalEntry)> {
        if self.changed.is_empty() && !self.meta_changed {
            return None;
        }
        let journalled: Vec<_> =
            self.changed.keys().filter(|(table, _)| is_journalled(*table)).cloned().collect();
        let entry = JournalEntry {
            revision,
            follows: std::mem::replace(&mut self.state.meta.stamp, self.stamp.clone()),
            changed: Some(journalled).filter(|keys| keys.len() <= JournalEntry::MOST_KEYS),
        };
        self.put(Table::Journal, JournalEntry::key(revision), &entry);
        self.put(Table::Meta, META_KEY, &self.state.meta.clone());

        let [_, yesterday] = request_keys("", self.now());
        let forget = revision
            .is_multiple_of(JournalEntry::KEPT)
            .then_some(Write::DeleteBefore(Table::Requests, yesterday));
        let write = |((table, key), change)| match change {
            Some((value, listing)) => Write::Put(Row { table, key, value, listing }),
            None => Write::Delete(table, key),
        };
        Some((self.changed.into_iter().map(write).chain(forget).collect(), entry))
    }

    fn now(&self) -> Timestamp {
        self.state.meta.clock
    }

    fn serial(&mut self) -> u64 {
        self.state.meta.last_serial += 1;
        self.state.meta.last_serial
    }

    fn new_id(&mut self) -> String {
        let serial = self.serial();
        uuid(&[self.stamp.as_bytes(), &serial.to_le_bytes()])
    }

    /// Adds to the log of a set or a lock. `by` is the call that caused it.
    fn log(&mut self, subject: &str, step: Step, by: Option<&Call>, locks: &[LockId]) {
        self.put_event(subject, self.event(step, by, locks));
    }

    fn event(&self, step: Step, by: Option<&Call>, locks: &[LockId]) -> EventRecord {
        let (user, reason) =
            (by.map(|call| call.user.name.clone()), by.and_then(|call| call.reason.clone()));
        let (named, more) = locks.split_at(locks.len().min(MOST_LOGGED_LOCKS));
        let (locks, more_locks) = (named.to_vec(), more.len());
        EventRecord {
            at: self.now(),
            step,
            user,
            reason,
            locks,
            more_locks,
            before: None,
            since: None,
        }
    }

    fn put_event(&mut self, subject: &str, event: EventRecord) {
        let key = format!("{subject}/{:016x}", self.serial());
        self.put(Table::Events, key, &event);
    }

    /// A row as this decision has left it so far.
    fn text(&self, table: Table, key: &str) -> Option<&str> {
        let key = (table, key.to_owned());
        match self.changed.get(&key) {
            Some(change) => change.as_ref().map(|(value, _)| value.as_str()),
            None => self.fetched.get(&key)?.as_deref(),
        }
    }

    fn read<T: DeserializeOwned>(&self, table: Table, key: &str) -> Result<Option<T>, Fault> {
        self.text(table, key).map(decode).transpose().map_err(|error| fault(&error))
    }

    fn put(&mut self, table: Table, key: impl ToString, record: &impl Serialize) {
        self.put_text(table, key.to_string(), encode(record));
    }

    fn put_text(&mut self, table: Table, key: String, value: String) {
        self.changed.insert((table, key), Some((value, None)));
    }

    fn delete(&mut self, table: Table, key: impl ToString) {
        self.changed.insert((table, key.to_string()), None);
    }
}

/// Where an answer from today or yesterday is kept. Leading with the day makes old ones easy to drop.
fn request_keys(fingerprint: &str, now: Timestamp) -> [String; 2] {
    let today = now.millis() / (DAY * 1000);
    [today, today - 1].map(|day| format!("{day:07}/{fingerprint}"))
}
