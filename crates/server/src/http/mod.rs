//! The HTTP server: the panel, and behind it either the engine or the way to NVDB.

mod exchange;
mod forward;
mod limits;
mod listener;
mod panel;
mod service;
mod sign_in;

use std::{
    net::SocketAddr,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use axum::{
    Router,
    http::{HeaderName, HeaderValue, Method, header},
    middleware,
};
use ipnet::IpNet;
use tower_http::cors::{AllowHeaders, CorsLayer};

pub use self::panel::{Asset, Tiles};
use self::{forward::Forwarder, service::Service};
use crate::{Location, worker::Worker};

/// How long a store gets to close. What it has acknowledged is safe without that.
const CLOSING: Duration = Duration::from_secs(3);
const SLOW_START: Duration = Duration::from_secs(5);

pub enum Backend {
    Engine(Location),
    Nvdb { write_api: String, read_api: String, environment: String },
}

pub struct Options {
    pub listen: SocketAddr,
    pub backend: Backend,
    /// The address that users reach it at, if the request's own headers don't tell.
    pub public_url: Option<String>,
    /// The pages on other origins that may call it.
    pub allowed_origins: Vec<String>,
    /// The host names that the way to NVDB answers to, beside `localhost` and addresses.
    pub allowed_hosts: Vec<String>,
    /// Those whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    pub requests_per_second: u32,
    pub token_seconds: u32,
    /// How long finished sets and released locks are kept. `None` is for ever.
    pub keep_days: Option<u32>,
    /// A lasting token that is good for `/metrics` alone.
    pub metrics_token: Option<String>,
    /// The panel's files, by their paths.
    pub panel: fn(&str) -> Option<Asset>,
    pub tiles: Tiles,
    pub tiles_credit: Option<String>,
}

/// Serves until SIGTERM or Ctrl-C. `announce` is given the panel's address, and the one-time link of
/// a server with no users.
pub fn serve(options: &Options, announce: impl Fn(&str, Option<&str>)) -> Result<()> {
    let listener = std::net::TcpListener::bind(options.listen)
        .with_context(|| format!("could not listen on {}", options.listen))?;
    let address =
        options.public_url.clone().unwrap_or(format!("http://{}", listener.local_addr()?));

    // The database's driver blocks, so it is opened and closed outside the runtime.
    let (mut engine, mut set_up) = (None, None);
    let api = match &options.backend {
        Backend::Nvdb { write_api, read_api, environment } => {
            Forwarder::new(options, write_api, read_api, environment)?.router()
        }
        Backend::Engine(location) => {
            if let Some(folder) = location.vacant_folder() {
                tracing::warn!(folder = %folder.display(), "there is no store here, so a new one is made");
            }
            let _opening = warn_if_slow("the store has not opened yet");
            let (worker, thread) = Worker::start(location, options.keep_days)?;
            let service = Arc::new(Service::new(options, location, worker.clone())?);
            set_up =
                service.sign_in.set_up_secret().map(|secret| format!("{address}/#/setup/{secret}"));
            engine = Some((worker, thread, Arc::clone(&service)));
            service.router()
        }
    };
    let router = Router::new()
        .merge(panel::router(options))
        .merge(api)
        .layer(cors(&options.allowed_origins)?)
        .layer(middleware::from_fn(exchange::observe));

    // One core is left for the engine's own thread.
    let workers = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(workers).enable_all().build()?;
    if let Some((worker, ..)) = &engine {
        runtime.spawn(worker.clone().watch());
    }
    runtime.block_on(listener::accept(listener, router, || {
        announce(&format!("{address}/"), set_up.as_deref())
    }))?;
    let (closed, closing) = mpsc::channel();
    thread::spawn(move || {
        drop(runtime);
        let ended = engine.map_or(Ok(()), |(worker, thread, _service)| {
            worker.stop();
            thread.join()
        });
        closed.send(ended.is_ok())
    });
    match closing.recv_timeout(CLOSING) {
        Ok(has_ended_well) => ensure!(has_ended_well, "the engine stopped unexpectedly"),
        Err(_) => tracing::warn!("the store does not answer, and is left open"),
    }
    tracing::info!("stopped");
    Ok(())
}

/// Logs `message` now and then, until what it gives is dropped.
fn warn_if_slow(message: &'static str) -> mpsc::Sender<()> {
    let (guard, done) = mpsc::channel();
    thread::spawn(move || {
        while done.recv_timeout(SLOW_START) == Err(mpsc::RecvTimeoutError::Timeout) {
            tracing::warn!("{message}");
        }
    });
    guard
}

fn cors(origins: &[String]) -> Result<CorsLayer> {
    let origin = |origin: &String| {
        let url = reqwest::Url::parse(origin).ok().filter(|url| url.origin().is_tuple());
        Ok(HeaderValue::from_str(
            &url.with_context(|| format!("{origin} is no origin like https://portal.example"))?
                .origin()
                .ascii_serialization(),
        )?)
    };
    let code = HeaderName::from_static(veglas_nvdb::Fault::CODE_HEADER);
    let exposed = [header::LOCATION, header::RETRY_AFTER, code];
    Ok(CorsLayer::new()
        .allow_origin(origins.iter().map(origin).collect::<Result<Vec<_>>>()?)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(exposed)
        .max_age(std::time::Duration::from_secs(600)))
}
