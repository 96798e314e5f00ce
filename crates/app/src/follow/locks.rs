//! Reading the locks again and again, and saying so when a reading is overdue.

use std::pin::pin;

use veglas_api::{Client, Feed, User};
use veglas_core::{LockList, ObjectType, Origin, State, Timestamp, Topic};
use veglas_nvdb::client::{Error, Result, Session};

use super::{Connection, Follower, Observer, Snapshot};
use crate::patience::{self, deadline, until};

const FEED_MS: u32 = 400;
/// NVDB asks to be polled at most each minute about what waits.
const LIST_MS: u32 = 60_000;
const RETRY_MS: u32 = 10_000;
const RECONNECT_MS: u32 = 2000;
const NEW_TOKEN_MS: u32 = 3000;
/// An overdue reading is given up after this long, and each next one after twice as long.
const FIRST_ABANDON_MS: u32 = 10_000;
/// A host that is this late with a reading has been asleep, and not just busy.
const ASLEEP_MS: u32 = 30_000;
/// How many readings of NVDB's locks a look-up is trusted for.
const LOOKUP_READINGS: u32 = 5;

enum Reading {
    List(LockList),
    Feed(Box<Feed>, Option<Vec<ObjectType>>),
}

pub struct LockReader<'a> {
    follower: &'a Follower,
    observer: &'a dyn Observer,
    client: &'a Client,
    is_connected: bool,
    /// The engine's revision that the snapshot stands at. Empty asks for everything.
    since: String,
    /// When the last reading that worked began, on the host's clock.
    last_read: Option<Timestamp>,
    abandon_ms: u32,
}

impl<'a> LockReader<'a> {
    pub fn new(follower: &'a Follower, observer: &'a dyn Observer) -> Self {
        Self {
            follower,
            observer,
            client: &follower.client,
            is_connected: false,
            since: String::new(),
            last_read: None,
            abandon_ms: FIRST_ABANDON_MS,
        }
    }

    pub async fn run(mut self) {
        let (mut rested_since, mut rest_ms) = (self.now(), 0);
        loop {
            // A clock that has been set back says nothing of how long it has been.
            let rested = u32::try_from(self.now().millis() - rested_since.millis());
            let late_ms = rested.unwrap_or(u32::MAX).checked_sub(rest_ms);
            let is_watched = self.observer.is_watching();
            let allowed_ms = if is_watched { ASLEEP_MS } else { self.patience_ms() };
            if late_ms.is_some_and(|late| late > allowed_ms) {
                self.go_stale(None);
            }
            if self.follower.wants_locks.take() || is_watched && late_ms.is_some() {
                self.follower.is_reading.set(true);
                rest_ms = self.read().await;
                self.follower.is_reading.set(false);
                rested_since = self.now();
            }
            let moment = self.client.nvdb.transport().pause(FEED_MS + 10);
            until(moment, self.follower.wants_locks.raised()).await;
        }
    }

    /// Reads once, and says how many milliseconds to rest before the next time.
    async fn read(&mut self) -> u32 {
        let everything = self.follower.wants_everything.take();
        if everything {
            self.since.clear();
        }
        let began = self.now();
        let outcome = self.fetch_in_time().await;
        let pace = if self.client.capabilities().feed { FEED_MS } else { LIST_MS };
        match outcome {
            Ok(reading) => {
                (self.last_read, self.abandon_ms) = (Some(began), FIRST_ABANDON_MS);
                self.take(reading, everything);
                pace
            }
            Err(Error::SignedOut) => {
                self.sign_out();
                if self.observer.may_get_token() { NEW_TOKEN_MS } else { LIST_MS }
            }
            Err(error) => {
                self.since.clear();
                self.follower.wants_everything.update(|wanted| wanted || everything);
                self.go_stale(Some(error));
                (pace * 2).min(if self.is_connected { RETRY_MS } else { RECONNECT_MS })
            }
        }
    }

    /// The locks go stale as soon as the reading is overdue, while it still gets time to finish.
    async fn fetch_in_time(&mut self) -> Result<Reading> {
        let (client, mut is_connected) = (self.client, self.is_connected);
        let outcome = {
            let mut fetching = pin!(fetch(client, &mut is_connected, &self.since));
            match until(deadline(client, self.patience_ms()), &mut fetching).await {
                Some(outcome) => Some(outcome),
                None => {
                    self.go_stale(Some(Error::Overdue));
                    let wanted_anew = self.follower.wants_locks.raised();
                    let for_a_while = until(deadline(client, self.abandon_ms), fetching);
                    until(wanted_anew, for_a_while).await.flatten()
                }
            }
        };
        self.is_connected = is_connected;
        if outcome.is_none() {
            self.abandon_ms = self.abandon_ms.saturating_mul(2).min(16 * FIRST_ABANDON_MS);
        }
        outcome.unwrap_or(Err(Error::Overdue))
    }

    fn take(&mut self, reading: Reading, everything: bool) {
        let (before, now) = (self.follower.snapshot(), self.now());
        let was_stale = before.evidence.state(Topic::Locks) == State::Stale;
        match &reading {
            Reading::Feed(feed, _) if feed.revision == self.since && !was_stale => return,
            Reading::List(_) => self.follower.wants_catalogue.raise(),
            Reading::Feed(feed, _) => self.since.clone_from(&feed.revision),
        }
        let origin = Origin { time: self.last_read, ..Origin::named(self.client.nvdb.base()) };
        self.update(|snapshot| {
            match reading {
                Reading::List(list) => {
                    snapshot.evidence.forget(Topic::Locks);
                    snapshot.evidence.add_locks(origin, list);
                    let name = self.client.nvdb.session().and_then(|session| session.user_name);
                    snapshot.user = name.map(|name| User { name, ..User::default() });
                    let are_old = was_stale || snapshot.revision.is_multiple_of(LOOKUP_READINGS);
                    snapshot.objects_revision += u32::from(are_old);
                }
                Reading::Feed(feed, types) => {
                    if let Some(types) = types {
                        snapshot.evidence.forget(Topic::Catalogue);
                        snapshot.evidence.add_catalogue(origin.clone(), types);
                    }
                    if feed.roads_changed {
                        self.follower.roads.forget();
                        snapshot.evidence.forget(Topic::Roads);
                    }
                    snapshot.apply(*feed, origin, now);
                }
            }
            (snapshot.connection, snapshot.trouble) = (Connection::Ready, None);
            snapshot.revision += 1;
            snapshot.objects_revision += u32::from(everything);
        });
    }

    fn sign_out(&mut self) {
        self.since.clear();
        let before = self.follower.snapshot();
        if before.connection != Connection::SignedOut || before.trouble.is_some() {
            self.update(|snapshot| {
                (snapshot.connection, snapshot.trouble) = (Connection::SignedOut, None);
                snapshot.user = None;
                snapshot.evidence.forget(Topic::Locks);
            });
        }
    }

    /// With no `trouble`, it is the host that has not asked.
    fn go_stale(&self, trouble: Option<Error>) {
        let before = self.follower.snapshot();
        let counts =
            matches!(before.evidence.state(Topic::Locks), State::Complete | State::Partial);
        if counts || trouble.is_some() && trouble != before.trouble {
            self.update(|snapshot| {
                snapshot.evidence.add_silence(Topic::Locks);
                snapshot.trouble = trouble;
            });
        }
    }

    fn update(&self, edit: impl FnOnce(&mut Snapshot)) {
        self.follower.update(self.observer, |snapshot| {
            snapshot.capabilities = self.client.capabilities();
            snapshot.evidence =
                std::mem::take(&mut snapshot.evidence).under(snapshot.capabilities.rules);
            edit(snapshot);
            snapshot.read_at = self.last_read.map(|read| read.plus_millis(snapshot.clock_offset));
        });
    }

    /// A first reading has nothing to go stale, and may be large.
    fn patience_ms(&self) -> u32 {
        let snapshot = self.follower.snapshot();
        let is_following_a_feed = snapshot.is_ready() && snapshot.capabilities.feed;
        if is_following_a_feed { patience::ENGINE_MS } else { patience::NVDB_MS }
    }

    fn now(&self) -> Timestamp {
        self.client.nvdb.transport().now()
    }
}

async fn fetch(client: &Client, is_connected: &mut bool, since: &str) -> Result<Reading> {
    if !*is_connected {
        let users = client.connect().await?.open_users;
        if let (None, Some(first)) = (client.nvdb.session(), users.first()) {
            client.nvdb.set_session(Some(Session::of_token(&first.name)));
        }
        *is_connected = true;
    }
    if !client.capabilities().feed {
        return client.locks().await.map(Reading::List);
    }
    let feed = client.changes(since).await?;
    let types = if feed.catalogue_changed { Some(client.nvdb.catalogue().await?) } else { None };
    Ok(Reading::Feed(Box::new(feed), types))
}
