//! The lock service's routes: the few of the server's own, and the engine's behind a token.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::Result;
use axum::Router;
use ipnet::IpNet;
use tokio::sync::Semaphore;
use veglas_api::{Capabilities, User, to_json};
use veglas_engine::{Call, Gauges};
use veglas_nvdb::{Fault, http::Response};

use super::{
    Options,
    exchange::{Arriving, Caller, respond},
    limits::{self, Rate},
    sign_in::{SignIn, bearer},
};
use crate::{
    Location,
    accounts::token_hash,
    allowance::{Allowances, Lease},
    worker::Worker,
};

const OPENAPI: &str = include_str!("../../../../docs/openapi.json");

pub struct Service {
    pub sign_in: SignIn,
    worker: Worker,
    public_url: Option<String>,
    metrics_token_hash: Option<String>,
    by_user: Rate<String>,
    by_address: Rate<IpAddr>,
    proxies: Vec<IpNet>,
    allowances: Allowances,
    large_bodies: Semaphore,
    /// For each user, the places in the engine's queue.
    queues: Mutex<HashMap<String, Arc<Semaphore>>>,
}

/// What answering a request has found out, beside the answer.
#[derive(Default)]
struct Exchange {
    caller: Option<Caller>,
    lease: Option<Lease>,
}

impl Service {
    pub fn new(options: &Options, location: &Location, worker: Worker) -> Result<Self> {
        Ok(Self {
            sign_in: SignIn::new(location, options.token_seconds)?,
            worker,
            public_url: options.public_url.clone(),
            metrics_token_hash: options
                .metrics_token
                .as_deref()
                .filter(|token| !token.is_empty())
                .map(token_hash),
            by_user: Rate::per_second(options.requests_per_second),
            by_address: Rate::per_second(limits::ANONYMOUS_PER_SECOND),
            proxies: options.trusted_proxies.clone(),
            allowances: Allowances::default(),
            queues: Mutex::default(),
            large_bodies: Semaphore::new(limits::LARGE_BYTES_AT_ONCE),
        })
    }

    pub fn router(self: Arc<Self>) -> Router {
        Router::new().fallback(move |request: axum::extract::Request| async move {
            let (mut arriving, mut exchange) =
                (Arriving::new(request, &self.proxies), Exchange::default());
            let answer = self.answer(&mut arriving, &mut exchange).await;
            let answer = answer.unwrap_or_else(|fault| arriving.refuse(&fault));
            let mut response = respond(answer, exchange.lease);
            if let Some(caller) = exchange.caller {
                response.extensions_mut().insert(caller);
            }
            response
        })
    }

    async fn answer(
        &self,
        arriving: &mut Arriving,
        exchange: &mut Exchange,
    ) -> Result<Response, Fault> {
        let (method, segments) = (arriving.request.method.clone(), arriving.request.segments());
        let route = (method.as_str(), &segments.iter().map(String::as_str).collect::<Vec<_>>()[..]);
        match route {
            ("GET" | "HEAD", ["health"]) => {
                return self.worker.gauges().await.and_then(health);
            }
            ("GET", ["veglas", "v1", "capabilities"]) => {
                return Ok(Response::text(200, to_json(&Capabilities::of_engine())));
            }
            ("GET", ["openapi.json"]) => return Ok(Response::text(200, OPENAPI.into())),
            ("GET", ["metrics"])
                if self.metrics_token_hash.is_some()
                    && bearer(&arriving.request).map(token_hash) == self.metrics_token_hash =>
            {
                return self.worker.gauges().await.map(metrics);
            }
            (
                "POST",
                ["rest", "v1", "oidc", step @ ("authenticate" | "refresh")]
                | ["veglas", "v1", step @ "setup"],
            ) => {
                self.by_address.admit(&arriving.client)?;
                arriving
                    .read(limits::SIGN_IN_BODY, &mut self.allowances.lease(String::new()))
                    .await?;
                return match *step {
                    "authenticate" => {
                        self.sign_in.authenticate(&arriving.request, arriving.client).await
                    }
                    "refresh" => self.sign_in.refresh(&arriving.request).await,
                    _ => self.sign_in.set_up(&arriving.request).await,
                };
            }
            _ => {}
        }

        let Some(user) = self.sign_in.user(&arriving.request).await? else {
            self.by_address.admit(&arriving.client)?;
            return Err(Fault::new(401, "a valid Bearer token is needed"));
        };
        exchange.caller = Some(Caller(user.name.clone()));
        self.by_user.admit(&user.name)?;
        match route {
            ("GET", ["metrics"]) => self.worker.gauges().await.map(metrics),
            ("DELETE", ["veglas", "v1", "session"]) => {
                self.sign_in.sign_out(&arriving.request).await
            }
            (_, ["rest", "v3", "endringssett", ..] | ["veglas", "v1", "import"]) => {
                self.engine(arriving, exchange, user, limits::FILE_BODY).await
            }
            _ => self.engine(arriving, exchange, user, limits::ORDINARY_BODY).await,
        }
    }

    async fn engine(
        &self,
        arriving: &mut Arriving,
        exchange: &mut Exchange,
        user: User,
        limit: usize,
    ) -> Result<Response, Fault> {
        let mut lease = self.allowances.lease(user.name.clone());
        arriving.read(limit, &mut lease).await?;
        let queue = self.queue_of(&user.name);
        let _queued = queue.acquire().await;
        let place = match arriving.request.body.len() {
            ..=limits::LARGE_BODY => None,
            bytes => self.large_bodies.acquire_many(bytes as u32).await.ok(),
        };
        let base = self.public_url.clone().unwrap_or_else(|| arriving.base());
        let parse = || Call::parse(&arriving.request, user, &base, false);
        let mut call = if place.is_some() { tokio::task::block_in_place(parse) } else { parse() };
        arriving.request.body = Vec::new();
        if let Ok(parsed) = &mut call
            && parsed.hands_over()
            && let Err(refusal) = parsed.find_heir(&self.sign_in.users().await?)
        {
            call = Err(refusal);
        }
        let (response, lease) = match call {
            Ok(call) => self.worker.call(call, lease).await?,
            Err(response) => (response, lease),
        };
        exchange.lease = Some(lease);
        Ok(response)
    }

    fn queue_of(&self, user: &str) -> Arc<Semaphore> {
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(Semaphore::new(limits::QUEUED_FOR_EACH));
        Arc::clone(queues.entry(user.into()).or_insert_with(new))
    }
}

fn health(gauges: Gauges) -> Result<Response, Fault> {
    if !gauges.is_writable {
        return Err(Fault::new(503, "the store takes no writes"));
    }
    let mut health = serde_json::json!({"status": "ok"});
    if gauges.records_set_aside > 0 {
        health["recordsSetAside"] = gauges.records_set_aside.into();
    }
    if let Some(seconds) = gauges.clock_behind_seconds {
        health["clockBehindSeconds"] = seconds.into();
    }
    Ok(Response::text(200, health.to_string()))
}

/// In Prometheus's text format.
fn metrics(gauges: Gauges) -> Response {
    let metric = |(name, kind, help, value): (&str, &str, &str, u64)| {
        format!("# HELP veglas_{name} {help}\n# TYPE veglas_{name} {kind}\nveglas_{name} {value}\n")
    };
    let all = [
        ("locks_held", "gauge", "Locks that are held.", gauges.locks_held as u64),
        (
            "oldest_lock_age_seconds",
            "gauge",
            "The age of the oldest lock.",
            gauges.oldest_lock_seconds.max(0) as u64,
        ),
        ("change_sets_waiting", "gauge", "Change sets in VENTER.", gauges.sets_waiting as u64),
        (
            "records_set_aside",
            "gauge",
            "Stored records that can't be read.",
            gauges.records_set_aside as u64,
        ),
        ("commits_total", "counter", "Commits to the store, by all instances.", gauges.revision),
    ];
    Response::new(200, "text/plain; version=0.0.4; charset=utf-8", all.map(metric).concat())
}
