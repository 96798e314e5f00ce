//! The thread that owns the engine. Calls that arrive during one commit share the next.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::Result;
use pollster::block_on;
use tokio::sync::oneshot;
use veglas_engine::{Call, Engine, Gauges};
use veglas_nvdb::http::Response;

use crate::{Location, SqlStore, now, secret};

const LARGEST_BATCH: usize = 256;
/// How often an idle engine looks for what another instance has left due.
const LOOK_AROUND_MS: i64 = 500;

enum Job {
    Call(Box<Call>, oneshot::Sender<Response>),
    Gauges(oneshot::Sender<Option<Gauges>>),
    Stop,
}

#[derive(Clone)]
pub struct Worker(mpsc::Sender<Job>);

impl Worker {
    /// Returns when the engine has loaded.
    pub fn start(location: &Location) -> Result<(Self, JoinHandle<()>)> {
        let mut engine = Engine::new(SqlStore::open(location)?, secret()?);
        block_on(engine.load())?;
        let (jobs, queue) = mpsc::channel();
        Ok((
            Self(jobs),
            thread::Builder::new().name("engine".into()).spawn(move || work(engine, &queue))?,
        ))
    }

    /// `None` if the engine has stopped.
    pub async fn call(&self, call: Call) -> Option<Response> {
        let (reply, answer) = oneshot::channel();
        self.0.send(Job::Call(Box::new(call), reply)).ok()?;
        answer.await.ok()
    }

    /// `None` while the store is failing.
    pub async fn gauges(&self) -> Option<Gauges> {
        let (reply, answer) = oneshot::channel();
        self.0.send(Job::Gauges(reply)).ok()?;
        answer.await.ok()?
    }

    pub fn stop(&self) {
        // It may have stopped already.
        let _ = self.0.send(Job::Stop);
    }
}

fn work(mut engine: Engine<SqlStore>, queue: &mpsc::Receiver<Job>) {
    let (mut is_failing, mut is_stopping) = (false, false);
    while !is_stopping {
        let idle = engine
            .idle_for(now())
            .filter(|_| !is_failing)
            .map_or(LOOK_AROUND_MS, |idle| idle.min(LOOK_AROUND_MS));
        let first = match queue.recv_timeout(Duration::from_millis(idle as u64)) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let (mut calls, mut replies, mut gauged) = (Vec::new(), Vec::new(), Vec::new());
        for job in first.into_iter().chain(queue.try_iter()).take(LARGEST_BATCH) {
            match job {
                Job::Call(call, reply) => {
                    calls.push(*call);
                    replies.push(reply);
                }
                Job::Gauges(reply) => gauged.push(reply),
                Job::Stop => is_stopping = true,
            }
        }
        if calls.is_empty() {
            let failure = block_on(engine.tick(now())).err();
            match (&failure, is_failing) {
                (Some(error), false) => tracing::error!(%error, "the store is failing"),
                (None, true) => tracing::info!("the store works again"),
                _ => {}
            }
            is_failing = failure.is_some();
        } else {
            // A caller that has gone needs no answer.
            replies
                .into_iter()
                .zip(block_on(engine.turn(&calls, now())))
                .for_each(|(reply, response)| drop(reply.send(response)));
        }
        if !gauged.is_empty() {
            let gauges = engine.gauges();
            gauged.into_iter().for_each(|reply| _ = reply.send(gauges));
        }
    }
}
