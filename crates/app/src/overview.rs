//! A user's own change sets: what needs them, and what has moved since they last looked.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use veglas_api::Client;
use veglas_core::{Timestamp, same_user};
use veglas_nvdb::{ChangeSetSummary, Progress, Status, client::Result, http::Query};

use crate::parts::{Parent, Whole, Wholes};

pub const LATEST: usize = 50;
const MOST_OPEN: usize = 1000;

/// The latest sets, and those that wait, are not started or were lately rejected. Newest first.
/// `owner` is for a user who can see everyone's.
pub async fn list(client: &Client, owner: Option<&str>) -> Result<Vec<ChangeSetSummary>> {
    let own = Query::default().with("eier", owner.unwrap_or_default());
    let at = |progress: Progress| own.clone().with("status", progress.code());
    let wanted = [
        (own.clone(), LATEST),
        (at(Progress::Waiting), MOST_OPEN),
        (at(Progress::NotStarted), MOST_OPEN),
        (at(Progress::Rejected), LATEST),
    ];
    let pages =
        try_join_all(wanted.iter().map(|(filter, most)| client.nvdb.change_sets(filter, 1, *most)))
            .await?;
    let mut sets: Vec<_> = pages.into_iter().flat_map(|page| page.sets).collect();
    sets.retain(|set| is_owners(set, owner));
    sets.sort_by(|a, b| (b.status.received, &a.id).cmp(&(a.status.received, &b.id)));
    sets.dedup_by(|a, b| a.id == b.id);
    Ok(sets)
}

/// Every set that was received from a time on, or at any time. Newest first.
pub async fn since(
    client: &Client,
    owner: Option<&str>,
    from: Option<Timestamp>,
) -> Result<Vec<ChangeSetSummary>> {
    let from = from.map(|it| it.millis().max(0).to_string()).unwrap_or_default();
    let query = Query::default().with("eier", owner.unwrap_or_default()).with("fraEpochMs", &from);
    Ok(client
        .nvdb
        .all_change_sets(&query)
        .await?
        .into_iter()
        .filter(|set| is_owners(set, owner))
        .collect())
}

/// The source's own filter matches a part of a name.
fn is_owners(set: &ChangeSetSummary, owner: Option<&str>) -> bool {
    owner.is_none_or(|owner| set.status.owner.as_deref().is_some_and(|it| same_user(it, owner)))
}

/// Why a set needs its owner, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Rejected,
    Waiting,
    NotStarted,
}

impl Need {
    pub fn of(status: &Status) -> Option<Self> {
        match status.progress {
            Progress::Rejected => Some(Self::Rejected),
            Progress::Waiting if !status.is_under_way() => Some(Self::Waiting),
            Progress::NotStarted => Some(Self::NotStarted),
            _ => None,
        }
    }
}

/// How the sets stood when the user last looked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastLook {
    /// `None` before the first look, when nothing counts as having moved.
    seen: Option<BTreeMap<String, Progress>>,
    /// Rejected sets that the user is done with.
    dismissed: BTreeSet<String>,
}

impl LastLook {
    pub fn is_first(&self) -> bool {
        self.seen.is_none()
    }

    /// This look, as the next will find it.
    pub fn seeing(&self, sets: &[ChangeSetSummary]) -> Self {
        let seen: BTreeMap<_, _> =
            sets.iter().map(|set| (set.id.clone(), set.status.progress.clone())).collect();
        let dismissed =
            self.dismissed.iter().filter(|id| seen.contains_key(*id)).cloned().collect();
        Self { seen: Some(seen), dismissed }
    }

    pub fn dismiss(&mut self, id: String, is_dismissed: bool) {
        if is_dismissed {
            self.dismissed.insert(id)
        } else {
            self.dismissed.remove(&id)
        };
    }

    pub fn is_dismissed(&self, id: &str) -> bool {
        self.dismissed.contains(id)
    }

    pub fn has_moved(&self, ChangeSetSummary { id, status, .. }: &ChangeSetSummary) -> bool {
        let is_same = |then: &Progress| {
            *then == status.progress || then.is_done() && status.progress.is_done()
        };
        self.seen.as_ref().is_some_and(|seen| !seen.get(id).is_some_and(is_same))
    }

    fn need(&self, set: &ChangeSetSummary) -> Option<Need> {
        Need::of(&set.status).filter(|_| !self.is_dismissed(&set.id))
    }
}

/// The sets that belong in the overview though no list has them: an old one that has stopped
/// waiting since the last look, and the parent and the other parts of one that is listed.
pub fn unlisted(listed: &[ChangeSetSummary], wholes: &Wholes, last: &LastLook) -> BTreeSet<String> {
    let were_open = last.seen.iter().flatten().filter(|(_, progress)| !progress.has_ended());
    let mut ids: BTreeSet<_> = were_open.map(|(id, _)| id.clone()).collect();
    let roots: Vec<_> =
        listed.iter().map(|set| &set.id).chain(&ids).filter_map(|id| wholes.root_of(id)).collect();
    for whole in roots {
        ids.extend(wholes.members(whole).iter().map(|member| member.id.to_owned()));
        if let Parent::Set(id) = &whole.parent {
            ids.insert(id.clone());
        }
    }
    listed.iter().for_each(|set| {
        ids.remove(&set.id);
    });
    ids
}

/// One set, or a whole with all its sets.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub whole: Option<Whole>,
    /// Never empty.
    pub sets: Vec<ChangeSetSummary>,
}

impl Entry {
    pub fn set(&self, id: &str) -> Option<&ChangeSetSummary> {
        self.sets.iter().find(|set| set.id == id)
    }

    /// The same for as long as it has the same parent.
    pub fn key(&self) -> &str {
        match &self.whole {
            Some(Whole { parent: Parent::Set(id), .. }) => id,
            Some(Whole { parts, .. }) if !parts.is_empty() => &parts[0].id,
            _ => &self.sets[0].id,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    /// The rejected first, then the waiting and the unstarted. Of those that wait, the oldest leads.
    pub needs_me: Vec<Entry>,
    pub moved: Vec<Entry>,
    pub earlier: Vec<Entry>,
}

impl Overview {
    pub fn of(sets: &[ChangeSetSummary], wholes: &Wholes, last: &LastLook) -> Self {
        let mut entries = Vec::<Entry>::new();
        for set in sets {
            let whole = wholes.root_of(&set.id);
            match entries.iter_mut().find(|entry| whole.is_some() && entry.whole.as_ref() == whole)
            {
                Some(entry) => entry.sets.push(set.clone()),
                None => entries.push(Entry { whole: whole.cloned(), sets: vec![set.clone()] }),
            }
        }
        let need = |entry: &Entry| entry.sets.iter().filter_map(|set| last.need(set)).min();
        let received =
            |entry: &Entry| entry.sets.iter().filter_map(|set| set.status.received).min();
        let changed = |entry: &Entry| {
            entry.sets.iter().filter_map(|set| set.status.updated.or(set.status.received)).max()
        };
        entries.sort_by_key(|entry| Reverse(changed(entry)));

        let (mut needs_me, others): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| need(entry).is_some());
        needs_me.sort_by_key(|entry| {
            (need(entry), received(entry).filter(|_| need(entry) == Some(Need::Waiting)))
        });
        let (moved, earlier) =
            others.into_iter().partition(|entry| entry.sets.iter().any(|set| last.has_moved(set)));
        Self { needs_me, moved, earlier }
    }

    /// A whole stays as long as one of its sets does.
    pub fn without(&self, hidden: &BTreeSet<String>) -> Self {
        let stays = |entry: &&Entry| entry.sets.iter().any(|set| !hidden.contains(&set.id));
        let kept = |entries: &[Entry]| entries.iter().filter(stays).cloned().collect();
        Self {
            needs_me: kept(&self.needs_me),
            moved: kept(&self.moved),
            earlier: kept(&self.earlier),
        }
    }

    /// The sets that need their owner, without the other parts of their wholes.
    pub fn needing(&self, last: &LastLook) -> impl Iterator<Item = &ChangeSetSummary> {
        self.needs_me.iter().flat_map(|entry| &entry.sets).filter(|set| last.need(set).is_some())
    }

    /// How many sets have this need.
    pub fn count(&self, need: Need, last: &LastLook) -> usize {
        self.needing(last).filter(|set| Need::of(&set.status) == Some(need)).count()
    }
}
