//! What is assumed of change sets, tried on a few of the user's own.

use std::{collections::BTreeSet, sync::Arc};

use veglas_api::Client;
use veglas_core::{ChangeSet, Evidence, GapReason, HOUR, MINUTE, ObjectId, SequenceId};
use veglas_nvdb::{
    Input, Progress, Status,
    client::{Error, Result},
    http::{Query, encode},
};

use super::{Outcome, broken, holds, untried};
use crate::{gather, lists::REASONS};

const MOST_WAITING: usize = 5;
const MOST_OTHERS: usize = 3;
const MOST_SEQUENCES: usize = 20;

#[derive(Default)]
pub(super) struct Sample {
    sets: Vec<Sampled>,
    /// Why some could not be read.
    failure: Option<Error>,
}

struct Sampled {
    id: String,
    status: Status,
    /// `None` if the user may not read it.
    content: Option<Arc<ChangeSet>>,
}

pub(super) async fn listing(client: &Client) -> Result<Outcome> {
    let all = Query::default();
    let (first, second) =
        (client.nvdb.change_sets(&all, 1, 20).await?, client.nvdb.change_sets(&all, 2, 1).await?);
    let waiting =
        client.nvdb.change_sets(&all.with("status", Progress::Waiting.code()), 1, 20).await?;
    match &first.sets[..] {
        _ if first.total.is_none() => broken("the list has no antallTotalt"),
        sets if first.total.map(|total| total.min(20)) != Some(sets.len()) => broken(
            "the first page is not the size that was asked for, so start may not count from 1",
        ),
        [] | [_] => untried("there are fewer than two change sets"),
        [_, next, ..] if second.sets.len() != 1 || second.sets[0].id != next.id => {
            broken("start doesn't count from 1, or antall is not the size of a page")
        }
        sets if !sets.iter().rev().filter_map(|it| it.status.received).is_sorted() => {
            broken("the newest doesn't come first")
        }
        _ if waiting.sets.iter().any(|it| it.status.progress != Progress::Waiting) => {
            broken("status doesn't filter the list")
        }
        _ => holds("it is paged, sorted and filtered as expected"),
    }
}

impl Sample {
    pub async fn read(client: &Client) -> Self {
        let mut sample = Self::default();
        for (filter, most) in [(Progress::Waiting.code(), MOST_WAITING), ("", MOST_OTHERS)] {
            let listed =
                client.nvdb.change_sets(&Query::default().with("status", filter), 1, most).await;
            for set in listed
                .inspect_err(|error| sample.failure = Some(error.clone()))
                .into_iter()
                .flat_map(|page| page.sets)
                .take(most)
            {
                if sample.sets.iter().all(|it| it.id != set.id) {
                    match Sampled::read(client, set.id).await {
                        Ok(set) => sample.sets.push(set),
                        Err(error) => sample.failure = Some(error),
                    }
                }
            }
        }
        sample
    }

    pub fn shapes(&self) -> Result<Outcome> {
        let contents = || self.sets.iter().filter_map(|it| it.content.as_deref());
        let has_unknown = |set: &ChangeSet| {
            !set.unknown_members.is_empty()
                || set.changes.iter().any(|it| {
                    !it.unknown_members.is_empty() || !it.location.unknown_members.is_empty()
                })
        };
        match (&self.failure, contents().count(), contents().filter(|it| has_unknown(it)).count()) {
            (Some(error), ..) => Err(error.clone()),
            (None, 0, _) => untried("there is no change set to read"),
            (None, all, 0) => {
                holds(format!("each change set and its status is understood ({all} read)"))
            }
            (None, all, odd) => {
                broken(format!("{odd} of {all} change sets have members that Veglås doesn't know"))
            }
        }
    }

    pub async fn progress(&self, client: &Client) -> Result<Outcome> {
        let Some(set) = self.sets.iter().find(|it| !it.status.is_under_way()) else {
            return untried("there is no change set");
        };
        let (light, full) =
            (client.nvdb.progress(&set.id).await?, client.nvdb.status(&set.id).await?.progress);
        if light == full || light == set.status.progress {
            holds("/fremdrift agrees with /status")
        } else {
            broken("/fremdrift and /status differ")
        }
    }

    pub async fn dry_runs(&self, client: &Client) -> Result<Outcome> {
        let Some(set) = self.sets.first() else { return untried("there is no change set") };
        match raw_status(client, &set.id).await?.to_lowercase().contains("dryrun") {
            true => holds("a status says whether it is a dry run"),
            false => {
                broken("a status doesn't say whether it is a dry run, so none may get started")
            }
        }
    }

    /// The list's filter counts in milliseconds from 1970, which have no zone.
    pub async fn times(&self, client: &Client) -> Result<Outcome> {
        let Some((id, received)) =
            self.sets.iter().find_map(|it| Some((&it.id, it.status.received?)))
        else {
            return untried("there is no change set");
        };
        let is_listed = async |offset: i64| {
            let [from, to] = [-MINUTE, MINUTE]
                .map(|edge| received.plus_seconds(offset + edge).millis().to_string());
            let query = Query::default().with("fraEpochMs", &from).with("tilEpochMs", &to);
            Result::Ok(
                client.nvdb.change_sets(&query, 1, 1000).await?.sets.iter().any(|it| it.id == *id),
            )
        };
        match (is_listed(0).await?, is_listed(-12 * HOUR).await?) {
            _ if received.seconds_since(client.nvdb.transport().now()) > 10 * MINUTE => {
                broken("a set seems to be received in the future")
            }
            (true, false) => holds("a set is listed at the time that Veglås reads from it"),
            (true, true) => untried("the list ignores fraEpochMs and tilEpochMs"),
            (false, _) => broken(
                "a set is not listed at the time that Veglås reads from it, so its zone may be another",
            ),
        }
    }

    pub async fn blockers(&self, client: &Client) -> Result<Outcome> {
        let mut compared = 0;
        for set in self.waiting() {
            let named = BTreeSet::from_iter(
                Input::from_text(raw_status(client, &set.id).await?)?.status()?.blocking_locks,
            );
            let listed: BTreeSet<_> =
                client.nvdb.blockers(&set.id).await?.iter().map(|lock| lock.id).collect();
            if named.is_empty() && listed.is_empty() {
                return broken(
                    "a set waits for a lock, and neither its status nor the lock list says which",
                );
            }
            // A status may name one that has been released since.
            if !named.is_empty() && !listed.is_subset(&named) {
                return broken(
                    "blokkererEndringssettId gives locks that the set's status doesn't name",
                );
            }
            compared += 1;
        }
        if compared == 0 {
            untried("no set waits for a lock")
        } else {
            holds(format!("they are named for each waiting set ({compared} read)"))
        }
    }

    pub async fn gather(&self, client: &Client) -> Result<Evidence> {
        let sets: Vec<_> = self.waiting().filter_map(|it| it.content.as_deref()).collect();
        let mut evidence = gather::from_source(client, &sets, &|_| {}).await?.evidence;
        for set in self.waiting().filter_map(|it| it.content.as_ref()) {
            gather::search_roads(client, &mut evidence, &set.into()).await;
        }
        Ok(evidence)
    }

    /// A set with a gap says nothing about the rules.
    pub fn conflicts(&self, evidence: &Evidence) -> Result<Outcome> {
        let (mut named, mut unexplained) = (0, 0);
        for (set, content) in self.waiting().filter_map(|it| Some((it, it.content.as_ref()?))) {
            let report = evidence.assess(content).into_report();
            let held: Vec<_> = set
                .status
                .blocking_locks
                .iter()
                .copied()
                .filter(|id| evidence.locks().get(*id).is_some())
                .collect();
            let missed = report.unexplained(&held).len();
            if missed == 0
                || report.gaps.iter().all(|gap| gap.reason == GapReason::UnexplainedBlocker)
            {
                (named, unexplained) = (named + held.len(), unexplained + missed);
            }
        }
        match (named, unexplained) {
            (0, _) => untried("no waiting set could be checked against its blockers"),
            (_, 0) => holds(format!("Veglås explains each blocker that is named ({named} read)")),
            _ => broken(format!(
                "Veglås can't explain {unexplained} of the {named} blockers that are named, so it could call a blocked set clear"
            )),
        }
    }

    /// The lists are open, so a new code breaks nothing.
    pub fn codes(&self, evidence: &Evidence) -> Result<Outcome> {
        let states = self
            .sets
            .iter()
            .filter(|it| matches!(it.status.progress, Progress::Other(_)))
            .map(|it| it.status.progress.code());
        let reasons = self
            .sets
            .iter()
            .filter_map(|it| it.status.reason.as_deref())
            .filter(|it| !REASONS.contains(it));
        let relevances = evidence
            .locks()
            .iter()
            .flat_map(|lock| &lock.scope.types)
            .filter(|it| !it.covers_nodes());
        let relevances = relevances
            .filter_map(|it| it.relevance.as_deref())
            .filter(|it| *it != "VEGLENKESEKVENS");
        let is_code =
            |text: &&str| text.len() < 60 && text.chars().all(|c| c.is_uppercase() || c == '_');
        let new: BTreeSet<_> = states
            .chain(reasons)
            .chain(relevances)
            .map(|it| Some(it).filter(is_code).unwrap_or("?"))
            .collect();
        if new.is_empty() {
            holds("all that were met are known")
        } else {
            holds(format!(
                "these are new, and are shown as they come: {}",
                Vec::from_iter(new).join(", ")
            ))
        }
    }

    pub fn stored_ids(&self) -> Vec<ObjectId> {
        let changes =
            self.sets.iter().filter_map(|it| it.content.as_ref()).flat_map(|set| &set.changes);
        BTreeSet::from_iter(changes.filter_map(|it| it.stored_id())).into_iter().collect()
    }

    /// Some that are known to exist.
    pub fn sequences(&self, evidence: &Evidence) -> Vec<SequenceId> {
        let claimed = self
            .waiting()
            .filter_map(|it| it.content.as_ref())
            .flat_map(|set| evidence.sequences_of(&set.into()));
        let locked = evidence.locks().iter().flat_map(|lock| lock.scope.sequences());
        BTreeSet::from_iter(claimed.chain(locked).take(MOST_SEQUENCES)).into_iter().collect()
    }

    fn waiting(&self) -> impl Iterator<Item = &Sampled> {
        self.sets.iter().filter(|it| it.status.waits_for_lock())
    }
}

impl Sampled {
    async fn read(client: &Client, id: String) -> Result<Self> {
        let status = client.nvdb.status(&id).await?;
        let content = match client.nvdb.change_set(&id).await {
            Err(error) if error.status() == Some(403) => None,
            text => Some(Input::from_text(text?)?.change_set()?.set),
        };
        Ok(Self { id, status, content })
    }
}

async fn raw_status(client: &Client, id: &str) -> Result<String> {
    let request = client.nvdb.get(&format!("/rest/v3/endringssett/{}/status", encode(id)));
    client.nvdb.send(request.header("Accept", "application/xml")).await
}
