//! The one thing that helps a set on.

use veglas_app::{
    judgement::Judgement,
    notices::{self, Severity},
    overview::Need,
    sending::Submission,
};
use veglas_core::Split;
use veglas_nvdb::{ChangeSetSummary, client::SetAction};
use veglas_words::t;
use yew::prelude::*;

use super::entry::Surroundings;
use crate::{
    components::*,
    route::Route,
    shared::Shared,
    state::{Follow, use_lang, use_load},
};

#[derive(Properties, PartialEq)]
pub struct NextStepProps {
    pub set: ChangeSetSummary,
    /// These three are for a set that waits for a lock, once they have come.
    pub judgement: Option<Shared<Judgement>>,
    pub split: Option<Shared<Split>>,
    pub whole: Option<Submission>,
    pub around: Surroundings,
}

#[component]
pub fn NextStep(NextStepProps { set, judgement, split, whole, around }: &NextStepProps) -> Html {
    let lang = use_lang();
    let page = |id: &str, label: String| html! { <Link class="button" to={Route::ChangeSet(id.into())}>{ label }</Link> };
    let dismiss = |on: bool| {
        around.ondismiss.reform({
            let id = set.id.clone();
            move |()| (id.clone(), on)
        })
    };
    let replacing = around.pending_parts.as_ref().and_then(|parts| {
        parts.get(&set.id).or_else(|| parts.values().find(|replaced| **replaced == set.id))
    });
    let split = split.clone().filter(|split| !split.now().is_empty());
    match (Need::of(&set.status), replacing) {
        (None, _) => nothing(),
        (_, Some(replaced)) => page(replaced, t!(lang, "step-resume")),
        (Some(Need::Rejected), _) if around.last.is_dismissed(&set.id) => html! {
            <Button look={Look::Quiet} label={t!(lang, "step-undismiss")} onclick={dismiss(false)} />
        },
        (Some(Need::Rejected), _) => html! {
            <>
                { page(&set.id, t!(lang, "step-errors")) }
                <RemoveButton label={t!(lang, "step-dismiss")} onclick={dismiss(true)} />
            </>
        },
        // It may be a part of a replacement, which must not be started by itself.
        (Some(Need::NotStarted), _) if around.pending_parts.is_none() => {
            page(&set.id, t!(lang, "open"))
        }
        (Some(Need::NotStarted), _) => {
            html! { <SetActionButton action={SetAction::Start} sets={vec![set.clone()]} /> }
        }
        (Some(Need::Waiting), _) if !set.status.waits_for_lock() => {
            html! { <SetActionButton action={SetAction::Restart} sets={vec![set.clone()]} /> }
        }
        (Some(Need::Waiting), _) => match (judgement, split, whole) {
            (Some(judgement), Some(split), Some(whole)) => {
                html! { <Replace set={set.clone()} {judgement} whole={whole.clone()} {split} /> }
            }
            _ => page(&set.id, t!(lang, "step-whom")),
        },
    }
}

#[derive(Properties, PartialEq)]
pub struct ErrorsProps {
    pub id: AttrValue,
}

/// The commonest error of a rejected set. A list has none of them.
#[component]
pub fn Errors(ErrorsProps { id }: &ErrorsProps) -> Html {
    let lang = use_lang();
    let worst = use_load(Some(id.clone()), Follow::Nothing, async |source, id| {
        let groups = notices::groups(&source.sets.status(&source.client, id).await?, None);
        Ok(groups.into_iter().find(|group| group.severity == Severity::Error))
    });
    match worst.current().and_then(|worst| worst.as_ref()) {
        Some(group) if group.is_about_whole_set => lang.notice(&group.notice).into(),
        Some(group) => format!(
            "{}: {}",
            t!(lang, "count-objects", objects = group.objects()),
            lang.notice(&group.notice)
        )
        .into(),
        None => nothing(),
    }
}
