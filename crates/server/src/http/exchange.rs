//! Between axum's requests and responses and the plain ones of the engine.

use std::{
    net::{IpAddr, SocketAddr},
    time::Instant,
};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::ConnectInfo,
    http::{HeaderValue, Uri, header},
    middleware::Next,
    response::IntoResponse,
};
use http_body_util::BodyExt;
use ipnet::IpNet;
use veglas_nvdb::{
    Fault,
    http::{Headers, Request, Response},
};
use veglas_words::refusal;

use super::limits;
use crate::allowance::Lease;

/// A request whose body has not been read, since who sends it decides how much of it will be.
pub struct Arriving {
    pub request: Request,
    pub client: IpAddr,
    body: Body,
}

impl Arriving {
    pub fn new(request: axum::extract::Request, proxies: &[IpNet]) -> Self {
        let (head, body) = request.into_parts();
        let headers = head.headers.iter().map(|(name, value)| {
            (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
        });
        let target = head.uri.path_and_query().map(ToString::to_string).unwrap_or_default();
        let peer = head
            .extensions
            .get::<ConnectInfo<SocketAddr>>()
            .map_or([0; 4].into(), |peer| peer.ip());
        let hops = head.headers.get_all("X-Forwarded-For").iter();
        let hops = hops.flat_map(|line| line.to_str().unwrap_or_default().split(','));
        Self {
            client: client_address(peer, hops, proxies),
            request: Request {
                headers: Headers(headers.collect()),
                ..Request::new(head.method.as_str(), target)
            },
            body,
        }
    }

    /// Reads the body, as far as `lease` can be made to cover it.
    pub async fn read(&mut self, limit: usize, lease: &mut Lease) -> Result<(), Fault> {
        let too_large = || refusal!(413, "refusal-body-too-large", limit = limit);
        if self.body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let bytes = &mut self.request.body;
        while let Some(frame) = tokio::time::timeout(limits::SILENCE, self.body.frame())
            .await
            .map_err(|_| refusal!(408, "refusal-body-stalled"))?
        {
            let chunk = frame
                .map_err(|_| refusal!(400, "refusal-body-cut-short"))?
                .into_data()
                .unwrap_or_default();
            if bytes.len() + chunk.len() > limit {
                return Err(too_large());
            }
            lease.try_resize(bytes.len() + chunk.len())?;
            bytes.extend_from_slice(&chunk);
        }
        Ok(())
    }

    /// The address that the client used, as a reverse proxy reports it. It only ever goes back to
    /// the same client, so a false one misleads nobody else.
    pub fn base(&self) -> String {
        let first = |name| Some(self.request.headers.get(name)?.split(',').next()?.trim());
        let forwarded = |name: &str| {
            let mut pairs = first("Forwarded")?.split(';').filter_map(|pair| pair.split_once('='));
            pairs
                .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
                .map(|(_, value)| value.trim_matches('"'))
        };
        let scheme = forwarded("proto")
            .or(first("X-Forwarded-Proto"))
            .filter(|scheme| *scheme == "https")
            .unwrap_or("http");
        let host = forwarded("host")
            .or(first("X-Forwarded-Host"))
            .or(first("Host"))
            .unwrap_or("localhost");
        let base = format!(
            "{scheme}://{host}{}",
            first("X-Forwarded-Prefix").unwrap_or_default().trim_end_matches('/')
        );
        if base.parse::<Uri>().is_ok() { base } else { "http://localhost".into() }
    }

    pub fn refuse(&self, fault: &Fault) -> Response {
        let response = match self.request.segments().first().map(String::as_str) {
            Some("documents" | "preferences") => fault.document_response("{}"),
            _ => fault.response(self.request.answer_format()),
        };
        match fault.status {
            401 => response.header("WWW-Authenticate", "Bearer"),
            429 => response.header("Retry-After", "1"),
            _ => response,
        }
    }
}

/// Each proxy adds the address that called it, so only the end of the list can be believed.
fn client_address<'a>(
    peer: IpAddr,
    hops: impl DoubleEndedIterator<Item = &'a str>,
    proxies: &[IpNet],
) -> IpAddr {
    let address = |hop: &str| hop.parse().or(hop.parse().map(|it: SocketAddr| it.ip())).ok();
    let mut hops = hops.rev().map(str::trim).map_while(address);
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(before) = hops.next()
    {
        client = IpAddr::to_canonical(&before);
    }
    client
}

/// A body that counts against its client until the last of it has been sent.
struct Leased {
    body: Vec<u8>,
    _lease: Option<Lease>,
}

impl AsRef<[u8]> for Leased {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

pub fn respond(
    Response { status, headers, body }: Response,
    lease: Option<Lease>,
) -> axum::response::Response {
    let head = axum::response::Response::builder()
        .status(status)
        .header(header::CACHE_CONTROL, "no-store");
    // Data is never a page, whatever a browser may take it for.
    let head = head.header(header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'");
    let head = headers.0.into_iter().fold(head, |head, (name, value)| head.header(name, value));
    head.body(Bytes::from_owner(Leased { body, _lease: lease }).into())
        .unwrap_or_else(|_| axum::http::StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// Who made a request, for the log.
#[derive(Clone)]
pub struct Caller(pub String);

/// Logs each request by its path alone. Headers, queries and bodies can hold secrets.
pub async fn observe(request: axum::extract::Request, next: Next) -> axum::response::Response {
    let (method, uri, start) = (request.method().clone(), request.uri().clone(), Instant::now());
    let mut response = next.run(request).await;
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    let (status, micros) = (response.status().as_u16(), start.elapsed().as_micros() as u64);
    let (path, user) =
        (uri.path(), response.extensions().get::<Caller>().map(|caller| caller.0.as_str()));
    match status {
        500.. => tracing::error!(%method, path, status, micros, user, "request"),
        // Every open panel reads several times a second.
        ..400 if method == "GET" => tracing::debug!(%method, path, status, micros, user, "request"),
        _ => tracing::info!(%method, path, status, micros, user, "request"),
    }
    response
}
