//! Keeps [`Live`] up with the source, at the pace that the source allows.

use std::{future::poll_fn, pin::Pin, task::Poll};

use gloo_timers::future::TimeoutFuture;
use veglas_core::{Catalogue, Timestamp};
use veglas_nvdb::{
    Progress,
    client::{Error, Result, Session, Task},
    extension::User,
};
use veglas_words::say;

use super::{Live, Source, Wanted, live::Standing};
use crate::{browser, commands::Request, shared::Shared, ui::Tone};

const FEED_MS: i64 = 400;
/// NVDB asks to be polled at most each minute about what waits.
const LIST_MS: i64 = 60_000;
const RETRY_MS: i64 = 10_000;
/// How many readings of NVDB's locks a look-up is trusted for.
const LOOKUP_READINGS: u32 = 5;

struct Follower<'a> {
    source: &'a Source,
    connected: bool,
    /// The engine's revision that `Live` stands at. Empty asks for everything.
    since: String,
    last_read: Option<Timestamp>,
}

impl Source {
    pub fn follow(source: Shared<Self>) -> Task<'static, ()> {
        Box::pin(async move {
            let mut follower = Follower {
                source: &source,
                connected: false,
                since: String::new(),
                last_read: None,
            };
            let mut due = Timestamp::default();
            loop {
                let wanted = source.wanted.take();
                let is_looked_at = !browser::is_hidden() || !source.watched.borrow().is_empty();
                if wanted >= Wanted::Changes || is_looked_at && browser::now() >= due {
                    source.is_reading.set(true);
                    let pause = follower.read(wanted == Wanted::Everything).await;
                    source.is_reading.set(false);
                    due = browser::now().plus_millis(pause);
                }
                source.fetch_roads().await;
                source.sleep().await;
            }
        })
    }

    /// For a moment, or until something is wanted.
    async fn sleep(&self) {
        let mut timer = TimeoutFuture::new(FEED_MS as u32 + 10);
        poll_fn(|context| {
            self.sleeper.set(Some(context.waker().clone()));
            if self.wanted.get() == Wanted::Nothing {
                Pin::new(&mut timer).poll(context)
            } else {
                Poll::Ready(())
            }
        })
        .await;
    }

    /// A failure only leaves places named by their ids.
    async fn fetch_roads(&self) {
        let pending = std::mem::take(&mut self.roads_asked.borrow_mut().1);
        if let Ok(segments) = self.client.segments(&pending).await
            && !segments.is_empty()
        {
            let mut live = Live::clone(&self.live());
            live.checker.roads.add(segments);
            self.publish(live);
        }
    }

    async fn tell_about_watched(&self) {
        let watched = self.watched.borrow().clone();
        for id in watched {
            let Ok(status) = self.client.status(&id).await else { continue };
            if !matches!(status.progress, Progress::Waiting | Progress::Processing) {
                let lang = self.lang.get();
                let text = say!(
                    lang,
                    "Change set {id} has stopped waiting: {}.",
                    "Endringssett {id} venter ikke lenger: {}.",
                    lang.status(&status)
                );
                self.watch(&id, false);
                browser::notify(&text);
                self.request.emit(Request::Tell(
                    if status.progress.is_done() { Tone::Good } else { Tone::Doubt },
                    text,
                ));
            }
        }
    }
}

impl Follower<'_> {
    /// Reads once, and says how many milliseconds to wait before the next time.
    async fn read(&mut self, everything: bool) -> i64 {
        let (source, before) = (self.source, self.source.live());
        let mut live = Live::clone(&before);
        if everything {
            self.since.clear();
            live.objects_revision += 1;
        }
        let outcome = self.update(&mut live).await;
        let pace = if live.capabilities.history || source.client.base().is_empty() {
            FEED_MS
        } else {
            LIST_MS
        };
        source.remember_session();
        let (changed, pause) = match outcome {
            Ok(changed) => {
                self.last_read = Some(browser::now().plus_millis(live.clock_offset));
                (live.standing, live.trouble, live.read_at) =
                    (Standing::Ready, None, self.last_read);
                (changed, pace)
            }
            Err(Error::SignedOut) => {
                (live.standing, live.trouble, live.user, live.checker.locks) =
                    (Standing::SignedOut, None, None, Default::default());
                self.since.clear();
                (before.standing != Standing::SignedOut || before.trouble.is_some(), LIST_MS)
            }
            Err(error) => {
                live.doubt_locks();
                self.since.clear();
                if before.trouble.is_none() {
                    source.host.emit_texts(
                        "error",
                        &[("code", "source"), ("message", &source.lang.get().client_error(&error))],
                    );
                }
                (live.trouble, live.read_at) = (Some(error), self.last_read);
                (
                    before.trouble != live.trouble,
                    (pace * 2).min(if self.connected { RETRY_MS } else { 2000 }),
                )
            }
        };
        if changed {
            let has_arrived = live.keeps_preferences() && !before.is_ready();
            live.revision += u32::from(live.trouble.is_none());
            source.publish(live);
            source.tell_about_watched().await;
            if has_arrived && let Ok(json) = source.client.preferences().await {
                source.host.emit_texts("saved-preferences", &[("json", &json)]);
            }
        }
        pause
    }

    /// Says whether anything has changed.
    async fn update(&mut self, live: &mut Live) -> Result<bool> {
        let client = &self.source.client;
        if !self.connected {
            live.capabilities = client.connect().await?;
            live.checker.rules = live.capabilities.rules;
            self.connected = true;
            if let (None, Some(first)) = (client.session(), live.capabilities.open_users.first()) {
                client.set_session(Some(Session::of_token(&first.name)));
            }
        }
        if !live.capabilities.history {
            live.checker.locks = client.locks().await?.into();
            live.user = client
                .session()
                .and_then(|session| session.user_name)
                .map(|name| User { name, ..User::default() });
            live.objects_revision += u32::from(live.revision.is_multiple_of(LOOKUP_READINGS));
            if live.checker.catalogue.is_empty() {
                let types = client.catalogue().await;
                live.checker.catalogue_failed = types.is_err();
                live.checker.catalogue.extend(types.unwrap_or_default());
            }
            return Ok(true);
        }
        let feed = client.changes(&self.since).await?;
        if feed.revision == self.since {
            return Ok(false);
        }
        if feed.catalogue_changed {
            let mut catalogue = Catalogue::default();
            catalogue.extend(client.catalogue().await?);
            live.checker.catalogue = catalogue.into();
        }
        self.since.clone_from(&feed.revision);
        live.apply(feed);
        Ok(true)
    }
}
