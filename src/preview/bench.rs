//! The workbench as Yew state. It outlives a visit to another page.

use std::{ops::Deref, rc::Rc};

use veglas_app::workbench::{Action, Basis, Proposed, Workbench};
use veglas_words::Lang;
use yew::prelude::*;

use crate::env::Env;

#[derive(Default)]
struct State(Workbench);

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = self.0.clone();
        next.apply(action);
        Rc::new(Self(next))
    }
}

/// The workbench, and the way to change it.
#[derive(Clone)]
pub struct Bench(UseReducerHandle<State>);

#[hook]
pub fn use_bench() -> Bench {
    Bench(use_reducer(State::default))
}

impl Bench {
    pub fn dispatch(&self, action: Action) {
        self.0.dispatch(action);
    }

    pub fn callback<T: 'static>(&self, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |value| dispatcher.dispatch(action(value)))
    }

    /// For a button.
    pub fn on(&self, action: Action) -> Callback<()> {
        self.callback(move |()| action.clone())
    }

    /// Whether a proposal is judged against the source, and not against files.
    pub fn is_live(&self, env: &Env, proposed: &Proposed) -> bool {
        self.basis(proposed, env.snapshot()) == Basis::Source
    }
}

impl Deref for Bench {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        &self.0.0
    }
}

/// It changes with nearly every action, so it is not worth comparing.
impl PartialEq for Bench {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

pub fn name_of(proposed: &Proposed, lang: Lang) -> String {
    proposed.name().unwrap_or(lang.pick("Your lock", "Din lås")).to_owned()
}
