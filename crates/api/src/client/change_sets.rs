//! Counts, event logs and reasons for change sets.

use veglas_nvdb::{
    Progress,
    client::{Result, SetAction},
    http::{Query, encode},
};

use super::Client;
use crate::{History, Tally};

impl Client {
    /// How many sets match. Without `counts`, each progress is asked for, and no reason is known.
    pub async fn tallies(&self, filter: &Query) -> Result<Vec<Tally>> {
        if self.capabilities().counts {
            return self.get(&format!("/veglas/v1/change-set-counts{filter}")).await;
        }
        let mut tallies = Vec::new();
        for progress in Progress::KNOWN {
            let filter = filter.clone().with("status", progress.code());
            let total = self.nvdb.change_sets(&filter, 1, 1).await?.total;
            tallies.extend(total.map(|count| Tally { progress, reason: None, count, dry_runs: 0 }));
        }
        Ok(tallies)
    }

    /// Needs `history`.
    pub async fn set_history(&self, id: &str) -> Result<History> {
        self.get(&format!("/veglas/v1/change-sets/{}/history", encode(id))).await
    }

    /// `dry_run` is what the set was registered as. `reason` is sent to a source that keeps a history.
    pub async fn act(
        &self,
        id: &str,
        action: SetAction,
        dry_run: bool,
        reason: &str,
    ) -> Result<()> {
        let mut request = self.nvdb.action(id, action, dry_run);
        if self.capabilities().history {
            request.target += &Query::default().with("reason", reason).to_string();
        }
        self.nvdb.send(request).await.map(drop)
    }
}
