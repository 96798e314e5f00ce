//! Runs what the user asks of the source: one command at a time, after a confirmation where there
//! is one, and with its outcome shown.

use std::rc::Rc;

use veglas_nvdb::client::{self, Task};
use veglas_words::say;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use crate::{
    browser,
    env::{Env, use_env},
    nodes,
    ui::{self, On, Tag, Tone},
};

type Outcome = client::Result<String>;

/// Gives a text to show. An empty one shows nothing.
#[derive(Clone)]
pub struct Command(Rc<dyn Run>);

impl Command {
    pub fn new(run: impl AsyncFn(&Env) -> Outcome + 'static) -> Self {
        Self(Rc::new(run))
    }

    /// `run` is also given the reason that the user typed.
    pub fn with_reason(run: impl AsyncFn(&Env, &str) -> Outcome + 'static) -> Self {
        Self(Rc::new(WithReason(run)))
    }
}

/// Boxes a command's own future. An `async` block around it would be compiled for each command.
trait Run {
    fn run<'a>(&'a self, env: &'a Env, reason: &'a str) -> Task<'a, Outcome>;
}

impl<F: AsyncFn(&Env) -> Outcome> Run for F {
    fn run<'a>(&'a self, env: &'a Env, _: &'a str) -> Task<'a, Outcome> {
        Box::pin(self(env))
    }
}

struct WithReason<F>(F);

impl<F: AsyncFn(&Env, &str) -> Outcome> Run for WithReason<F> {
    fn run<'a>(&'a self, env: &'a Env, reason: &'a str) -> Task<'a, Outcome> {
        Box::pin(self.0(env, reason))
    }
}

#[derive(Clone)]
pub struct Confirmation {
    pub question: String,
    pub consequences: Html,
    /// The label of the button that goes ahead.
    pub verb: &'static str,
    /// An administrator is acting on what is someone else's.
    pub needs_reason: bool,
    pub command: Command,
}

pub enum Request {
    Run(Command),
    Confirm(Confirmation),
    Tell(Tone, String),
    Dismiss,
    /// The user has signed out, and the next must find nothing of theirs.
    StartOver,
}

#[derive(Default)]
pub struct Desk {
    running: bool,
    queued: Option<(Command, String)>,
    asking: Option<Confirmation>,
    told: Option<(Tone, String)>,
}

impl Desk {
    pub fn take(&mut self, request: Request) {
        match request {
            // A second click on a button must not send a second request.
            Request::Run(_) | Request::Confirm(_) if self.running => {}
            Request::Run(command) => self.queued = Some((command, String::new())),
            Request::Confirm(confirmation) => self.asking = Some(confirmation),
            Request::Tell(tone, text) => self.told = Some((tone, text)),
            Request::Dismiss => self.told = None,
            Request::StartOver => {}
        }
    }
}

#[derive(Properties)]
pub struct DeskProps {
    pub desk: Rc<std::cell::RefCell<Desk>>,
}

impl PartialEq for DeskProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[component]
pub fn DeskView(DeskProps { desk }: &DeskProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let (dialog, reason, outcome) = (ui::use_node(), ui::use_node(), ui::use_node());
    let redraw = use_force_update();

    let queued = desk.borrow_mut().queued.take();
    if let Some((command, reason)) = queued {
        let (desk, env, redraw) = (Rc::clone(desk), env.clone(), redraw.clone());
        *desk.borrow_mut() = Desk { running: true, ..Desk::default() };
        spawn_local(async move {
            let told = match command.0.run(&env, &reason).await {
                Ok(text) => (!text.is_empty()).then_some((Tone::Good, text)),
                Err(error) => {
                    let cause = lang.client_error(&error);
                    env.host.emit_texts("error", &[("code", "source"), ("message", &cause)]);
                    Some((
                        Tone::Failed,
                        match error {
                            _ if error.leaves_outcome_unknown() => say!(
                                lang,
                                "It is not known whether that went through, so look before you try again: {cause}",
                                "Det er uvisst om det gikk gjennom, så se etter før du prøver igjen: {cause}"
                            ),
                            _ => say!(lang, "That did not work: {cause}", "Det gikk ikke: {cause}"),
                        },
                    ))
                }
            };
            let mut desk = desk.borrow_mut();
            (desk.running, desk.told) = (false, told.or(desk.told.take()));
            drop(desk);
            env.source.refresh();
            redraw.force_update();
        });
    }

    let Desk { running, asking, told, .. } = &*desk.borrow();
    let shown = dialog.clone();
    use_effect_with(asking.is_some(), move |asking| {
        if let Some(dialog) = shown.cast::<HtmlDialogElement>().filter(|_| *asking) {
            let _ = dialog.show_modal();
        }
    });
    // A command may take away the button that ran it, and the keyboard must not be left on nothing.
    let told_in = outcome.clone();
    use_effect_with(told.is_some(), move |is_told| {
        if *is_told && browser::has_lost_focus() {
            ui::focus(&told_in);
        }
    });
    let answer = |go_ahead: bool| {
        ui::action(
            (Rc::clone(desk), dialog.clone(), reason.clone(), redraw.clone()),
            move |(desk, dialog, reason, redraw)| {
                let reason = reason
                    .cast::<HtmlInputElement>()
                    .map(|field| field.value())
                    .unwrap_or_default();
                // Closing it, rather than just removing it, gives the focus back.
                dialog.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
                let asked = desk.borrow_mut().asking.take().filter(|_| go_ahead);
                desk.borrow_mut().queued = asked.map(|confirmation| (confirmation.command, reason));
                redraw.force_update();
            },
        )
    };
    let question = asking.as_ref().map(|asking| {
        let place = say!(lang, "This is done in {}.", "Dette gjøres i {}.", env.source_name());
        let label = lang.pick("Your reason, which is recorded", "Begrunnelse, som blir loggført");
        let field = asking
            .needs_reason
            .then(|| ui::required_field(label, &[("pattern", r".*\S.*")], &reason));
        let buttons = ui::row(nodes![
            ui::button("", lang.pick("Go back", "Gå tilbake"), answer(false)),
            ui::submit_button("primary", asking.verb)
        ]);
        let body = nodes![
            ui::tag("h2", "", nodes![&asking.question]),
            &asking.consequences,
            ui::hint(&place),
            field,
            buttons
        ];
        let cancel = answer(false);
        Tag::new(
            "dialog",
            &[("class", "card"), ("part", "dialog"), ("aria-label", &asking.question)],
        )
        .node_ref(&dialog)
        .on(On::oncancel, move |_: Event| cancel.emit(()))
        .around(nodes![ui::form(answer(true), body)])
    });
    let dismiss = || {
        ui::remove_button(
            lang.pick("Dismiss", "Lukk").into(),
            env.request.reform(|()| Request::Dismiss),
        )
    };
    let notice = match told {
        _ if *running => {
            Some(ui::note(Tone::Neutral, ui::busy(lang.pick("Working…", "Arbeider …"))))
        }
        Some((tone, text)) => {
            Some(ui::note(*tone, ui::tag("div", "spread", nodes![text, dismiss()])))
        }
        None => None,
    };
    let notice =
        Tag::new("div", &[("class", "notice"), ("aria-live", "polite"), ("tabindex", "-1")])
            .node_ref(&outcome)
            .around(nodes![notice]);
    ui::all(nodes![question, notice])
}
