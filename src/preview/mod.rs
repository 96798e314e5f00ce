//! The Preview page: will this lock or change set block?

mod example;
mod files;
mod intake;
mod lock_form;
mod repeats;
mod result;
mod sending;
mod welcome;
mod workbench;

use yew::prelude::*;

pub use self::{
    intake::provide,
    lock_form::find_type,
    repeats::{Consignment, Repeats},
    sending::{LockEvent, send},
    workbench::{Bench, Body, Origin, Proposed, Workbench},
};
use self::{
    intake::{DropArea, Intake},
    lock_form::LockFormView,
    result::ResultView,
    workbench::Giver,
};
use crate::{
    drafts::SaveDraft,
    element::Shell,
    env::{Env, use_env},
    nodes, show, ui,
};

#[derive(Properties, PartialEq)]
pub struct BenchProps {
    pub bench: Bench,
}

impl Workbench {
    /// Whether anything needs the source's locks. The engine in the browser waits for that.
    pub fn needs_source(&self) -> bool {
        !self.proposals.is_empty()
            && self.evidence.iter().all(|file| file.origin.giver == Giver::Example)
    }

    /// Whether the verdict rests on files. The example's give way to a source that holds the same
    /// example, where the user can go on and submit.
    fn uses_files(&self, env: &Env) -> bool {
        let is_local = env.options.source.as_deref() == Some("");
        let holds_example =
            env.live.example || is_local && !env.live.is_ready() && env.live.trouble.is_none();
        // A host acts on the report, which doesn't say that it rests on example data.
        let is_from_host = self.chosen().is_some_and(|it| it.origin.giver == Giver::Host);
        env.options.source.is_none()
            || self.host_gives_evidence
            || is_from_host && holds_example
            || self
                .evidence
                .iter()
                .any(|file| file.origin.giver != Giver::Example || !holds_example)
    }
}

#[component]
pub fn PreviewPage(BenchProps { bench }: &BenchProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let result = show!(ResultView { bench: bench.clone() });
    if env.options.shell == Shell::ChangeSet {
        return result;
    }
    let chosen = bench.chosen();
    let composing = chosen.is_some_and(Proposed::is_form);
    let editor = chosen.and_then(|proposed| {
        let id = proposed.id;
        let edit = bench.action(move |workbench, body| workbench.set_body(id, body));
        match &proposed.body {
            Body::Form(form) => {
                let checker = if bench.uses_files(&env) {
                    bench.checker.catalogue.clone()
                } else {
                    env.live.checker.catalogue.clone()
                };
                Some(show!(LockFormView {
                    form: form.clone(),
                    catalogue: lock_form::Types(checker),
                    on_change: edit.reform(Body::Form)
                }))
            }
            Body::Text(text) => proposed.is_open.then(|| {
                let label = lang.pick("The file's text", "Filens tekst");
                ui::text_area(
                    label,
                    "14",
                    text,
                    proposed.content.is_err(),
                    edit.reform(|text: String| Body::Text(text.into())),
                )
            }),
        }
    });
    let inputs = ui::card(
        lang.pick("What to check", "Hva som skal sjekkes"),
        nodes![
            ui::tag(
                "div",
                "toggles",
                nodes![
                    ui::toggle(
                        lang.pick("A file", "En fil"),
                        !composing,
                        bench.action(|workbench, ()| workbench.compose(false))
                    ),
                    ui::toggle(
                        lang.pick("Compose a lock", "Sett opp en lås"),
                        composing,
                        bench.action(|workbench, ()| workbench.compose(true))
                    ),
                ]
            ),
            editor,
            show!(Intake { bench: bench.clone() }),
        ],
    );
    let draft = chosen
        .filter(|_| env.options.source.is_some())
        .map(|it| show!(SaveDraft { bench: bench.clone() }, key = it.id));
    let side = nodes![files::files(&env, bench), nodes![draft]];
    let columns = ui::tag(
        "div",
        "workbench",
        vec![inputs, ui::tag("div", "stack result", vec![result]), ui::tag("div", "stack", side)],
    );
    let children = ui::page(lang.pick("Will it block?", "Vil det bli blokkert?"), vec![columns]);
    show!(DropArea { bench: bench.clone(), children })
}
