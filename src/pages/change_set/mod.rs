//! One change set: where it stands, why, and what to do.

mod actions;
mod explanation;
mod lead;
mod objects;
mod replacing;

use std::rc::Rc;

use veglas_api::History;
use veglas_app::{judgement::Judgement, sending::Submission};
use veglas_nvdb::{ChangeSetSummary, Input, Progress, ProposalFile, Status, client::Result};
use veglas_words::t;
use yew::prelude::*;

use self::{
    actions::Actions,
    explanation::{Explanation, NamedBlockers},
    lead::Lead,
    objects::{Notices, Objects},
    replacing::Interrupted,
};
use crate::{browser, components::*, element::Shell, shared::Shared, state::*};

struct Standing {
    set: ChangeSetSummary,
    history: Option<History>,
    /// The document of a replacement that was interrupted.
    replacement: Option<String>,
}

impl Standing {
    async fn read(source: &Source, id: &str) -> Result<Self> {
        let client = &source.client;
        let set = ChangeSetSummary {
            id: id.into(),
            status: client.nvdb.status(id).await?,
            ..Default::default()
        };
        let history =
            if client.capabilities().history { Some(client.set_history(id).await?) } else { None };
        let unfinished = async { source.replacer().await?.unfinished(id).await };
        Ok(Self { set, history, replacement: unfinished.await.unwrap_or_default().pop() })
    }
}

struct Content {
    text: Rc<str>,
    proposal: Shared<ProposalFile>,
}

#[derive(Properties, PartialEq)]
pub struct ChangeSetProps {
    pub id: AttrValue,
}

#[component]
pub fn ChangeSetPage(ChangeSetProps { id }: &ChangeSetProps) -> Html {
    let (lang, options) = (use_lang(), use_options());
    let follow = Follow::CloselyWhile(|it: &Standing| it.set.status.is_under_way());
    let standing =
        use_load(Some(id.clone()), follow, async |source, id| Standing::read(source, id).await);
    let content = use_load(Some(id.clone()), Follow::Nothing, async |source, id| {
        let text: Rc<str> = source.client.nvdb.change_set(id).await?.into();
        Ok(Content { proposal: Shared::new(Input::from_text(&*text)?.proposal()?), text })
    });

    let status = standing.value.as_ref().map(|it| &it.set.status);
    let proposal = content.value.as_ref().map(|it| it.proposal.clone());
    let open = proposal.clone().filter(|_| {
        status.is_some_and(|it| matches!(it.progress, Progress::NotStarted | Progress::Waiting))
    });
    let lookups = use_lookups(Vec::from_iter(open.clone()));
    let judgement = use_memo(
        (open, status.and_then(Status::named_blockers), lookups.evidence),
        |(open, named, evidence)| {
            Judgement::of_registered(open.clone()?.into(), named.clone(), evidence.as_ref()?)
                .map(Shared::new)
        },
    );
    use_verdict_event((*judgement).clone().filter(|_| options.shell == Shell::ChangeSet));

    let file = proposal.as_deref().filter(|_| status.is_some()).and_then(ProposalFile::change_set);
    let whole = content
        .value
        .as_ref()
        .and_then(|it| Submission::whole(it.proposal.clone().into(), Rc::clone(&it.text)));
    let facts = |status: &Status| {
        vec![
            (t!(lang, "id"), Some(id.to_string())),
            (t!(lang, "owner"), status.owner.clone()),
            (t!(lang, "client"), status.client.clone()),
            (t!(lang, "received"), status.received.map(browser::local_time)),
            (t!(lang, "set-updated"), status.updated.map(browser::local_time)),
            (t!(lang, "set-catalogue"), file.and_then(|file| file.catalogue_version.clone())),
            (
                t!(lang, "set-pre-lock"),
                file.and_then(|file| file.set.pre_lock.as_ref()).map(|lock| lock.id.to_string()),
            ),
        ]
    };
    html! {
        <>
            <h1>{ file.and_then(|file| file.reference.clone()).unwrap_or_else(|| t!(lang, "set-name", name = id.as_str())) }</h1>
            <LoadStatus state={standing.state()} />
            if let Some(Standing { set, history, replacement }) = standing.value.as_deref() {
                <Lead status={set.status.clone()} history={history.clone()} />
                if let Some(document) = replacement.clone() {
                    <Interrupted {document} />
                }
                <Actions set={set.clone()} text={content.value.as_ref().map(|it| AttrValue::from(Rc::clone(&it.text)))} />
                if let Some(trouble) = lookups.trouble {
                    <LookupNote {trouble} onstop={lookups.stop} />
                }
                if let Some((judgement, whole)) = (*judgement).clone().zip(whole) {
                    <Explanation set={set.clone()} {judgement} {whole} />
                } else if !set.status.blocking_locks.is_empty() {
                    <NamedBlockers ids={set.status.blocking_locks.clone()} />
                }
                if content.error.as_ref().is_some_and(|error| error.status() == Some(403)) {
                    <p class="hint">{ t!(lang, "set-content-hidden") }</p>
                } else {
                    <LoadStatus state={content.state()} />
                }
                <Notices status={set.status.clone()} />
                if let Some(proposal) = proposal.clone() {
                    <Objects {proposal} />
                }
                <div class="columns">
                    <Card title={t!(lang, "details")}><Facts facts={facts(&set.status)} /></Card>
                    if let Some(history) = history {
                        <Timeline events={history.events.clone()} />
                    }
                </div>
            }
        </>
    }
}
