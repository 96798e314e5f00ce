//! The contents of a set that the source holds.

use std::rc::Rc;

use veglas_app::{contents::Contents, judgement::Judgement, lists::short_id, set_cache::Content};
use veglas_core::Evidence;
use veglas_nvdb::ChangeSetSummary;
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Card, ContentsView, LoadStatus, RepeatList},
    shared::Shared,
    state::{Follow, use_contents_state, use_lang, use_live, use_load},
};

#[derive(Properties, PartialEq)]
pub struct ObjectsProps {
    pub set: ChangeSetSummary,
    pub content: Shared<Content>,
    /// For a set that may yet run.
    pub judgement: Option<Shared<Judgement>>,
    /// With the stored objects, once they have come.
    pub evidence: Option<Shared<Evidence>>,
}

#[component]
pub fn Objects(ObjectsProps { set, content, judgement, evidence }: &ObjectsProps) -> Html {
    let (lang, live, most) = (use_lang(), use_live(), use_contents_state().most_objects());
    let given_up = set.status.is_given_up().then(|| (set.id.clone(), set.status.owner.clone()));
    let parts = use_load(given_up, Follow::Everything, async |source, (id, owner)| {
        source.own_sets(owner.as_deref()).await.successors(id).await
    });
    let state = parts.state();
    let unrecorded: Vec<_> = parts
        .value
        .iter()
        .flat_map(|all| all.iter())
        .filter(|it| it.part.is_none())
        .cloned()
        .collect();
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
        parts.iter().flat_map(|all| all.iter()).for_each(|part| contents.add_successor(part));
        contents
    });
    let text = use_memo(content.clone(), |content| Rc::clone(&content.text));
    html! {
        <>
            if set.status.is_given_up() {
                <LoadStatus {state} />
            }
            if !unrecorded.is_empty() {
                <Card title={t!(lang, "set-sent-elsewhere")}><RepeatList repeats={unrecorded} /></Card>
            }
            <ContentsView contents={Shared::from(contents)} text={Shared::from(text)} is_live=true name={short_id(&set.id).to_owned()} />
        </>
    }
}
