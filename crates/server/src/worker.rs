//! The thread that owns the engine. Calls that arrive during one commit share the next.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::Result;
use pollster::block_on;
use tokio::{
    sync::oneshot,
    time::{sleep, timeout},
};
use veglas_engine::{Call, Engine, Gauges};
use veglas_nvdb::{Fault, http::Response};
use veglas_words::refusal;

use crate::{Location, SqlStore, allowance::Lease, now, secret, troubles::Troubles};

const LARGEST_BATCH: usize = 256;
/// How often an idle engine looks for what another instance has left due.
const LOOK_AROUND_MS: i64 = 500;
/// How often a store that has refused a write is tried again.
const PROBE_PAUSE: Duration = Duration::from_secs(5);
const EXPIRY_PAUSE: Duration = Duration::from_secs(60);
const CALL_PATIENCE: Duration = Duration::from_secs(60);
const HEALTH_PATIENCE: Duration = Duration::from_secs(3);

type Answer = Result<(Response, Lease), Fault>;

enum Job {
    Call(Box<Call>, Lease, oneshot::Sender<Answer>),
    Gauges(oneshot::Sender<Option<Gauges>>),
    Stop,
}

#[derive(Clone)]
pub struct Worker(mpsc::Sender<Job>);

impl Worker {
    /// Returns when the engine has loaded.
    pub fn start(location: &Location, keep_days: Option<u32>) -> Result<(Self, JoinHandle<()>)> {
        let mut engine = Engine::new(SqlStore::open(location)?, secret()?);
        block_on(engine.load())?;
        let (jobs, queue) = mpsc::channel();
        Ok((
            Self(jobs),
            thread::Builder::new()
                .name("engine".into())
                .spawn(move || work(engine, &queue, keep_days))?,
        ))
    }

    /// `lease` covers the request, and comes back covering the answer.
    pub async fn call(&self, call: Call, lease: Lease) -> Answer {
        let late = |_| refusal!(503, "refusal-store-silent-after-write");
        let answer = self.ask(|reply| Job::Call(Box::new(call), lease, reply));
        timeout(CALL_PATIENCE, answer).await.map_err(late)??
    }

    pub async fn gauges(&self) -> Result<Gauges, Fault> {
        let late = |_| Fault::new(503, "the store does not answer, or the engine is busy");
        let gauges = timeout(HEALTH_PATIENCE, self.ask(Job::Gauges)).await.map_err(late)??;
        gauges.ok_or_else(|| Fault::new(503, "the store is failing"))
    }

    /// Logs when the engine stands still, which it can't do itself.
    pub async fn watch(self) {
        loop {
            sleep(Duration::from_secs(1)).await;
            let mut answer = std::pin::pin!(self.ask(Job::Gauges));
            if timeout(HEALTH_PATIENCE, &mut answer).await.is_err() {
                tracing::error!("the store does not answer, or the engine is busy");
                let _ = answer.await;
                tracing::info!("the engine answers again");
            }
        }
    }

    pub fn stop(&self) {
        // It may have stopped already.
        let _ = self.0.send(Job::Stop);
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Result<T, Fault> {
        let (reply, answer) = oneshot::channel();
        // A job that isn't taken is dropped, and its answer fails.
        let _ = self.0.send(job(reply));
        answer.await.map_err(|_| refusal!(503, "refusal-engine-stopped"))
    }
}

fn work(mut engine: Engine<SqlStore>, queue: &mpsc::Receiver<Job>, keep_days: Option<u32>) {
    let mut expired = None::<Instant>;
    let (mut troubles, mut probed) = (Troubles::default(), None::<Instant>);
    let (mut failure, mut is_stopping) = (None, false);
    while !is_stopping {
        troubles.report(&engine, failure.as_ref());
        let idle = engine
            .idle_for(now())
            .filter(|_| failure.is_none())
            .map_or(LOOK_AROUND_MS, |idle| idle.min(LOOK_AROUND_MS));
        let first = match queue.recv_timeout(Duration::from_millis(idle as u64)) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let (mut calls, mut replies, mut gauged) = (Vec::new(), Vec::new(), Vec::new());
        for job in first.into_iter().chain(queue.try_iter()).take(LARGEST_BATCH) {
            match job {
                // Its caller has given up, and may have done something else instead.
                Job::Call(.., reply) if reply.is_closed() => {}
                Job::Call(call, lease, reply) => {
                    replies.push((call.is_command(), lease, reply));
                    calls.push(*call);
                }
                Job::Gauges(reply) => gauged.push(reply),
                Job::Stop => is_stopping = true,
            }
        }
        if calls.is_empty() {
            failure = block_on(engine.tick(now())).err();
        } else {
            let mut replies = replies.into_iter();
            block_on(engine.turn(&calls, now(), |response| {
                if let Some((is_command, lease, reply)) = replies.next() {
                    drop(reply.send(lease_for(response, lease, is_command)));
                }
            }));
        }
        if engine.write_failure().is_some() && probed.is_none_or(|at| at.elapsed() >= PROBE_PAUSE) {
            troubles.report(&engine, failure.as_ref());
            block_on(engine.call(Call::probe(), now()));
            probed = Some(Instant::now());
        }
        if let Some(days) =
            keep_days.filter(|_| expired.is_none_or(|at| at.elapsed() >= EXPIRY_PAUSE))
        {
            block_on(engine.call(Call::expire(days), now()));
            expired = Some(Instant::now());
        }
        if !gauged.is_empty() {
            let gauges = engine.gauges();
            gauged.into_iter().for_each(|reply| _ = reply.send(gauges));
        }
    }
}

fn lease_for(response: Response, mut lease: Lease, is_command: bool) -> Answer {
    if is_command {
        lease.resize(response.body.len());
    } else {
        lease.try_resize(response.body.len())?;
    }
    Ok((response, lease))
}
