//! Serves the panel, with this server as its source.

use std::{borrow::Cow, str::FromStr, sync::Arc};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tower_http::compression::CompressionLayer;

use super::Options;

const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src *; base-uri 'none'; frame-ancestors 'self'";

/// Where the map's background comes from.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// For the panel's attribute.
    address: String,
    /// What the policy lets images come from.
    origin: String,
}

impl FromStr for Tiles {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let origin_of = |address: &str| {
            let uri: Uri = address.split('{').next()?.parse().ok()?;
            let is_whole = ["{z}", "{x}", "y}"].iter().all(|part| address.contains(part));
            let (scheme, host) = (uri.scheme_str()?, uri.authority()?.as_str());
            let is_plain =
                !host.contains([';', ',', '@', '\'']) && !address.contains(['"', '<', ' ']);
            (is_whole && is_plain && scheme.starts_with("http"))
                .then(|| format!("{scheme}://{host}"))
        };
        let origin = match text {
            "none" => String::new(),
            "kartverket" => "https://cache.kartverket.no".into(),
            address => origin_of(address).ok_or(
                "it must be kartverket, none, or like https://tiles.example/{z}/{x}/{y}.png",
            )?,
        };
        Ok(Self { address: text.into(), origin })
    }
}

pub struct Asset {
    pub bytes: Cow<'static, [u8]>,
    pub media_type: String,
    pub digest: [u8; 32],
}

/// What this server adds to the static site.
struct Page {
    element: String,
    policy: String,
}

pub fn router(options: &Options) -> Router {
    let (find, Tiles { address, origin }) = (options.panel, &options.tiles);
    let escaped = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;");
    let credit = escaped(options.tiles_credit.as_deref().unwrap_or_default());
    let page = Arc::new(Page {
        element: format!(
            r#"<veglas-panel source="." tiles="{}" tiles-credit="{credit}" "#,
            escaped(address)
        ),
        // Leaflet stops a tile from loading by giving it an empty image.
        policy: format!("{POLICY}; img-src 'self' data: {origin}"),
    });
    let serve = get(move |uri: Uri, headers: HeaderMap| async move {
        asset(find, &page, uri.path(), &headers)
    });
    let routes = ["/", "/index.html", "/static/{file}", "/veglas-{file}"]
        .iter()
        .fold(Router::new(), |routes, path| routes.route(path, serve.clone()));
    routes.layer(CompressionLayer::new())
}

fn asset(
    find: fn(&str) -> Option<Asset>,
    page: &Page,
    path: &str,
    headers: &HeaderMap,
) -> Response {
    let path = if path == "/" { "index.html" } else { &path[1..] };
    let Some(Asset { mut bytes, media_type, digest }) = find(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let tag = format!("W/\"{}\"", hex::encode(&digest[..12]));
    // The page changes with the server's options too, so it is always sent.
    if path == "index.html" {
        bytes = String::from_utf8_lossy(&bytes)
            .replace("<veglas-panel ", &page.element)
            .into_bytes()
            .into();
    } else if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::ETAG, tag),
        (header::CACHE_CONTROL, "no-cache".into()),
        (header::CONTENT_SECURITY_POLICY, page.policy.trim_end().into()),
    ];
    (headers, bytes).into_response()
}
