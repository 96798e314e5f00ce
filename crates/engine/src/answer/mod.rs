//! Answers queries, from committed state.

mod locks;
mod objects;
mod roads;

use std::{collections::BTreeMap, sync::Arc};

use serde::de::DeserializeOwned;
use veglas_api::{DraftList, Event, Feed, History, NotedLock, Tally, to_json};
use veglas_core::{Lock, LockId};
use veglas_nvdb::{
    ChangeSetPage, Fault, Format, Progress,
    http::{Response, encode},
    upper_case,
    write::{self, Links},
};
use veglas_words::refusal;

pub use self::locks::held_lock;
use crate::{
    archive,
    decide::forecast,
    memory::Memory,
    records::{DocumentRecord, EventRecord, Group, Outcome, SetRecord, decode},
    routes::{Call, LockFilter, LockOrder, Query, SetFilter, SetPart, no_such_type},
    state::SetAside,
    store::{self, Selection, Store, Table},
    turn::fault,
};

const MOST_PARTS_DOCUMENTS: usize = 200;

type Result<T> = std::result::Result<T, Fault>;

fn stored<T>(result: store::Result<T>) -> Result<T> {
    result.map_err(|error| fault(&error))
}

pub struct Answerer<'a, S> {
    pub memory: &'a Memory,
    pub store: &'a mut S,
    pub call: &'a Call,
    /// The rows that were left out of the answer.
    pub unreadable: &'a mut SetAside,
}

impl<S: Store> Answerer<'_, S> {
    pub async fn answer(&mut self, query: &Query) -> Result<Response> {
        let evidence = &self.memory.state.evidence;
        let text = match query {
            Query::Set(id, part) => return self.set(id, *part).await,
            Query::Lock(id) => {
                let lock = evidence
                    .locks()
                    .get(*id)
                    .ok_or_else(|| refusal!(404, "refusal-no-such-lock", id = id))?;
                write::lock(self.call.format, lock)
            }
            Query::Locks(filter) => self.locks(filter).await?,
            Query::HeldLock(id) => to_json(&held_lock(&self.memory.state, &self.call.user, *id)?),
            Query::LockHistory(id) => to_json(&self.lock_history(*id).await?),
            Query::Released(start) => to_json(&self.released(start).await?),
            Query::Forecast(supposition) => {
                to_json(&forecast(&self.memory.state, self.call, supposition)?)
            }
            Query::Sets(filter) => self.sets(filter).await?,
            Query::Tallies(filter) => self.tallies(filter).await?,
            Query::Objects(filter) => self.objects(filter).await?,
            Query::Parents(type_id, filter) => self.parents(*type_id, filter),
            Query::Segments(filter) => roads::page(evidence.roads(), filter),
            Query::Catalogue { with_properties } => {
                write::catalogue(evidence.catalogue().iter(), *with_properties)
            }
            Query::Type(id) => {
                write::object_type(evidence.catalogue().get(*id).ok_or_else(no_such_type)?)
            }
            Query::Feed(since) => to_json(&self.feed(since.as_deref())),
            Query::Document(id) => {
                // The version is read first. If a write comes between, saving with it is refused.
                let draft: Option<DocumentRecord> = self.read(Table::Documents, id).await?;
                let draft = draft
                    .filter(|it| it.is_visible_to(&self.call.user))
                    .ok_or_else(|| refusal!(404, "refusal-no-such-document", id = id))?;
                to_json(&draft.into_draft(self.text(Table::Contents, id).await?))
            }
            Query::Documents => {
                let shared = self.documents().await?.into_iter().filter(|it| !it.is_private());
                to_json(&DraftList { documents: shared.map(|it| it.into_draft(None)).collect() })
            }
            Query::User => to_json(&self.call.user),
            Query::Waiters { all } => to_json(&self.waiters(*all)),
            Query::Parts => self.parts().await?,
            Query::Preferences => self
                .text(Table::Preferences, &encode(&self.call.user.name))
                .await?
                .unwrap_or("{}".into()),
            Query::Archive => stored(archive::export(self.store).await)?,
        };
        Ok(Response::text(200, text))
    }

    /// The latest first.
    async fn documents(&mut self) -> Result<Vec<DocumentRecord>> {
        let mut documents: Vec<DocumentRecord> = self.scan(Table::Documents, "").await?;
        documents.sort_by_key(|document| std::cmp::Reverse(document.modified));
        Ok(documents)
    }

    async fn parts(&mut self) -> Result<String> {
        let mut own = self.documents().await?;
        own.retain(|it| it.is_private() && it.is_visible_to(&self.call.user));
        let mut documents = Vec::new();
        for document in own.into_iter().take(MOST_PARTS_DOCUMENTS) {
            let content = self.text(Table::Contents, &document.id).await?;
            documents.push(document.into_draft(content));
        }
        Ok(to_json(&DraftList { documents }))
    }

    async fn locks(&mut self, filter: &LockFilter) -> Result<String> {
        let blockers = match &filter.blocking {
            Some(id) => Some(self.visible_set(id).await?.status.blocking_locks),
            None => None,
        };
        let admits = |lock: &&Arc<Lock>| {
            let names = [&lock.owner.user_name, &lock.owner.full_name].into_iter().flatten();
            filter
                .owner
                .as_ref()
                .is_none_or(|owner| names.map(|name| upper_case(name)).any(|name| name == *owner))
                && filter.task_id.is_none_or(|id| lock.task_id == Some(id))
                && blockers.as_ref().is_none_or(|blockers| blockers.binary_search(&lock.id).is_ok())
        };
        let mut locks: Vec<&Lock> =
            self.memory.state.evidence.locks().iter().filter(admits).map(AsRef::as_ref).collect();
        locks.sort_unstable_by(|a, b| {
            let order = match filter.order {
                LockOrder::Id => a.id.cmp(&b.id),
                LockOrder::UserName => (&a.owner.user_name, a.id).cmp(&(&b.owner.user_name, b.id)),
                LockOrder::Time => (a.created, a.id).cmp(&(b.created, b.id)),
            };
            if filter.rising { order } else { order.reverse() }
        });
        let (skip, take) = filter.page;
        // Whoever saves the whole list must be able to see that it lacks some.
        let is_filtered = filter.owner.is_some() || filter.task_id.is_some() || blockers.is_some();
        let missing = if is_filtered { 0 } else { self.memory.state.meta.missing_locks() };
        Ok(write::lock_list(
            self.call.format,
            Some(locks.len() + missing),
            locks.into_iter().skip(skip).take(take),
        ))
    }

    async fn set(&mut self, id: &str, part: SetPart) -> Result<Response> {
        let record = self.visible_set(id).await?;
        let (format, links) = (self.call.format, Links { base: &self.call.base, id });
        let mut status = record.status.clone();
        if matches!(part, SetPart::Whole { .. } | SetPart::Status)
            && !status.progress.can_be_cancelled()
        {
            let outcome: Outcome = self.read(Table::Results, id).await?.unwrap_or_default();
            (status.notices, status.objects) = (outcome.notices, outcome.objects);
        }
        let text = match part {
            SetPart::Status => write::status(format, &status, Some(links)),
            SetPart::Progress => write::progress(format, &status.progress),
            SetPart::ProgressAndReason => {
                return Ok(Response::new(200, "text/plain; charset=utf-8", status.codes(":")));
            }
            SetPart::Whole { either } => {
                let body = self.text(Table::Bodies, id).await?.unwrap_or_default();
                let own = Format::of(&body);
                let format = if either { own } else { format };
                write::change_set(format, body, &status, links).map_err(|error| {
                    Fault::new(
                        406,
                        format!("it can't be given as {format}, so ask for {own}: {error}"),
                    )
                })?
            }
            SetPart::History => to_json(&History {
                events: self.events(&format!("{id}/")).await?,
                attempts: record.attempts,
                next_attempt: record.due.filter(|_| status.progress == Progress::Waiting),
                mutual_wait: self.memory.state.mutual_waits().contains_key(id),
                lock: None,
            }),
        };
        Ok(Response::text(200, text))
    }

    async fn sets(&mut self, filter: &SetFilter) -> Result<String> {
        let groups = self.groups(filter).await?;
        let in_use = self.memory.state.groups.values().filter(|group| group.count > 0).count();
        let selection = Selection {
            groups: (groups.len() < in_use)
                .then(|| groups.iter().map(|(group, _)| group.id).collect()),
            positions: filter.positions.clone().unwrap_or(0..=i64::MAX),
            rising: filter.rising,
            skip: filter.page.0,
            take: filter.page.1,
        };
        let mut records = Vec::new();
        for value in stored(self.store.list(&selection).await)? {
            match SetRecord::decode(&value) {
                Ok(record) => records.push(record),
                Err((key, error)) => drop(self.unreadable.insert((Table::Sets, key), error)),
            }
        }
        // Another writer may have added a set since the groups were looked at.
        let visible = |set: &SetRecord| self.call.user.may_act_for(set.status.owner.as_deref());
        let sets = records.into_iter().filter(visible).map(SetRecord::summary).collect();
        let page = ChangeSetPage { total: Some(groups.iter().map(|(_, count)| count).sum()), sets };
        Ok(write::change_set_page(self.call.format, &page, &self.call.base))
    }

    async fn tallies(&mut self, filter: &SetFilter) -> Result<String> {
        let mut tallies = BTreeMap::new();
        for (Group { key, .. }, count) in self.groups(filter).await? {
            let (progress, reason) = (key.progress.clone().into(), key.reason.clone());
            let tally = tallies.entry((key.progress, key.reason)).or_insert(Tally {
                progress,
                reason,
                count: 0,
                dry_runs: 0,
            });
            tally.count += count;
            tally.dry_runs += if key.dry_run { count } else { 0 };
        }
        Ok(to_json(&Vec::from_iter(tallies.values())))
    }

    /// The groups that have sets which the caller may see and the filter admits, with how many.
    async fn groups(&mut self, filter: &SetFilter) -> Result<Vec<(Group, usize)>> {
        let in_period = match &filter.positions {
            Some(period) => {
                let state = &self.memory.state;
                let (mut counts, ends) = state.eras.count(period, state.meta.last_position);
                for end in ends {
                    for (group, count) in stored(self.store.count(end).await)? {
                        *counts.entry(group).or_default() += count;
                    }
                }
                Some(counts)
            }
            None => None,
        };
        let count = |group: &Group| {
            in_period
                .as_ref()
                .map_or(group.count, |counts| counts.get(&group.id).copied().unwrap_or(0))
        };
        let groups = self.memory.state.groups.values().filter(|group| count(group) > 0);
        // A set from before full names were kept goes by the name on its owner's later ones.
        let named = self.memory.state.groups.keys().filter(|key| key.owner_name.is_some());
        let names: BTreeMap<_, _> = named.map(|key| (&key.owner, &key.owner_name)).collect();
        let admitted = groups.filter(|group| {
            let full_name = names.get(&group.key.owner).copied().unwrap_or(&None);
            self.call.user.may_act_for(group.key.owner.as_deref())
                && filter.admits(&group.key, full_name)
        });
        Ok(admitted.map(|group| (group.clone(), count(group))).collect())
    }

    fn feed(&self, since: Option<&str>) -> Feed {
        let state = &self.memory.state;
        let missed = since.and_then(|cursor| self.memory.since(cursor));
        let changed: Option<Vec<_>> =
            missed.and_then(|entries| entries.map(|entry| entry.changed.as_ref()).collect());
        let keys = |wanted| {
            changed.iter().flatten().copied().flatten().filter(move |(table, _)| *table == wanted)
        };

        let mut ids: Vec<LockId> = match changed {
            Some(_) => keys(Table::Locks).filter_map(|(_, key)| key.parse().ok()).collect(),
            None => state.evidence.locks().iter().map(|lock| lock.id).collect(),
        };
        ids.sort_unstable();
        ids.dedup();
        let mut mutual_waits: Vec<_> = state.mutual_waits().values().copied().collect();
        mutual_waits.sort_unstable();
        Feed {
            revision: self.memory.cursor(),
            now: state.meta.clock,
            user: self.call.user.clone(),
            example: state.meta.example,
            whole: changed.is_none(),
            locks: ids.iter().filter_map(|id| state.evidence.locks().get(*id)).cloned().collect(),
            total: state.evidence.locks().len() + state.meta.missing_locks(),
            notes: ids
                .iter()
                .filter_map(|id| Some(NotedLock { lock_id: *id, note: state.note(*id)?.clone() }))
                .collect(),
            released: ids
                .iter()
                .copied()
                .filter(|id| state.evidence.locks().get(*id).is_none())
                .collect(),
            mutual_waits,
            objects_changed: changed.is_none() || keys(Table::Objects).next().is_some(),
            catalogue_changed: changed.is_none() || keys(Table::Types).next().is_some(),
            roads_changed: changed.is_none() || keys(Table::Roads).next().is_some(),
            has_roads: !state.evidence.roads().is_empty(),
        }
    }

    async fn visible_set(&mut self, id: &str) -> Result<SetRecord> {
        let record = match self.memory.state.set(id) {
            Some(live) => Some(live.record.clone()),
            None => self.read(Table::Sets, id).await?,
        };
        match record {
            Some(record) if self.call.user.may_act_for(record.status.owner.as_deref()) => {
                Ok(record)
            }
            Some(_) => Err(refusal!(403, "refusal-set-of-another", id = id)),
            None => Err(refusal!(404, "refusal-no-such-set", id = id)),
        }
    }

    async fn events(&mut self, prefix: &str) -> Result<Vec<Event>> {
        let records: Vec<EventRecord> = self.scan(Table::Events, prefix).await?;
        Ok(records.into_iter().map(Event::from).collect())
    }

    async fn text(&mut self, table: Table, key: &str) -> Result<Option<String>> {
        Ok(stored(self.store.get(table, &[key.to_owned()]).await)?.pop().flatten())
    }

    async fn read<T: DeserializeOwned>(&mut self, table: Table, key: &str) -> Result<Option<T>> {
        stored(self.text(table, key).await?.as_deref().map(decode).transpose())
    }

    async fn scan<T: DeserializeOwned>(&mut self, table: Table, prefix: &str) -> Result<Vec<T>> {
        let mut records = Vec::new();
        for row in stored(self.store.scan(table, prefix).await)? {
            match decode(&row.value) {
                Ok(record) => records.push(record),
                Err(error) => drop(self.unreadable.insert((table, row.key), error)),
            }
        }
        Ok(records)
    }
}
