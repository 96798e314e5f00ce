//! The source "This browser": the engine, stored in IndexedDB. The panel loads it on demand and
//! talks to it as to any server.

mod indexed_db;
#[cfg(feature = "testing")]
pub mod testing;

use futures_util::lock::Mutex;
use js_sys::{Array, Date, Uint8Array};
use veglas_api::Capabilities;
use veglas_core::Timestamp;
use veglas_engine::{Call, Engine, Store, StoreError, example_users, store::MemoryStore};
use veglas_nvdb::{
    Fault, Format,
    http::{Headers, Request, Response},
};
use wasm_bindgen::prelude::*;

use crate::indexed_db::IndexedDb;

enum Kept {
    Stored(Engine<IndexedDb>),
    /// The browser refused storage, for this reason. It is empty where the page has given none.
    InMemory(Engine<MemoryStore>, String),
}

#[wasm_bindgen]
pub struct LocalEngine(Mutex<Kept>);

fn now() -> Timestamp {
    Timestamp::from_millis(Date::now() as i64)
}

/// Opens the database `name`, or with no name an engine that stores nothing. A new one begins with
/// the example. `seed` should be random.
#[wasm_bindgen]
pub async fn open(name: Option<String>, seed: String) -> Result<LocalEngine, JsError> {
    let cause = match name {
        None => String::new(),
        Some(name) => match stored(&name, seed.clone()).await {
            Ok(engine) => return Ok(LocalEngine(Mutex::new(Kept::Stored(engine)))),
            Err(error @ StoreError::Newer(_)) => return Err(error.into()),
            Err(error) => error.to_string(),
        },
    };
    let mut engine = Engine::new(MemoryStore::default(), seed);
    engine.start_with_example(now()).await?;
    Ok(LocalEngine(Mutex::new(Kept::InMemory(engine, cause))))
}

async fn stored(name: &str, seed: String) -> Result<Engine<IndexedDb>, StoreError> {
    let mut engine = Engine::new(IndexedDb::open(name).await?, seed);
    engine.start_with_example(now()).await.map(|()| engine)
}

#[wasm_bindgen]
impl LocalEngine {
    /// `headers` has names and values by turns. Gives the status, the body and a refusal's code.
    pub async fn answer(
        &self,
        method: String,
        target: String,
        headers: Vec<String>,
        body: Vec<u8>,
    ) -> Array {
        let headers = Headers(
            headers.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect(),
        );
        let request = Request { method, target, headers, body };
        let response = match &mut *self.0.lock().await {
            Kept::Stored(engine) => answer(engine, &request, None).await,
            Kept::InMemory(engine, cause) => answer(engine, &request, Some(cause.clone())).await,
        };
        let (body, code) =
            (Uint8Array::from(response.body.as_slice()), response.headers.get(Fault::CODE_HEADER));
        Array::of3(&response.status.into(), &body, &code.into())
    }
}

async fn answer(
    engine: &mut Engine<impl Store>,
    request: &Request,
    not_stored: Option<String>,
) -> Response {
    if request.target == "/veglas/v1/capabilities" {
        let capabilities = Capabilities {
            sandbox: true,
            open_users: example_users(),
            not_stored,
            ..Capabilities::of_engine()
        };
        return Response::text(200, veglas_api::to_json(&capabilities));
    }
    let name = request.headers.get("Authorization").and_then(|value| value.strip_prefix("Bearer "));
    let Some(user) = example_users().into_iter().find(|user| user.is(name)) else {
        return Fault::new(401, "choose one of the example users").response(Format::Json);
    };
    match Call::parse(request, user, "", true)
        .and_then(|mut call| call.find_heir(&example_users()).map(|()| call))
    {
        Ok(call) => engine.call(call, now()).await,
        Err(response) => response,
    }
}
