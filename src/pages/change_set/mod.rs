//! One change set: where it stands, why, what to do, and what is in it.

mod actions;
mod explanation;
mod footprint;
mod lead;
mod objects;
mod parts;
mod rejection;
mod statement;

use std::rc::Rc;

use veglas_api::History;
use veglas_app::lists::find_ids;
use veglas_nvdb::{ChangeSetFile, ChangeSetSummary, Progress, client::Result};
use veglas_words::{Lang, t};
use yew::prelude::*;

use self::{
    actions::Actions,
    explanation::{Explanation, NamedBlockers},
    footprint::Footprint,
    lead::Lead,
    objects::Objects,
    parts::SentParts,
    rejection::Notices,
    statement::Statement,
};
use crate::{browser, components::*, element::Shell, route::Route, shared::Shared, state::*};

#[derive(Properties, PartialEq)]
pub struct ChangeSetProps {
    /// The whole id, or the start of it.
    pub id: AttrValue,
}

#[component]
pub fn ChangeSetPage(ChangeSetProps { id }: &ChangeSetProps) -> Html {
    let lang = use_lang();
    let found = use_load(Some(id.clone()), Follow::Nothing, async |source, id| {
        find_ids(&source.client, id).await
    });
    match found.current().map(|ids| ids.as_slice()) {
        None => html! { <LoadStatus state={found.state()} /> },
        Some([id]) => html! { <ContentsScope><SetView id={id.clone()} /></ContentsScope> },
        Some([]) => html! {
            <Empty why={t!(lang, "set-not-found", name = id.as_str())}>
                <Link to={Route::ChangeSets(Default::default())}>{ t!(lang, "overview-all") }</Link>
            </Empty>
        },
        Some(ids) => html! {
            <Card title={t!(lang, "set-ambiguous", sets = ids.len(), name = id.as_str())}>
                <ul class="entries">
                    for id in ids.iter().take(25) {
                        <li><div><SetLink id={id.clone()} /><p class="hint"><code>{ id }</code></p></div></li>
                    }
                </ul>
            </Card>
        },
    }
}

struct Standing {
    set: ChangeSetSummary,
    history: Option<History>,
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
        Ok(Self { set, history })
    }
}

#[component]
fn SetView(ChangeSetProps { id }: &ChangeSetProps) -> Html {
    let (lang, live, options, wholes, digest) =
        (use_lang(), use_live(), use_options(), use_wholes(), use_digest(id));
    let follow = Follow::CloselyWhile(|it: &Standing| it.set.status.is_under_way());
    let standing =
        use_load(Some(id.clone()), follow, async |source, id| Standing::read(source, id).await);
    let interrupted = use_load(Some(id.clone()), Follow::Everything, async |source, id| {
        source.replacer().await?.unfinished(id).await
    });
    let status = standing.value.as_ref().map(|it| &it.set.status);
    let Registered { content, lookups, judgement, split } = use_registered(id, status);

    let is_open =
        status.is_some_and(|it| matches!(it.progress, Progress::NotStarted | Progress::Waiting));
    let (verdict, split) = (judgement.clone().filter(|_| is_open), split.filter(|_| is_open));
    use_verdict_event(verdict.clone().filter(|_| options.shell == Shell::ChangeSet));

    let (names, digest) = (live.names(lang), digest.filter(|_| status.is_some()));
    let title = digest
        .as_ref()
        .map_or_else(|| t!(lang, "set-name", name = id.as_str()), |digest| names.set_name(digest));
    let text = Shared::from(use_memo(content.value.clone(), |it| {
        it.as_ref().map(|it| Rc::clone(&it.text)).unwrap_or_default()
    }));
    let whole = content.value.as_ref().and_then(|content| content.submission());
    html! {
        <>
            <div>
                <h1>{ &title }</h1>
                if digest.is_some() {
                    <p class="hint"><SetSummary {id} /></p>
                }
            </div>
            <LoadStatus state={standing.state()} />
            if let Some(Standing { set, history }) = standing.value.as_deref() {
                <Lead set={set.clone()} history={history.clone()} judgement={verdict.clone()} split={split.clone()} wholes={wholes.clone()} />
                if let Some(document) = interrupted.value.and_then(|documents| documents.last().cloned()) {
                    <Interrupted {document} />
                }
                <div class="toolbar">
                    <Actions set={set.clone()} judgement={verdict.clone()} whole={whole.clone()} />
                    if set.status.waits_for_lock() {
                        <Statement set={set.clone()} {title} judgement={verdict.clone()} {split} />
                    }
                </div>
                if let Some(whole) = wholes.made_from(id) {
                    <SentParts whole={whole.clone()} wholes={wholes.clone()} />
                }
                <Notices set={set.clone()} has_parts={wholes.made_from(id).is_some()} judgement={judgement.clone()} whole={whole.clone()} proposal={content.value.as_ref().map(|it| Shared::from(Rc::clone(&it.proposal)))} />
                if let Some(trouble) = lookups.trouble {
                    <LookupNote {trouble} onstop={lookups.stop} />
                }
                if let Some((judgement, whole)) = verdict.clone().zip(whole) {
                    <Explanation set={set.clone()} {judgement} {whole} text={text.clone()} />
                } else if !set.status.blocking_locks.is_empty() {
                    <NamedBlockers ids={set.status.blocking_locks.clone()} />
                }
                if let Some(judgement) = judgement.as_ref().filter(|_| !is_open) {
                    <Footprint {judgement} {text} {id} />
                }
                if content.error.as_ref().is_some_and(|error| error.status() == Some(403)) {
                    <p class="hint">{ t!(lang, "set-content-hidden") }</p>
                } else {
                    <LoadStatus state={content.state()} />
                }
                if let Some(content) = &content.value {
                    <Objects set={set.clone()} content={Shared::from(Rc::clone(content))} judgement={verdict} evidence={lookups.evidence} />
                }
                <div class="columns">
                    <Card class="plain" title={t!(lang, "details")}>
                        <Facts facts={facts(lang, set, content.value.as_ref().and_then(|it| it.proposal.change_set()))} />
                    </Card>
                    if let Some(history) = history {
                        <Timeline events={history.events.clone()} />
                    }
                </div>
            }
        </>
    }
}

fn facts(
    lang: Lang,
    ChangeSetSummary { id, status, .. }: &ChangeSetSummary,
    file: Option<&ChangeSetFile>,
) -> Vec<(String, Option<String>)> {
    vec![
        (t!(lang, "id"), Some(id.clone())),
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
}
