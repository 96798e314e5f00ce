//! Listing, reading, submitting and steering change sets.

use super::{Client, Error, Result};
use crate::{
    ChangeSetPage, ChangeSetSummary, Cursor, Cut, Input, Problem, Progress, ReadError, Status,
    http::{Query, Request, encode},
    write::{Links, with_status},
};

const SETS: &str = "/rest/v3/endringssett";
const PAGE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetAction {
    Start,
    Cancel,
    Restart,
}

impl SetAction {
    pub fn applies_to(self, progress: &Progress) -> bool {
        match self {
            Self::Start => *progress == Progress::NotStarted,
            Self::Cancel => progress.can_be_cancelled(),
            Self::Restart => *progress == Progress::Waiting,
        }
    }

    pub fn route(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Cancel => "kanseller",
            Self::Restart => "restart",
        }
    }
}

impl Client {
    /// One page, newest first. `filter` has NVDB's parameters, and `start` counts from 1.
    pub async fn change_sets(
        &self,
        filter: &Query,
        start: usize,
        size: usize,
    ) -> Result<ChangeSetPage> {
        let query = filter.clone().with("sorterPå", "TID").with("sorterStigende", "NEI");
        let query = query.with("start", &start.to_string()).with("antall", &size.to_string());
        self.read(self.get(&format!("{SETS}{query}")), |input| input.change_set_page()).await
    }

    /// Every page, each set once, newest first.
    pub async fn all_change_sets(&self, filter: &Query) -> Result<Vec<ChangeSetSummary>> {
        let mut sets = Vec::new();
        loop {
            let page = self.change_sets(filter, sets.len() + 1, PAGE).await?;
            let is_last = page.sets.is_empty()
                || page.total.is_none_or(|total| sets.len() + page.sets.len() >= total);
            sets.extend(page.sets);
            if is_last {
                sets.sort_by(|a, b| (b.status.received, &a.id).cmp(&(a.status.received, &b.id)));
                sets.dedup_by(|a, b| a.id == b.id);
                return Ok(sets);
            }
        }
    }

    /// The waiting sets that the user may see, each with its blockers.
    pub async fn waiting_sets(&self) -> Result<Vec<ChangeSetSummary>> {
        let mut sets = self
            .all_change_sets(&Query::default().with("status", Progress::Waiting.code()))
            .await?;
        for set in &mut sets {
            // NVDB's list says neither who blocks a set nor whether it is a dry run.
            if self.quirks.get().omits_blockers {
                set.status = self.status(&set.id).await?;
            }
        }
        Ok(sets)
    }

    /// The set's text, with its id and status, in whichever format the server has it.
    pub async fn change_set(&self, id: &str) -> Result<String> {
        let request = self.get(&format!("{SETS}/{}", encode(id)));
        if !self.quirks.get().omits_blockers {
            return self.send(request.header("Accept", "application/json, application/xml")).await;
        }
        // NVDB's JSON may leave the blockers out, and a copy without them could pass for clear.
        let text = self.send(request).await?;
        let lacks_blockers =
            |status: &Status| status.waits_for_lock() && status.blocking_locks.is_empty();
        let bare = Input::from_text(&*text).ok().and_then(|input| {
            let file = input
                .change_set()
                .ok()
                .filter(|it| it.status.as_ref().is_some_and(lacks_blockers))?;
            Some(Cut::new(input.text(), &file).without_receipt())
        });
        let Some(bare) = bare else { return Ok(text) };
        let links = Links { base: &self.base, id };
        Ok(with_status(bare, &self.status(id).await?, links)?)
    }

    /// In XML, the only format in which NVDB documents the blockers.
    pub async fn status(&self, id: &str) -> Result<Status> {
        let request =
            self.get(&format!("{SETS}/{}/status", encode(id))).header("Accept", "application/xml");
        let mut status = self.read(request, |input| input.status()).await?;
        self.complete(id, &mut status).await?;
        Ok(status)
    }

    /// The light way to ask while a set is being processed.
    pub async fn progress(&self, id: &str) -> Result<Progress> {
        let text = self.send(self.get(&format!("{SETS}/{}/fremdrift", encode(id)))).await?;
        let code = match serde_json::from_str::<String>(&text) {
            Ok(code) => Some(code),
            Err(_) => Cursor::new(&text, 0)?.code()?,
        };
        Ok(code.ok_or(ReadError::from(Problem::Missing("fremdrift")))?.into())
    }

    /// Gives the new set's id. It is not started. Something on the way may drop the header of a dry
    /// run, so one is cancelled unless its status says that it is one.
    pub async fn register(&self, text: &str, dry_run: bool) -> Result<String> {
        let links = self.send(dry(self.request("POST", SETS).text(text), dry_run)).await?;
        let mut id = None;
        Cursor::new(&links, 0)?.each(|link| {
            link.named(|cursor, name| {
                if name != "src" {
                    return cursor.skip();
                }
                let source = cursor.text()?.unwrap_or_default();
                id = source
                    .split('/')
                    .skip_while(|part| *part != "endringssett")
                    .nth(1)
                    .map(str::to_owned)
                    .or(id.take());
                Ok(())
            })
        })?;
        let id = id.ok_or(ReadError::from(Problem::Missing("src")))?;
        if dry_run && !self.status(&id).await?.dry_run {
            // It has not been started, so it writes nothing even if this fails.
            let _ = self.send(self.action(&id, SetAction::Cancel, false)).await;
            return Err(Error::NotADryRun(id));
        }
        Ok(id)
    }

    /// What the source finds wrong with a set in itself. Nothing is stored.
    pub async fn validate(&self, text: &str) -> Result<Status> {
        self.read(self.request("POST", &format!("{SETS}/validator")).text(text), |input| {
            input.status()
        })
        .await
    }

    /// The request that starts, cancels or restarts a set. `dry_run` is what it was registered as.
    pub fn action(&self, id: &str, action: SetAction, dry_run: bool) -> Request {
        let request = self.request("POST", &format!("{SETS}/{}/{}", encode(id), action.route()));
        dry(request.header("Content-Type", super::JSON), dry_run)
    }

    async fn complete(&self, id: &str, status: &mut Status) -> Result<()> {
        if status.waits_for_lock() && status.blocking_locks.is_empty() {
            status.blocking_locks = self.blockers(id).await?.iter().map(|lock| lock.id).collect();
        }
        status.blocking_locks.sort_unstable();
        status.blocking_locks.dedup();
        Ok(())
    }
}

fn dry(request: Request, dry_run: bool) -> Request {
    if dry_run { request.header("X-NVDB-DryRun", "true") } else { request }
}
