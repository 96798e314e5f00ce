//! Waiting for change sets, at the pace that NVDB documents.

use veglas_api::Client;
use veglas_core::Timestamp;
use veglas_nvdb::{
    Progress, Status,
    client::{Error, Result},
};

use crate::{
    parts::Wholes,
    replacing::Replacer,
    standing::{Standing, State},
};

const PROCESSING_MS: i64 = 1000;
/// For a set that waits after an attempt.
const WAITING_MS: i64 = 60_000;
/// For one that waits without saying why, and so may not have been tried yet, and after a failure.
const UNSURE_MS: i64 = 10_000;
/// How long a replacement may take to record its parts, once it has cancelled their set.
const REPLACING_MS: i64 = 30_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    /// None is queued or being processed.
    Settled,
    /// Each is written, rejected or cancelled. One that nobody has started is not waited for.
    Ended,
}

pub enum News<'a> {
    Changed(&'a Standing),
    /// It will be asked again.
    Failed(&'a Error),
}

pub struct Poller<'a> {
    pub client: &'a Client,
    /// Knows which sets have been replaced by their parts.
    pub documents: Option<&'a Client>,
    pub tell: &'a dyn Fn(News),
}

struct Polled {
    standing: Standing,
    /// `None` when nothing more is expected of it.
    due: Option<Timestamp>,
    changed: Timestamp,
}

impl Poller<'_> {
    /// Each set as it was last seen, followed by the parts of any that was replaced.
    pub async fn wait(
        &self,
        ids: &[String],
        until: Until,
        most_ms: Option<i64>,
    ) -> Result<Vec<Standing>> {
        let (end, mut sets) = (most_ms.map(|millis| self.now().plus_millis(millis)), Vec::new());
        self.add(ids, &mut sets, until).await?;
        while let Some((due, nth)) =
            sets.iter().enumerate().filter_map(|(nth, it)| Some((it.due?, nth))).min()
        {
            let pause = end.map_or(due, |end| due.min(end)).millis() - self.now().millis();
            self.client.nvdb.transport().pause(pause.clamp(0, WAITING_MS) as u32).await;
            if end.is_some_and(|end| end < due) {
                break;
            }
            match self.poll(nth, &mut sets, until).await {
                Err(error) if error.leaves_outcome_unknown() || error.status() == Some(429) => {
                    (self.tell)(News::Failed(&error));
                    sets[nth].due = Some(self.now().plus_millis(UNSURE_MS));
                }
                outcome => outcome?,
            }
        }
        Ok(sets.into_iter().map(|it| it.standing).collect())
    }

    async fn add(&self, ids: &[String], sets: &mut Vec<Polled>, until: Until) -> Result<()> {
        for id in ids {
            if sets.iter().all(|it| it.standing.id != *id) {
                let standing = Standing::of(id, self.client.nvdb.status(id).await?);
                (self.tell)(News::Changed(&standing));
                sets.push(Polled {
                    due: self.next_poll(&standing, until),
                    standing,
                    changed: self.now(),
                });
            }
        }
        Ok(())
    }

    async fn poll(&self, nth: usize, sets: &mut Vec<Polled>, until: Until) -> Result<()> {
        let (nvdb, set) = (&self.client.nvdb, &mut sets[nth]);
        let Standing { id, progress, .. } = set.standing.clone();
        if progress == Progress::Cancelled {
            return self.follow_parts(nth, sets, until).await;
        }
        if progress != Progress::Processing || nvdb.progress(&id).await? != progress {
            let standing = Standing::of(&id, nvdb.status(&id).await?);
            let summary = |it: &Standing| (it.state, it.reason.clone(), it.blocking_locks.clone());
            if summary(&standing) != summary(&set.standing) {
                (self.tell)(News::Changed(&standing));
                set.changed = self.now();
            }
            set.standing = standing;
        }
        set.due = self.next_poll(&set.standing, until);
        Ok(())
    }

    /// For a set that has been cancelled.
    async fn follow_parts(&self, nth: usize, sets: &mut Vec<Polled>, until: Until) -> Result<()> {
        let (Some(documents), id) = (self.documents, sets[nth].standing.id.clone()) else {
            return Ok(());
        };
        let is_being_replaced =
            !Replacer { source: self.client, documents }.unfinished(&id).await?.is_empty();
        let wholes = Wholes::read(documents).await?;
        let Some(whole) = wholes.made_from(&id) else {
            let is_recent = self.now() < sets[nth].changed.plus_millis(REPLACING_MS);
            sets[nth].due =
                (is_being_replaced && is_recent).then(|| self.now().plus_millis(PROCESSING_MS));
            return Ok(());
        };
        self.add(&whole.parts.iter().map(|part| part.id.clone()).collect::<Vec<_>>(), sets, until)
            .await?;
        (sets[nth].standing.state, sets[nth].due) = (State::Replaced, None);
        Ok(())
    }

    fn next_poll(
        &self,
        Standing { state, status, .. }: &Standing,
        until: Until,
    ) -> Option<Timestamp> {
        let millis = match state {
            State::UnderWay => PROCESSING_MS,
            State::Cancelled if self.documents.is_some() => 0,
            State::Waiting | State::Unknown if until == Until::Ended => self.waiting_pace(status),
            _ => return None,
        };
        Some(self.now().plus_millis(millis))
    }

    fn waiting_pace(&self, status: &Status) -> i64 {
        match status.reason {
            _ if self.client.capabilities().feed => PROCESSING_MS,
            None if status.progress == Progress::Waiting => UNSURE_MS,
            _ => WAITING_MS,
        }
    }

    fn now(&self) -> Timestamp {
        self.client.nvdb.transport().now()
    }
}
