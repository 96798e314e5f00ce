//! What has happened to the user's sets and locks since they were last looked at.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use veglas_api::{Client, User, Waiter};
use veglas_core::{DAY, Lock, LockId, Owner, Timestamp};
use veglas_nvdb::{ChangeSetSummary, Notice, Progress, Status, client::Result};

use crate::{overview, standing::Standing, waiting::waited};

/// A set is looked for this far back, since the source's times may be in another zone than we think.
const MARGIN: i64 = DAY;
const MOST_ERRORS: usize = 3;

/// Its JSON is public: see `docs/scripting.md`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Event {
    Written {
        set: Named,
    },
    DryRunPassed {
        set: Named,
    },
    Rejected {
        set: Named,
        errors: Vec<Notice>,
    },
    Cancelled {
        set: Named,
    },
    /// `locks` are those that are new in its way.
    Blocked {
        set: Named,
        locks: Vec<Blocker>,
    },
    WaitedAWeek {
        set: Named,
        since: Timestamp,
    },
    HoldsUp {
        lock_id: LockId,
        owner: Owner,
    },
    SignedOut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: String,
    /// `eksternRef`.
    pub reference: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocker {
    pub id: LockId,
    pub owner: Owner,
}

impl Event {
    pub fn set(&self) -> Option<&Named> {
        match self {
            Self::Written { set }
            | Self::DryRunPassed { set }
            | Self::Rejected { set, .. }
            | Self::Cancelled { set }
            | Self::Blocked { set, .. }
            | Self::WaitedAWeek { set, .. } => Some(set),
            Self::HoldsUp { .. } | Self::SignedOut => None,
        }
    }

    pub fn set_mut(&mut self) -> Option<&mut Named> {
        match self {
            Self::Written { set }
            | Self::DryRunPassed { set }
            | Self::Rejected { set, .. }
            | Self::Cancelled { set }
            | Self::Blocked { set, .. }
            | Self::WaitedAWeek { set, .. } => Some(set),
            Self::HoldsUp { .. } | Self::SignedOut => None,
        }
    }
}

/// What has been told of one user's sets. The host keeps it from one look to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Seen {
    /// Sets from before this are known if they are open, and else forgotten. `None` before the first look.
    horizon: Option<Timestamp>,
    sets: BTreeMap<String, SeenSet>,
    held_up: BTreeSet<(LockId, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SeenSet {
    reference: Option<String>,
    has_ended: bool,
    /// All that have been in its way, so that a retry doesn't bring the same one up again.
    blockers: BTreeSet<LockId>,
    has_waited_a_week: bool,
}

impl Seen {
    /// What has happened, and what to compare the next look with. A first look tells only of sets that
    /// have waited a week. `now` is on the source's clock.
    pub async fn look(
        &self,
        client: &Client,
        user: Option<&User>,
        now: Timestamp,
    ) -> Result<(Vec<Event>, Self)> {
        let (mut events, mut next) = (Vec::new(), Self::default());
        let (horizon, mut sets) = self.list(client, user.and_then(User::own_sets)).await?;
        next.horizon = Some(horizon);
        sets.sort_by_key(|set| set.status.received);
        for set in sets {
            let is_recent = set.status.received.is_none_or(|it| it >= horizon);
            let seen = self.compare(client, &set, now, &mut events).await?;
            next.sets.extend(Some((set.id, seen)).filter(|(_, seen)| is_recent || !seen.has_ended));
        }
        if client.capabilities().lock_changes {
            let others = client
                .waiters()
                .await?
                .into_iter()
                .filter(|it| user.is_none_or(|user| !user.is(it.set.owner.as_deref())));
            for Waiter { lock_id, set, .. } in others {
                let key = (lock_id, set.change_set.clone());
                if self.horizon.is_some() && !self.held_up.contains(&key) {
                    events.push(Event::HoldsUp { lock_id, owner: set.owner() });
                }
                next.held_up.insert(key);
            }
            // A set that is being tried again waits for nothing for a moment.
            let is_held =
                |(id, _): &&(LockId, String)| next.held_up.iter().any(|(other, _)| other == id);
            let told: Vec<_> = self.held_up.iter().filter(is_held).cloned().collect();
            next.held_up.extend(told);
        }
        Ok((events, next))
    }

    /// The open sets, those since the horizon, and those that were open at the last look.
    async fn list(
        &self,
        client: &Client,
        owner: Option<&str>,
    ) -> Result<(Timestamp, Vec<ChangeSetSummary>)> {
        let mut sets: BTreeMap<_, _> = overview::list(client, owner)
            .await?
            .into_iter()
            .map(|it| (it.id.clone(), it))
            .collect();
        let newest = sets
            .values()
            .filter_map(|it| it.status.received)
            .max()
            .map(|it| it.plus_seconds(-MARGIN));
        let from = self.horizon.or(newest).unwrap_or_default();
        if sets.len() >= overview::LATEST {
            sets.extend(
                overview::since(client, owner, Some(from))
                    .await?
                    .into_iter()
                    .map(|it| (it.id.clone(), it)),
            );
        }
        for (id, seen) in self.sets.iter().filter(|(_, seen)| !seen.has_ended) {
            if !sets.contains_key(id) {
                match client.nvdb.status(id).await {
                    Err(error) if matches!(error.status(), Some(403 | 404)) => {}
                    status => drop(sets.insert(
                        id.clone(),
                        ChangeSetSummary {
                            id: id.clone(),
                            reference: seen.reference.clone(),
                            status: status?,
                            ..Default::default()
                        },
                    )),
                }
            }
        }
        Ok((newest.unwrap_or(from).max(from), sets.into_values().collect()))
    }

    async fn compare(
        &self,
        client: &Client,
        listed: &ChangeSetSummary,
        now: Timestamp,
        events: &mut Vec<Event>,
    ) -> Result<SeenSet> {
        let ChangeSetSummary { id, reference, status, .. } = listed;
        let set = || Named { id: id.clone(), reference: reference.clone() };
        let is_news = self.horizon.is_some_and(|horizon| {
            self.sets.contains_key(id) || status.received.is_none_or(|it| it >= horizon)
        });
        let mut seen = SeenSet {
            reference: reference.clone(),
            ..self.sets.get(id).cloned().unwrap_or_default()
        };

        // A list has no results, and NVDB's has no blockers and no mark for a dry run.
        if status.progress.has_ended() && !std::mem::replace(&mut seen.has_ended, true) && is_news {
            events.push(ending(set(), client.nvdb.status(id).await?));
        }
        if status.waits_for_lock() {
            let is_listed = !status.blocking_locks.is_empty();
            let named = if is_listed {
                status.blocking_locks.clone()
            } else {
                client.nvdb.status(id).await?.blocking_locks
            };
            let new: Vec<_> =
                named.into_iter().filter(|lock| seen.blockers.insert(*lock)).collect();
            if self.horizon.is_some() && !new.is_empty() {
                let held = client.nvdb.blockers(id).await.unwrap_or_default();
                let owner = |id| {
                    held.iter()
                        .find(|lock| lock.id == id)
                        .map(|lock| lock.owner.clone())
                        .unwrap_or_default()
                };
                events.push(Event::Blocked {
                    set: set(),
                    locks: new.into_iter().map(|id| Blocker { id, owner: owner(id) }).collect(),
                });
            }
        }
        if let Some(since) = status.received.filter(|_| {
            status.progress == Progress::Waiting && waited(status, now) >= Lock::PATIENCE
        }) && !std::mem::replace(&mut seen.has_waited_a_week, true)
        {
            events.push(Event::WaitedAWeek { set: set(), since });
        }
        Ok(seen)
    }
}

fn ending(set: Named, status: Status) -> Event {
    match status.progress {
        Progress::Rejected => {
            let errors = Standing::of(&set.id, status).errors.into_iter().take(MOST_ERRORS);
            Event::Rejected { errors: errors.map(|it| it.notice).collect(), set }
        }
        Progress::Cancelled => Event::Cancelled { set },
        _ if status.dry_run => Event::DryRunPassed { set },
        _ => Event::Written { set },
    }
}
