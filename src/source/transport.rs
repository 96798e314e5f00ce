use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Error, Uint8Array};
use veglas_core::Timestamp;
use veglas_nvdb::{
    client::{Task, Transport},
    http::{Request, Response},
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::AbortController;

use crate::{browser, element::Host};

/// Sends through the element, which knows the host's own fetch and the engine in the browser.
pub struct HostTransport(pub Host);

/// Ends a request that nobody waits for any more, so that it doesn't keep one of the browser's few
/// connections.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Transport for HostTransport {
    fn send(
        &self,
        Request { method, target, headers, body }: Request,
    ) -> Task<'_, Result<Response, String>> {
        Box::pin(async move {
            let headers = headers.0.into_iter().flat_map(|(name, value)| [name, value]).collect();
            let cause = |error: JsValue| {
                error
                    .dyn_ref::<Error>()
                    .map(|error| error.message().into())
                    .or(error.as_string())
                    .unwrap_or_default()
            };
            let request = AbortOnDrop(AbortController::new().map_err(cause)?);
            let answer: Array = self
                .0
                .send(&method, &target, headers, &body, &request.0.signal())
                .await
                .map_err(cause)?
                .unchecked_into();
            let status = answer.get(0).as_f64().unwrap_or_default() as u16;
            let response = Response {
                body: answer.get(1).unchecked_into::<Uint8Array>().to_vec(),
                ..Response::empty(status)
            };
            Ok(response.header("Retry-After", &answer.get(2).as_string().unwrap_or_default()))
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
