//! The way from the panel to NVDB, which lets only listed origins call it from a browser.
//!
//! It forwards the routes that the panel uses, to the two addresses it was given, and keeps nothing.

use std::{net::IpAddr, sync::Arc};

use anyhow::Result;
use axum::Router;
use tokio::sync::Semaphore;
use veglas_nvdb::{
    Fault,
    extension::Capabilities,
    http::{Headers, Request, Response, encode},
};

use super::{
    Options,
    exchange::{Arriving, respond},
    limits::{self, Rate},
    sign_in::bearer,
};
use crate::outbound::Outbound;

const SENT_ON: [&str; 6] =
    ["accept", "authorization", "content-type", "x-client", "x-request-id", "x-nvdb-dryrun"];
const SENT_BACK: [&str; 2] = ["content-type", "retry-after"];

pub struct Forwarder {
    outbound: Outbound,
    write_api: String,
    read_api: String,
    capabilities: String,
    by_address: Rate<IpAddr>,
    large_bodies: Semaphore,
}

impl Forwarder {
    pub fn new(
        options: &Options,
        write_api: &str,
        read_api: &str,
        environment: &str,
    ) -> Result<Self> {
        let official_panel = Some(format!("{write_api}/kontrollpanel/"));
        Ok(Self {
            outbound: Outbound::new()?,
            write_api: write_api.into(),
            read_api: read_api.into(),
            capabilities: Capabilities {
                environment: Some(environment.into()),
                official_panel,
                ..Capabilities::default()
            }
            .write(),
            by_address: Rate::per_second(options.requests_per_second),
            large_bodies: Semaphore::new(limits::LARGE_BODIES_AT_ONCE),
        })
    }

    pub fn router(self) -> Router {
        let forwarder = Arc::new(self);
        Router::new().fallback(move |request: axum::extract::Request| async move {
            let mut arriving = Arriving::from(request);
            let answer = forwarder.answer(&mut arriving).await;
            respond(answer.unwrap_or_else(|fault| arriving.refuse(&fault)))
        })
    }

    async fn answer(&self, arriving: &mut Arriving) -> Result<Response, Fault> {
        self.by_address.admit(&arriving.peer)?;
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
            ("POST", ["rest", "v3", "endringssett"]) => (&self.write_api, true, limits::FILE_BODY),
            ("GET", ["rest", "v1", "lås"] | ["rest", "v3", "endringssett"]) => {
                (&self.write_api, true, 0)
            }
            (
                "GET",
                ["rest", "v3", "endringssett", id] | ["rest", "v3", "endringssett", id, "status"],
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
            ("GET", ["vegobjekter", "api", "v4", "vegobjekter", type_id]) if is_id(type_id) => {
                (&self.read_api, false, 0)
            }
            _ => return Err(Fault::new(404, "this route is not forwarded to NVDB")),
        };
        if needs_token && bearer(&arriving.request).is_none() {
            return Err(Fault::new(401, "a Bearer token is needed"));
        }
        let _place = arriving.read(limit, &self.large_bodies).await?;

        // The path is built anew from what was matched, so nothing else can ride along in it.
        let request = &mut arriving.request;
        let path: String = segments.iter().map(|segment| format!("/{}", encode(segment))).collect();
        let onward = Request {
            method: request.method.clone(),
            target: format!("{api}{path}{}", request.query()),
            headers: only(&SENT_ON, &request.headers),
            body: std::mem::take(&mut request.body),
        };
        let again = (onward.method == "GET").then(|| onward.clone());
        let answer = match (self.outbound.send(onward).await, again) {
            (Err(_), Some(again)) => self.outbound.send(again).await,
            (answer, _) => answer,
        };
        match answer.map_err(|cause| {
            Fault::new(
                502,
                format!("no answer from NVDB, so it is not known what was done: {cause}"),
            )
        })? {
            Response { status: 300..400, .. } => {
                Err(Fault::new(401, "NVDB answered with its sign-in page"))
            }
            answer => Ok(Response { headers: only(&SENT_BACK, &answer.headers), ..answer }),
        }
    }
}

fn only(names: &[&str], headers: &Headers) -> Headers {
    Headers(headers.0.iter().filter(|(name, _)| names.contains(&name.as_str())).cloned().collect())
}
