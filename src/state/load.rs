//! Loading from the source, for every page: one hook owns waiting, refreshing and failing.

use futures_util::{
    FutureExt,
    future::{AbortHandle, abortable},
};
use gloo_timers::future::TimeoutFuture;
use veglas_app::follow::Snapshot;
use veglas_nvdb::client::{Error, Result};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Source, use_live, use_source};
use crate::{browser, shared::Shared};

/// NVDB allows a question each second about a set that is being processed.
const POLL_MS: u32 = 1000;

/// Work in the background, which stops when this is dropped.
pub struct Job(AbortHandle);

impl Job {
    pub fn start(work: impl Future<Output = ()> + 'static) -> Self {
        let (work, handle) = abortable(work.boxed_local());
        spawn_local(work.map(drop));
        Self(handle)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// When to load again, beside when the key changes.
pub enum Follow<T> {
    /// For what never changes.
    Nothing,
    /// When stored objects may have changed.
    Objects,
    /// When anything may have.
    Everything,
    /// The same, and on a source without a feed also each second while this holds.
    CloselyWhile(fn(&T) -> bool),
}

pub struct Loaded<T> {
    /// The latest that came. It stays while the next is on its way, so that nothing flickers.
    pub value: Option<Shared<T>>,
    /// The value is for the key that was asked for, not for an earlier one.
    pub is_current: bool,
    pub error: Option<Error>,
}

impl<T> Loaded<T> {
    pub fn current(&self) -> Option<&Shared<T>> {
        self.value.as_ref().filter(|_| self.is_current)
    }

    /// What to show: an earlier key's value will do while this one's is on its way.
    pub fn shown(&self) -> Option<&Shared<T>> {
        self.value.as_ref().filter(|_| self.is_current || self.error.is_none())
    }

    pub fn state(&self) -> LoadState {
        match (&self.error, &self.value) {
            (Some(error), _) => LoadState::Failed(error.clone()),
            (None, None) => LoadState::Loading,
            (None, Some(_)) => LoadState::Done,
        }
    }

    /// For a view that has no use for an earlier key's value.
    pub fn current_state(&self) -> LoadState {
        match self.state() {
            LoadState::Done if !self.is_current => LoadState::Loading,
            state => state,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum LoadState {
    Loading,
    Failed(Error),
    Done,
}

/// How the latest load ended.
struct Answer<K, T> {
    /// Counts the loads.
    round: u32,
    key: K,
    /// The snapshot's revisions when it began.
    revision: u32,
    objects_revision: u32,
    /// After a failure, this is from an earlier load.
    value: Option<(K, Shared<T>)>,
    error: Option<Error>,
}

impl<K, T> Answer<K, T> {
    fn is_polled(&self, follow: &Follow<T>, live: &Snapshot) -> bool {
        let Follow::CloselyWhile(holds) = follow else { return false };
        !live.capabilities.feed && self.value.as_ref().is_some_and(|(_, value)| holds(value))
    }

    fn is_outdated(&self, follow: &Follow<T>, live: &Snapshot) -> bool {
        match follow {
            Follow::Nothing if self.error.is_none() => false,
            Follow::Objects if self.error.is_none() => {
                self.objects_revision != live.objects_revision
            }
            _ => self.revision != live.revision || self.is_polled(follow, live),
        }
    }
}

/// Runs `load` when the source is ready, and again as `key` and `follow` say. A key of `None` loads
/// nothing.
#[hook]
pub fn use_load<K, T, F>(key: Option<K>, follow: Follow<T>, load: F) -> Loaded<T>
where
    K: Clone + PartialEq + 'static,
    T: 'static,
    F: AsyncFnOnce(&Source, &K) -> Result<T> + 'static,
{
    let (source, live) = (use_source(), use_live());
    let latest = use_state(|| None::<Answer<K, T>>);
    let key = key.filter(|_| live.is_ready());
    let answer = latest.as_ref().filter(|answer| Some(&answer.key) == key.as_ref());
    let earlier = latest.as_ref().and_then(|it| it.value.clone()).filter(|_| key.is_some());
    let loaded = Loaded {
        is_current: earlier.as_ref().is_some_and(|(of, _)| Some(of) == key.as_ref()),
        value: earlier.as_ref().map(|(_, value)| value.clone()),
        error: answer.and_then(|answer| answer.error.clone()),
    };

    // The round stays the same until its load ends, or a busy source would never let one finish.
    let is_due = answer.is_none_or(|answer| answer.is_outdated(&follow, &live));
    let round = is_due.then(|| latest.as_ref().map_or(0, |latest| latest.round + 1));
    let is_polled = answer.is_some_and(|answer| answer.is_polled(&follow, &live));
    use_effect_with((key, round), move |(key, round)| {
        if key.is_none() && latest.is_some() {
            latest.set(None);
        }
        let job = key.clone().zip(*round).map(|(key, round)| {
            Job::start(async move {
                if is_polled {
                    TimeoutFuture::new(POLL_MS).await;
                    browser::until_visible().await;
                }
                let (value, error) = match load(&source, &key).await {
                    Ok(value) => (Some((key.clone(), Shared::new(value))), None),
                    // What is gone, or no longer ours to see, must not stay on the screen.
                    Err(error) if matches!(error.status(), Some(403 | 404)) => (None, Some(error)),
                    Err(error) => (earlier, Some(error)),
                };
                let (revision, objects_revision) = (live.revision, live.objects_revision);
                latest.set(Some(Answer { round, key, revision, objects_revision, value, error }));
            })
        });
        || drop(job)
    });
    loaded
}
