//! The Preview page: will this lock or change set block?

mod example;
mod files;
mod intake;
mod lock_form;
mod welcome;
mod workbench;

use std::rc::Rc;

use veglas_nvdb::ProposalFile;
use yew::prelude::*;

pub use self::workbench::Workbench;
use self::{
    files::FileList,
    intake::{DropArea, Intake},
    lock_form::LockFormView,
    welcome::Welcome,
    workbench::{Action, Bench},
};
use crate::{
    env::{Env, use_env},
    report::{Judgement, ReportView},
    shared::Shared,
    ui::{self, Tone},
};

#[derive(Properties)]
pub struct BenchProps {
    pub workbench: Bench,
}

/// The workbench changes with nearly every action, so it is not worth comparing.
impl PartialEq for BenchProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[component]
pub fn PreviewPage(BenchProps { workbench }: &BenchProps) -> Html {
    let Env { lang, now, events, .. } = use_env();
    let composed = use_memo(workbench.form.clone(), |form| {
        form.scope().ok().map(ProposalFile::Lock).map(Shared::new)
    });
    let proposal = match workbench.composing {
        true => (*composed).clone(),
        false => workbench.chosen().map(|chosen| chosen.content.clone()),
    };
    let judgement = use_memo((workbench.checker.clone(), proposal), |(checker, proposal)| {
        Some(Shared::new(Judgement::new(checker.clone(), proposal.clone()?)))
    });
    use_effect_with((*judgement).clone(), move |judgement| {
        events.send("verdict", &judgement.as_ref().map(|judgement| &judgement.report));
    });

    let send = Action::sender(workbench);
    let redraw = use_callback(workbench.dispatcher(), |redraw, bench| {
        bench.dispatch(Action::Redraw(redraw))
    });
    let result = match &*judgement {
        Some(judgement) => html! {
            <ReportView {judgement} against={Rc::new(workbench.against(lang, now))} on_redraw={workbench.composing.then_some(redraw)} />
        },
        None if workbench.composing => ui::note(
            Tone::Neutral,
            lang.pick(
                "The verdict comes here as soon as the lock has a type and a stretch.",
                "Svaret kommer her så snart låsen har en type og en strekning.",
            )
            .into(),
        ),
        None => html!(<Welcome {workbench} />),
    };
    html! {
        <DropArea {workbench}>
            <h1>{ lang.pick("Will it block?", "Vil det bli blokkert?") }</h1>
            <div class="workbench">
                <section class="card" part="card">
                    <h2>{ lang.pick("What to check", "Hva som skal sjekkes") }</h2>
                    <div class="toggles">
                        { ui::toggle(lang.pick("A file", "En fil"), !workbench.composing, send.reform(|()| Action::Compose(false))) }
                        { ui::toggle(lang.pick("Compose a lock", "Sett opp en lås"), workbench.composing, send.reform(|()| Action::Compose(true))) }
                    </div>
                    if workbench.composing {
                        <LockFormView form={workbench.form.clone()} checker={&workbench.checker} on_change={send.reform(Action::Edit)} />
                    }
                    <Intake {workbench} />
                </section>
                <div class="stack result">{ result }</div>
                <FileList {workbench} />
            </div>
        </DropArea>
    }
}
