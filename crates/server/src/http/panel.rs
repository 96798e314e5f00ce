//! Serves the panel, with this server as its source.

use std::borrow::Cow;

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tower_http::compression::CompressionLayer;

const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src *; base-uri 'none'; frame-ancestors 'self'";

pub struct Asset {
    pub bytes: Cow<'static, [u8]>,
    pub media_type: String,
    pub digest: [u8; 32],
}

pub fn router(find: fn(&str) -> Option<Asset>) -> Router {
    let serve =
        get(move |uri: Uri, headers: HeaderMap| async move { asset(find, uri.path(), &headers) });
    let routes = ["/", "/index.html", "/static/{file}", "/veglas-{file}"]
        .iter()
        .fold(Router::new(), |routes, path| routes.route(path, serve.clone()));
    routes.layer(CompressionLayer::new())
}

fn asset(find: fn(&str) -> Option<Asset>, path: &str, headers: &HeaderMap) -> Response {
    let path = if path == "/" { "index.html" } else { &path[1..] };
    let Some(Asset { mut bytes, media_type, digest }) = find(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let tag = format!("W/\"{}\"", hex::encode(&digest[..12]));
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    if path == "index.html" {
        bytes = String::from_utf8_lossy(&bytes)
            .replace("<veglas-panel ", "<veglas-panel source=\".\" ")
            .into_bytes()
            .into();
    }
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::ETAG, tag),
        (header::CACHE_CONTROL, "no-cache".into()),
        (header::CONTENT_SECURITY_POLICY, POLICY.into()),
    ];
    (headers, bytes).into_response()
}
