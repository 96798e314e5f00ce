//! A proposal as a draft's content, and saving it where someone else may have saved first.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use veglas_api::{Client, Draft};
use veglas_nvdb::{ProposalFile, client::Result};

use super::{changed, merge};
use crate::workbench::Proposed;

/// The `type`s of the documents that hold a proposal.
pub const LOCK: &str = "lock";
pub const CHANGE_SET: &str = "change-set";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content<'a> {
    proposal_format: u32,
    /// As the user wrote it.
    text: Cow<'a, str>,
}

const FORMAT: u32 = 1;

fn with_text(draft: Draft, text: &str) -> Draft {
    draft.with_content(&Content { proposal_format: FORMAT, text: text.into() })
}

/// Content that another program saved is taken as the proposal itself.
pub fn proposal_in(draft: &Draft) -> String {
    match draft.content_as() {
        Some(Content { proposal_format: FORMAT, text }) => text.into_owned(),
        _ => draft.content.as_ref().map_or("", |json| json.get()).to_owned(),
    }
}

/// The proposal as the next version of `base`, or as a new draft.
pub fn draft_of(proposed: &Proposed, name: &str, base: Option<&Draft>) -> Draft {
    let is_lock = matches!(proposed.content.as_deref(), Ok(ProposalFile::Lock(_)));
    let kind = if is_lock { LOCK } else { CHANGE_SET }.into();
    let draft = Draft { name: name.into(), kind, ..base.cloned().unwrap_or_default() };
    with_text(draft, &proposed.text().unwrap_or_default())
}

/// The next version of `theirs`, with the user's edits too. `None` if the edits collide.
pub fn merged(proposed: &Proposed, name: &str, theirs: &Draft) -> Option<Draft> {
    let base = &proposed.saved_as.as_ref()?.draft;
    let text = merge(&proposal_in(base), &proposed.text()?, &proposal_in(theirs))?;
    let name = changed(&*base.name, name, &theirs.name)?.into();
    Some(with_text(Draft { name, ..theirs.clone() }, &text))
}

pub enum Saved {
    Yes(Draft),
    /// Someone else has saved this first.
    Conflict(Draft),
}

pub async fn save(documents: &Client, draft: &Draft) -> Result<Saved> {
    match documents.save_draft(draft).await {
        Err(error) if error.status() == Some(409) => {
            documents.draft(&draft.id).await.map(Saved::Conflict)
        }
        // It has been deleted, so this copy is all there is.
        Err(error) if error.status() == Some(404) => documents
            .save_draft(&Draft { id: String::new(), ..draft.clone() })
            .await
            .map(Saved::Yes),
        saved => saved.map(Saved::Yes),
    }
}
