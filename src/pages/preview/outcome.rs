//! The verdict on what is chosen, and what to do about it.

use veglas_app::{
    diagram::Redraw,
    judgement::Judgement,
    workbench::{Action, Proposed, Provider},
};
use veglas_words::{Against, t};
use yew::prelude::*;

use super::{
    example::{Guide, TrialChoice},
    lock_advice::LockAdvice,
    name_of,
    sending::{SubmitPart, SubmitWhole, TakeLock},
};
use crate::{components::*, element::Shell, shared::Shared, state::*};

#[derive(Clone, Properties, PartialEq)]
pub struct JudgedProps {
    pub proposed: Proposed,
    pub judgement: Shared<Judgement>,
}

#[component]
pub fn OutcomeView(props: &JudgedProps) -> Html {
    let JudgedProps { proposed, judgement } = props;
    let (lang, live, options, workbench) = (use_lang(), use_live(), use_options(), use_workbench());
    let split = use_memo(judgement.clone(), |it| {
        (!it.report().verdict.is_clear()).then(|| it.assessment.split(None)).flatten()
    });
    let against = if judgement.is_live {
        live.against(lang)
    } else if workbench.files().iter().all(|file| file.info.provider == Provider::Host) {
        Against::new(judgement.evidence(), t!(lang, "origin-host"))
    } else {
        Against::files(lang, judgement.evidence(), live.now.plus_millis(-live.clock_offset))
    };
    let (form, is_lock) = (proposed.id, judgement.assessment.lock().is_some());
    let onredraw = proposed.is_form().then(|| {
        dispatch(&workbench, move |Redraw { old, new }| Action::Redraw { form, old, new })
    });
    html! {
        <>
            <VerdictBanner {judgement} {against} subject={name_of(proposed, lang)} advice={(*split).as_ref().map(|split| lang.can_go_now(split))} />
            if proposed.info.provider == Provider::Example {
                <Guide ..props.clone() />
            }
            <TrialChoice ..props.clone() />
            if judgement.report().pre_lock.is_some() && live.submitter(judgement.is_live, &options).is_none() {
                <div class="short">
                    <Field label={t!(lang, "preview-submitter")} value={workbench.submitter().to_owned()} oninput={dispatch(&workbench, Action::SetSubmitter)} />
                </div>
            }
            if judgement.is_live && is_lock && live.capabilities.lock_actions {
                <TakeLock ..props.clone() />
            } else if judgement.is_live && !is_lock && live.is_ready() {
                <SubmitWhole ..props.clone() />
            }
            <Findings {judgement} />
            <Diagram {judgement} {onredraw} />
            if options.shell != Shell::ChangeSet {
                if is_lock {
                    <LockAdvice ..props.clone() />
                } else {
                    <SetAdvice ..props.clone() />
                }
            }
            <Conflicts {judgement} />
        </>
    }
}

#[component]
fn SetAdvice(JudgedProps { proposed, judgement }: &JudgedProps) -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let Some(whole) = proposed.submission() else { return nothing() };
    let part_action = (judgement.is_live && live.is_ready()).then(|| {
        let proposed = proposed.clone();
        Callback::from(move |NumberedPart { number, part }| {
            html! {
                if !part.needs_attention {
                    <SubmitPart proposed={proposed.clone()} {number} {part} />
                }
            }
        })
    });
    let (is_known, name) = (judgement.report().gaps.is_empty(), name_of(proposed, lang));
    let name = if is_known {
        t!(lang, "pre-lock-name", name = name)
    } else {
        t!(lang, "pre-lock-partial-name", name = name)
    };
    let derive = dispatch(&workbench, {
        let (from, judgement) = (proposed.id, judgement.clone());
        move |()| Action::Derive {
            from,
            locks: judgement
                .assessment
                .pre_lock()
                .map(|lock| (name.clone(), lock))
                .into_iter()
                .collect(),
        }
    });
    html! {
        <Parts {judgement} {whole} {part_action}>
            if judgement.report().coverage.located > 0 {
                <p class="hint">
                    <Button look={Look::Quiet} label={t!(lang, "pre-lock-preview")} onclick={derive} />
                    if !is_known {
                        { " " }{ t!(lang, "pre-lock-partial") }
                    }
                </p>
            }
        </Parts>
    }
}
