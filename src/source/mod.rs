//! The source of locks and change sets: this browser, a Veglås server or NVDB. Views ask about its
//! capabilities, never about which it is.

mod follow;
mod live;
mod page;
mod sandbox;
mod sign_in;
mod transport;
mod waiting;

use std::{
    cell::{Cell, RefCell},
    task::Waker,
};

use veglas_core::{Order, SequenceId};
use veglas_nvdb::client::{Client, Realm, Session};
use veglas_words::Lang;
use yew::prelude::*;

use self::transport::HostTransport;
pub use self::{
    live::Live,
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

pub struct Source {
    pub client: Client,
    /// The engine in the browser, which keeps the drafts of a source that has no documents.
    shelf: Client,
    host: Host,
    pub lang: Cell<Lang>,
    live: RefCell<Shared<Live>>,
    /// The sets whose end of waiting the user wants to hear of.
    watched: RefCell<Vec<String>>,
    /// A fingerprint of each object that has been submitted from this tab, rising.
    pub sent_objects: RefCell<Vec<u64>>,
    /// Link sequences whose road references have been asked for, and those yet to be fetched.
    roads_asked: RefCell<(Vec<SequenceId>, Vec<SequenceId>)>,
    wanted: Cell<Wanted>,
    is_reading: Cell<bool>,
    sleeper: Cell<Option<Waker>>,
    redraw: Callback<()>,
    request: Callback<Request>,
}

/// What to read next, without waiting for its time. Each includes those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Wanted {
    #[default]
    Nothing,
    Roads,
    Changes,
    Everything,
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
        let source = Self {
            client: client(
                options.source.as_deref().unwrap_or_default(),
                options.read_api.as_deref(),
            ),
            shelf: client("", None),
            host: host.clone(),
            lang: Cell::new(options.lang),
            live: RefCell::default(),
            watched: RefCell::default(),
            sent_objects: RefCell::default(),
            roads_asked: RefCell::default(),
            wanted: Cell::default(),
            is_reading: Cell::default(),
            sleeper: Cell::default(),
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

    pub fn live(&self) -> Shared<Live> {
        self.live.borrow().clone()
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

    /// Reads what has changed, now.
    pub fn refresh(&self) {
        self.want(Wanted::Changes);
    }

    /// Waits until what has changed is shown, for a command that changes so much that it takes a while.
    pub async fn catch_up(&self) {
        self.refresh();
        while self.wanted.get() != Wanted::Nothing || self.is_reading.get() {
            browser::let_draw().await;
        }
    }

    /// Reads everything again, look-ups too.
    pub fn reload(&self) {
        self.want(Wanted::Everything);
    }

    pub fn use_session(&self, session: Option<Session>) {
        self.client.set_session(session);
        self.remember_session();
        self.reload();
    }

    /// Asks for the road references along these link sequences, if the source has any.
    pub fn name_roads(&self, sequences: impl IntoIterator<Item = SequenceId>) {
        if !self.live.borrow().has_roads() {
            return;
        }
        let (asked, pending) = &mut *self.roads_asked.borrow_mut();
        pending.extend(
            sequences.into_iter().filter(|sequence| asked.binary_search(sequence).is_err()),
        );
        if !pending.is_empty() {
            pending.order_distinct();
            asked.extend(&*pending);
            asked.order_distinct();
            self.want(Wanted::Roads);
        }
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

    fn want(&self, wanted: Wanted) {
        self.wanted.set(self.wanted.get().max(wanted));
        self.sleeper.take().into_iter().for_each(Waker::wake);
    }

    fn publish(&self, live: Live) {
        *self.live.borrow_mut() = Shared::new(live);
        self.redraw.emit(());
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
