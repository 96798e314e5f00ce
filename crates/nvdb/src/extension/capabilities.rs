use serde::{Deserialize, Serialize};
use veglas_core::Rules;

use super::{read_json, read_object, text};
use veglas_core::Lock;

use crate::{Cursor, error::Result, write::Writer};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub name: String,
    pub full_name: Option<String>,
    pub admin: bool,
}

impl User {
    /// Whether the user may act on what `owner` owns.
    pub fn may_act_for(&self, owner: Option<&str>) -> bool {
        self.admin || self.is(owner)
    }

    /// For sets and drafts, which carry an account's own name. A store may have both `Øystein` and
    /// `øystein` from before names were folded, and they must not see each other's.
    pub fn is(&self, owner: Option<&str>) -> bool {
        owner.is_some_and(|owner| owner.eq_ignore_ascii_case(&self.name))
    }

    /// An imported lock has its owner's name in NVDB's letter case.
    pub fn holds(&self, lock: &Lock) -> bool {
        lock.owner.is(&self.name) == Some(true)
    }

    pub(super) fn members(writer: &mut Writer, user: &Self) {
        writer.text("name", &user.name);
        writer.maybe_text("fullName", user.full_name.as_ref());
        writer.bare("admin", &user.admin);
    }

    pub(super) fn read(cursor: &mut Cursor) -> Result<Self> {
        read_object(cursor, |user: &mut Self, cursor, name| match name {
            "name" => cursor.set(&mut user.name, text),
            "fullName" => cursor.set(&mut user.full_name, Cursor::text),
            "admin" => cursor.set(&mut user.admin, Cursor::flag),
            _ => cursor.skip(),
        })
    }
}

/// What a source can do. The default is NVDB's, which declares nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    pub rules: Rules,
    /// What to call it on the screen, such as NVDB's environment.
    pub environment: Option<String>,
    /// Locks can be taken, released and annotated.
    pub lock_actions: bool,
    /// It has a change feed, event logs, counts and exact filters.
    pub history: bool,
    /// It keeps drafts and preferences.
    pub documents: bool,
    /// Its clock can be moved, and its whole content exported and replaced.
    pub sandbox: bool,
    /// Why what is done here will be lost when the page closes, if it will.
    pub not_stored: Option<String>,
    /// The address of NVDB's own control panel.
    pub official_panel: Option<String>,
    /// Users that anyone may act as, with the name as the token. Empty where signing in is needed.
    pub open_users: Vec<User>,
}

impl Capabilities {
    pub fn of_engine() -> Self {
        Self {
            rules: Rules::Veglas,
            lock_actions: true,
            history: true,
            documents: true,
            ..Self::default()
        }
    }

    pub fn write(&self) -> String {
        Writer::json(|writer| {
            writer.text("rules", &if self.rules == Rules::Veglas { "veglas" } else { "nvdb" });
            writer.maybe_text("environment", self.environment.as_ref());
            writer.bare("lockActions", &self.lock_actions);
            writer.bare("history", &self.history);
            writer.bare("documents", &self.documents);
            writer.bare("sandbox", &self.sandbox);
            writer.maybe_text("notStored", self.not_stored.as_ref());
            writer.maybe_text("officialPanel", self.official_panel.as_ref());
            writer.repeated("openUsers", &self.open_users, User::members);
        })
    }

    pub fn read(json: &str) -> Result<Self> {
        read_json(json, |it: &mut Self, cursor, name| match name {
            "rules" => text(cursor).map(|rules| {
                it.rules = if rules == "veglas" { Rules::Veglas } else { Rules::Nvdb }
            }),
            "environment" => cursor.set(&mut it.environment, Cursor::text),
            "lockActions" => cursor.set(&mut it.lock_actions, Cursor::flag),
            "history" => cursor.set(&mut it.history, Cursor::flag),
            "documents" => cursor.set(&mut it.documents, Cursor::flag),
            "sandbox" => cursor.set(&mut it.sandbox, Cursor::flag),
            "notStored" => cursor.set(&mut it.not_stored, Cursor::text),
            "officialPanel" => cursor.set(&mut it.official_panel, Cursor::text),
            "openUsers" => cursor.set(&mut it.open_users, |cursor| cursor.collect(User::read)),
            _ => cursor.skip(),
        })
    }
}
