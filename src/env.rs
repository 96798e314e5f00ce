//! What every component may need: language, time, the source, and the ways out.

use std::ops::Deref;

use veglas_app::follow::{Connection, Snapshot};
use veglas_core::Timestamp;
use veglas_nvdb::client;
use veglas_words::{Against, Lang, Names, say};
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::{
    browser,
    commands::{Command, Confirmation, Request},
    element::{Host, Options},
    route::Route,
    shared::Shared,
    source::Source,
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
    pub live: Shared<Snapshot>,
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
        Names::new(self.lang, &self.live.evidence)
    }

    /// `None` when there is no source.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.options.source.as_ref().map(|_| &*self.live)
    }

    /// Who will submit: whoever is signed in to the source, or else the user that the host names.
    pub fn submitter(&self, is_live: bool) -> Option<&str> {
        self.live.user_name().filter(|_| is_live).or(self.options.user.as_deref())
    }

    /// To follow "in": `this browser`, `NVDB production`.
    pub fn source_name(&self) -> String {
        let (lang, capabilities) = (self.lang, &self.live.capabilities);
        let address = self.source.client.base().split("://").last().unwrap_or_default();
        match &capabilities.environment {
            Some(environment) => environment.clone(),
            None if address.is_empty() => lang.pick("this browser", "denne nettleseren").into(),
            None if capabilities.history => {
                say!(lang, "the Veglås server {address}", "Veglås-serveren {address}")
            }
            None if self.live.connection == Connection::Connecting => address.into(),
            None => format!("NVDB ({address})"),
        }
    }

    /// The source's locks, for a verdict that was judged against them.
    pub fn against(&self) -> Against {
        let (lang, live) = (self.lang, &self.live);
        let mut origin = say!(lang, "in {}", "i {}", self.source_name());
        if live.is_example() {
            origin += lang.pick(", which holds example data", ", som har eksempeldata");
        }
        let can_be_old = !live.capabilities.history || live.trouble.is_some();
        if let Some(read) = live.read_at.filter(|_| can_be_old).map(browser::local_time) {
            origin +=
                &say!(lang, ", read at {}", ", lest kl. {}", read.get(11..16).unwrap_or_default());
        }
        Against::new(&live.evidence, origin)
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

    fn run(&self, command: Command) -> Callback<()> {
        self.action(move |env| env.request.emit(Request::Run(command.clone())))
    }

    /// Asks first.
    pub fn confirm(&self, confirmation: Confirmation) -> Callback<()> {
        self.action(move |env| env.request.emit(Request::Confirm(confirmation.clone())))
    }
}
