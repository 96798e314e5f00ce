//! The turn: catch up on other writers, decide, commit under the next revision, then answer.
//!
//! Memory is taken out of the engine for the length of a turn, and put back only when it is known
//! to equal what the store holds. Any failure on the way therefore ends in a reload.

use veglas_core::Timestamp;
use veglas_nvdb::{Fault, http::Response};
use veglas_words::refusal;

use crate::{
    answer::Answerer,
    archive,
    clock::ClockWatch,
    decide::{Decision, Expired, Fetched, Postdated},
    memory::Memory,
    records::{FORMAT, uuid},
    routes::{Call, Intent},
    state::SetAside,
    store::{Result, Store, StoreError},
};

/// How often a turn starts over because another writer got in between, before it gives up.
const MOST_TRIES: usize = 50;

pub struct Engine<S> {
    store: S,
    memory: Option<Memory>,
    seed: String,
    /// How many stamps have been made from the seed.
    stamps: u64,
    clock: ClockWatch,
    /// Why the latest write failed, until one succeeds.
    write_failure: Option<StoreError>,
}

/// For a host's monitoring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauges {
    pub locks_held: usize,
    pub oldest_lock_seconds: i64,
    pub sets_waiting: usize,
    pub revision: u64,
    pub records_set_aside: usize,
    /// How far the host's clock is behind the engine's, if more than it tolerates.
    pub clock_behind_seconds: Option<i64>,
    /// `false` from a failed write until one succeeds.
    pub is_writable: bool,
}

impl<S: Store> Engine<S> {
    /// `seed` must be random, and new each time. Ids and versions are made from it.
    pub fn new(store: S, seed: String) -> Self {
        Self {
            store,
            memory: None,
            seed,
            stamps: 0,
            clock: ClockWatch::default(),
            write_failure: None,
        }
    }

    pub fn store(&mut self) -> &mut S {
        &mut self.store
    }

    /// How many milliseconds after `wall` a turn is next needed, even if no call comes.
    pub fn idle_for(&self, wall: Timestamp) -> Option<i64> {
        let state = &self.memory.as_ref()?.state;
        Some((state.next_due()?.millis() - state.meta.clock_offset - wall.millis()).max(0))
    }

    /// As of the latest turn, or `None` if that failed.
    pub fn gauges(&self) -> Option<Gauges> {
        let Memory { state, revision, .. } = self.memory.as_ref()?;
        let oldest = state.evidence.locks().iter().filter_map(|lock| lock.created).min();
        Some(Gauges {
            locks_held: state.evidence.locks().len(),
            oldest_lock_seconds: oldest
                .map_or(0, |created| state.meta.clock.seconds_since(created)),
            sets_waiting: state
                .sets()
                .filter(|set| set.status.progress == veglas_nvdb::Progress::Waiting)
                .count(),
            revision: *revision,
            records_set_aside: state.set_aside.len(),
            clock_behind_seconds: self.clock.seconds_behind(),
            is_writable: self.write_failure.is_none(),
        })
    }

    /// The rows that have been found unreadable since the store was loaded.
    pub fn set_aside(&self) -> Option<&SetAside> {
        self.memory.as_ref().map(|memory| &memory.state.set_aside)
    }

    pub fn write_failure(&self) -> Option<&StoreError> {
        self.write_failure.as_ref()
    }

    pub fn clock_behind_seconds(&self) -> Option<i64> {
        self.clock.seconds_behind()
    }

    /// Does what has fallen due, and nothing else.
    pub async fn tick(&mut self, wall: Timestamp) -> Result<()> {
        self.decide(&[], wall).await.map(drop)
    }

    pub async fn call(&mut self, call: Call, wall: Timestamp) -> Response {
        let mut answer = Response::default();
        self.turn(&[call], wall, |response| answer = response).await;
        answer
    }

    /// Answers each call, in order and one at a time, since an answer can be large. The commands
    /// among them share one commit, and the queries see the state after it.
    pub async fn turn(&mut self, calls: &[Call], wall: Timestamp, mut reply: impl FnMut(Response)) {
        let mut decided = self
            .decide(calls, wall)
            .await
            .map(|all| all.into_iter().map(|it| it.map(Ok)).collect());
        // A store that takes no writes can still be read, exported and emptied.
        if let Err(error @ StoreError::Full(_)) = &decided
            && self.load().await.is_ok()
        {
            decided =
                Ok(calls.iter().map(|call| call.is_command().then(|| Err(fault(error)))).collect());
        }
        let decided: Vec<_> = match decided {
            Ok(decided) => decided,
            Err(error) => return calls.iter().for_each(|call| reply(call.refuse(&fault(&error)))),
        };
        for (call, decided) in calls.iter().zip(decided) {
            let answer = match (decided, &call.intent, &mut self.memory) {
                (Some(decided), ..) => decided,
                (_, Intent::Query(query), Some(memory)) => {
                    let (store, unreadable) = (&mut self.store, &mut SetAside::new());
                    let answer = Answerer { memory, store, call, unreadable }.answer(query).await;
                    memory.state.set_aside.append(unreadable);
                    answer
                }
                (_, Intent::Replace(content), _) => self.replace(content, wall).await,
                _ => Err(refusal!(503, "refusal-store-being-replaced")),
            };
            reply(answer.unwrap_or_else(|fault| call.refuse(&fault)));
        }
    }

    /// Gives a response for each command, and `None` for each other call.
    async fn decide(&mut self, calls: &[Call], wall: Timestamp) -> Result<Vec<Option<Response>>> {
        let mut writing = calls.iter().any(Call::is_command);
        for _ in 0..MOST_TRIES {
            match self.try_turn(calls, wall, &mut writing).await {
                Ok(Some(responses)) => return Ok(responses),
                Ok(None) => {}
                Err(error) => {
                    // The first error says more than any from cleaning up after it.
                    let _ = self.store.end().await;
                    if writing {
                        self.write_failure = Some(error.clone());
                    }
                    return Err(error);
                }
            }
        }
        Err(StoreError::Failed("other writers keep getting in between".into()))
    }

    /// `None` means that the turn must start over.
    async fn try_turn(
        &mut self,
        calls: &[Call],
        wall: Timestamp,
        writing: &mut bool,
    ) -> Result<Option<Vec<Option<Response>>>> {
        let memory = self.memory.take();
        let revision = self.store.begin(*writing).await?;
        let caught_up = match memory {
            Some(memory) => memory.catch_up(&mut self.store, revision).await?,
            None => None,
        };
        let mut memory = match caught_up {
            Some(memory) => memory,
            None => Memory::load(&mut self.store, revision).await?,
        };
        let (now, host) =
            (memory.state.tick(wall), wall.plus_millis(memory.state.meta.clock_offset));
        let turns_back = self.clock.should_turn_back(now, host);

        if !*writing {
            *writing = turns_back || memory.state.next_due().is_some_and(|due| due <= now);
            let is_done = self.store.end().await? == revision && !*writing;
            // What a disturbed read saw too early, the next catching up reads again.
            self.memory = Some(memory);
            if is_done {
                self.clock.note(now, host, false);
            }
            return Ok(is_done.then(|| vec![None; calls.len()]));
        }

        let meta = &mut memory.state.meta;
        if meta.home != memory.identity && revision > 0 {
            meta.skip_lost_ids(wall);
        }
        (meta.format, meta.home) = (FORMAT, memory.identity.clone());
        self.stamps += 1;
        let stamp =
            uuid(&[self.seed.as_bytes(), &self.stamps.to_le_bytes(), meta.stamp.as_bytes()]);
        let mut fetched = Fetched::new();
        for (table, key) in calls.iter().flat_map(|call| Decision::needs(&memory.state, call)) {
            let value = self.store.get(table, std::slice::from_ref(&key)).await?.pop().flatten();
            fetched.insert((table, key), value);
        }
        let expired = match calls.iter().find_map(Call::kept_seconds) {
            Some(kept) => {
                Expired::read(&mut self.store, &memory.state, host.min(now).plus_seconds(-kept))
                    .await?
            }
            None => Expired::default(),
        };
        let mut decision = Decision::new(&mut memory.state, fetched, stamp);
        decision.expire(expired);
        if turns_back {
            decision.turn_back(Postdated::read(&mut self.store, host).await?);
        }
        decision.settle();
        let responses = calls.iter().map(|call| decision.decide(call)).collect();
        let settled = match decision.finish(revision + 1) {
            None => self.store.end().await? == revision,
            Some((writes, entry)) => {
                if !self.store.commit(revision, &writes).await? {
                    return Ok(None);
                }
                memory.advance(entry);
                self.write_failure = None;
                true
            }
        };
        self.memory = Some(memory);
        self.clock.note(now, host, turns_back);
        Ok(settled.then_some(responses))
    }

    /// Reads the store, and writes nothing. A turn does this by itself when it needs to.
    pub async fn load(&mut self) -> Result<()> {
        let revision = self.store.begin(false).await?;
        let loaded = Memory::load(&mut self.store, revision).await;
        self.store.end().await?;
        loaded.map(|memory| self.memory = Some(memory))
    }

    async fn replace(
        &mut self,
        content: &archive::Content,
        wall: Timestamp,
    ) -> std::result::Result<Response, Fault> {
        let rows = archive::rows(content, &self.seed, wall).await?;
        self.memory = None;
        archive::replace(&mut self.store, rows, false).await.map_err(|error| fault(&error))?;
        Ok(Response::empty(204))
    }

    /// Fills a store that has never been written to with the example.
    pub async fn start_with_example(&mut self, wall: Timestamp) -> Result<()> {
        self.store.begin(false).await?;
        if self.store.end().await? > 0 {
            return Ok(());
        }
        let rows = archive::rows(&archive::Content::Example, &self.seed, wall).await;
        let rows = rows.map_err(|fault| StoreError::Failed(fault.messages.concat()))?;
        archive::replace(&mut self.store, rows, true).await
    }
}

pub(crate) fn fault(error: &StoreError) -> Fault {
    match error {
        StoreError::Failed(cause) => refusal!(503, "refusal-store-failed", cause = cause),
        StoreError::Full(cause) => refusal!(507, "refusal-store-full", cause = cause),
        StoreError::Damaged(cause) => refusal!(503, "refusal-store-damaged", cause = cause),
        StoreError::Newer(format) => refusal!(503, "refusal-store-newer", format = format),
    }
}
