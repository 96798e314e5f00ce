//! The Preview page: will this lock or change set block?

mod bench;
mod example;
mod files;
mod intake;
mod lock_form;
mod repeats;
mod result;
mod sending;
mod unread;
mod welcome;

use veglas_app::workbench::{Action, Body, Proposed};
use yew::prelude::*;

pub use self::{
    bench::{Bench, name_of, use_bench},
    intake::provide,
    repeats::{Consignment, Repeats},
    sending::{LockEvent, send},
};
use self::{
    intake::{DropArea, Intake},
    lock_form::LockFormView,
    result::ResultView,
};
use crate::{drafts::SaveDraft, element::Shell, env::use_env, nodes, show, ui};

#[derive(Properties, PartialEq)]
pub struct BenchProps {
    pub bench: Bench,
}

#[component]
pub fn PreviewPage(BenchProps { bench }: &BenchProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let result = show!(ResultView { bench: bench.clone() });
    if env.options.shell == Shell::ChangeSet {
        return result;
    }
    let (chosen, is_given) = (bench.chosen(), bench.has_hosts_proposal());
    let composing = chosen.is_some_and(Proposed::is_form);
    let editor = chosen.and_then(|proposed| {
        let id = proposed.id;
        let edit = bench.callback(move |body| Action::SetBody(id, body));
        match &proposed.body {
            Body::Form(form) => {
                let is_live = bench.is_live(&env, proposed);
                let evidence = if is_live { &env.live.evidence } else { bench.evidence() };
                Some(show!(LockFormView {
                    form: form.clone(),
                    known: lock_form::Known(evidence.clone()),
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
                        bench.on(Action::ShowFile)
                    ),
                    ui::toggle(
                        lang.pick("Compose a lock", "Sett opp en lås"),
                        composing,
                        bench.on(Action::ShowForm)
                    ),
                ]
            ),
            editor,
            (!is_given).then(|| show!(Intake { bench: bench.clone() })),
        ],
    );
    let draft = chosen
        .filter(|_| env.options.source.is_some())
        .map(|it| show!(SaveDraft { bench: bench.clone() }, key = it.id.0));
    let side = nodes![files::files(&env, bench), nodes![draft]];
    let columns = ui::tag(
        "div",
        "workbench",
        vec![inputs, ui::tag("div", "stack result", vec![result]), ui::tag("div", "stack", side)],
    );
    let children = ui::page(lang.pick("Will it block?", "Vil det bli blokkert?"), vec![columns]);
    show!(DropArea { bench: bench.clone(), is_open: !is_given, children })
}
