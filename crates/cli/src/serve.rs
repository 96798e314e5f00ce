//! `veglas serve`.

use std::{
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    thread,
};

use anyhow::{Context, Result};
use clap::Args;
use tracing_subscriber::filter::LevelFilter;
use veglas_server::{
    Asset, Backend, IpNet, Options, Tiles,
    outbound::{base_address, environment},
};

use crate::{admin::StoreArgs, terminal};

#[derive(rust_embed::Embed)]
#[folder = "$VEGLAS_PANEL"]
#[allow_missing = true]
struct Panel;

/// Run the lock service with the panel, or the panel in front of NVDB
#[derive(Args)]
pub struct Serve {
    /// Port 0 takes any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// Open the panel in the browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    store: StoreArgs,
    /// Keep no locks here, and forward the panel's calls to NVDB
    #[arg(long, value_name = "prod|test|URL")]
    nvdb: Option<String>,
    /// NVDB's read API, if it isn't the one that goes with --nvdb
    #[arg(long, value_name = "URL", requires = "nvdb")]
    read_api: Option<String>,
    /// Let pages on this origin call the server. Repeatable
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// With --nvdb, answer to this host name too, beside localhost and addresses. Repeatable
    #[arg(long, value_name = "NAME", requires = "nvdb")]
    allow_host: Vec<String>,
    /// Take the client's address from X-Forwarded-For when this reverse proxy calls. Repeatable
    #[arg(long, value_name = "ADDR|CIDR", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// The address that users reach it at, if a reverse proxy doesn't send X-Forwarded-* headers
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// The map's background, which each user still turns on: an address with {z}, {x} and {y}
    #[arg(long, value_name = "URL|kartverket|none", default_value = "kartverket")]
    tiles: Tiles,
    /// Whom to credit for the tiles at that address
    #[arg(long, value_name = "TEXT")]
    tiles_credit: Option<String>,
    /// Requests a second, for each user
    #[arg(long, value_name = "N", default_value_t = 1000)]
    rate_limit: u32,
    /// How long a token lasts before it must be refreshed
    #[arg(long, value_name = "N", default_value_t = 900)]
    token_seconds: u32,
    /// Delete finished change sets and released locks this many days after they ended. Without it, nothing is deleted
    #[arg(long, value_name = "N", conflicts_with = "nvdb", value_parser = clap::value_parser!(u32).range(1..))]
    keep_days: Option<u32>,
    /// `debug` also logs each GET
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

fn address(text: &str) -> Result<SocketAddr> {
    text.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).context("it names no address")
}

fn network(text: &str) -> Result<IpNet> {
    let network = text.parse().or(text.parse::<IpAddr>().map(IpNet::from));
    network.ok().context("it must be like 127.0.0.1 or 10.0.0.0/8")
}

fn asset(path: &str) -> Option<Asset> {
    let file = Panel::get(path)?;
    Some(Asset {
        media_type: file.metadata.mimetype().into(),
        digest: file.metadata.sha256_hash(),
        bytes: file.data,
    })
}

impl Serve {
    pub fn run(self) -> Result<()> {
        use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};
        // Libraries' own logs can show what is sent to a database, so only ours are let through.
        let logs = tracing_subscriber::fmt::layer()
            .json()
            .flatten_event(true)
            .with_target(false)
            .with_writer(std::io::stderr);
        tracing_subscriber::registry()
            .with(logs)
            .with(Targets::new().with_target("veglas_server", self.log))
            .init();

        let backend = match &self.nvdb {
            None => Backend::Engine(self.store.location()),
            Some(name) => {
                let (write_api, environment) = environment(name).context("--nvdb")?;
                let read_api =
                    self.read_api.as_deref().map(base_address).transpose().context("--read-api")?;
                Backend::Nvdb {
                    read_api: read_api.unwrap_or_else(|| veglas_nvdb::read_api_beside(&write_api)),
                    write_api,
                    environment,
                }
            }
        };
        let options = Options {
            listen: self.listen,
            backend,
            public_url: self
                .public_url
                .as_deref()
                .map(base_address)
                .transpose()
                .context("--public-url")?,
            allowed_origins: self.allow_origin,
            allowed_hosts: self.allow_host,
            trusted_proxies: self.trusted_proxy,
            requests_per_second: self.rate_limit,
            token_seconds: self.token_seconds,
            keep_days: self.keep_days,
            metrics_token: std::env::var("VEGLAS_METRICS_TOKEN").ok(),
            panel: asset,
            tiles: self.tiles,
            tiles_credit: self.tiles_credit,
        };
        veglas_server::serve(&options, |address, set_up| {
            let link = set_up.map(|link| {
                format!("There are no users yet. Set up the administrator, once, at {link}")
            });
            let _ = terminal::print([format!("Veglås is at {address}")].into_iter().chain(link));
            let page = set_up
                .unwrap_or(address)
                .replace("://0.0.0.0:", "://127.0.0.1:")
                .replace("://[::]:", "://[::1]:");
            if self.open {
                // A browser that runs in the terminal holds its thread, and needs the server meanwhile.
                thread::spawn(move || {
                    webbrowser::open(&page)
                        .context("the browser could not be opened")
                        .inspect_err(terminal::complain)
                });
            }
        })
    }
}
