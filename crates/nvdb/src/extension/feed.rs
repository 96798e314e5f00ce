use std::sync::Arc;

use serde::{Deserialize, Serialize};
use veglas_core::{Lock, LockId, Timestamp};

use super::{User, read_json, read_object, text};
use crate::{
    Cursor,
    error::Result,
    read::{locks::read_held, status::read_lock_ids},
    write::{Writer, lock_members},
};

/// What the engine keeps about a lock beside NVDB's members.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LockNote {
    pub text: Option<String>,
    /// When its owner last said "still working".
    pub confirmed: Option<Timestamp>,
    /// For a processing lock, the set that holds it.
    pub change_set: Option<String>,
}

/// What has happened since a revision, all as of one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Feed {
    /// To ask with next time.
    pub revision: String,
    /// The engine's time.
    pub now: Timestamp,
    /// Who asked.
    pub user: User,
    /// The engine holds example data.
    pub example: bool,
    /// `locks` is every lock, not just those that changed.
    pub whole: bool,
    pub locks: Vec<Arc<Lock>>,
    /// How many locks there are. It is more than the engine holds while an import lacks pages.
    pub total: Option<usize>,
    /// For those of `locks` that have one.
    pub notes: Vec<(LockId, LockNote)>,
    pub released: Vec<LockId>,
    /// Pre-locks whose sets wait for each other.
    pub mutual_waits: Vec<LockId>,
    pub objects_changed: bool,
    pub catalogue_changed: bool,
}

impl Feed {
    pub fn write(&self) -> String {
        Writer::json(|writer| {
            writer.text("revision", &self.revision);
            writer.text("now", &self.now);
            writer.element("user", |writer| User::members(writer, &self.user));
            writer.bare("example", &self.example);
            writer.bare("whole", &self.whole);
            writer.repeated("locks", &self.locks, |writer, lock| lock_members(writer, lock));
            writer.maybe_bare("total", self.total.as_ref());
            writer.repeated("notes", &self.notes, |writer, (id, note)| {
                writer.bare("lockId", id);
                writer.maybe_text("text", note.text.as_ref());
                writer.maybe_text("confirmed", note.confirmed.as_ref());
                writer.maybe_text("changeSet", note.change_set.as_ref());
            });
            writer.numbers("released", "", &self.released);
            writer.numbers("mutualWaits", "", &self.mutual_waits);
            writer.bare("objectsChanged", &self.objects_changed);
            writer.bare("catalogueChanged", &self.catalogue_changed);
        })
    }

    pub fn read(json: &str) -> Result<Self> {
        read_json(json, |feed: &mut Self, cursor, name| match name {
            "revision" => cursor.set(&mut feed.revision, text),
            "now" => cursor.time().map(|now| feed.now = now.unwrap_or_default()),
            "user" => cursor.set(&mut feed.user, User::read),
            "example" => cursor.set(&mut feed.example, Cursor::flag),
            "whole" => cursor.set(&mut feed.whole, Cursor::flag),
            "locks" => cursor.set(&mut feed.locks, |cursor| cursor.collect(read_held)),
            "total" => cursor.set(&mut feed.total, Cursor::number),
            "notes" => cursor.each(|cursor| {
                read_note(cursor).map(|(id, note)| feed.notes.extend(id.zip(Some(note))))
            }),
            "released" => cursor.set(&mut feed.released, read_lock_ids),
            "mutualWaits" => cursor.set(&mut feed.mutual_waits, read_lock_ids),
            "objectsChanged" => cursor.set(&mut feed.objects_changed, Cursor::flag),
            "catalogueChanged" => cursor.set(&mut feed.catalogue_changed, Cursor::flag),
            _ => cursor.skip(),
        })
    }
}

fn read_note(cursor: &mut Cursor) -> Result<(Option<LockId>, LockNote)> {
    read_object(cursor, |(id, note): &mut (_, LockNote), cursor, name| match name {
        "lockId" => cursor.set(id, Cursor::number),
        "text" => cursor.set(&mut note.text, Cursor::text),
        "confirmed" => cursor.set(&mut note.confirmed, Cursor::time),
        "changeSet" => cursor.set(&mut note.change_set, Cursor::text),
        _ => cursor.skip(),
    })
}
