//! Replacing a waiting change set with its parts, so that the two are never both started.
//!
//! 1. A document claims the set, and then records each part as it is registered, unstarted.
//! 2. The set is cancelled, once every part is recorded.
//! 3. Only when it is KANSELLERT are the parts started. If it ends otherwise, they are cancelled.
//!
//! Steps 2 and 3 can be run any number of times, which is how an interrupted replacement resumes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use veglas_api::{Client, Draft};
use veglas_nvdb::{
    Progress,
    client::{Result, SetAction},
};

use crate::{
    parts::{Parent, SentPart, Whole},
    sending::Submission,
};

/// The `type` of the document. Its name is the id of the set that is replaced.
pub const REPLACEMENT: &str = "replacement";
const POLL_MS: u32 = 1000;
const MOST_POLLS: u32 = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replaced {
    /// The set is cancelled, and these parts are started.
    Yes(Vec<String>),
    /// The set ran or was rejected before it could be cancelled, so the parts are cancelled.
    TooLate,
    /// It was interrupted before the set was touched, and has been undone.
    Undone,
    /// The set has not stopped yet. Resume later.
    Pending,
    /// The set no longer waits, or someone else is replacing it. Nothing was done.
    NotWaiting,
    /// The document was edited by someone else, or is from a newer Veglås. Nothing was done.
    Untrusted,
}

/// The document's content.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Journal {
    journal_format: u32,
    parts: Vec<String>,
    /// Every part has been registered.
    complete: bool,
    /// How many objects each part has.
    #[serde(default)]
    sizes: Vec<usize>,
}

impl Journal {
    const FORMAT: u32 = 2;

    fn of(document: &Draft) -> Option<Self> {
        if let Some(journal) = document.content_as::<Self>() {
            return Some(journal).filter(|it| it.journal_format == Self::FORMAT);
        }
        // Format 1 is a text of ids that may end in "complete". A new document holds null.
        let words = document
            .content_as::<Option<String>>()
            .or(document.content.is_none().then_some(None))?;
        let mut parts: Vec<_> =
            words.unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        let complete = parts.pop_if(|last| last == "complete").is_some();
        Some(Self { journal_format: Self::FORMAT, parts, complete, sizes: Vec::new() })
    }
}

pub struct Replacer<'a> {
    pub source: &'a Client,
    /// Keeps the document: the source, unless that has no documents.
    pub documents: &'a Client,
}

impl Replacer<'_> {
    pub async fn replace(&self, id: &str, parts: &[Submission]) -> Result<Replaced> {
        let claim = Draft { name: id.into(), kind: REPLACEMENT.into(), ..Draft::default() };
        let mut document = self.documents.save_draft(&claim).await?;
        // Of two who claim at once, at least one sees the other. One who comes after a finished
        // replacement finds the set cancelled.
        let has_rival = self.unfinished(id).await?.len() > 1;
        let status = self.source.nvdb.status(id).await?;
        if has_rival || status.progress != Progress::Waiting {
            self.documents.delete_draft(&document).await?;
            return Ok(Replaced::NotWaiting);
        }
        let mut journal = Journal { journal_format: Journal::FORMAT, ..Journal::default() };
        for part in parts {
            journal.parts.push(self.source.nvdb.register(&part.text(), status.dry_run).await?);
            journal.sizes.push(part.size());
            journal.complete = journal.parts.len() == parts.len();
            document = self.documents.save_draft(&document.with_content(&journal)).await?;
        }
        self.resume(&document.id).await
    }

    /// The documents of the replacements of a set that have been begun and not finished.
    pub async fn unfinished(&self, id: &str) -> Result<Vec<String>> {
        let documents = self.documents.drafts().await?.into_iter();
        Ok(documents.filter(|it| it.kind == REPLACEMENT && it.name == id).map(|it| it.id).collect())
    }

    /// For each part of an unfinished replacement, the set that it is to replace. Starting such a
    /// part by itself could write its objects twice.
    pub async fn pending_parts(&self) -> Result<BTreeMap<String, String>> {
        let mut parts = BTreeMap::new();
        for listed in self.documents.drafts().await?.iter().filter(|it| it.kind == REPLACEMENT) {
            let journal = Journal::of(&self.documents.draft(&listed.id).await?).unwrap_or_default();
            parts.extend(journal.parts.into_iter().map(|part| (part, listed.name.clone())));
        }
        Ok(parts)
    }

    /// Goes on from wherever the replacement with this document stopped.
    pub async fn resume(&self, document: &str) -> Result<Replaced> {
        let mut document = self.documents.draft(document).await?;
        let is_owners = document.modified_by.as_ref() == Some(&document.owner);
        let Some(journal) = Journal::of(&document).filter(|_| is_owners) else {
            return Ok(Replaced::Untrusted);
        };
        let (outcome, action) = if journal.complete {
            match self.cancel_and_wait(&document.name).await? {
                Progress::Cancelled => (Replaced::Yes(journal.parts.clone()), SetAction::Start),
                Progress::Rejected | Progress::Done | Progress::PostProcessed => {
                    (Replaced::TooLate, SetAction::Cancel)
                }
                _ => return Ok(Replaced::Pending),
            }
        } else {
            // Saving it again stops a tab that is still adding parts from going any further.
            document = self.documents.save_draft(&document).await?;
            (Replaced::Undone, SetAction::Cancel)
        };
        for part in &journal.parts {
            let status = self.source.nvdb.status(part).await?;
            if status.progress == Progress::NotStarted {
                self.source.act(part, action, status.dry_run, "").await?;
            }
        }
        if action == SetAction::Start && journal.sizes.len() == journal.parts.len() {
            let parts = journal
                .parts
                .into_iter()
                .zip(&journal.sizes)
                .map(|(id, &objects)| SentPart { id, objects });
            let whole = Whole::new(
                Parent::Set(document.name.clone()),
                journal.sizes.iter().sum(),
                parts.collect(),
            );
            whole.record(self.documents, None).await?;
        }
        self.documents.delete_draft(&document).await?;
        Ok(outcome)
    }

    async fn cancel_and_wait(&self, id: &str) -> Result<Progress> {
        let nvdb = &self.source.nvdb;
        let mut status = nvdb.status(id).await?;
        if status.progress.can_be_cancelled() && !status.cancel_requested {
            match self.source.act(id, SetAction::Cancel, false, "replaced by its parts").await {
                // It may have ended in the meantime, which the status will show.
                Err(error) if !matches!(error.status(), Some(400 | 409 | 422)) => {
                    return Err(error);
                }
                _ => status = nvdb.status(id).await?,
            }
        }
        for _ in 0..MOST_POLLS {
            if !status.progress.can_be_cancelled() {
                break;
            }
            nvdb.transport().pause(POLL_MS).await;
            status = nvdb.status(id).await?;
        }
        Ok(status.progress)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_journal_of_either_format_is_read_and_a_newer_one_is_not() {
        let read = |content| {
            Journal::of(&Draft::default().with_content(&content))
                .map(|it| (it.parts.join(" "), it.complete))
        };
        assert_eq!(read(json!(null)), Some((String::new(), false)));
        assert_eq!(read(json!("a b")), Some(("a b".into(), false)));
        assert_eq!(read(json!("a b complete")), Some(("a b".into(), true)));
        assert_eq!(
            read(json!({"journalFormat": 2, "parts": ["a"], "complete": true})),
            Some(("a".into(), true))
        );
        assert_eq!(read(json!({"journalFormat": 3, "parts": ["a"], "complete": true})), None);
    }
}
