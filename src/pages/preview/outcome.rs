//! The verdict on what is chosen, and sending it.

use std::rc::Rc;

use veglas_app::{
    judgement::Judgement,
    workbench::{Action, Proposed, Provider},
};
use veglas_words::{Against, t};
use yew::prelude::*;

use super::{
    example::{Guide, TrialChoice},
    name_of,
    sending::{SubmitWhole, TakeLock},
    validation::{Validation, ValidationView},
};
use crate::{components::*, shared::Shared, state::*};

#[derive(Clone, Properties, PartialEq)]
pub struct JudgedProps {
    pub proposed: Proposed,
    pub judgement: Shared<Judgement>,
}

#[derive(Properties, PartialEq)]
pub struct OutcomeProps {
    pub judged: JudgedProps,
    pub validation: Option<Validation>,
    pub onvalidated: Callback<Validation>,
}

#[component]
pub fn OutcomeView(OutcomeProps { judged: props, validation, onvalidated }: &OutcomeProps) -> Html {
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
    let validate = use_commands().callback({
        let (whole, proposal, validated) = (
            proposed.submission(),
            Shared::from(Rc::clone(&judgement.proposal)),
            onvalidated.clone(),
        );
        async move |source, ()| {
            let Some(whole) = &whole else { return Ok(None) };
            let status = Shared::new(source.client.nvdb.validate(&whole.text()).await?);
            validated.emit(Validation { proposal: proposal.clone(), status });
            Ok(None)
        }
    });
    let is_lock = judgement.assessment.lock().is_some();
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
        </>
    }
}
