//! Loading from the source, for every page: one hook owns waiting, refreshing and failing.

use std::{any::Any, rc::Rc};

use futures_util::future::{AbortHandle, abortable};
use gloo_timers::future::TimeoutFuture;
use veglas_nvdb::client::{self, Task};
use veglas_words::say;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::{
    browser,
    env::{Env, use_env},
    nodes,
    shared::Shared,
    ui::{self, Tone},
};

/// Work in the background, which stops when this is dropped.
pub struct Job(AbortHandle);

impl Job {
    pub fn start(work: Task<'static, ()>) -> Self {
        let (work, handle) = abortable(work);
        spawn_local(async move {
            let _stopped = work.await;
        });
        Self(handle)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub struct Loaded<T> {
    /// The latest that came. It stays while the next is on its way, so that nothing flickers.
    pub value: Option<Shared<T>>,
    /// The value is for the key that was asked for, not for an earlier one.
    pub is_current: bool,
    pub error: Option<client::Error>,
}

impl<T> Loaded<T> {
    pub fn current(&self) -> Option<&Shared<T>> {
        self.value.as_ref().filter(|_| self.is_current)
    }

    /// The loading state, the failed state, or `view` of the value.
    pub fn view(&self, env: &Env, view: impl FnOnce(&Shared<T>) -> Html) -> Html {
        states(
            env,
            self.error.as_ref(),
            self.value.as_ref().filter(|_| self.is_current || self.error.is_none()).map(view),
        )
    }
}

fn states(env: &Env, error: Option<&client::Error>, view: Option<Html>) -> Html {
    let lang = env.lang;
    // While the source is away, the frame says so once for all.
    let failure = error.filter(|_| env.live.trouble.is_none()).map(|error| {
        let text =
            say!(lang, "Could not load: {}.", "Kunne ikke laste: {}.", lang.client_error(error));
        let again = ui::button(
            "quiet",
            lang.pick("Try again", "Prøv igjen"),
            env.action(|env| env.source.reload()),
        );
        ui::note(Tone::Failed, ui::all(nodes![ui::text(&text), again]))
    });
    let waiting =
        (view.is_none() && error.is_none()).then(|| ui::busy(lang.pick("Loading…", "Laster …")));
    ui::all(nodes![failure, waiting, view])
}

/// When to load again, beside when the key changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Follow {
    /// What never changes.
    Nothing,
    Objects,
    Everything,
    /// Everything, and each second too. NVDB allows that while a set is being processed.
    Closely,
}

type Value = Rc<dyn Any>;

#[derive(Default)]
struct Loader {
    /// What was last asked for, and as of when.
    key: Option<String>,
    revision: u32,
    objects_revision: u32,
    job: Option<Job>,
    value: Option<(String, Value)>,
    error: Option<client::Error>,
}

/// Runs `load` when the source is ready, and again as `key` and `follow` say. A key of `None`
/// loads nothing.
#[hook]
pub fn use_load<T, F>(key: Option<String>, follow: Follow, load: F) -> Loaded<T>
where
    T: 'static,
    F: AsyncFnOnce(&Env) -> client::Result<T> + 'static,
{
    let (value, is_current, error) = use_any(key, follow, Box::new(load));
    Loaded {
        value: value.and_then(|value| value.downcast().ok()).map(Shared::from),
        is_current,
        error,
    }
}

trait Load {
    fn start(self: Box<Self>, env: &Env) -> Task<'_, client::Result<Value>>;
}

impl<T: 'static, F: AsyncFnOnce(&Env) -> client::Result<T> + 'static> Load for F {
    fn start(self: Box<Self>, env: &Env) -> Task<'_, client::Result<Value>> {
        Box::pin(async move { Ok(Rc::new(self(env).await?) as Value) })
    }
}

/// Not generic, so that it is compiled once.
#[hook]
fn use_any(
    key: Option<String>,
    follow: Follow,
    load: Box<dyn Load>,
) -> (Option<Value>, bool, Option<client::Error>) {
    let env = use_env();
    let redraw = use_force_update();
    let shared = use_mut_ref(Loader::default);
    let Some(key) = key.filter(|_| env.live.is_ready()) else {
        *shared.borrow_mut() = Loader::default();
        return (None, false, None);
    };
    let loader = &mut *shared.borrow_mut();
    let (live, is_new) = (&env.live, loader.key.as_ref() != Some(&key));
    let is_stale = match follow {
        Follow::Nothing if loader.error.is_none() => false,
        Follow::Objects if loader.error.is_none() => {
            loader.objects_revision != live.objects_revision
        }
        Follow::Closely => true,
        _ => loader.revision != live.revision,
    };
    // A load that is under way is left to finish, or a busy source would never let one.
    if is_new || is_stale && loader.job.is_none() {
        let pause = if follow == Follow::Closely && !is_new { 1000 } else { 0 };
        (loader.key, loader.revision, loader.objects_revision) =
            (Some(key.clone()), live.revision, live.objects_revision);
        loader.error.take_if(|_| is_new);
        let (env, weak, key) = (env.clone(), Rc::downgrade(&shared), key.clone());
        loader.job = Some(Job::start(Box::pin(async move {
            if pause > 0 {
                TimeoutFuture::new(pause).await;
                browser::until_visible().await;
            }
            let outcome = load.start(&env).await;
            let Some(shared) = weak.upgrade() else { return };
            let mut loader = shared.borrow_mut();
            (loader.job, loader.error) = (None, outcome.as_ref().err().cloned());
            // What is gone, or no longer ours to see, must not stay on the screen.
            let stands =
                !matches!(loader.error.as_ref().and_then(client::Error::status), Some(403 | 404));
            loader.value =
                outcome.ok().map(|value| (key, value)).or(loader.value.take().filter(|_| stands));
            drop(loader);
            redraw.force_update();
        })));
    }
    let is_current = loader.value.as_ref().is_some_and(|(of, _)| *of == key);
    (loader.value.as_ref().map(|(_, value)| Rc::clone(value)), is_current, loader.error.clone())
}
