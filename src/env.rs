//! What every component may need: language, time, the source, and the ways out.

use std::ops::Deref;

use veglas_core::Timestamp;
use veglas_nvdb::client;
use veglas_words::{Lang, Names};
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::{
    browser,
    commands::{Command, Confirmation, Request},
    element::{Host, Options},
    route::Route,
    shared::Shared,
    source::{Live, Source},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Light, Self::Dark];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub fn from_name(name: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or(Self::Auto)
    }
}

pub struct Surroundings {
    pub lang: Lang,
    pub(crate) options: Options,
    pub host: Host,
    /// With no source, `live` never becomes ready and this is never asked anything.
    pub source: Shared<Source>,
    pub live: Shared<Live>,
    /// Goes to a page. `true` means that only a filter has changed.
    pub navigate: Callback<(Route, bool)>,
    pub request: Callback<Request>,
}

/// Replaced when anything in it changes, and often enough to keep ages right.
#[derive(Clone, PartialEq)]
pub struct Env(pub Shared<Surroundings>);

impl Deref for Env {
    type Target = Surroundings;

    fn deref(&self) -> &Surroundings {
        &self.0
    }
}

#[hook]
pub fn use_env() -> Env {
    use_context().expect_throw("the app provides an Env")
}

impl Env {
    /// The source's time, which in a sandbox can be ahead.
    pub fn now(&self) -> Timestamp {
        browser::now().plus_millis(self.live.clock_offset)
    }

    pub fn names(&self) -> Names<'_> {
        Names::new(self.lang, &self.live.checker)
    }

    pub fn go(&self, to: Route) {
        self.navigate.emit((to, false));
    }

    pub fn action(&self, act: impl Fn(&Self) + 'static) -> Callback<()> {
        crate::ui::action(self.clone(), act)
    }

    /// Runs a command against the source, and shows the text that it gives, or its error.
    pub fn command(
        &self,
        command: impl AsyncFn(&Self) -> client::Result<String> + 'static,
    ) -> Callback<()> {
        self.run(Command::new(command))
    }

    #[inline(never)]
    fn run(&self, command: Command) -> Callback<()> {
        self.action(move |env| env.request.emit(Request::Run(command.clone())))
    }

    /// Asks first.
    pub fn confirm(&self, confirmation: Confirmation) -> Callback<()> {
        self.action(move |env| env.request.emit(Request::Confirm(confirmation.clone())))
    }
}
