//! The source of locks and change sets: this browser, a Veglås server or NVDB. Views ask about its
//! capabilities, never about which it is.

mod observer;
mod page;
mod sandbox;
mod sign_in;
mod transport;
mod waiting;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo_timers::future::TimeoutFuture;
use veglas_app::{
    follow::{Follower, Snapshot},
    patience::until,
};
use veglas_core::SequenceId;
use veglas_nvdb::client::{Client, Realm, Session, Task};
use veglas_words::Lang;
use yew::prelude::*;

use self::transport::HostTransport;
pub use self::{
    page::SourcePage,
    sign_in::{SetUpPage, unless_ready},
    waiting::{use_contents, use_waiting},
};
use crate::{
    browser,
    commands::Request,
    element::{Host, Options},
    shared::Shared,
};

/// How long the source gets to end a sign-in, before it is just forgotten here.
const SIGN_OUT_MS: u32 = 2000;

pub struct Source {
    pub client: Rc<Client>,
    follower: Follower,
    /// The engine in the browser, which keeps the drafts of a source that has no documents.
    shelf: Client,
    host: Host,
    pub lang: Cell<Lang>,
    /// The sets whose end of waiting the user wants to hear of.
    watched: RefCell<Vec<String>>,
    /// A fingerprint of each object that has been submitted from this tab, rising.
    pub sent_objects: RefCell<Vec<u64>>,
    redraw: Callback<()>,
    request: Callback<Request>,
}

impl Source {
    pub(crate) fn new(
        options: &Options,
        host: &Host,
        redraw: Callback<()>,
        request: Callback<Request>,
    ) -> Self {
        let client =
            |base, read_api| Client::new(Box::new(HostTransport(host.clone())), base, read_api);
        let base = options.source.as_deref().unwrap_or_default();
        let own = Rc::new(client(base, options.read_api.as_deref()));
        let source = Self {
            follower: Follower::new(Rc::clone(&own)),
            client: own,
            shelf: client("", None),
            host: host.clone(),
            lang: Cell::new(options.lang),
            watched: RefCell::default(),
            sent_objects: RefCell::default(),
            redraw,
            request,
        };
        source.client.set_session(source.recall_session());
        *source.watched.borrow_mut() =
            source.recall("watched").split_whitespace().map(str::to_owned).collect();
        *source.sent_objects.borrow_mut() =
            source.recall("sent").split(' ').flat_map(str::parse).collect();
        source
    }

    /// Keeps [`live`](Self::live) up with the source, until the task is dropped.
    pub fn follow(source: Shared<Self>) -> Task<'static, ()> {
        Box::pin(async move { source.follower.run(&source).await })
    }

    pub fn live(&self) -> Shared<Snapshot> {
        self.follower.snapshot().into()
    }

    /// The client that keeps drafts.
    pub async fn documents(&self) -> veglas_nvdb::client::Result<&Client> {
        if self.client.capabilities().documents {
            return Ok(&self.client);
        }
        if self.shelf.session().is_none() {
            let users = self.shelf.connect().await?.open_users;
            self.shelf.set_session(users.first().map(|user| Session::of_token(&user.name)));
        }
        Ok(&self.shelf)
    }

    /// Whether drafts are gone when the page closes, as they are where the host has given no storage.
    pub fn forgets_drafts(&self) -> bool {
        let keeper = if self.client.capabilities().documents { &self.client } else { &self.shelf };
        keeper.capabilities().not_stored.is_some()
    }

    /// Reads what has changed, now.
    pub fn refresh(&self) {
        self.follower.refresh();
    }

    /// Waits until what has changed is shown, for a command that changes so much that it takes a while.
    pub async fn catch_up(&self) {
        self.refresh();
        while self.follower.is_busy() {
            browser::let_draw().await;
        }
    }

    /// Reads everything again, look-ups too.
    pub fn reload(&self) {
        self.follower.reload();
    }

    pub fn use_session(&self, session: Option<Session>) {
        self.client.set_session(session);
        self.remember_session();
        self.reload();
    }

    /// Leaves nothing of the user in this tab's memory. Says whether the source has ended the sign-in too.
    pub async fn sign_out(&self) -> bool {
        let patience = TimeoutFuture::new(SIGN_OUT_MS);
        let is_ended = until(patience, self.client.sign_out()).await == Some(true);
        self.client.set_session(None);
        ["session", "watched", "sent"].into_iter().for_each(|what| self.remember(what, ""));
        is_ended
    }

    /// Asks for the road references along these link sequences, if the source has any.
    pub fn name_roads(&self, sequences: impl IntoIterator<Item = SequenceId>) {
        self.follower.name_roads(sequences);
    }

    pub fn is_watched(&self, id: &str) -> bool {
        self.watched.borrow().iter().any(|watched| watched == id)
    }

    pub fn watch(&self, id: &str, on: bool) {
        let watched = &mut *self.watched.borrow_mut();
        watched.retain(|other| other != id);
        watched.extend(on.then(|| id.to_owned()));
        self.remember("watched", &watched.join(" "));
    }

    pub fn remember_sent(&self, fingerprints: &[u64]) {
        self.remember(
            "sent",
            &fingerprints.iter().map(|print| format!("{print} ")).collect::<String>(),
        );
    }

    fn remember_session(&self) {
        let lines = self.client.session().map(|session| {
            let Session { token, refresh_token, realm, user_name, issued } = session;
            [
                token,
                refresh_token.unwrap_or_default(),
                realm.code().into(),
                issued.to_string(),
                user_name.unwrap_or_default(),
            ]
            .join("\n")
        });
        self.remember("session", &lines.unwrap_or_default());
    }

    fn recall_session(&self) -> Option<Session> {
        let lines = self.recall("session");
        let [token, refresh_token, realm, issued, user_name] =
            lines.split('\n').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let realm = Realm::ALL.into_iter().find(|known| known.code() == realm)?;
        Some(Session {
            token: token.into(),
            refresh_token: given(refresh_token),
            realm,
            user_name: given(user_name),
            issued: issued.parse().ok()?,
        })
    }

    /// Keeps a text for this tab and this source, where the page has given us somewhere to.
    fn remember(&self, what: &str, text: &str) {
        let _ = self.host.memory().map(|memory| memory.set_item(&self.memory_key(what), text));
    }

    fn recall(&self, what: &str) -> String {
        self.host
            .memory()
            .and_then(|memory| memory.get_item(&self.memory_key(what)).ok()?)
            .unwrap_or_default()
    }

    fn memory_key(&self, what: &str) -> String {
        format!("veglas.1.{what} {}", self.client.base())
    }
}
