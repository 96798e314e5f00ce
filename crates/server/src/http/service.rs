//! The lock service's routes: the few of the server's own, and the engine's behind a token.

use std::{net::IpAddr, sync::Arc};

use anyhow::Result;
use axum::Router;
use tokio::sync::Semaphore;
use veglas_engine::{Call, Gauges};
use veglas_nvdb::{
    Fault,
    extension::{Capabilities, User},
    http::Response,
};

use super::{
    Options,
    exchange::{Arriving, Caller, respond},
    limits::{self, Rate},
    sign_in::{SignIn, bearer},
};
use crate::{Location, accounts::token_hash, worker::Worker};

const OPENAPI: &str = include_str!("../../../../docs/openapi.json");

pub struct Service {
    pub sign_in: SignIn,
    worker: Worker,
    public_url: Option<String>,
    metrics_token_hash: Option<String>,
    by_user: Rate<String>,
    by_address: Rate<IpAddr>,
    large_bodies: Semaphore,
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
            large_bodies: Semaphore::new(limits::LARGE_BODIES_AT_ONCE),
        })
    }

    pub fn router(self: Arc<Self>) -> Router {
        Router::new().fallback(move |request: axum::extract::Request| async move {
            let (mut arriving, mut user) = (Arriving::from(request), None);
            let answer = self.answer(&mut arriving, &mut user).await;
            let mut response = respond(answer.unwrap_or_else(|fault| arriving.refuse(&fault)));
            user.into_iter().for_each(|name| drop(response.extensions_mut().insert(Caller(name))));
            response
        })
    }

    async fn answer(
        &self,
        arriving: &mut Arriving,
        caller: &mut Option<String>,
    ) -> Result<Response, Fault> {
        let (method, segments) = (arriving.request.method.clone(), arriving.request.segments());
        let route = (method.as_str(), &segments.iter().map(String::as_str).collect::<Vec<_>>()[..]);
        match route {
            ("GET" | "HEAD", ["health"]) => {
                return self
                    .gauges()
                    .await
                    .map(|_| Response::text(200, r#"{"status":"ok"}"#.into()));
            }
            ("GET", ["veglas", "v1", "capabilities"]) => {
                return Ok(Response::text(200, Capabilities::of_engine().write()));
            }
            ("GET", ["openapi.json"]) => return Ok(Response::text(200, OPENAPI.into())),
            ("GET", ["metrics"])
                if self.metrics_token_hash.is_some()
                    && bearer(&arriving.request).map(token_hash) == self.metrics_token_hash =>
            {
                return self.gauges().await.map(metrics);
            }
            (
                "POST",
                ["rest", "v1", "oidc", step @ ("authenticate" | "refresh")]
                | ["veglas", "v1", step @ "setup"],
            ) => {
                self.by_address.admit(&arriving.peer)?;
                arriving.read(limits::SIGN_IN_BODY, &self.large_bodies).await?;
                return match *step {
                    "authenticate" => {
                        self.sign_in.authenticate(&arriving.request, arriving.peer).await
                    }
                    "refresh" => self.sign_in.refresh(&arriving.request).await,
                    _ => self.sign_in.set_up(&arriving.request).await,
                };
            }
            _ => {}
        }

        let Some(user) = self.sign_in.user(&arriving.request).await? else {
            self.by_address.admit(&arriving.peer)?;
            return Err(Fault::new(401, "a valid Bearer token is needed"));
        };
        *caller = Some(user.name.clone());
        self.by_user.admit(&user.name)?;
        match route {
            ("GET", ["metrics"]) => self.gauges().await.map(metrics),
            ("DELETE", ["veglas", "v1", "session"]) => {
                self.sign_in.sign_out(&arriving.request).await
            }
            (_, ["rest", "v3", "endringssett", ..] | ["veglas", "v1", "import"]) => {
                self.engine(arriving, user, limits::FILE_BODY).await
            }
            _ => self.engine(arriving, user, limits::ORDINARY_BODY).await,
        }
    }

    async fn engine(
        &self,
        arriving: &mut Arriving,
        user: User,
        limit: usize,
    ) -> Result<Response, Fault> {
        let place = arriving.read(limit, &self.large_bodies).await?;
        let base = self.public_url.clone().unwrap_or_else(|| arriving.base());
        let parse = || Call::parse(&arriving.request, user, &base, false);
        let call = if place.is_some() { tokio::task::block_in_place(parse) } else { parse() };
        arriving.request.body = Vec::new();
        match call {
            Ok(call) => self
                .worker
                .call(call)
                .await
                .ok_or_else(|| Fault::new(503, "the engine has stopped")),
            Err(response) => Ok(response),
        }
    }

    async fn gauges(&self) -> Result<Gauges, Fault> {
        self.worker.gauges().await.ok_or_else(|| Fault::new(503, "the store is failing"))
    }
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
        ("commits_total", "counter", "Commits to the store, by all instances.", gauges.revision),
    ];
    Response::new(200, "text/plain; version=0.0.4; charset=utf-8", all.map(metric).concat())
}
