//! Where the records of parts and replacements are kept: on the server, or for NVDB in an engine here.

use std::time::Duration;

use anyhow::Result;
use futures_util::lock::Mutex;
use veglas_api::{Client, User};
use veglas_core::Timestamp;
use veglas_engine::{Call, Engine};
use veglas_nvdb::{
    client::{self, Quirks, Task, Transport},
    http::{Request, Response},
};
use veglas_server::{Location, SqlStore, now, secret};

use crate::{remote::Remote, state};

pub enum Documents<'a> {
    OnServer(&'a Client),
    Here(Box<Client>),
}

impl<'a> Documents<'a> {
    pub fn open(remote: &'a Remote) -> Result<Self> {
        if remote.client.capabilities().documents {
            return Ok(Self::OnServer(&remote.client));
        }
        let store = SqlStore::open(&Location::Folder(state::folder()?.join("parts")))?;
        let client =
            Client::new(Box::new(Local(Mutex::new(Engine::new(store, secret()?)))), "", None);
        client.nvdb.set_quirks(Quirks::NONE);
        Ok(Self::Here(Box::new(client)))
    }

    /// `None` where nothing has ever been recorded.
    pub fn if_any(remote: &'a Remote) -> Result<Option<Self>> {
        let has_any =
            remote.client.capabilities().documents || state::folder()?.join("parts").exists();
        has_any.then(|| Self::open(remote)).transpose()
    }

    pub fn client(&self) -> &Client {
        match self {
            Self::OnServer(client) => client,
            Self::Here(client) => client,
        }
    }
}

struct Local(Mutex<Engine<SqlStore>>);

impl Transport for Local {
    fn send(&self, request: Request) -> Task<'_, client::Result<Response>> {
        Box::pin(async move {
            Ok(
                match Call::parse(
                    &request,
                    User { name: "local".into(), ..User::default() },
                    "",
                    false,
                ) {
                    Ok(call) => self.0.lock().await.call(call, now()).await,
                    Err(answer) => answer,
                },
            )
        })
    }

    fn pause(&self, millis: u32) -> Task<'_, ()> {
        Box::pin(tokio::time::sleep(Duration::from_millis(millis.into())))
    }

    fn now(&self) -> Timestamp {
        now()
    }

    fn request_id(&self) -> String {
        uuid::Uuid::new_v4().to_string()
    }
}
