//! What would move if some locks were released. An engine says that itself. For NVDB it is estimated here.

use std::{collections::BTreeSet, sync::Arc};

use veglas_api::{Client, Fate, Forecast, Prediction};
use veglas_core::{
    Assessment, ChangeSet, Child, Evidence, GapReason, LockId, ObjectId, Operation, Premises,
    Scope, Stretch, Topic, Verdict, merge_stretches,
};
use veglas_nvdb::{ChangeSetSummary, Progress, client::Result};

use crate::{
    gather::look_up,
    waiting::{MOST_READ, WaitingSet, is_blocked_by, outline, read_sets},
};

/// For a host that keeps nothing from one question to the next.
pub async fn of_release(
    client: &Client,
    evidence: &Evidence,
    released: &[LockId],
) -> Result<Forecast> {
    if client.capabilities().lock_changes {
        return client.forecast_release(released).await;
    }
    let waiting = client.nvdb.waiting_sets().await?;
    Ok(Contents::read(client, evidence, worth_reading(&waiting, released))
        .await?
        .forecast(evidence, &waiting, released))
}

/// Those that the locks block come first. Another may name one, or be freed in its turn.
pub fn worth_reading(waiting: &[ChangeSetSummary], locks: &[LockId]) -> Vec<String> {
    let mut sets: Vec<_> = waiting.iter().collect();
    sets.sort_by_key(|set| !is_blocked_by(set, locks));
    sets.into_iter().take(MOST_READ).map(|set| set.id.clone()).collect()
}

/// The content of some waiting sets, and the stored objects that they need.
pub struct Contents {
    /// Those that could be read.
    pub sets: Vec<WaitingSet>,
    looked_up: Evidence,
}

impl Contents {
    pub async fn read(client: &Client, evidence: &Evidence, ids: Vec<String>) -> Result<Self> {
        let (sets, mut looked_up) = (read_sets(client, ids).await?, evidence.clone());
        let contents: Vec<_> = sets.iter().map(|waiting| &*waiting.set).collect();
        look_up(client, &mut looked_up, &contents, &|_| {}).await?;
        Ok(Self { sets, looked_up })
    }

    /// `waiting` is newest first, as a source lists them. They are taken to run oldest first.
    pub fn forecast(
        &self,
        evidence: &Evidence,
        waiting: &[ChangeSetSummary],
        released: &[LockId],
    ) -> Forecast {
        let (evidence, mut future) =
            (self.beside(evidence), Future { released: released.into(), ..Future::default() });
        let mut sets: Vec<_> = waiting.iter().rev().map(|set| (set, None)).collect();
        // A set that runs may release its own pre-lock, and so free more.
        let mut tried_without = 0;
        while std::mem::replace(&mut tried_without, future.released.len()) < future.released.len() {
            for (set, fate) in
                sets.iter_mut().filter(|(_, fate)| matches!(fate, None | Some(Fate::Waits(_))))
            {
                *fate = future.attempt(set, self.content(&set.id), &evidence);
            }
        }
        let predictions = sets
            .into_iter()
            .filter_map(|(set, fate)| Some(Prediction { set: outline(set), fate: fate? }));
        Forecast { sets: predictions.collect(), sees_all: false, is_exact: false }
    }

    /// The ids of the sets that a new lock would hold up.
    pub fn held_up_by(&self, evidence: &Evidence, lock: &Scope) -> Vec<&str> {
        let indices = self.beside(evidence).held_up_by(lock, self.sets.iter().map(|it| &it.set));
        indices.into_iter().map(|nth| self.sets[nth].id.as_str()).collect()
    }

    /// What a lock would have to give up to let all of these sets through. `None` unless that is known for each.
    pub fn cut_for<'a>(
        &self,
        evidence: &Evidence,
        lock: &Scope,
        ids: impl Iterator<Item = &'a str>,
    ) -> Option<Vec<Stretch>> {
        let (alone, mut cut) = (self.beside(evidence).with_only(lock), Vec::new());
        for id in ids {
            cut.extend(Some(alone.in_the_way_of(self.content(id)?)).filter(|it| !it.is_empty())?);
        }
        merge_stretches(&mut cut);
        Some(cut)
    }

    fn beside(&self, evidence: &Evidence) -> Evidence {
        let mut evidence = evidence.clone();
        evidence.adopt(Topic::Objects, &self.looked_up);
        evidence
    }

    fn content(&self, id: &str) -> Option<&Arc<ChangeSet>> {
        self.sets.iter().find(|waiting| waiting.id == id).map(|waiting| &waiting.set)
    }
}

/// What the sets that have been tried so far would have done.
#[derive(Default)]
struct Future {
    released: Vec<LockId>,
    written: Changed,
    perhaps_written: Changed,
}

#[derive(Default)]
struct Changed {
    objects: BTreeSet<ObjectId>,
    /// Closed or removed.
    ended: BTreeSet<ObjectId>,
}

impl Changed {
    fn add(&mut self, assessment: &Assessment) {
        let changes = assessment.set().into_iter().flat_map(|set| &set.changes);
        let staying =
            changes.filter(|it| !matches!(it.operation, Operation::Close | Operation::Remove));
        let staying: BTreeSet<_> = staying.filter_map(|it| it.stored_id()).collect();
        self.objects.extend(assessment.changed_objects());
        self.ended.extend(assessment.changed_objects().filter(|id| !staying.contains(id)));
    }

    fn undermines(&self, set: &ChangeSet) -> bool {
        set.changes.iter().any(|change| {
            change.stored_id().is_some_and(|id| self.objects.contains(&id))
                || change
                    .attached_children()
                    .filter_map(Child::stored_id)
                    .any(|id| self.ended.contains(&id))
        })
    }
}

impl Future {
    /// `None` for a set that none of this bears on.
    fn attempt(
        &mut self,
        set: &ChangeSetSummary,
        content: Option<&Arc<ChangeSet>>,
        evidence: &Evidence,
    ) -> Option<Fate> {
        let pre_lock = content.and_then(|it| it.pre_lock.as_ref());
        if content.is_some_and(|it| self.written.undermines(it))
            || pre_lock.is_some_and(|it| self.released.contains(&it.id))
        {
            return Some(Fate::Rejected);
        }
        if !is_blocked_by(set, &self.released) {
            return None;
        }
        let assessment = content.map(|it| {
            evidence.assess_given(it, Premises { released: &self.released, submitter: None })
        });
        let report = assessment.as_ref().map(Assessment::report);
        // The source's own list of blockers counts too, whether or not our rules can explain it.
        let named =
            set.status.blocking_locks.iter().copied().filter(|id| !self.released.contains(id));
        let blockers: BTreeSet<_> =
            named.chain(report.iter().flat_map(|it| &it.conflicts).map(|it| it.lock_id)).collect();
        let fate = match report.zip(content) {
            Some((it, _))
                if it.verdict == Verdict::Rejected || it.has_gap(GapReason::PreLockNotFound) =>
            {
                Fate::Rejected
            }
            _ if !blockers.is_empty() => Fate::Waits(blockers.into_iter().collect()),
            Some((it, content))
                if it.verdict.is_clear() && !self.perhaps_written.undermines(content) =>
            {
                Fate::Runs
            }
            _ => Fate::MayRun,
        };
        match (&fate, assessment.filter(|_| !set.status.dry_run)) {
            (Fate::MayRun, Some(assessment)) => self.perhaps_written.add(&assessment),
            (Fate::Runs, Some(assessment)) => {
                self.written.add(&assessment);
                let goes = pre_lock.filter(|it| {
                    it.release_when.clone().map(Progress::from).is_some_and(|when| when.is_done())
                });
                self.released.extend(goes.map(|it| it.id));
            }
            _ => {}
        }
        Some(fate)
    }
}
