//! Keeps a [`Snapshot`] up with a source, at the pace that the source allows.
//!
//! Locks, NVDB's catalogue and roads are read side by side, so that neither of the last two can
//! hold up the locks.

mod locks;
mod roads;
mod signal;
mod snapshot;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures_util::future::join3;
use veglas_api::Client;
use veglas_core::{State, Topic};

pub use self::snapshot::{Connection, Snapshot};
use self::{locks::LockReader, roads::RoadWishes, signal::Signal};
use crate::{gather::origin, patience::patiently};

/// The host's side of following.
pub trait Observer {
    /// While nobody is, nothing is read, and the locks go stale.
    fn is_watching(&self) -> bool;
    /// Whether a token may turn up without a sign-in, so that a refusal is soon worth another try.
    fn may_get_token(&self) -> bool {
        false
    }
    /// Called after each change, with the snapshot that was replaced.
    fn changed(&self, before: &Snapshot);
}

pub struct Follower {
    client: Rc<Client>,
    snapshot: RefCell<Rc<Snapshot>>,
    wants_locks: Signal,
    wants_everything: Cell<bool>,
    is_reading: Cell<bool>,
    wants_catalogue: Signal,
    roads: RoadWishes,
}

impl Follower {
    pub fn new(client: Rc<Client>) -> Self {
        Self {
            client,
            snapshot: RefCell::default(),
            wants_locks: Signal::default(),
            wants_everything: Cell::default(),
            is_reading: Cell::default(),
            wants_catalogue: Signal::default(),
            roads: RoadWishes::default(),
        }
    }

    pub fn snapshot(&self) -> Rc<Snapshot> {
        Rc::clone(&self.snapshot.borrow())
    }

    /// Reads what has changed, now.
    pub fn refresh(&self) {
        self.wants_locks.raise();
    }

    /// Reads everything again, and has the look-ups made again too.
    pub fn reload(&self) {
        self.wants_everything.set(true);
        self.refresh();
    }

    /// Whether a reading is wanted or under way.
    pub fn is_busy(&self) -> bool {
        self.wants_locks.is_raised() || self.is_reading.get()
    }

    /// Follows the source until the future is dropped.
    pub async fn run(&self, observer: &dyn Observer) {
        let locks = LockReader::new(self, observer).run();
        join3(locks, self.follow_catalogue(observer), self.follow_roads(observer)).await;
    }

    /// NVDB's is read once. An engine's comes with the locks, since it can change with them.
    async fn follow_catalogue(&self, observer: &dyn Observer) {
        let fail = || self.update(observer, |it| it.evidence.add_failure(Topic::Catalogue));
        loop {
            self.wants_catalogue.raised().await;
            self.wants_catalogue.take();
            if self.snapshot().evidence.state(Topic::Catalogue) == State::Complete {
                continue;
            }
            match patiently(&self.client, self.client.nvdb.catalogue(), fail).await {
                Ok(types) => self.update(observer, |snapshot| {
                    snapshot.evidence.forget(Topic::Catalogue);
                    snapshot.evidence.add_catalogue(origin(&self.client), types);
                    // It can tell that neighbours are needed.
                    snapshot.objects_revision += 1;
                }),
                Err(_) => fail(),
            }
        }
    }

    fn update(&self, observer: &dyn Observer, edit: impl FnOnce(&mut Snapshot)) {
        let before = self.snapshot();
        let mut next = Snapshot::clone(&before);
        edit(&mut next);
        self.snapshot.replace(Rc::new(next));
        observer.changed(&before);
    }
}
