//! Sends the client's requests: over HTTP, or to the engine in the browser.

use gloo_net::http::{self, RequestBuilder};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Uint8Array};
use veglas_app::patience::until;
use veglas_core::Timestamp;
use veglas_nvdb::{
    Fault,
    client::{self, Error, Task, Transport},
    http::{Request, Response},
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortController, AbortSignal, RequestCache, RequestRedirect, ResponseType};

use super::Host;
use crate::browser;

const PATIENCE_SECONDS: u32 = 120;

pub struct HostTransport(pub Host);

/// Ends a request that nobody waits for any more, so that it doesn't keep one of the browser's few
/// connections.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl HostTransport {
    async fn ask_engine(&self, request: Request) -> Result<Response, String> {
        let Request { method, target, headers, body } = request;
        let headers = headers.0.into_iter().flat_map(|(name, value)| [name, value]).collect();
        let answer = self.0.ask_engine(&method, &target, headers, &body).await.map_err(thrown)?;
        let answer: Array = answer.unchecked_into();
        let status = answer.get(0).as_f64().unwrap_or_default() as u16;
        let body = answer.get(1).unchecked_into::<Uint8Array>().to_vec();
        let mut response = Response { body, ..Response::empty(status) };
        if let Some(code) = answer.get(2).as_string() {
            response.headers.set(Fault::CODE_HEADER, &code);
        }
        Ok(response)
    }

    async fn fetch(&self, mut request: Request) -> Result<Response, String> {
        let token = self.0.token_for(&request.target).await.map_err(thrown)?.as_string();
        if let Some(token) = token.filter(|token| !token.is_empty()) {
            request.headers.set("Authorization", &format!("Bearer {token}"));
        }
        let unwanted = AbortOnDrop(AbortController::new().map_err(thrown)?);
        let signal = AbortSignal::any(&Array::of2(&unwanted.0.signal(), &self.0.closed()));
        let built = build(&request, &signal)?;
        let answer = if self.0.has_fetch() {
            let answer = self.0.fetch(built.into(), &request.body).await.map_err(thrown)?;
            http::Response::from(answer.unchecked_into::<web_sys::Response>())
        } else {
            built.send().await.map_err(failed)?
        };
        let is_redirect = answer.type_() == ResponseType::Opaqueredirect;
        let mut response = Response::empty(if is_redirect { 302 } else { answer.status() });
        for name in ["Retry-After", Fault::CODE_HEADER] {
            if let Some(value) = answer.headers().get(name) {
                response.headers.set(name, &value);
            }
        }
        response.body = answer.binary().await.map_err(failed)?;
        Ok(response)
    }
}

impl Transport for HostTransport {
    fn send(&self, request: Request) -> Task<'_, client::Result<Response>> {
        Box::pin(async move {
            if request.target.starts_with('/') {
                return self.ask_engine(request).await.map_err(Error::Unreachable);
            }
            let answer = until(self.pause(PATIENCE_SECONDS * 1000), self.fetch(request)).await;
            answer.ok_or(Error::TimedOut(PATIENCE_SECONDS))?.map_err(Error::Unreachable)
        })
    }

    fn pause(&self, millis: u32) -> Task<'_, ()> {
        Box::pin(TimeoutFuture::new(millis))
    }

    fn now(&self) -> Timestamp {
        browser::now()
    }

    fn request_id(&self) -> String {
        self.0.uuid()
    }
}

fn build(request: &Request, signal: &AbortSignal) -> Result<http::Request, String> {
    // gloo-net throws on a header that the browser refuses, such as a token with a line break.
    let headers = web_sys::Headers::new().map_err(thrown)?;
    for (name, value) in &request.headers.0 {
        headers
            .set(name, value)
            .map_err(|_| format!("{name} holds a character that can't be sent"))?;
    }
    let builder = RequestBuilder::new(&request.target)
        .method(request.method.parse().map_err(|_| "unknown method")?)
        .headers(http::Headers::from_raw(headers))
        .redirect(RequestRedirect::Manual)
        .cache(RequestCache::NoStore)
        .abort_signal(Some(signal));
    match request.body.as_slice() {
        [] => builder.build(),
        body => builder.body(Uint8Array::from(body)),
    }
    .map_err(failed)
}

fn thrown(error: JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or(error.as_string()).unwrap_or_default()
}

fn failed(error: gloo_net::Error) -> String {
    match error {
        gloo_net::Error::JsError(error) => error.message,
        other => other.to_string(),
    }
}
