//! What is known of a source at one moment.

use std::collections::{BTreeSet, HashMap};

use veglas_api::{Capabilities, Feed, LockNote, User};
use veglas_core::{Evidence, Lock, LockId, Origin, SequenceId, State, Timestamp, Topic};
use veglas_nvdb::{Status, client};

use crate::gather::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connection {
    #[default]
    Connecting,
    SignedOut,
    Ready,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub connection: Connection,
    /// Why the latest reading failed.
    pub trouble: Option<client::Error>,
    pub capabilities: Capabilities,
    /// NVDB doesn't say who a token belongs to.
    pub user: Option<User>,
    /// The locks, the catalogue and the roads. Each view looks up its own objects.
    pub evidence: Evidence,
    /// When the locks were last known to be right, on the source's clock.
    pub read_at: Option<Timestamp>,
    pub mutual_waits: Vec<LockId>,
    /// How far the source's clock is ahead of the host's, in milliseconds.
    pub clock_offset: i64,
    /// Rises when anything may have changed.
    pub revision: u32,
    /// Rises when look-ups should be made again.
    pub objects_revision: u32,
    /// An engine has roads only once some have been imported.
    lacks_roads: bool,
    notes: HashMap<LockId, LockNote>,
}

impl Snapshot {
    pub fn is_ready(&self) -> bool {
        self.connection == Connection::Ready
    }

    /// Whether the first reading is on its way, so that a verdict now would only flicker.
    pub fn is_loading(&self) -> bool {
        match self.connection {
            Connection::Connecting => self.trouble.is_none(),
            Connection::SignedOut => false,
            Connection::Ready => self.evidence.state(Topic::Catalogue) == State::Missing,
        }
    }

    pub fn is_example(&self) -> bool {
        self.evidence.is_example()
    }

    pub fn has_roads(&self) -> bool {
        self.is_ready() && self.capabilities.road_references && !self.lacks_roads
    }

    /// In a sandbox the users are made up, so the browser's own choice is the one to keep.
    pub fn keeps_preferences(&self) -> bool {
        self.is_ready() && self.capabilities.documents && !self.capabilities.sandbox
    }

    pub fn user_name(&self) -> Option<&str> {
        self.user.as_ref().map(|user| user.name.as_str())
    }

    /// The user name of the one lock owner who has this in their full name. NVDB's list of sets
    /// knows only user names.
    pub fn user_called(&self, part: &str) -> Option<&str> {
        let part = Some(part.trim().to_lowercase()).filter(|part| !part.is_empty())?;
        let owners: BTreeSet<_> = self.evidence.locks().iter().map(|lock| &lock.owner).collect();
        let has_it = |name: &Option<String>| {
            name.as_ref().is_some_and(|name| name.to_lowercase().contains(&part))
        };
        let called: BTreeSet<_> = owners
            .iter()
            .filter(|it| has_it(&it.full_name))
            .filter_map(|it| it.user_name.as_deref())
            .collect();
        called
            .first()
            .copied()
            .filter(|_| called.len() == 1 && !owners.iter().any(|it| has_it(&it.user_name)))
    }

    pub fn owns(&self, owner: Option<&str>) -> bool {
        self.user.as_ref().is_some_and(|user| user.is(owner))
    }

    /// Whether the user may release, confirm and annotate the lock. A processing lock is its set's.
    pub fn may_act_on(&self, lock: &Lock) -> bool {
        self.capabilities.lock_actions
            && self.note(lock.id).is_none_or(|note| note.change_set.is_none())
            && (self.sees_all_sets() || self.holds(lock))
    }

    pub fn may_change(&self, lock: &Lock) -> bool {
        self.capabilities.lock_changes && self.may_act_on(lock)
    }

    /// A lock's owner is told of sets that they can't open.
    pub fn may_open(&self, set_owner: Option<&str>) -> bool {
        !self.capabilities.lock_changes || self.sees_all_sets() || self.owns(set_owner)
    }

    /// The parts would be the user's own, so only a set's owner may put them in its place.
    pub fn may_replace(&self, status: &Status) -> bool {
        status.progress == veglas_nvdb::Progress::Waiting
            && self.user.as_ref().is_none_or(|user| user.is(status.owner.as_deref()))
    }

    pub fn holds(&self, lock: &Lock) -> bool {
        self.user.as_ref().is_some_and(|user| user.holds(lock))
    }

    pub fn sees_all_sets(&self) -> bool {
        self.user.as_ref().is_some_and(|user| user.admin)
    }

    pub fn note(&self, id: LockId) -> Option<&LockNote> {
        self.notes.get(&id)
    }

    pub fn may_be_forgotten(&self, lock: &Lock, now: Timestamp) -> bool {
        let note = self.note(lock.id);
        lock.may_be_forgotten(
            note.and_then(|it| it.confirmed),
            note.and_then(|it| it.expected_until),
            now,
        )
    }

    /// Its evidence, with the objects from an earlier look-up. `progress` is that of the look-up
    /// which is to take their place.
    pub fn with_objects(&self, looked_up: Option<&Evidence>, progress: Progress) -> Evidence {
        let mut evidence = self.evidence.clone();
        if let Some(looked_up) = looked_up {
            evidence.adopt(Topic::Objects, looked_up);
        }
        if progress.is_silent {
            evidence.add_silence(Topic::Objects);
        }
        evidence
    }

    /// Whether it has roads, and has yet to give those along some of these link sequences.
    pub fn owes_roads(&self, sequences: &[SequenceId]) -> bool {
        self.has_roads() && sequences.iter().any(|id| !self.evidence.roads().is_searched(*id))
    }

    pub(super) fn apply(&mut self, feed: Feed, origin: Origin, now: Timestamp) {
        if feed.whole {
            self.evidence.forget(Topic::Locks);
            self.notes.clear();
        }
        for id in feed.locks.iter().map(|lock| &lock.id).chain(&feed.released) {
            self.notes.remove(id);
        }
        self.notes.extend(feed.notes.into_iter().map(|it| (it.lock_id, it.note)));
        self.evidence.amend_locks(feed.locks, &feed.released);
        self.evidence.count_locks(Origin { is_example: feed.example, ..origin }, feed.total);
        (self.user, self.mutual_waits) = (Some(feed.user), feed.mutual_waits);
        self.lacks_roads = !feed.has_roads;
        self.clock_offset = feed.now.millis() - now.millis();
        self.objects_revision += u32::from(feed.objects_changed || feed.catalogue_changed);
    }
}
