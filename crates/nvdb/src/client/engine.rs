//! What only a Veglås engine offers. Ask its capabilities first.

use veglas_core::{LockId, Scope};

use super::{Client, Result};
use crate::{
    Format, Problem, ReadError,
    extension::{Draft, Feed, History, Imported},
    http::{Query, encode},
    write::{self, Writer},
};

impl Client {
    /// What has changed since a revision, or everything for an empty one.
    pub async fn changes(&self, since: &str) -> Result<Feed> {
        let path = format!("/veglas/v1/changes{}", Query::default().with("since", since));
        let feed = Feed::read(&self.send(self.get(&path)).await?)?;
        if feed.revision.is_empty() || since.is_empty() && !feed.whole {
            return Err(ReadError::from(Problem::Missing("revision")).into());
        }
        Ok(feed)
    }

    pub async fn set_history(&self, id: &str) -> Result<History> {
        Ok(History::read(
            &self.send(self.get(&format!("/veglas/v1/change-sets/{}/history", encode(id)))).await?,
        )?)
    }

    pub async fn lock_history(&self, id: LockId) -> Result<History> {
        Ok(History::read(&self.send(self.get(&format!("/veglas/v1/locks/{id}/history"))).await?)?)
    }

    pub async fn take_lock(&self, scope: &Scope) -> Result<LockId> {
        let request = self
            .request("POST", "/rest/v1/l%C3%A5s")
            .text(&write::proposed_lock(Format::Json, scope));
        let granted = self.read(request, |input| input.locks()).await?;
        Ok(granted.locks().first().ok_or(ReadError::from(Problem::Missing("id")))?.id)
    }

    pub async fn release_lock(&self, id: LockId, reason: &str) -> Result<()> {
        self.command(
            "DELETE",
            &format!("/rest/v1/l%C3%A5s/{id}{}", Query::default().with("reason", reason)),
            "",
        )
        .await
    }

    pub async fn note_lock(&self, id: LockId, text: &str) -> Result<()> {
        self.command(
            "PUT",
            &format!("/veglas/v1/locks/{id}/note"),
            &Writer::json(|writer| writer.text("text", &text)),
        )
        .await
    }

    pub async fn still_working(&self, id: LockId) -> Result<()> {
        self.command("POST", &format!("/veglas/v1/locks/{id}/still-working"), "").await
    }

    pub async fn drafts(&self) -> Result<Vec<Draft>> {
        Ok(Draft::read_all(&self.send(self.get("/documents")).await?)?)
    }

    pub async fn draft(&self, id: &str) -> Result<Draft> {
        Ok(Draft::read(&self.send(self.get(&format!("/documents/{}", encode(id)))).await?)?)
    }

    /// Creates it if it has no id, and otherwise updates it from its version.
    pub async fn save_draft(&self, draft: &Draft) -> Result<Draft> {
        let request = if draft.id.is_empty() {
            self.request("POST", "/documents")
        } else {
            self.request("PUT", &versioned(draft))
        };
        Ok(Draft::read(&self.send(request.text(&draft.write())).await?)?)
    }

    pub async fn delete_draft(&self, draft: &Draft) -> Result<()> {
        self.command("DELETE", &versioned(draft), "").await
    }

    /// As JSON.
    pub async fn preferences(&self) -> Result<String> {
        self.send(self.get("/preferences")).await
    }

    pub async fn save_preferences(&self, json: &str) -> Result<()> {
        self.command("PUT", "/preferences", json).await
    }

    pub async fn import(&self, text: &str) -> Result<Imported> {
        let answer = self.send(self.request("POST", "/veglas/v1/import").text(text)).await?;
        Ok(Imported::read(&answer)?)
    }

    /// Says that the pages which an import lacks are not coming.
    pub async fn end_import(&self) -> Result<()> {
        self.command("DELETE", "/veglas/v1/import", "").await
    }

    pub async fn move_clock(&self, seconds: i64) -> Result<()> {
        self.command("POST", &format!("/veglas/v1/clock?seconds={seconds}"), "").await
    }

    pub async fn export(&self) -> Result<String> {
        self.send(self.get("/veglas/v1/archive")).await
    }

    pub async fn restore(&self, archive: &str) -> Result<()> {
        self.command("PUT", "/veglas/v1/archive", archive).await
    }

    /// Replaces everything with the example, or with nothing.
    pub async fn start_over(&self, with_example: bool) -> Result<()> {
        let (method, path) = if with_example {
            ("POST", "/veglas/v1/example")
        } else {
            ("DELETE", "/veglas/v1/archive")
        };
        self.command(method, path, "").await
    }

    /// Makes a new server's first administrator, with the secret from the link that it printed.
    pub async fn set_up(&self, secret: &str, user_name: &str, password: &str) -> Result<()> {
        let members = [("secret", secret), ("username", user_name), ("password", password)];
        self.command(
            "POST",
            "/veglas/v1/setup",
            &Writer::json(|w| members.iter().for_each(|(name, value)| w.text(name, value))),
        )
        .await
    }

    async fn command(&self, method: &str, path: &str, body: &str) -> Result<()> {
        self.send(self.request(method, path).text(body)).await.map(drop)
    }
}

fn versioned(draft: &Draft) -> String {
    format!(
        "/documents/{}{}",
        encode(&draft.id),
        Query::default().with("optimistic-locking-version", &draft.version)
    )
}
