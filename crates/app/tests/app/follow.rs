//! A verdict must not outlive the source's last word.

use std::{cell::Cell, pin::pin, rc::Rc};

use veglas_app::follow::{Follower, Observer, Snapshot};
use veglas_nvdb::client::Error;

use crate::{
    fake::{Fake, Reply},
    *,
};

#[derive(Default)]
struct Tab {
    is_hidden: Cell<bool>,
    changes: Cell<usize>,
}

impl Observer for Tab {
    fn is_watching(&self) -> bool {
        !self.is_hidden.get()
    }

    fn changed(&self, _: &Snapshot) {
        self.changes.update(|count| count + 1);
    }
}

fn feed(revision: &str, locks: &[Value], total: usize) -> Value {
    json!({
        "revision": revision, "now": "2027-01-15T08:00:00Z", "user": {"name": "anna", "admin": false},
        "example": false, "whole": true, "locks": locks, "total": total, "notes": [], "released": [],
        "mutualWaits": [], "objectsChanged": false, "catalogueChanged": true,
    })
}

fn engine() -> (Fake, Follower, Tab) {
    let fake = Fake::default();
    fake.answer("capabilities", json!({"rules": "veglas", "feed": true}));
    fake.answer("changes", feed("1", &[], 0));
    fake.answer("datakatalog", json!([]));
    (fake.clone(), Follower::new(Rc::new(fake.client())), Tab::default())
}

fn nvdb() -> (Fake, Follower, Tab) {
    let fake = Fake::default();
    fake.answer("lås", lock_list(&[]));
    fake.answer("datakatalog", json!([{"id": 5, "relasjonstyper": {"foreldre": []}}]));
    (fake.clone(), Follower::new(Rc::new(fake.client())), Tab::default())
}

fn verdict(follower: &Follower) -> String {
    outcome(&follower.snapshot().evidence.assess(&proposal(&registering(5))))
}

const STALE: &str = "uncertain lock-list-stale";

#[test]
fn a_silent_engine_is_a_gap_within_five_seconds_and_its_return_is_noticed() {
    let (fake, follower, tab) = engine();
    let mut following = pin!(follower.run(&tab));
    fake.run(10_000, following.as_mut());
    assert_eq!((verdict(&follower).as_str(), tab.changes.get()), ("clear", 1));

    fake.on("changes", |_| Reply::Silence);
    fake.run(5000, following.as_mut());
    assert_eq!(verdict(&follower), STALE);
    assert_eq!(follower.snapshot().trouble, Some(Error::Overdue));

    fake.answer("changes", feed("2", &[lock(1, 5)], 1));
    fake.run(12_000, following.as_mut());
    assert_eq!(
        (verdict(&follower).as_str(), follower.snapshot().trouble.clone()),
        ("blocked", None)
    );
}

#[test]
fn silence_from_nvdb_is_a_gap_within_fifteen_seconds_of_an_overdue_read() {
    let (fake, follower, tab) = nvdb();
    let mut following = pin!(follower.run(&tab));
    fake.run(1000, following.as_mut());
    fake.on("lås", |_| Reply::Silence);
    fake.run(59_000, following.as_mut());
    assert_eq!(verdict(&follower), "clear");
    fake.run(15_000, following.as_mut());
    assert_eq!(verdict(&follower), STALE);

    fake.answer("lås", lock_list(&[]));
    follower.reload();
    fake.run(1000, following.as_mut());
    assert_eq!(verdict(&follower), "clear", "asking again doesn't wait for the hung request");
}

#[test]
fn a_failed_reading_is_a_gap_at_once_and_keeps_the_known_blockers() {
    let (fake, follower, tab) = engine();
    let mut following = pin!(follower.run(&tab));
    fake.answer("changes", feed("1", &[lock(1, 5)], 1));
    fake.run(1000, following.as_mut());
    fake.on("changes", |_| Reply::Status(500));
    fake.run(1000, following.as_mut());
    assert_eq!(verdict(&follower), "blocked lock-list-stale");
}

#[test]
fn neither_hung_roads_nor_a_hung_catalogue_hold_up_the_locks() {
    let (fake, follower, tab) = nvdb();
    fake.on("vegnett", |_| Reply::Silence);
    fake.on("datakatalog", |_| Reply::Silence);
    let mut following = pin!(follower.run(&tab));
    fake.run(1000, following.as_mut());
    assert!(follower.snapshot().is_ready() && follower.snapshot().is_loading());
    follower.name_roads(&[SequenceId(1)]);
    fake.answer("lås", lock_list(&[lock(1, 5)]));
    fake.run(61_000, following.as_mut());
    assert_eq!(
        (verdict(&follower).as_str(), fake.count("vegnett")),
        ("blocked catalogue-not-read", 1)
    );
}

#[test]
fn a_hidden_tab_reads_nothing_and_so_stops_saying_clear() {
    let (fake, follower, tab) = engine();
    let mut following = pin!(follower.run(&tab));
    fake.run(1000, following.as_mut());
    tab.is_hidden.set(true);
    let readings = fake.count("changes");
    fake.run(5000, following.as_mut());
    assert_eq!((verdict(&follower).as_str(), fake.count("changes")), (STALE, readings));
    assert_eq!(follower.snapshot().trouble, None, "the source has done nothing wrong");

    tab.is_hidden.set(false);
    fake.run(1000, following.as_mut());
    assert_eq!(verdict(&follower), "clear");
}

#[test]
fn a_clock_that_jumps_either_way_makes_the_locks_stale_and_has_them_read() {
    for jump in [3_600_000, -3_600_000] {
        let (fake, follower, tab) = nvdb();
        let mut following = pin!(follower.run(&tab));
        fake.run(1000, following.as_mut());
        fake.on("lås", |_| Reply::Silence);
        fake.clock.update(|now| now + jump);
        fake.run(1000, following.as_mut());
        assert_eq!((verdict(&follower).as_str(), fake.count("lås")), (STALE, 2), "{jump}");
    }
}

#[test]
fn an_engine_that_lacks_pages_of_its_list_clears_nothing() {
    let (fake, follower, tab) = engine();
    fake.answer("changes", feed("1", &[lock(1, 7)], 2));
    fake.run(1000, pin!(follower.run(&tab)));
    assert_eq!(verdict(&follower), "uncertain lock-list-incomplete");
}
