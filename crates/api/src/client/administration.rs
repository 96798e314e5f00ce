//! Setting an engine up, filling it and emptying it.

use serde_json::json;
use veglas_nvdb::client::Result;

use super::Client;
use crate::Imported;

impl Client {
    /// Makes a new server's first administrator, with the secret from the link that it printed.
    pub async fn set_up(&self, secret: &str, user_name: &str, password: &str) -> Result<()> {
        let form = json!({ "secret": secret, "username": user_name, "password": password });
        self.command("POST", "/veglas/v1/setup", &form.to_string()).await
    }

    pub async fn import(&self, text: &str) -> Result<Imported> {
        self.ask(self.nvdb.request("POST", "/veglas/v1/import").text(text)).await
    }

    /// Says that the pages which an import lacks are not coming.
    pub async fn end_import(&self) -> Result<()> {
        self.command("DELETE", "/veglas/v1/import", "").await
    }

    /// Needs `sandbox`, as all that follows does.
    pub async fn move_clock(&self, seconds: i64) -> Result<()> {
        self.command("POST", &format!("/veglas/v1/clock?seconds={seconds}"), "").await
    }

    pub async fn export(&self) -> Result<String> {
        self.nvdb.send(self.nvdb.get("/veglas/v1/archive")).await
    }

    pub async fn restore(&self, archive: &str) -> Result<()> {
        self.command("PUT", "/veglas/v1/archive", archive).await
    }

    pub async fn start_empty(&self) -> Result<()> {
        self.command("DELETE", "/veglas/v1/archive", "").await
    }

    /// Replaces everything with the example.
    pub async fn load_example(&self) -> Result<()> {
        self.command("POST", "/veglas/v1/example", "").await
    }
}
