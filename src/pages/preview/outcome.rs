//! The verdict on what is chosen, and what to do about it.

use std::{path::Path, rc::Rc};

use veglas_app::{
    contents::Contents,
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
    validation::{Validation, ValidationView},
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
    let validated = use_state(|| None::<Validation>);
    let validation =
        (*validated).clone().filter(|it| it.proposal == Rc::clone(&judgement.proposal).into());
    let validate = use_commands().callback({
        let (whole, proposal, validated) = (
            proposed.submission(),
            Shared::from(Rc::clone(&judgement.proposal)),
            validated.setter(),
        );
        async move |source, ()| {
            let Some(whole) = &whole else { return Ok(None) };
            let status = Shared::new(source.client.nvdb.validate(&whole.text()).await?);
            validated.set(Some(Validation { proposal: proposal.clone(), status }));
            Ok(None)
        }
    });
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
                <div class="row">
                    <SubmitWhole ..props.clone() />
                    <Button label={t!(lang, "validate")} onclick={validate} />
                </div>
            }
            if let Some(validation) = validation.clone() {
                <ValidationView ..validation />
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
            if !is_lock {
                <Objects proposed={proposed.clone()} {judgement} {validation} />
            }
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

#[derive(Properties, PartialEq)]
struct ObjectsProps {
    proposed: Proposed,
    judgement: Shared<Judgement>,
    validation: Option<Validation>,
}

#[component]
fn Objects(ObjectsProps { proposed, judgement, validation }: &ObjectsProps) -> Html {
    let (lang, most) = (use_lang(), use_contents_state().most_objects());
    let contents =
        use_memo((judgement.clone(), most, validation.clone()), |(judgement, most, validation)| {
            let split = judgement.assessment.split(*most);
            let judged = split.as_ref().map(|split| (&judgement.assessment, split));
            let mut contents =
                Contents::new(Rc::clone(&judgement.proposal), judgement.evidence(), judged, None);
            validation.iter().for_each(|it| contents.add_notices(&it.status));
            contents
        });
    let text = use_memo(proposed.revision, |_| proposed.text().unwrap_or_default());
    let name =
        Path::new(&name_of(proposed, lang)).with_extension("").to_string_lossy().into_owned();
    html! { <ContentsView key={proposed.id.0} contents={Shared::from(contents)} text={Shared::from(text)} is_live={judgement.is_live} is_trial={judgement.is_trial} {name} /> }
}
