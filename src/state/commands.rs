//! Runs what the user asks of the source: one command at a time, with its outcome shown.

use std::{cell::Cell, rc::Rc};

use veglas_nvdb::client::{self, Error, Task};
use veglas_words::{Lang, t};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Notice, Source, use_commands, use_host, use_lang};
use crate::{
    element::{Host, HostEvent},
    shared::Shared,
};

/// What a command gives: something to tell the user, or nothing.
pub type Outcome = client::Result<Option<Notice>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Activity {
    pub is_running: bool,
    pub notice: Option<Notice>,
    /// Counts the buttons that have gone from the page after they were used.
    pub buttons_gone: u32,
}

pub enum ActivityAction {
    Begin,
    End(Option<Notice>),
    Tell(Notice),
    Dismiss,
    ButtonGone,
}

impl Reducible for Activity {
    type Action = ActivityAction;

    fn reduce(self: Rc<Self>, action: ActivityAction) -> Rc<Self> {
        Rc::new(match action {
            ActivityAction::Begin => Self { is_running: true, notice: None, ..*self },
            ActivityAction::End(notice) => {
                Self { is_running: false, notice: notice.or(self.notice.clone()), ..*self }
            }
            ActivityAction::Tell(notice) => Self { notice: Some(notice), ..*self },
            ActivityAction::Dismiss => Self { notice: None, ..*self },
            ActivityAction::ButtonGone => {
                Self { buttons_gone: self.buttons_gone + 1, ..(*self).clone() }
            }
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Commands {
    source: Shared<Source>,
    host: Host,
    lang: Lang,
    activity: UseReducerDispatcher<Activity>,
    /// Set at once, so that a second click finds it before anything has been drawn.
    is_running: Shared<Cell<bool>>,
}

#[hook]
pub fn use_new_commands(
    source: Shared<Source>,
    activity: UseReducerDispatcher<Activity>,
) -> Commands {
    let is_running = use_ref(Cell::default).into();
    Commands { source, host: use_host(), lang: use_lang(), activity, is_running }
}

/// For a button that its own command may take off the page, and the keyboard's focus with it.
#[hook]
pub fn use_focus_rescue(is_in_use: bool) {
    let (activity, was_used) = (use_commands().activity, use_mut_ref(|| false));
    *was_used.borrow_mut() |= is_in_use;
    use_effect_with((), |()| {
        move || {
            if *was_used.borrow() {
                activity.dispatch(ActivityAction::ButtonGone);
            }
        }
    });
}

impl Commands {
    /// A callback that runs `command` with its value, unless another command is running.
    pub fn callback<T: 'static>(
        &self,
        command: impl AsyncFn(&Source, T) -> Outcome + 'static,
    ) -> Callback<T> {
        let (commands, command) = (self.clone(), Rc::new(command));
        Callback::from(move |value| {
            let (source, command) = (commands.source.clone(), Rc::clone(&command));
            commands.run(Box::pin(async move { command(&source, value).await }));
        })
    }

    pub fn is_running(&self) -> bool {
        self.is_running.get()
    }

    pub fn tell(&self, notice: Notice) {
        self.activity.dispatch(ActivityAction::Tell(notice));
    }

    pub fn dismiss(&self) {
        self.activity.dispatch(ActivityAction::Dismiss);
    }

    fn run(&self, command: Task<'static, Outcome>) {
        if self.is_running.replace(true) {
            return;
        }
        self.activity.dispatch(ActivityAction::Begin);
        let commands = self.clone();
        spawn_local(async move {
            let notice = command.await.unwrap_or_else(|error| Some(commands.report(&error)));
            commands.is_running.set(false);
            commands.activity.dispatch(ActivityAction::End(notice));
            commands.source.refresh();
        });
    }

    fn report(&self, error: &Error) -> Notice {
        let cause = self.lang.client_error(error);
        self.host.emit(HostEvent::Error { code: "source", message: &cause });
        Notice::failed(if error.leaves_outcome_unknown() {
            t!(self.lang, "command-in-doubt", cause = cause)
        } else {
            t!(self.lang, "command-failed", cause = cause)
        })
    }
}
