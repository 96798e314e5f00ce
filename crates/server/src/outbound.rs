//! HTTP to NVDB or to another Veglås server, with the system's proxy and certificates.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use veglas_nvdb::{
    http::{Headers, Request, Response},
    limits,
};

const CONNECT: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(60);

/// The write API that `prod`, `test` or an address names, with what to call it on a screen.
pub fn environment(name: &str) -> Result<(String, String)> {
    let (address, label) = match name {
        "prod" => ("https://nvdbapiskriv.atlas.vegvesen.no", "NVDB production".into()),
        "test" => ("https://nvdbapiskriv.test.atlas.vegvesen.no", "NVDB test".into()),
        address => (
            address,
            format!(
                "NVDB ({})",
                address.split("://").last().unwrap_or_default().trim_end_matches('/')
            ),
        ),
    };
    Ok((base_address(address)?, label))
}

pub fn base_address(address: &str) -> Result<String> {
    let url =
        reqwest::Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.context("an address must begin with http:// or https://")?;
    ensure!(
        url.username().is_empty()
            && url.password().is_none()
            && url.query().is_none()
            && url.fragment().is_none(),
        "an address must have no user, password, query or fragment"
    );
    Ok(url.as_str().trim_end_matches('/').to_owned())
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with just a C compiler"
)]
pub(crate) fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// It follows no redirect, and never sends a request twice.
#[derive(Clone)]
pub struct Outbound(reqwest::Client);

impl Outbound {
    pub fn new() -> Result<Self> {
        // It fails only if one is installed already.
        let _ = cryptography().install_default();
        let client = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never());
        Ok(Self(client.connect_timeout(CONNECT).read_timeout(SILENCE).build()?))
    }

    /// `Err` says why no answer came.
    pub async fn send(&self, request: Request) -> std::result::Result<Response, String> {
        self.exchange(request).await.map_err(|error| format!("{error:#}"))
    }

    async fn exchange(
        &self,
        Request { method, target, headers, body }: Request,
    ) -> Result<Response> {
        let mut request = self.0.request(method.parse()?, target);
        if method != "GET" {
            request = request.header("Content-Length", body.len()).body(body);
        }
        let request = headers
            .0
            .into_iter()
            .fold(request, |request, (name, value)| request.header(name, value));
        let mut answer = request.send().await.map_err(reqwest::Error::without_url)?;
        let headers = answer
            .headers()
            .iter()
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.to_owned())));
        let mut response = Response {
            status: answer.status().as_u16(),
            headers: Headers(headers.collect()),
            body: Vec::new(),
        };
        while let Some(chunk) = answer.chunk().await.map_err(reqwest::Error::without_url)? {
            ensure!(
                response.body.len() + chunk.len() <= limits::FILE_BYTES,
                "the answer is larger than the limit"
            );
            response.body.extend_from_slice(&chunk);
        }
        Ok(response)
    }
}
