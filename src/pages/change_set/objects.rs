//! The contents of a set that the source holds.

use std::rc::Rc;

use futures_util::future::try_join_all;
use veglas_app::{
    contents::Contents, judgement::Judgement, lists::short_id, parts::Whole, set_cache::Content,
};
use veglas_core::Evidence;
use veglas_nvdb::ChangeSetSummary;
use yew::prelude::*;

use crate::{
    components::ContentsView,
    shared::Shared,
    state::{Follow, use_contents_state, use_live, use_load},
};

#[derive(Properties, PartialEq)]
pub struct ObjectsProps {
    pub set: ChangeSetSummary,
    pub content: Shared<Content>,
    /// For a set that may yet run.
    pub judgement: Option<Shared<Judgement>>,
    /// With the stored objects, once they have come.
    pub evidence: Option<Shared<Evidence>>,
    /// If its objects have gone on in parts.
    pub whole: Option<Whole>,
}

#[component]
pub fn Objects(ObjectsProps { set, content, judgement, evidence, whole }: &ObjectsProps) -> Html {
    let (live, most) = (use_live(), use_contents_state().most_objects());
    let parts = use_load(whole.clone(), Follow::Everything, async |source, whole| {
        let read = async |id: &str| {
            Ok((source.digest(id).await?, source.sets.status(&source.client, id).await?))
        };
        try_join_all(whole.parts.iter().map(|part| read(&part.id))).await
    });
    let grounds = (
        content.clone(),
        judgement.clone(),
        evidence.clone(),
        set.status.clone(),
        most,
        parts.value,
    );
    let contents = use_memo(grounds, |(content, judgement, evidence, status, most, parts)| {
        let split = judgement.as_ref().and_then(|it| it.assessment.split(*most));
        let judged = judgement.as_ref().map(|it| &it.assessment).zip(split.as_ref());
        let mut contents = Contents::new(
            Rc::clone(&content.proposal),
            evidence.as_deref().unwrap_or(&live.evidence),
            judged,
            Some(status),
        );
        for (number, (digest, status)) in (1..).zip(parts.iter().flat_map(|parts| parts.iter())) {
            contents.add_part(number, digest, status);
        }
        contents
    });
    let text = use_memo(content.clone(), |content| Rc::clone(&content.text));
    html! { <ContentsView contents={Shared::from(contents)} text={Shared::from(text)} is_live=true name={short_id(&set.id).to_owned()} /> }
}
