//! The source's own validator, which also checks properties.

use std::rc::Rc;

use veglas_app::notices;
use veglas_nvdb::{Progress, ProposalFile, Status};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Card, Note, NoticeGroups},
    shared::Shared,
    state::{Tone, use_lang},
};

/// What the validator has said of one content.
#[derive(Clone, Properties, PartialEq)]
pub struct Validation {
    pub proposal: Shared<ProposalFile>,
    pub status: Shared<Status>,
}

#[component]
pub fn ValidationView(validation: &Validation) -> Html {
    let lang = use_lang();
    let groups = use_memo(validation.clone(), |it| {
        notices::groups(&it.status, it.proposal.change_set().map(|file| &*file.set))
    });
    let has_errors = groups.iter().any(|group| group.severity == notices::Severity::Error);
    let (tone, outcome) = match &validation.status.progress {
        progress if has_errors || *progress == Progress::Rejected => {
            (Tone::Failed, t!(lang, "validation-failed"))
        }
        _ => (Tone::Neutral, t!(lang, "validation-passed")),
    };
    html! {
        <Card title={t!(lang, "validation-title")}>
            <Note {tone}>{ outcome }</Note>
            <NoticeGroups groups={Shared::from(Rc::clone(&groups))} proposal={validation.proposal.clone()} />
        </Card>
    }
}
