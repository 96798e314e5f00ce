//! What is known of the source at one moment.

use veglas_core::{Checker, Extent, Lock, LockId, LockList, Order, Timestamp};
use veglas_nvdb::{
    client,
    extension::{Capabilities, Feed, LockNote, User},
};
use veglas_words::{Against, Lang, say};

use super::Source;
use crate::browser;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Connecting,
    SignedOut,
    Ready,
}

#[derive(Clone, Default)]
pub struct Live {
    pub standing: Standing,
    /// Why the latest reading failed.
    pub trouble: Option<client::Error>,
    pub capabilities: Capabilities,
    /// NVDB doesn't say who a token belongs to.
    pub user: Option<User>,
    /// The locks, the catalogue and the roads. Each view looks up its own objects.
    pub checker: Checker,
    pub read_at: Option<Timestamp>,
    pub example: bool,
    pub mutual_waits: Vec<LockId>,
    /// How far the source's clock is ahead of the browser's, in milliseconds.
    pub clock_offset: i64,
    /// Rises when anything may have changed.
    pub revision: u32,
    pub objects_revision: u32,
    /// By lock id.
    notes: Vec<(LockId, LockNote)>,
}

impl Live {
    pub fn is_ready(&self) -> bool {
        self.standing == Standing::Ready
    }

    /// An engine knows link sequences only by their ids.
    pub fn has_roads(&self) -> bool {
        self.is_ready() && !self.capabilities.history
    }

    /// In a sandbox the users are made up, so the browser's own choice is the one to keep.
    pub fn keeps_preferences(&self) -> bool {
        self.is_ready() && self.capabilities.documents && !self.capabilities.sandbox
    }

    pub fn user_name(&self) -> Option<&str> {
        self.user.as_ref().map(|user| user.name.as_str())
    }

    pub fn owns(&self, owner: Option<&str>) -> bool {
        self.user.as_ref().is_some_and(|user| user.is(owner))
    }

    pub fn sees_all_sets(&self) -> bool {
        self.user.as_ref().is_some_and(|user| user.admin)
    }

    pub fn note(&self, id: LockId) -> Option<&LockNote> {
        self.notes.binary_search_by_key(&id, |(id, _)| *id).ok().map(|at| &self.notes[at].1)
    }

    pub fn may_be_forgotten(&self, lock: &Lock, now: Timestamp) -> bool {
        lock.may_be_forgotten(self.note(lock.id).and_then(|note| note.confirmed), now)
    }

    /// To follow "in": `this browser`, `NVDB production`.
    pub fn name(&self, source: &Source, lang: Lang) -> String {
        let address = source.client.base().split("://").last().unwrap_or_default();
        match &self.capabilities.environment {
            Some(environment) => environment.clone(),
            None if address.is_empty() => lang.pick("this browser", "denne nettleseren").into(),
            None if self.capabilities.history => {
                say!(lang, "the Veglås server {address}", "Veglås-serveren {address}")
            }
            None if self.standing == Standing::Connecting => address.into(),
            None => format!("NVDB ({address})"),
        }
    }

    pub fn against(&self, source: &Source, lang: Lang) -> Against {
        let mut origin = say!(lang, "in {}", "i {}", self.name(source, lang));
        if self.example {
            origin += lang.pick(", which holds example data", ", som har eksempeldata");
        }
        if let Some(read) =
            self.read_at.filter(|_| !self.capabilities.history || self.trouble.is_some())
        {
            origin += &say!(
                lang,
                ", read at {}",
                ", lest kl. {}",
                browser::local_time(read).get(11..16).unwrap_or_default()
            );
        }
        Against::new(&self.checker, origin)
    }

    pub(super) fn apply(&mut self, feed: Feed) {
        if feed.whole {
            self.checker.locks = LockList { locks: feed.locks, extent: Extent::Whole }.into();
            self.notes.clear();
        } else {
            let mut changed: Vec<_> =
                feed.locks.iter().map(|lock| lock.id).chain(feed.released).collect();
            changed.order_distinct();
            self.notes.retain(|(id, _)| changed.binary_search(id).is_err());
            for id in changed {
                self.checker.locks.remove(id);
            }
            if !feed.locks.is_empty() {
                self.checker.locks.add_list(LockList { locks: feed.locks, extent: Extent::Whole });
            }
        }
        self.notes.extend(feed.notes);
        self.notes.order_by(|(id, _)| *id);
        (self.user, self.example, self.mutual_waits) =
            (Some(feed.user), feed.example, feed.mutual_waits);
        self.clock_offset = feed.now.millis() - browser::now().millis();
        self.objects_revision += u32::from(feed.objects_changed || feed.catalogue_changed);
    }

    /// Locks that can't be kept up to date may be incomplete, and so clear nothing.
    pub(super) fn doubt_locks(&mut self) {
        if self.checker.locks.is_complete() {
            self.checker.locks.add_list(LockList { locks: Vec::new(), extent: Extent::Unknown });
        }
    }
}
