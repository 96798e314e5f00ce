//! Reading, taking, annotating and releasing locks.

use serde_json::json;
use veglas_core::{Date, LockId, LockList, Scope};
use veglas_nvdb::{
    Format, Input, Problem, ReadError,
    client::{Error, Result},
    http::Query,
    write,
};

use super::Client;
use crate::{Feed, Forecast, HeldLock, History, LockChange, ReleasedPage, Waiter};

const LOCKS: &str = "/rest/v1/l%C3%A5s";

impl Client {
    /// Every lock, in one answer where the source has a feed.
    pub async fn locks(&self) -> Result<LockList> {
        if !self.capabilities().feed {
            return self.nvdb.locks().await;
        }
        let feed = self.changes("").await?;
        Ok(LockList::page(feed.locks, Some(feed.total)))
    }

    /// What has changed since a revision, or everything for an empty one. Needs `feed`.
    pub async fn changes(&self, since: &str) -> Result<Feed> {
        let query = Query::default().with("since", since);
        let feed: Feed = self.get(&format!("/veglas/v1/changes{query}")).await?;
        if feed.revision.is_empty() || since.is_empty() && !feed.whole {
            return Err(Error::Unreadable(Problem::Missing("revision").into()));
        }
        Ok(feed)
    }

    /// The sets that the user's own locks hold up. Needs `lock_changes`, as the next seven do.
    pub async fn waiters(&self) -> Result<Vec<Waiter>> {
        self.get("/veglas/v1/waiters").await
    }

    /// The same, and every wait of the sets that the user can open.
    pub async fn all_waiters(&self) -> Result<Vec<Waiter>> {
        self.get("/veglas/v1/waiters?all=true").await
    }

    pub async fn held_lock(&self, id: LockId) -> Result<HeldLock> {
        self.get(&format!("/veglas/v1/locks/{id}")).await
    }

    pub async fn change_lock(
        &self,
        id: LockId,
        version: &str,
        change: &LockChange,
        reason: &str,
    ) -> Result<HeldLock> {
        let query =
            Query::default().with("optimistic-locking-version", version).with("reason", reason);
        self.ask(
            self.nvdb
                .request("PATCH", &format!("/veglas/v1/locks/{id}{query}"))
                .text(&change.to_json()),
        )
        .await
    }

    pub async fn forecast_release(&self, locks: &[LockId]) -> Result<Forecast> {
        let ids: Vec<_> = locks.iter().map(LockId::to_string).collect();
        self.get(&format!(
            "/veglas/v1/forecast{}",
            Query::default().with("release", &ids.join(","))
        ))
        .await
    }

    /// It is refused as the change would be.
    pub async fn forecast_change(&self, id: LockId, change: &LockChange) -> Result<Forecast> {
        self.ask(
            self.nvdb
                .request("POST", &format!("/veglas/v1/locks/{id}/forecast"))
                .text(&change.to_json()),
        )
        .await
    }

    /// For each of the user's sets that waits for it.
    pub async fn ask_for_room(&self, id: LockId) -> Result<()> {
        self.command("POST", &format!("/veglas/v1/locks/{id}/ask"), "").await
    }

    /// An empty `start` gives the latest.
    pub async fn released_locks(&self, start: &str) -> Result<ReleasedPage> {
        self.get(&format!("/veglas/v1/released-locks{}", Query::default().with("start", start)))
            .await
    }

    /// Needs `history`.
    pub async fn lock_history(&self, id: LockId) -> Result<History> {
        self.get(&format!("/veglas/v1/locks/{id}/history")).await
    }

    /// Needs `lock_actions`, as the next three do.
    pub async fn take_lock(&self, scope: &Scope) -> Result<LockId> {
        let request = self.nvdb.request("POST", LOCKS);
        let answer =
            self.nvdb.send(request.text(&write::proposed_lock(Format::Json, scope))).await?;
        let granted = Input::from_text(answer)?.locks()?;
        Ok(granted.locks().first().ok_or(ReadError::from(Problem::Missing("id")))?.id)
    }

    pub async fn release_lock(&self, id: LockId, reason: &str) -> Result<()> {
        let query = Query::default().with("reason", reason);
        self.command("DELETE", &format!("{LOCKS}/{id}{query}"), "").await
    }

    /// With no `expected_until`, the date stays as it is.
    pub async fn note_lock(
        &self,
        id: LockId,
        text: &str,
        expected_until: Option<Option<Date>>,
    ) -> Result<()> {
        let mut note = json!({ "text": text });
        if let Some(date) = expected_until {
            note["expectedUntil"] = json!(date);
        }
        self.command("PUT", &format!("/veglas/v1/locks/{id}/note"), &note.to_string()).await
    }

    pub async fn still_working(&self, id: LockId) -> Result<()> {
        self.command("POST", &format!("/veglas/v1/locks/{id}/still-working"), "").await
    }
}
