//! Replacing a waiting change set with its parts, so that the two are never both started.
//!
//! 1. A document claims the set, and then records each part as it is registered, unstarted.
//! 2. The set is cancelled, once every part is recorded.
//! 3. Only when it is KANSELLERT are the parts started. If it ends otherwise, they are cancelled.
//!
//! Steps 2 and 3 can be run any number of times, which is how an interrupted replacement resumes.

use super::{Client, Error, Result, SetAction};
use crate::{Fault, Progress, extension::Draft};

/// The `type` of the document. Its name is the id of the set that is replaced.
pub const REPLACEMENT: &str = "replacement";
/// Ends the document's list of parts once they are all registered.
const COMPLETE: &str = "complete";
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
}

impl Client {
    /// `journal` keeps the document: this client, unless its source has no documents.
    pub async fn replace(&self, journal: &Self, id: &str, parts: &[String]) -> Result<Replaced> {
        let mut record = journal
            .save_draft(&Draft { name: id.into(), kind: REPLACEMENT.into(), ..Draft::default() })
            .await?;
        // Of two who claim at once, at least one sees the other. One who comes after a finished
        // replacement finds the set cancelled.
        let rivals =
            journal.replacements().await?.iter().filter(|other| other.name == id).count() > 1;
        let status = self.status(id).await?;
        if rivals || status.progress != Progress::Waiting {
            journal.delete_draft(&record).await?;
            return Err(Error::Refused(Fault::new(
                409,
                "the set is no longer waiting, or is being replaced already",
            )));
        }
        let mut recorded = Vec::new();
        for part in parts {
            recorded.push(self.register(part, status.dry_run).await?);
            recorded.extend((recorded.len() == parts.len()).then(|| COMPLETE.to_owned()));
            record.content = Some(format!("\"{}\"", recorded.join(" ")));
            record = journal.save_draft(&record).await?;
        }
        self.resume(journal, &record.id).await
    }

    /// The replacements that have been begun and not finished.
    pub async fn replacements(&self) -> Result<Vec<Draft>> {
        Ok(self.drafts().await?.into_iter().filter(|draft| draft.kind == REPLACEMENT).collect())
    }

    /// Goes on from wherever the replacement with this document stopped.
    pub async fn resume(&self, journal: &Self, document: &str) -> Result<Replaced> {
        let record = journal.draft(document).await?;
        if record.modified_by.as_ref() != Some(&record.owner) {
            return Err(Error::Refused(Fault::new(
                409,
                "someone else has edited the record of this replacement",
            )));
        }
        let listed =
            record.content.as_deref().and_then(|json| json.strip_prefix('"')?.strip_suffix('"'));
        let mut parts: Vec<_> =
            listed.unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        let outcome = if parts.pop_if(|last| last == COMPLETE).is_none() {
            Replaced::Undone
        } else {
            match self.cancel_and_wait(&record.name).await? {
                Progress::Cancelled => Replaced::Yes(parts.clone()),
                Progress::Rejected | Progress::Done | Progress::PostProcessed => Replaced::TooLate,
                _ => return Ok(Replaced::Pending),
            }
        };
        // Saving it again stops a tab that is still adding parts from going any further.
        let record =
            if outcome == Replaced::Undone { journal.save_draft(&record).await? } else { record };
        let action =
            if matches!(outcome, Replaced::Yes(_)) { SetAction::Start } else { SetAction::Cancel };
        for part in &parts {
            let status = self.status(part).await?;
            if status.progress == Progress::NotStarted {
                self.act(part, action, status.dry_run, "").await?;
            }
        }
        journal.delete_draft(&record).await.map(|()| outcome)
    }

    async fn cancel_and_wait(&self, id: &str) -> Result<Progress> {
        let mut status = self.status(id).await?;
        if status.progress.can_be_cancelled() && !status.cancel_requested {
            match self.act(id, SetAction::Cancel, false, "replaced by its parts").await {
                // It may have ended in the meantime, which the status will show.
                Ok(()) | Err(Error::Refused(Fault { status: 400 | 409 | 422, .. })) => {
                    status = self.status(id).await?
                }
                Err(error) => return Err(error),
            }
        }
        for _ in 0..MOST_POLLS {
            if !status.progress.can_be_cancelled() {
                break;
            }
            self.transport.pause(POLL_MS).await;
            status = self.status(id).await?;
        }
        Ok(status.progress)
    }
}
