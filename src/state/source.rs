//! The source of locks and change sets: this browser, a Veglås server or NVDB. Views ask about its
//! capabilities, never about which it is.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use veglas_api::Client;
use veglas_app::{
    digest::Digest,
    follow::{Connection, Follower, Observer, Snapshot},
    overview::LastLook,
    parts::Whole,
    parts::Wholes,
    patience::until,
    repeats::OwnSets,
    replacing::Replacer,
    set_cache::SetCache,
    watching::{Event, Seen},
};
use veglas_core::{SequenceId, Timestamp};
use veglas_geo::Rect;
use veglas_nvdb::client::{Result, Session};
use yew::Callback;

use super::memory::{Kept, Memory};
use crate::{
    browser,
    element::{Host, HostTransport, Options},
};

/// How long the source gets to end a sign-in, before it is just forgotten here.
const SIGN_OUT_MS: u32 = 2000;
/// In objects. A tab has only a few megabytes to keep things in.
const LARGEST_KEPT_DIGEST: usize = 5000;

pub struct Source {
    pub client: Rc<Client>,
    pub sets: SetCache,
    follower: Follower,
    /// The engine in the browser, which keeps the drafts of a source that has no documents.
    local: Client,
    host: Host,
    memory: Memory,
    lasting_memory: Memory,
    /// What each user has been told of. `None` unless "Notify me" is on.
    watch: RefCell<Option<BTreeMap<String, Seen>>>,
    /// By user, for a page that has given us no memory.
    last_looks: RefCell<BTreeMap<String, LastLook>>,
    on_change: Callback<()>,
}

impl Source {
    pub(super) fn new(options: &Options, host: Host, on_change: Callback<()>) -> Self {
        let connect =
            |base, read_api| Client::new(Box::new(HostTransport(host.clone())), base, read_api);
        let client = Rc::new(connect(
            options.source.as_deref().unwrap_or_default(),
            options.read_api.as_deref(),
        ));
        let memory = Memory { storage: host.memory(), source: client.nvdb.base().into() };
        client.nvdb.set_session(memory.recall(Kept::Session));
        Self {
            follower: Follower::new(Rc::clone(&client)),
            client,
            local: connect("", None),
            watch: RefCell::new(memory.recall(Kept::Watch)),
            last_looks: RefCell::default(),
            sets: SetCache::default(),
            lasting_memory: Memory {
                storage: host.lasting_memory(),
                source: memory.source.clone(),
            },
            memory,
            host,
            on_change,
        }
    }

    /// Keeps the snapshot up with the source, until the future is dropped.
    pub(super) async fn follow(&self) {
        self.follower.run(self).await;
    }

    pub fn snapshot(&self) -> Rc<Snapshot> {
        self.follower.snapshot()
    }

    /// Reads what has changed, now.
    pub fn refresh(&self) {
        self.follower.refresh();
    }

    /// Reads everything again, objects too.
    pub fn reload(&self) {
        self.follower.reload();
    }

    /// Waits until what has changed is shown, for a command that changes so much that it takes a while.
    pub async fn catch_up(&self) {
        self.refresh();
        while self.follower.is_busy() {
            browser::let_draw().await;
        }
    }

    pub(super) fn name_roads(&self, sequences: &[SequenceId]) {
        self.follower.name_roads(sequences);
    }

    pub(super) async fn search_roads(&self, sequences: &[SequenceId]) {
        self.follower.search_roads(sequences).await;
    }

    /// Asks for the roads in a map's view, and says whether it is small enough for that.
    pub fn view_roads(&self, view: Rect) -> bool {
        self.follower.view_roads(view)
    }

    /// `None` until the user has chosen.
    pub fn shows_background(&self, address: &str) -> Option<bool> {
        self.lasting_memory.recall(Kept::Background(address))
    }

    pub fn keep_background(&self, address: &str, is_shown: bool) {
        self.lasting_memory.keep(Kept::Background(address), &is_shown);
    }

    /// The client that keeps drafts.
    pub async fn documents(&self) -> Result<&Client> {
        if self.client.capabilities().documents {
            return Ok(&self.client);
        }
        if self.local.nvdb.session().is_none() {
            let users = self.local.connect().await?.open_users;
            self.local.nvdb.set_session(users.first().map(|user| Session::of_token(&user.name)));
        }
        Ok(&self.local)
    }

    /// Whether drafts are gone when the page closes, as they are where the host has given no storage.
    pub fn forgets_drafts(&self) -> bool {
        let keeper = if self.client.capabilities().documents { &self.client } else { &self.local };
        keeper.capabilities().not_stored.is_some()
    }

    pub async fn replacer(&self) -> Result<Replacer<'_>> {
        Ok(Replacer { source: &self.client, documents: self.documents().await? })
    }

    /// The parts have been sent by now, so a failure only leaves them ungrouped.
    pub async fn record(&self, whole: Whole, beside: Option<&str>) {
        if let Ok(documents) = self.documents().await {
            let _ = whole.record(documents, beside).await;
        }
    }

    /// Without the record of parts, those are found only among the latest sets.
    pub async fn own_sets<'a>(&'a self, owner: Option<&'a str>) -> OwnSets<'a> {
        let wholes =
            async { Wholes::read(self.documents().await?).await }.await.unwrap_or_default();
        OwnSets { client: &self.client, cache: &self.sets, wholes, owner }
    }

    pub fn has_session(&self) -> bool {
        self.client.nvdb.session().is_some()
    }

    pub fn use_token(&self, token: &str) {
        self.client.nvdb.set_session(Some(Session::of_token(token)));
        self.signed_in();
    }

    /// Call it when the client has got a new session.
    pub fn signed_in(&self) {
        self.memory.keep(Kept::Session, &self.client.nvdb.session());
        self.reload();
    }

    /// Leaves nothing of the user in this tab's memory. Says whether the source has ended the sign-in too.
    pub async fn sign_out(&self) -> bool {
        let is_ended =
            until(TimeoutFuture::new(SIGN_OUT_MS), self.client.sign_out()).await == Some(true);
        self.client.nvdb.set_session(None);
        self.sets.clear();
        self.memory.forget_all();
        is_ended
    }

    pub fn is_notifying(&self) -> bool {
        self.watch.borrow().is_some()
    }

    pub fn set_notifying(&self, on: bool) {
        self.watch.replace(on.then(BTreeMap::new));
        self.memory.keep(Kept::Watch, &self.watch);
        self.reload();
    }

    /// What has happened to the user's sets and locks since this was last asked.
    pub(super) async fn news(&self, now: Timestamp) -> Result<Vec<Event>> {
        let user = self.snapshot().user.clone();
        let name = user.as_ref().map(|user| user.name.clone()).unwrap_or_default();
        let seen = self.watch.borrow().as_ref().and_then(|all| all.get(&name).cloned());
        let (events, seen) =
            seen.unwrap_or_default().look(&self.client, user.as_ref(), now).await?;
        let is_wanted =
            self.watch.borrow_mut().as_mut().map(|all| all.insert(name, seen)).is_some();
        self.memory.keep(Kept::Watch, &self.watch);
        Ok(if is_wanted { events } else { Vec::new() })
    }

    pub fn known_digest(&self, id: &str) -> Option<Rc<Digest>> {
        self.sets.known_digest(id)
    }

    /// On a source without a feed it also outlasts a reload, since that one is slow to ask.
    pub async fn digest(&self, id: &str) -> Result<Rc<Digest>> {
        if let Some(digest) = self.memory.recall(Kept::Digest(id)) {
            self.sets.add_digest(id, digest);
            return self.sets.digest(&self.client, id).await;
        }
        let digest = self.sets.digest(&self.client, id).await?;
        if !self.client.capabilities().feed
            && digest.objects <= LARGEST_KEPT_DIGEST
            && self.known_digest(id).is_some()
        {
            self.memory.keep(Kept::Digest(id), &*digest);
        }
        Ok(digest)
    }

    pub fn last_look(&self, user: &str) -> LastLook {
        let kept = self.lasting_memory.recall(Kept::LastLook(user));
        kept.or_else(|| self.last_looks.borrow().get(user).cloned()).unwrap_or_default()
    }

    pub fn keep_look(&self, user: &str, look: LastLook) {
        self.lasting_memory.keep(Kept::LastLook(user), &look);
        self.last_looks.borrow_mut().insert(user.into(), look);
    }
}

impl Observer for Source {
    fn is_watching(&self) -> bool {
        !browser::is_hidden() || self.is_notifying()
    }

    fn may_get_token(&self) -> bool {
        self.host.signs_in()
    }

    fn changed(&self, before: &Snapshot) {
        let now = self.snapshot();
        if now.connection == Connection::SignedOut
            || before.user.is_some() && before.user != now.user
        {
            self.sets.clear();
            self.memory.forget_digests();
        }
        // The token may have been renewed on the way.
        self.memory.keep(Kept::Session, &self.client.nvdb.session());
        self.on_change.emit(());
    }
}
