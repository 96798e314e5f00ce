//! Drafts and preferences. All of it needs `documents`.

use serde::{Serialize, de::DeserializeOwned};
use veglas_nvdb::{
    client::Result,
    http::{Query, encode},
};

use super::Client;
use crate::{Draft, DraftList, to_json};

impl Client {
    /// Without their content, the latest first.
    pub async fn drafts(&self) -> Result<Vec<Draft>> {
        self.get("/documents").await.map(|list: DraftList| list.documents)
    }

    /// The latest of the user's documents of type [`Draft::PARTS`], with their content.
    pub async fn parts_documents(&self) -> Result<Vec<Draft>> {
        self.get("/veglas/v1/parts").await.map(|list: DraftList| list.documents)
    }

    pub async fn draft(&self, id: &str) -> Result<Draft> {
        self.get(&format!("/documents/{}", encode(id))).await
    }

    /// Creates it if it has no id, and otherwise updates it from its version.
    pub async fn save_draft(&self, draft: &Draft) -> Result<Draft> {
        let request = if draft.id.is_empty() {
            self.nvdb.request("POST", "/documents")
        } else {
            self.nvdb.request("PUT", &versioned(draft))
        };
        self.ask(request.text(&to_json(draft))).await
    }

    pub async fn delete_draft(&self, draft: &Draft) -> Result<()> {
        self.command("DELETE", &versioned(draft), "").await
    }

    pub async fn preferences<T: DeserializeOwned>(&self) -> Result<T> {
        self.get("/preferences").await
    }

    pub async fn save_preferences(&self, preferences: &impl Serialize) -> Result<()> {
        self.command("PUT", "/preferences", &to_json(preferences)).await
    }
}

fn versioned(draft: &Draft) -> String {
    let version = Query::default().with("optimistic-locking-version", &draft.version);
    format!("/documents/{}{version}", encode(&draft.id))
}
