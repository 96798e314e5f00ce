//! The Drafts page: proposals saved as versioned documents, for a team to share.

use veglas_api::Draft;
use veglas_app::{
    drafts::{CHANGE_SET, LOCK},
    replacing::REPLACEMENT,
};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{
        Card, Column, ConfirmButton, Empty, Link, LoadStatus, Look, ShowMore, table, use_more,
    },
    route::Route,
    state::{Follow, Notice, use_commands, use_lang, use_live, use_load},
};

#[component]
pub fn DraftsPage() -> Html {
    let (lang, live) = (use_lang(), use_live());
    let drafts = use_load(Some(()), Follow::Everything, async |source, ()| {
        source.documents().await?.drafts().await
    });
    let (shown, more) = use_more(drafts.shown().map_or(0, |drafts| drafts.len()), 50);

    // Otherwise the engine in the browser keeps them, under one of its example users.
    let is_shared = live.capabilities.documents;
    let may_delete = |draft: &Draft| {
        draft.kind != REPLACEMENT
            && (!is_shared
                || live.user.as_ref().is_some_and(|user| user.may_act_for(Some(&draft.owner))))
    };
    let columns = [
        Column::new(t!(lang, "draft"), |draft: &Draft| {
            let to = if draft.kind == REPLACEMENT {
                Route::ChangeSet(draft.name.clone())
            } else {
                Route::Draft(draft.id.clone())
            };
            html! { <Link {to}>{ &draft.name }</Link> }
        }),
        Column::new(t!(lang, "column-kind"), |draft: &Draft| match draft.kind.as_str() {
            REPLACEMENT => t!(lang, "draft-replacement"),
            LOCK => t!(lang, "lock"),
            CHANGE_SET => t!(lang, "change-set"),
            other => other.into(),
        }),
        Column::new(t!(lang, "owner"), |draft: &Draft| {
            if is_shared { draft.owner.clone() } else { t!(lang, "draft-this-browser") }
        }),
        Column::new(t!(lang, "column-changed"), |draft: &Draft| {
            let ago = draft.modified.map(|at| lang.ago(at, live.now)).unwrap_or_default();
            match draft.modified_by.as_ref().filter(|_| is_shared) {
                Some(user) => t!(lang, "draft-changed-by", ago = ago, user = user),
                None => ago,
            }
        }),
        Column::new(t!(lang, "column-action"), |draft: &Draft| {
            html! {
                if may_delete(draft) {
                    <Delete draft={draft.clone()} />
                }
            }
        }),
    ];
    html! {
        <>
            <h1>{ t!(lang, "page-drafts") }</h1>
            if !is_shared {
                <p class="hint">{ t!(lang, "drafts-kept-here") }</p>
            }
            <Card>
                <LoadStatus state={drafts.state()} />
                if let Some(drafts) = drafts.shown() {
                    if drafts.is_empty() {
                        <Empty why={t!(lang, "drafts-none")}>
                            <Link to={Route::Preview}>{ t!(lang, "drafts-begin") }</Link>
                        </Empty>
                    } else {
                        { table("", &columns, drafts[..shown].iter().map(|draft| (draft.id.as_str(), draft))) }
                        <ShowMore ..more />
                    }
                }
            </Card>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DeleteProps {
    draft: Draft,
}

#[component]
fn Delete(DeleteProps { draft }: &DeleteProps) -> Html {
    let (lang, doomed) = (use_lang(), draft.clone());
    let onconfirm = use_commands().callback(async move |source, _| {
        source.documents().await?.delete_draft(&doomed).await?;
        Ok(Some(Notice::good(t!(lang, "draft-is-deleted", name = doomed.name))))
    });
    let label = t!(lang, "draft-delete");
    html! {
        <ConfirmButton look={Look::Quiet} question={format!("{label} {}?", draft.name)} {label} about={draft.name.clone()} {onconfirm}>
            <p>{ t!(lang, "draft-delete-effect") }</p>
        </ConfirmButton>
    }
}
