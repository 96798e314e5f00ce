//! Between axum's requests and responses and the plain ones of the engine.

use std::{
    net::{IpAddr, SocketAddr},
    time::Instant,
};

use axum::{
    body::{Body, HttpBody},
    extract::ConnectInfo,
    http::{HeaderValue, Uri, header},
    middleware::Next,
    response::IntoResponse,
};
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use veglas_nvdb::{
    Fault, Format,
    http::{Headers, Request, Response},
};

use super::limits;

/// A request whose body has not been read, since who sends it decides how much of it will be.
pub struct Arriving {
    pub request: Request,
    pub peer: IpAddr,
    body: Body,
}

impl From<axum::extract::Request> for Arriving {
    fn from(request: axum::extract::Request) -> Self {
        let (head, body) = request.into_parts();
        let headers = head.headers.iter().map(|(name, value)| {
            (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
        });
        let target = head.uri.path_and_query().map(ToString::to_string).unwrap_or_default();
        let peer = head
            .extensions
            .get::<ConnectInfo<SocketAddr>>()
            .map_or([0; 4].into(), |peer| peer.ip());
        Self {
            request: Request {
                headers: Headers(headers.collect()),
                ..Request::new(head.method.as_str(), target)
            },
            peer,
            body,
        }
    }
}

impl Arriving {
    /// Reads the body. A large one holds one of `places` for as long as the permit is kept.
    pub async fn read<'a>(
        &mut self,
        limit: usize,
        places: &'a Semaphore,
    ) -> Result<Option<SemaphorePermit<'a>>, Fault> {
        let too_large =
            || Fault::new(413, format!("the body is larger than the limit of {limit} bytes"));
        if self.body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let (bytes, mut place) = (&mut self.request.body, None);
        while let Some(frame) = tokio::time::timeout(limits::SILENCE, self.body.frame())
            .await
            .map_err(|_| Fault::new(408, "the body stopped coming"))?
        {
            let chunk = frame
                .map_err(|_| Fault::new(400, "the body was cut short"))?
                .into_data()
                .unwrap_or_default();
            if bytes.len() + chunk.len() > limit {
                return Err(too_large());
            }
            if bytes.len() + chunk.len() > limits::LARGE_BODY && place.is_none() {
                place = places.acquire().await.ok();
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(place)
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
            Some("rest") => fault.response(self.request.accepted_format(Format::Xml)),
            _ => fault.response(Format::Json),
        };
        match fault.status {
            401 => response.header("WWW-Authenticate", "Bearer"),
            429 => response.header("Retry-After", "1"),
            _ => response,
        }
    }
}

pub fn respond(Response { status, headers, body }: Response) -> axum::response::Response {
    let head = axum::response::Response::builder()
        .status(status)
        .header(header::CACHE_CONTROL, "no-store");
    // Data is never a page, whatever a browser may take it for.
    let head = head.header(header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'");
    let head = headers.0.into_iter().fold(head, |head, (name, value)| head.header(name, value));
    head.body(body.into())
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
