//! Why a set waits. The source's own list of blockers is the truth, and ours stands beside it.

use std::{rc::Rc, sync::Arc};

use veglas_app::{judgement::Judgement, sending::Submission};
use veglas_core::LockId;
use veglas_nvdb::{ChangeSetSummary, Progress};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::*,
    shared::Shared,
    state::{Tone, use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct ExplanationProps {
    pub set: ChangeSetSummary,
    pub judgement: Shared<Judgement>,
    pub whole: Submission,
    /// What the set was read from.
    pub text: Shared<Rc<str>>,
}

#[component]
pub fn Explanation(ExplanationProps { set, judgement, whole, text }: &ExplanationProps) -> Html {
    let (lang, live, status, report) = (use_lang(), use_live(), &set.status, judgement.report());
    let unexplained = report.unexplained(&status.blocking_locks);
    let is_explained =
        unexplained.is_empty() && !(status.waits_for_lock() && status.blocking_locks.is_empty());
    html! {
        <>
            if !unexplained.is_empty() {
                <Note tone={Tone::Doubt}>{ lang.unexplained(&unexplained) }</Note>
                <NamedBlockers ids={unexplained} />
            }
            if is_explained && !status.waits_for_lock() {
                <Note tone={Tone::from(report.verdict)}>
                    { t!(lang, "set-checked-now", verdict = lang.headline(report, &live.against(lang))) }
                </Note>
            }
            <Findings {judgement} />
            if is_explained && !report.conflicts.is_empty() {
                <Parts {judgement} whole={whole.clone()}>
                    if status.progress == Progress::Waiting && !live.may_replace(status) {
                        <p class="hint">{ t!(lang, "replace-owner-only") }</p>
                    }
                </Parts>
            }
            <Whereabouts judgement={judgement.clone()} {text} subject={set.id.clone()} is_live=true />
            <Conflicts {judgement} />
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct NamedBlockersProps {
    pub ids: Vec<LockId>,
}

/// What the lock list says of blockers, when the set's content doesn't explain them.
#[component]
pub fn NamedBlockers(NamedBlockersProps { ids }: &NamedBlockersProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let (shown, more) = use_more(ids.len(), 6);
    html! {
        <Card title={t!(lang, "set-named-blockers", locks = ids.len())}>
            for id in &ids[..shown] {
                <article class="blocker" part="blocker">
                    if let Some(lock) = live.evidence.locks().get(*id) {
                        <h3><LockHeading lock={Arc::clone(lock)} /></h3>
                        <p class="hint">{ live.names(lang).scope(&lock.scope) }</p>
                        <LockNoteView id={*id} />
                        <LockStrips lock={Arc::clone(lock)} most=3 />
                    } else {
                        <p>{ t!(lang, "set-blocker-gone", id = id) }</p>
                    }
                </article>
            }
            <ShowMore ..more />
        </Card>
    }
}
