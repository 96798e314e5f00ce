//! Judges what is chosen, and shows the outcome or why there is none.

use std::rc::Rc;

use veglas_app::workbench::{Proposed, Provider};
use veglas_nvdb::Problem;
use veglas_words::t;
use yew::prelude::*;

use super::{
    batch::BatchView,
    details::Details,
    outcome::{JudgedProps, OutcomeView},
    sending::Submitted,
    unread::Unread,
    validation::Validation,
    welcome::Welcome,
};
use crate::{
    components::{Busy, LookupNote, NotReady, Note},
    element::Shell,
    shared::Shared,
    state::*,
};

#[component]
pub fn ResultView() -> Html {
    let (lang, live, options, workbench) = (use_lang(), use_live(), use_options(), use_workbench());
    let chosen = workbench.chosen();
    let against_source = workbench.proposals().iter().filter(|it| live.judges(&workbench, it));
    let lookups = use_lookups(
        against_source.filter_map(|it| it.content.clone().ok()).map(Shared::from).collect(),
    );

    let grounds =
        chosen.map(|it| Grounds::of(it, &workbench, &live, &options, lookups.evidence.as_ref()));
    let judgement =
        use_memo(grounds, |grounds| grounds.as_ref()?.judge(chosen?, &workbench).map(Shared::new));
    let is_for_host = !workbench.has_hosts_proposal()
        || chosen.is_some_and(|it| it.info.provider == Provider::Host);
    use_verdict_event((*judgement).clone().filter(|_| is_for_host));

    let validated = use_state(|| None::<Validation>);
    let is_current = |it: &Validation| {
        (*judgement).as_ref().is_some_and(|now| it.proposal == Rc::clone(&now.proposal).into())
    };
    let validation = (*validated).clone().filter(is_current);

    let body = match (chosen, &*judgement) {
        (Some(proposed), Some(judgement)) => {
            let judged = JudgedProps { proposed: proposed.clone(), judgement: judgement.clone() };
            html! { <OutcomeView {judged} validation={validation.clone()} onvalidated={validated.setter().to_callback().reform(Some)} /> }
        }
        (Some(Proposed { content: Err(error), .. }), None) => match error.problem() {
            Problem::NoStretch | Problem::NoTypes => html! {
                <Note>{ t!(lang, "preview-needs-more") }</Note>
            },
            _ => html! {
                <Note tone={Tone::Doubt}>{ t!(lang, "preview-unreadable", cause = lang.read_error(error)) }</Note>
            },
        },
        (Some(_), None) => html! { <NotReady /> },
        (None, _) if options.shell == Shell::ChangeSet => html! {
            <p class="hint">{ t!(lang, "preview-nothing-given") }</p>
        },
        (None, _) if workbench.has_own_evidence() => html! {
            <Note>{ t!(lang, "preview-needs-proposal") }</Note>
        },
        (None, _) => html! { <Welcome /> },
    };
    html! {
        <>
            if let Some(name) = workbench.reading() {
                <Busy label={t!(lang, "preview-reading", name = name)} />
            }
            for file in workbench.unread() {
                <Unread key={file.id.0} file={file.clone()} />
            }
            if let Some(trouble) = lookups.trouble {
                <LookupNote {trouble} onstop={lookups.stop} />
            }
            if !workbench.sent().is_empty() {
                <Submitted sent={workbench.sent().to_vec()} />
            }
            <BatchView source={lookups.evidence} />
            { body }
            if let Some(proposed) = chosen {
                <Details proposed={proposed.clone()} judgement={(*judgement).clone()} {validation} />
            }
        </>
    }
}
