//! Several clients and two engines on a tiny road, with a virtual clock, crashes, commits whose
//! outcome is unknown, and repeated requests. The same seed gives the same run.

use std::{cell::Cell, ops::RangeInclusive, rc::Rc};

use fastrand::Rng;
use veglas_api::{Fate, Feed, Forecast, Prediction};
use veglas_core::{Contact, Evidence, Lock, LockList, Mode, Origin, Rules, Verdict};
use veglas_engine::{
    Engine, Store, StoreError,
    store::{Result, Row, Selection, Table, Write},
};
use veglas_nvdb::{Input, Progress, Status};

use crate::*;

const USERS: [&str; 3] = ["anna", "bjorn", "cecilie"];
const OBJECTS: u64 = 4;

#[derive(Clone, Copy)]
enum Mishap {
    LostCommit,
    LostAnswer,
}

#[derive(Clone, Default)]
struct Flaky {
    store: MemoryStore,
    next: Rc<Cell<Option<Mishap>>>,
}

impl Store for Flaky {
    async fn commit(&mut self, revision: u64, writes: &[Write]) -> Result<bool> {
        let failure = Err(StoreError::Failed("as planned".into()));
        match self.next.take() {
            None => self.store.commit(revision, writes).await,
            Some(Mishap::LostCommit) => failure,
            Some(Mishap::LostAnswer) => self.store.commit(revision, writes).await.and(failure),
        }
    }
    async fn begin(&mut self, writing: bool) -> Result<u64> {
        self.store.begin(writing).await
    }
    async fn end(&mut self) -> Result<u64> {
        self.store.end().await
    }
    async fn get(&mut self, table: Table, keys: &[String]) -> Result<Vec<Option<String>>> {
        self.store.get(table, keys).await
    }
    async fn rows(
        &mut self,
        table: Table,
        keys: std::ops::Range<&str>,
        most: u32,
    ) -> Result<Vec<Row>> {
        self.store.rows(table, keys, most).await
    }
    async fn list(&mut self, selection: &Selection) -> Result<Vec<String>> {
        self.store.list(selection).await
    }
    async fn count(&mut self, positions: RangeInclusive<i64>) -> Result<Vec<(u32, usize)>> {
        self.store.count(positions).await
    }
}

struct Submitted {
    path: String,
    pre_lock: Option<u64>,
    /// The object that it updates, and the place that it moves it to.
    update: Option<(u64, String)>,
}

struct World {
    rng: Rng,
    store: Flaky,
    engines: [Session<Flaky>; 2],
    sets: Vec<Submitted>,
    /// Pre-locks that were granted and not released, with their owners.
    held: Vec<(u64, &'static str)>,
    /// Those that a set may release.
    releasable: Vec<u64>,
    /// A draft's path, and the number of saves that it has taken.
    draft: (String, u64),
    requests: u32,
    forecasts: usize,
}

impl World {
    fn engine(&mut self) -> &mut Session<Flaky> {
        &mut self.engines[self.rng.usize(..2)]
    }

    fn get(&mut self, path: &str) -> String {
        block_on(self.engine().get(path)).to_string()
    }

    /// Sends a command as a careful client does: again and again under one id until it is answered.
    fn command(&mut self, user: &str, line: &str, body: &str, delay: u32) -> (u16, Value) {
        self.requests += 1;
        let (id, delay) = (self.requests.to_string(), delay.to_string());
        let mut answers = Vec::new();
        while answers.is_empty() || self.rng.u8(..5) == 0 {
            self.store.next.set(
                [Some(Mishap::LostCommit), Some(Mishap::LostAnswer)]
                    .get(self.rng.usize(..14))
                    .copied()
                    .flatten(),
            );
            let answer = block_on(self.engine().json(
                user,
                line,
                body,
                &[("X-Request-ID", &id), ("X-NVDB-Delay", &delay)],
            ));
            answers.extend((answer.0 != 503).then_some(answer));
        }
        self.store.next.set(None);
        assert!(
            answers.iter().all(|answer| *answer == answers[0]),
            "a repeated request got another answer"
        );
        answers.remove(0)
    }

    fn feed(&mut self) -> Feed {
        serde_json::from_str(&self.get("/veglas/v1/changes")).unwrap()
    }

    fn status(&mut self, path: &str) -> Status {
        Input::from_text(self.get(&format!("{path}/status"))).unwrap().status().unwrap()
    }

    /// What a preview would be given: only what the routes tell.
    fn preview(&mut self) -> Evidence {
        let mut evidence = Evidence::new(Rules::Veglas);
        evidence.add_locks(Origin::default(), LockList::whole(self.feed().locks));
        evidence.add_objects(
            Origin::default(),
            Input::from_text(self.get("/uberiket/api/v1/vegobjekter?ider=1,2,3,4"))
                .unwrap()
                .lookups()
                .unwrap(),
        );
        evidence
    }

    fn stretch(&mut self) -> (u32, u32) {
        let from = self.rng.u32(0..8);
        (from, from + self.rng.u32(0..3))
    }

    fn scope(&mut self) -> Value {
        let (from, to) = self.stretch();
        json!({
            "vegnettlås": self.rng.u8(..10) == 0,
            "vegobjekttyper": [{"typeId": self.rng.u32(1..3), "låstype": if self.rng.bool() { "NORMAL" } else { "SEKUNDÆR" }}],
            "lokasjon": [{"id": 1, "fra": format!("0.{from}"), "til": format!("0.{to}")}],
        })
    }

    fn take(&mut self, user: &'static str) {
        let lock = self.scope();
        let expected = self
            .preview()
            .assess(&Input::from_text(lock.to_string()).unwrap().proposed_lock().unwrap())
            .into_report();
        let (status, answer) = self.command(user, "POST /rest/v1/lås", &lock.to_string(), 0);
        let blockers: Vec<_> = expected.conflicts.iter().map(|conflict| conflict.lock_id).collect();
        assert_eq!(
            answer["blokkerendeLåser"],
            json!((status == 409).then_some(&blockers)),
            "agreement"
        );
        assert_eq!(status == 201, expected.verdict.is_clear(), "agreement");
        self.held.extend(answer["id"].as_u64().map(|id| (id, user)));
    }

    fn submit(&mut self, user: &'static str) {
        let (object, (from, to)) = (self.rng.u64(1..=OBJECTS), self.stretch());
        let place =
            if from == to { format!("0.{from}1@1") } else { format!("0.{from}1-0.{to}1@1") };
        let evidence = self.preview();
        let stored = evidence.objects().latest(veglas_core::ObjectId(object)).unwrap();
        let update = self.rng.bool().then(|| (object, place.clone()));
        let mut set = change_set(&match update {
            Some(_) => format!(
                "update {} object {object} version {} on {place}",
                stored.type_id, stored.version
            ),
            None => format!("register {} on {place}", self.rng.u32(1..3)),
        });
        let pre_lock = self
            .held
            .iter()
            .find(|(_, owner)| *owner == user)
            .map(|(id, _)| *id)
            .filter(|_| self.rng.bool());
        let until =
            [None, None, Some("UTFØRT"), Some("UTFØRT_OG_ETTERBEHANDLET")][self.rng.usize(..4)];
        let until = until.filter(|_| pre_lock.is_some());
        set["låsing"] = json!({"låsId": pre_lock, "slettLåsAutomatiskNår": until});
        self.releasable.extend(until.and(pre_lock));
        let expected = evidence
            .assess(&Input::from_text(set.to_string()).unwrap().change_set().unwrap().set)
            .into_report();

        let delay = if self.rng.u8(..3) == 0 { self.rng.u32(1..40) } else { 0 };
        let links = self.command(user, "POST /rest/v3/endringssett", &set.to_string(), delay).1;
        let path = links[0]["src"].as_str().unwrap().replace("http://test", "");
        self.command(user, &format!("POST {path}/start"), "", 0);
        let status = self.status(&path);
        let progress = match expected.verdict {
            Verdict::Clear(_) if delay > 0 => Progress::Processing,
            Verdict::Clear(_) => Progress::Done,
            Verdict::Blocked => Progress::Waiting,
            Verdict::Rejected | Verdict::Uncertain => Progress::Rejected,
        };
        let blockers: Vec<_> = expected.conflicts.iter().map(|conflict| conflict.lock_id).collect();
        assert_eq!((status.progress, status.blocking_locks), (progress, blockers), "agreement");
        self.sets.push(Submitted { path, pre_lock, update });
    }

    fn release(&mut self, nth: usize) {
        let (id, owner) = self.held.swap_remove(nth);
        let forecast =
            self.command("admin", &format!("GET /veglas/v1/forecast?release={id}"), "", 0).1;
        let before = self.statuses();
        assert_eq!(
            self.command(owner, &format!("DELETE /rest/v1/lås/{id}"), "", 0).0,
            204,
            "a granted lock was lost"
        );
        self.check_forecast(forecast, &before);
    }

    fn change(&mut self, nth: usize) {
        let ((id, owner), heir) = (self.held[nth], USERS[self.rng.usize(..USERS.len())]);
        let change = if self.rng.u8(..3) == 0 {
            json!({"owner": heir})
        } else {
            json!({"lock": self.scope()})
        };
        let (path, body) = (format!("/veglas/v1/locks/{id}"), change.to_string());
        let version = block_on(self.engine().get(&path))["version"].as_str().unwrap().to_owned();
        let (foreseen, forecast) = self.command(owner, &format!("POST {path}/forecast"), &body, 0);
        let (before, line) =
            (self.statuses(), format!("PATCH {path}?optimistic-locking-version={version}"));
        assert_eq!(self.command(owner, &line, &body, 0).0, foreseen, "forecast");
        if foreseen == 200 {
            self.held[nth].1 = if change["owner"].is_string() { heir } else { owner };
            assert_ne!(self.command("admin", &line, &body, 0).0, 200, "a stale change was taken");
            self.check_forecast(forecast, &before);
        }
    }

    /// Two users save from the same version, and only the first may succeed.
    fn edit_draft(&mut self) {
        let (path, saves) = self.draft.clone();
        let draft = block_on(self.engine().get(&path));
        assert_eq!(draft["content"], saves, "a draft's save was lost");
        let line =
            format!("PUT {path}?optimistic-locking-version={}", draft["version"].as_str().unwrap());
        let answers = [saves + 1, 0].map(|content| {
            self.command("bjorn", &line, &json!({"content": content}).to_string(), 0).0
        });
        assert_eq!(answers, [200, 409]);
        self.draft.1 += 1;
    }

    fn statuses(&mut self) -> Vec<Status> {
        let paths: Vec<_> = self.sets.iter().map(|set| set.path.clone()).collect();
        paths.iter().map(|path| self.status(path)).collect()
    }

    /// Lets all come to rest, though not each time, since that leaves fewer sets in processing to meet.
    fn check_forecast(&mut self, forecast: Value, before: &[Status]) {
        if self.rng.u8(..3) == 0 {
            return;
        }
        let forecast: Forecast = serde_json::from_value(forecast).unwrap();
        let is_busy =
            before.iter().any(|it| matches!(it.progress, Progress::Processing | Progress::Done));
        self.command("admin", "POST /veglas/v1/clock?seconds=7200", "", 0);
        let after = self.statuses();
        for ((set, before), after) in self.sets.iter().zip(before).zip(after) {
            let Some(Prediction { fate, .. }) =
                forecast.sets.iter().find(|it| set.path.ends_with(&it.set.change_set))
            else {
                assert!(
                    is_busy || !before.waits_for_lock() || !after.progress.is_done(),
                    "a set ran unforeseen"
                );
                continue;
            };
            let expected = match fate {
                Fate::Runs => (Progress::PostProcessed, Vec::new()),
                Fate::Rejected => (Progress::Rejected, Vec::new()),
                Fate::Waits(locks) | Fate::HeldUp(locks) => (Progress::Waiting, locks.clone()),
                other => panic!("{other:?} was foreseen"),
            };
            assert_eq!((after.progress, after.blocking_locks), expected, "forecast");
            self.forecasts += 1;
        }
    }

    fn pass(&mut self, seconds: i64) {
        self.engines
            .iter_mut()
            .for_each(|session| session.clock = session.clock.plus_seconds(seconds));
    }

    /// Compares every pair of held locks, without the index or the rule table.
    fn check_exclusion(&mut self) {
        let feed = self.feed();
        self.held.retain(|(id, _)| {
            !self.releasable.contains(id) || feed.locks.iter().any(|lock| lock.id.0 == *id)
        });
        let set_of = |lock: &Lock| {
            feed.notes
                .iter()
                .find(|noted| noted.lock_id == lock.id)
                .and_then(|noted| noted.note.change_set.clone())
        };
        let is_pre_lock_of = |pre_lock: &Lock, other: &Lock| {
            set_of(other).is_some_and(|id| {
                self.sets
                    .iter()
                    .any(|set| set.path.ends_with(&id) && set.pre_lock == Some(pre_lock.id.0))
            })
        };
        for (a, b) in feed
            .locks
            .iter()
            .flat_map(|a| feed.locks.iter().filter(|b| a.id < b.id).map(move |b| (a, b)))
        {
            let overlap = a.scope.stretches.iter().any(|x| {
                b.scope.stretches.iter().any(|y| matches!(x.meet(*y), Some((_, Contact::Overlap))))
            });
            let (x, y) = (&a.scope.types[0], &b.scope.types[0]);
            let clash = a.scope.network
                || b.scope.network
                || x.type_id == y.type_id
                    && (x.mode == Ok(Mode::Normal) || y.mode == Ok(Mode::Normal));
            assert!(!(overlap && clash) || is_pre_lock_of(a, b), "exclusion: {a:?} and {b:?}");
        }
    }

    /// Every set has ended, and each object has exactly the versions that finished sets wrote.
    fn check_the_end(&mut self) {
        let (evidence, mut written, mut registered) = (self.preview(), 0, 0);
        for Submitted { path, update, .. } in std::mem::take(&mut self.sets) {
            let status = self.status(&path);
            assert!(!status.progress.can_be_cancelled(), "a set never ended: {status:?}");
            match update.filter(|_| status.progress.is_done()) {
                Some((id, place)) => {
                    let stored = evidence
                        .objects()
                        .version(veglas_core::ObjectId(id), status.objects[0].version.unwrap())
                        .unwrap();
                    assert_eq!(
                        stored.known_stretches()[0].to_string(),
                        place,
                        "an update was lost"
                    );
                    written += 1;
                }
                None => registered += u64::from(status.progress.is_done()),
            }
        }
        assert_eq!(
            evidence.objects().iter().count() as u64,
            OBJECTS + written,
            "an update was lost or made twice"
        );
        let last = self.get(&format!(
            "/uberiket/api/v1/vegobjekter?ider={},{}",
            OBJECTS + registered,
            OBJECTS + registered + 1
        ));
        assert!(
            last.contains(&format!("\"id\":{},", OBJECTS + registered))
                && !last.contains(&format!("\"id\":{},", OBJECTS + registered + 1))
        );
        assert!(evidence.locks().is_empty());
    }
}

/// Gives the number of predictions that it has checked.
fn simulate(seed: u64) -> usize {
    let store = Flaky::default();
    let engines = [(); 2].map(|()| Session::new(store.clone()));
    let mut world = World {
        rng: Rng::with_seed(seed),
        store,
        engines,
        sets: Vec::new(),
        held: Vec::new(),
        releasable: Vec::new(),
        draft: Default::default(),
        requests: 0,
        forecasts: 0,
    };
    let first = change_set(
        "register 1 on 0.1@1; register 2 on 0.3@1; register 1 on 0.5@1 child new2; register 2 on 0.7@1",
    );
    let links = world.command("anna", "POST /rest/v3/endringssett", &first.to_string(), 0).1;
    world.command(
        "anna",
        &format!("POST {}/start", links[0]["src"].as_str().unwrap().replace("http://test", "")),
        "",
        0,
    );

    let draft =
        world.command("anna", "POST /documents", r#"{"name": "shared", "content": 0}"#, 0).1;
    world.draft.0 = format!("/documents/{}", draft["id"].as_str().unwrap());

    for _ in 0..80 {
        let user = USERS[world.rng.usize(..USERS.len())];
        match world.rng.u8(..24) {
            0..5 => world.take(user),
            5..12 => world.submit(user),
            12..15 if !world.held.is_empty() => {
                world.release(world.rng.clone().usize(..world.held.len()))
            }
            15 if !world.sets.is_empty() => {
                let path = world.sets[world.rng.usize(..world.sets.len())].path.clone();
                let action = if world.rng.bool() { "kanseller" } else { "restart" };
                world.command("admin", &format!("POST {path}/{action}"), "", 0);
            }
            17..20 if !world.held.is_empty() => {
                world.change(world.rng.clone().usize(..world.held.len()))
            }
            20 => world.edit_draft(),
            16 => world.engine().engine = Engine::new(world.store.clone(), "crashed".into()),
            _ => world.pass(world.rng.clone().i64(1..30)),
        }
        world.check_exclusion();
    }
    while !world.held.is_empty() {
        world.release(0);
        world.check_exclusion();
    }
    // Only as long as the delays can take, so that a set that nothing wakes is caught.
    for _ in 0..world.sets.len() {
        world.pass(40);
        world.check_exclusion();
    }
    world.check_the_end();
    world.forecasts
}

#[test]
fn the_guarantees_hold_through_crashes_and_repeated_requests() {
    let mut predictions = 0;
    for seed in 0..std::env::var("VEGLAS_SIMULATIONS").map_or(20, |count| count.parse().unwrap()) {
        println!("seed {seed}");
        predictions += simulate(seed);
    }
    println!("{predictions} predictions were checked");
    assert!(predictions > 0);
}
