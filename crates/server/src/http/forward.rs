//! The way from the panel to NVDB, which lets only listed origins call it from a browser.
//!
//! It forwards the routes that the panel uses, to the two addresses it was given, and keeps nothing.

use std::{net::IpAddr, sync::Arc};

use anyhow::Result;
use axum::{Router, http::uri::Authority};
use ipnet::IpNet;
use veglas_api::{Capabilities, to_json};
use veglas_nvdb::{
    Fault,
    http::{Headers, Request, Response, encode},
};
use veglas_words::refusal;

use super::{
    Options,
    exchange::{Arriving, respond},
    limits::{self, Rate},
    sign_in::bearer,
};
use crate::{
    allowance::{Allowances, Lease},
    outbound::Outbound,
};

const SENT_ON: [&str; 5] = ["accept", "authorization", "content-type", "x-client", "x-request-id"];
/// These say how a set is to be run. With one lost, a dry run would be a real write.
const NVDB_HEADERS: &str = "x-nvdb-";
const SENT_BACK: [&str; 2] = ["content-type", "retry-after"];

pub struct Forwarder {
    outbound: Outbound,
    write_api: String,
    read_api: String,
    capabilities: String,
    by_address: Rate<IpAddr>,
    proxies: Vec<IpNet>,
    /// The names that it answers to, beside `localhost` and addresses.
    hosts: Vec<String>,
    allowances: Allowances,
}

impl Forwarder {
    pub fn new(
        options: &Options,
        write_api: &str,
        read_api: &str,
        environment: &str,
    ) -> Result<Self> {
        let public_host = options.public_url.as_ref().and_then(|url| url.split('/').nth(2));
        let official_panel = Some(format!("{write_api}/kontrollpanel/"));
        Ok(Self {
            outbound: Outbound::new()?,
            write_api: write_api.into(),
            read_api: read_api.into(),
            capabilities: to_json(&Capabilities {
                environment: Some(environment.into()),
                official_panel,
                ..Capabilities::NVDB
            }),
            by_address: Rate::per_second(options.requests_per_second),
            proxies: options.trusted_proxies.clone(),
            hosts: options
                .allowed_hosts
                .iter()
                .map(String::as_str)
                .chain(public_host)
                .filter_map(host_name)
                .collect(),
            allowances: Allowances::default(),
        })
    }

    pub fn router(self) -> Router {
        let forwarder = Arc::new(self);
        Router::new().fallback(move |request: axum::extract::Request| async move {
            let mut arriving = Arriving::new(request, &forwarder.proxies);
            let mut lease = forwarder.allowances.lease(arriving.client.to_string());
            let answer = forwarder.answer(&mut arriving, &mut lease).await;
            respond(answer.unwrap_or_else(|fault| arriving.refuse(&fault)), Some(lease))
        })
    }

    /// Any page can point a name of its own at this machine, and would then count as its origin.
    fn check_host(&self, request: &Request) -> Result<(), Fault> {
        let is_ours = |host: String| {
            let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
            is_address || host == "localhost" || self.hosts.contains(&host)
        };
        if request.headers.get("Host").and_then(host_name).is_some_and(is_ours) {
            return Ok(());
        }
        Err(Fault::new(421, "this host name is not served here; name it with --allow-host"))
    }

    async fn answer(&self, arriving: &mut Arriving, lease: &mut Lease) -> Result<Response, Fault> {
        self.check_host(&arriving.request)?;
        self.by_address.admit(&arriving.client)?;
        let segments = arriving.request.segments();
        let is_id = |id: &str| id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        let (api, needs_token, limit) = match (
            arriving.request.method.as_str(),
            &segments.iter().map(String::as_str).collect::<Vec<_>>()[..],
        ) {
            ("GET" | "HEAD", ["health"]) => {
                return Ok(Response::text(200, r#"{"status":"ok"}"#.into()));
            }
            ("GET", ["veglas", "v1", "capabilities"]) => {
                return Ok(Response::text(200, self.capabilities.clone()));
            }
            ("POST", ["rest", "v1", "oidc", "authenticate" | "refresh"]) => {
                (&self.write_api, false, limits::SIGN_IN_BODY)
            }
            (
                "POST",
                ["rest", "v3", "endringssett"] | ["rest", "v3", "endringssett", "validator"],
            ) => (&self.write_api, true, limits::FILE_BODY),
            ("GET", ["rest", "v1", "lås"] | ["rest", "v3", "endringssett"]) => {
                (&self.write_api, true, 0)
            }
            (
                "GET",
                ["rest", "v3", "endringssett", id]
                | ["rest", "v3", "endringssett", id, "status" | "fremdrift"],
            ) if is_id(id) => (&self.write_api, true, 0),
            ("POST", ["rest", "v3", "endringssett", id, "start" | "kanseller" | "restart"])
                if is_id(id) =>
            {
                (&self.write_api, true, 0)
            }
            (
                "GET",
                ["uberiket", "api", "v1", "vegobjekter"]
                | ["datakatalog", "api", "v1", "vegobjekttyper"]
                | ["vegnett", "api", "v4", "veglenkesekvenser", "segmentert"],
            ) => (&self.read_api, false, 0),
            (
                "GET",
                ["vegobjekter", "api", "v4", "vegobjekter", type_id]
                | ["datakatalog", "api", "v1", "vegobjekttyper", type_id],
            ) if is_id(type_id) => (&self.read_api, false, 0),
            _ => return Err(Fault::new(404, "this route is not forwarded to NVDB")),
        };
        if needs_token && bearer(&arriving.request).is_none() {
            return Err(Fault::new(401, "a Bearer token is needed"));
        }
        arriving.read(limit, lease).await?;

        // The path is built anew from what was matched, so nothing else can ride along in it.
        let request = &mut arriving.request;
        let path: String = segments.iter().map(|segment| format!("/{}", encode(segment))).collect();
        let onward = Request {
            method: request.method.clone(),
            target: format!("{api}{path}{}", request.query()),
            headers: only(&request.headers, |name| {
                SENT_ON.contains(&name) || name.starts_with(NVDB_HEADERS)
            }),
            body: std::mem::take(&mut request.body),
        };
        let is_read = onward.method == "GET";
        let answer = if segments[0] == "rest" {
            self.send(onward).await?
        } else {
            self.send_to_read_api(onward).await?
        };
        if is_read {
            lease.try_resize(answer.body.len())?;
        }
        Ok(answer)
    }

    /// The read API is open, so it gets the write API's token only if it asks for one.
    async fn send_to_read_api(&self, request: Request) -> Result<Response, Fault> {
        let headers = only(&request.headers, |name| name != "authorization");
        let answer = self.send(Request { headers, ..request.clone() }).await?;
        if answer.status == 401 && bearer(&request).is_some() {
            self.send(request).await
        } else {
            Ok(answer)
        }
    }

    async fn send(&self, onward: Request) -> Result<Response, Fault> {
        let again = (onward.method == "GET").then(|| onward.clone());
        let answer = match (self.outbound.send(onward).await, again) {
            (Err(_), Some(again)) => self.outbound.send(again).await,
            (answer, _) => answer,
        };
        match answer.map_err(|cause| refusal!(502, "refusal-nvdb-silent", cause = cause))? {
            Response { status: 300..400, .. } => {
                Err(Fault::new(401, "NVDB answered with its sign-in page"))
            }
            answer => Ok(Response {
                headers: only(&answer.headers, |name| SENT_BACK.contains(&name)),
                ..answer
            }),
        }
    }
}

fn only(headers: &Headers, is_kept: impl Fn(&str) -> bool) -> Headers {
    Headers(headers.0.iter().filter(|(name, _)| is_kept(name)).cloned().collect())
}

fn host_name(with_port: &str) -> Option<String> {
    Some(with_port.parse::<Authority>().ok()?.host().to_ascii_lowercase())
}
