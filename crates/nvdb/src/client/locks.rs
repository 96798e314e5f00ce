//! Reading every lock, while locks come and go.

use std::sync::Arc;

use veglas_core::{Lock, LockList};

use super::{Client, Result};
use crate::{
    Problem, ReadError,
    http::{Query, encode},
};

const PAGE: usize = 1000;
const READINGS: usize = 3;

impl Client {
    /// Every lock. If the list keeps shifting while it is read, it has no total.
    pub async fn locks(&self) -> Result<LockList> {
        let mut seen = Vec::new();
        for _ in 0..READINGS {
            let whole;
            (seen, whole) = self.read_pages().await?;
            if whole {
                return Ok(LockList::whole(seen));
            }
        }
        Ok(LockList::page(seen, None))
    }

    /// NVDB's second way of naming a waiting set's blockers.
    pub async fn blockers(&self, set: &str) -> Result<Vec<Arc<Lock>>> {
        let list =
            self.lock_page(Query::default().with("blokkererEndringssettId", &encode(set))).await?;
        let found = list.locks().len();
        match list.total().filter(|total| *total > found) {
            Some(stated) => Err(ReadError::from(Problem::Miscounted { stated, found }).into()),
            None => Ok(list.into_locks()),
        }
    }

    /// Each page begins with the last lock of the page before. If it doesn't, the list has shifted
    /// and a lock may have slipped between them, even with the total unchanged. Oldest first keeps
    /// the short-lived locks at the end, where they shift nothing.
    async fn read_pages(&self) -> Result<(Vec<Arc<Lock>>, bool)> {
        let (mut locks, mut start, mut seams_fit) = (Vec::<Arc<Lock>>::new(), 1, true);
        let total = loop {
            let query = Query::default().with("sorterPå", "TID").with("sorterStigende", "JA");
            let page = self.lock_page(query.with("start", &start.to_string())).await?;
            seams_fit &= locks
                .last()
                .is_none_or(|last| page.locks().first().is_some_and(|first| first.id == last.id));
            let (length, total) = (page.locks().len(), page.total());
            locks.extend(page.into_locks());
            start += length.saturating_sub(1);
            if length < 2
                || total.map_or(length < PAGE, |total| start >= total)
                || start > crate::limits::ENTRIES
            {
                break total;
            }
        };
        locks.sort_by_key(|lock| lock.id);
        locks.dedup_by_key(|lock| lock.id);
        let whole = seams_fit && total == Some(locks.len());
        Ok((locks, whole))
    }

    /// XML is the only shape of a lock that NVDB documents.
    async fn lock_page(&self, query: Query) -> Result<LockList> {
        let path = format!("/rest/v1/l%C3%A5s{}", query.with("antall", &PAGE.to_string()));
        self.read(self.get(&path).header("Accept", "application/xml"), |input| input.locks()).await
    }
}
