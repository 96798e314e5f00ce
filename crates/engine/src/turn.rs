//! The turn: catch up on other writers, decide, commit under the next revision, then answer.
//!
//! Memory is taken out of the engine for the length of a turn, and put back only when it is known
//! to equal what the store holds. Any failure on the way therefore ends in a reload.

use veglas_core::Timestamp;
use veglas_nvdb::{Fault, http::Response};

use crate::{
    answer::Answerer,
    archive,
    decide::{Decision, Fetched},
    memory::Memory,
    records::FORMAT,
    routes::{Call, Intent},
    store::{Result, Store, StoreError},
};

/// How often a turn starts over because another writer got in between, before it gives up.
const MOST_TRIES: usize = 50;

pub struct Engine<S> {
    store: S,
    memory: Option<Memory>,
    seed: String,
}

/// For a host's monitoring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauges {
    pub locks_held: usize,
    pub oldest_lock_seconds: i64,
    pub sets_waiting: usize,
    pub revision: u64,
}

impl<S: Store> Engine<S> {
    /// `seed` should be random. A new store takes it for its own, and derives its ids from it.
    pub fn new(store: S, seed: String) -> Self {
        Self { store, memory: None, seed }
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
        })
    }

    /// Does what has fallen due, and nothing else.
    pub async fn tick(&mut self, wall: Timestamp) -> Result<()> {
        self.decide(&[], wall).await.map(drop)
    }

    pub async fn call(&mut self, call: Call, wall: Timestamp) -> Response {
        self.turn(&[call], wall).await.pop().unwrap_or_default()
    }

    /// Answers each call. The commands among them are decided in order and share one commit, and
    /// the queries see the state after it.
    pub async fn turn(&mut self, calls: &[Call], wall: Timestamp) -> Vec<Response> {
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
            Err(error) => return calls.iter().map(|call| call.refuse(&fault(&error))).collect(),
        };
        let mut responses = Vec::with_capacity(calls.len());
        for (call, decided) in calls.iter().zip(decided) {
            let answer = match (decided, &call.intent, &self.memory) {
                (Some(reply), ..) => reply,
                (_, Intent::Query(query), Some(memory)) => {
                    Answerer { memory, store: &mut self.store, call }.answer(query).await
                }
                (_, Intent::Replace(content), _) => self.replace(content, wall).await,
                _ => Err(Fault::new(503, "the store is being replaced; try again")),
            };
            responses.push(answer.unwrap_or_else(|fault| call.refuse(&fault)));
        }
        responses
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
        let mut memory = match memory {
            Some(memory) => memory.catch_up(&mut self.store, revision).await?,
            None => Memory::load(&mut self.store, revision).await?,
        };
        let now = memory.state.tick(wall);

        if !*writing {
            *writing = memory.state.next_due().is_some_and(|due| due <= now);
            let undisturbed = self.store.end().await? == revision;
            // What a disturbed read saw too early, the next catching up reads again.
            self.memory = Some(memory);
            return Ok((undisturbed && !*writing).then(|| vec![None; calls.len()]));
        }

        if memory.state.meta.seed.is_empty() {
            memory.state.meta.seed.clone_from(&self.seed);
        }
        memory.state.meta.format = FORMAT;
        let mut fetched = Fetched::new();
        for (table, key) in calls.iter().flat_map(|call| Decision::needs(&memory.state, call)) {
            let value = self.store.get(table, std::slice::from_ref(&key)).await?.pop().flatten();
            fetched.insert((table, key), value);
        }
        let mut decision = Decision::new(&mut memory.state, fetched);
        let responses = calls.iter().map(|call| decision.decide(call)).collect();
        let settled = match decision.finish(revision + 1) {
            None => self.store.end().await? == revision,
            Some((writes, entry)) => {
                if !self.store.commit(revision, &writes).await? {
                    return Ok(None);
                }
                memory.advance(entry);
                true
            }
        };
        self.memory = Some(memory);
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
    Fault::new(if matches!(error, StoreError::Full(_)) { 507 } else { 503 }, error)
}
