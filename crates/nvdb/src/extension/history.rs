use serde::{Deserialize, Serialize};
use veglas_core::{LockId, Timestamp};

use super::{count, read_json, read_object, text};
use crate::{Cursor, Progress, error::Result, read::status::read_lock_ids, write::Writer};

macro_rules! steps {
    ($($step:ident $name:literal,)*) => {
        /// Something that happened to a change set or a lock.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Step {
            $(#[serde(rename = $name)] $step,)*
            /// From a newer engine.
            #[default]
            Unknown,
        }

        impl Step {
            pub fn name(self) -> &'static str {
                match self { $(Self::$step => $name,)* Self::Unknown => "unknown" }
            }

            fn named(name: &str) -> Self {
                match name { $($name => Self::$step,)* _ => Self::Unknown }
            }
        }
    };
}

steps! {
    Registered "registered",
    Started "started",
    Restarted "restarted",
    Processing "processing",
    Blocked "blocked",
    Released "released",
    Done "done",
    PostProcessed "post-processed",
    Rejected "rejected",
    Cancelled "cancelled",
    Noted "noted",
    Confirmed "confirmed",
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub at: Timestamp,
    pub step: Step,
    /// `None` when the engine did it by itself.
    pub user: Option<String>,
    /// What the user gave as their reason.
    pub reason: Option<String>,
    /// The locks that blocked, were taken or were released.
    pub locks: Vec<LockId>,
    /// How many more there were than `locks` names.
    #[serde(default)]
    pub more_locks: usize,
}

/// The event log of a change set or a lock, and for a set its retries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub events: Vec<Event>,
    pub attempts: usize,
    pub next_attempt: Option<Timestamp>,
    /// It waits for the pre-lock of a set that in turn waits for its own.
    pub mutual_wait: bool,
}

impl History {
    pub fn write(&self) -> String {
        Writer::json(|writer| {
            writer.bare("attempts", &self.attempts);
            writer.maybe_text("nextAttempt", self.next_attempt.as_ref());
            writer.bare("mutualWait", &self.mutual_wait);
            writer.repeated("events", &self.events, |writer, event| {
                writer.text("at", &event.at);
                writer.text("step", &event.step.name());
                writer.maybe_text("user", event.user.as_ref());
                writer.maybe_text("reason", event.reason.as_ref());
                writer.numbers("locks", "", &event.locks);
                writer.maybe_bare("moreLocks", Some(&event.more_locks).filter(|more| **more > 0));
            });
        })
    }

    pub fn read(json: &str) -> Result<Self> {
        read_json(json, |history: &mut Self, cursor, name| match name {
            "attempts" => cursor.set(&mut history.attempts, count),
            "nextAttempt" => cursor.set(&mut history.next_attempt, Cursor::time),
            "mutualWait" => cursor.set(&mut history.mutual_wait, Cursor::flag),
            "events" => cursor.set(&mut history.events, |cursor| cursor.collect(read_event)),
            _ => cursor.skip(),
        })
    }
}

fn read_event(cursor: &mut Cursor) -> Result<Event> {
    read_object(cursor, |event: &mut Event, cursor, name| match name {
        "at" => cursor.time().map(|at| event.at = at.unwrap_or_default()),
        "step" => text(cursor).map(|step| event.step = Step::named(&step)),
        "user" => cursor.set(&mut event.user, Cursor::text),
        "reason" => cursor.set(&mut event.reason, Cursor::text),
        "locks" => cursor.set(&mut event.locks, read_lock_ids),
        "moreLocks" => cursor.set(&mut event.more_locks, count),
        _ => cursor.skip(),
    })
}

/// How many change sets stand at one progress for one reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub progress: Progress,
    pub reason: Option<String>,
    pub count: usize,
}

impl Tally {
    pub fn write_all(tallies: &[Self]) -> String {
        Writer::json_array(tallies, |writer, tally| {
            writer.text("progress", &tally.progress.code());
            writer.maybe_text("reason", tally.reason.as_ref());
            writer.bare("count", &tally.count);
        })
    }

    pub fn read_all(json: &str) -> Result<Vec<Self>> {
        Cursor::new(json, 0)?.collect(|cursor| {
            read_object(cursor, |tally: &mut Self, cursor, name| match name {
                "progress" => text(cursor).map(|code| tally.progress = code.into()),
                "reason" => cursor.set(&mut tally.reason, Cursor::text),
                "count" => cursor.set(&mut tally.count, count),
                _ => cursor.skip(),
            })
        })
    }
}
