//! The values that the engine stores, as JSON. Together they are the stored format.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use veglas_api::{Draft, Event, Harm, LockNote, NvdbLock, ReleasedLock, SetOutline, Step, User};
use veglas_core::{Lock, LockId, ObjectType, PreLock, Relation, Timestamp, TypeId};
use veglas_nvdb::{ChangeSetSummary, Notices, ObjectResult, Progress, Status};

use crate::{
    clock::EPOCH_MILLIS,
    store::{self, Listing, StoreError, Table},
};

/// Raise it, and migrate older rows as they are loaded, when a record changes so that an older
/// Veglås would misread it.
pub const FORMAT: u32 = 2;
pub const META_KEY: &str = "meta";
const IDS_PER_MILLISECOND: u64 = 10;
/// In case the clock is not set.
const LEAST_SKIP: u64 = 1000;

pub fn encode(record: &impl Serialize) -> String {
    // Records have only string keys, so this cannot fail.
    serde_json::to_string(record).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(value: &str) -> store::Result<T> {
    // The parser's own message could quote what is not for everyone.
    serde_json::from_str(value)
        .map_err(|error| StoreError::Damaged(format!("at column {}", error.column())))
}

pub fn reads_back<T: Serialize + DeserializeOwned + PartialEq>(value: &T) -> bool {
    decode::<T>(&encode(value)).is_ok_and(|read| read == *value)
}

pub fn digest(parts: &[&[u8]]) -> [u8; 32] {
    let add = |hash: Sha256, part: &&[u8]| {
        hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part)
    };
    parts.iter().fold(Sha256::new(), add).finalize().into()
}

/// Looks random, and is the same for the same parts.
pub fn uuid(parts: &[&[u8]]) -> String {
    let bytes = digest(parts).first_chunk().copied().unwrap_or_default();
    uuid::Builder::from_random_bytes(bytes).into_uuid().to_string()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    pub format: u32,
    /// Random, and new with each commit. The commit's ids and versions are made from it, so they
    /// don't come again after a restore.
    #[serde(default)]
    pub stamp: String,
    /// The [identity](crate::Store::identity) of the store that it was written to.
    #[serde(default)]
    pub home: String,
    pub clock: Timestamp,
    /// How far a sandbox's clock has been moved, in milliseconds.
    pub clock_offset: i64,
    pub example: bool,
    pub last_lock: u64,
    /// The runs of ids, first to last, that the engine has given out itself. Imports jump ahead.
    pub issued_locks: Vec<(u64, u64)>,
    pub last_object: u64,
    /// Counts starts, events, ids and versions alike.
    pub last_serial: u64,
    pub last_position: i64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partial_lists: Vec<PartialList>,
}

/// A lock list of which some pages have been imported, and not the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartialList {
    /// `antallTotalt`.
    pub total: usize,
    pub imported: BTreeSet<LockId>,
}

impl Meta {
    /// How many locks are known to exist that the engine doesn't hold. While there are any, it can't
    /// tell what is free.
    pub fn missing_locks(&self) -> usize {
        let missing = |list: &PartialList| list.total.saturating_sub(list.imported.len());
        self.partial_lists.iter().map(missing).max().unwrap_or(0)
    }

    /// For a copy, which can't know what its original went on to give out. The numbers go on from
    /// one that rises with the time, faster than any store uses them up.
    pub fn skip_lost_ids(&mut self, wall: Timestamp) {
        let floor = (wall.millis() - EPOCH_MILLIS).max(0) as u64 * IDS_PER_MILLISECOND;
        self.last_lock = floor.max(self.last_lock + LEAST_SKIP);
        self.last_object = floor.max(self.last_object + LEAST_SKIP);
    }

    pub fn issue_lock_id(&mut self) -> LockId {
        self.last_lock += 1;
        match self.issued_locks.last_mut() {
            Some((_, last)) if *last + 1 == self.last_lock => *last += 1,
            _ => self.issued_locks.push((self.last_lock, self.last_lock)),
        }
        LockId(self.last_lock)
    }

    pub fn decode(value: &str) -> store::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        match decode::<Versioned>(value)?.format {
            ..=FORMAT => decode(value),
            newer => Err(StoreError::Newer(newer)),
        }
    }
}

/// A row of [`Table::Types`], in any format.
pub fn decode_type(value: &str) -> store::Result<ObjectType> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Format1 {
        id: TypeId,
        name: Option<String>,
        parents: Option<Vec<TypeId>>,
        child_relations: Vec<(u32, TypeId)>,
        overlap_automation: bool,
    }
    let Ok(old) = decode::<Format1>(value) else { return decode(value) };
    let relation = |id, type_id| Relation { type_id, id, kind: None };
    let parents = old.parents.map(|ids| ids.into_iter().map(|it| relation(None, it)).collect());
    Ok(ObjectType {
        name: old.name,
        parents: parents.into(),
        children: old.child_relations.iter().map(|(id, it)| relation(Some(*id), *it)).collect(),
        // It had `false` also where the catalogue didn't say.
        trims_neighbours: old.overlap_automation.then_some(true).into(),
        ..ObjectType::new(old.id)
    })
}

/// The rows that one commit changed among those that are kept in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JournalEntry {
    pub revision: u64,
    /// The stamp of the commit before it.
    #[serde(default)]
    pub follows: String,
    /// `None` when there were too many to list.
    pub changed: Option<Vec<(Table, String)>>,
}

impl JournalEntry {
    /// The journal is a ring. A writer that is further behind than this reloads.
    pub const KEPT: u64 = 1024;
    pub const MOST_KEYS: usize = 20_000;

    pub fn key(revision: u64) -> String {
        (revision % Self::KEPT).to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockRecord {
    pub lock: Arc<Lock>,
    pub note: LockNote,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReleasedRecord {
    pub lock: Arc<Lock>,
    pub at: Timestamp,
    pub by: Option<String>,
    pub reason: Option<String>,
    pub held_up: Harm,
}

impl ReleasedRecord {
    /// The keys of those that were released at this time begin so. Earlier ones sort after it.
    pub fn key_at(time: Timestamp) -> String {
        format!("{:019}", i64::MAX - time.millis().max(0))
    }
}

impl From<ReleasedRecord> for ReleasedLock {
    fn from(ReleasedRecord { lock, at, by, reason, held_up }: ReleasedRecord) -> Self {
        Self { lock: NvdbLock(lock), released: at, by, reason, held_up }
    }
}

/// What the keys of a lock's events begin with.
pub fn lock_subject(id: LockId) -> String {
    format!("lock-{id}")
}

/// A document without its content, which has a row of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DocumentRecord {
    pub id: String,
    pub name: String,
    pub kind: String,
    pub owner: String,
    pub version: String,
    pub modified: Option<Timestamp>,
    pub modified_by: Option<String>,
}

impl DocumentRecord {
    pub fn is_private(&self) -> bool {
        self.kind == Draft::PARTS
    }

    pub fn is_visible_to(&self, user: &User) -> bool {
        !self.is_private() || user.may_act_for(Some(&self.owner))
    }

    pub fn into_draft(self, content: Option<String>) -> Draft {
        let Self { id, name, kind, owner, version, modified, modified_by } = self;
        let content = content.and_then(|json| RawValue::from_string(json).ok());
        Draft { id, name, kind, owner, version, modified, modified_by, content }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EventRecord {
    pub at: Timestamp,
    pub step: Step,
    pub user: Option<String>,
    pub reason: Option<String>,
    pub locks: Vec<LockId>,
    #[serde(default)]
    pub more_locks: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<Arc<Lock>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<Timestamp>,
}

impl From<EventRecord> for Event {
    fn from(
        EventRecord { at, step, user, reason, locks, more_locks, before, since }: EventRecord,
    ) -> Self {
        Self { at, step, user, reason, locks, more_locks, before: before.map(NvdbLock), since }
    }
}

/// How a set is to be run, from the `X-NVDB-*` headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunOptions {
    pub dry_run: bool,
    pub no_locking: bool,
    pub delay_seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SetRecord {
    pub id: String,
    pub catalogue_version: Option<String>,
    pub reference: Option<String>,
    /// Without its [`Outcome`], which can be large.
    pub status: Status,
    pub listing: Listing,
    pub options: RunOptions,
    pub pre_lock: Option<PreLock>,
    /// Its place in the order of starts.
    pub started: u64,
    pub attempts: usize,
    /// Blocked attempts since it was started or restarted, which set the next pause.
    pub setbacks: u32,
    /// When it is next to be looked at.
    pub due: Option<Timestamp>,
    pub processing_locks: Vec<LockId>,
    /// The owner's full name when it was registered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner_name: Option<String>,
    /// Format 1 counted dry runs with the other sets, and one stays in its group until it moves.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_grouped_as_dry_run: bool,
    /// One for each of its blockers, by rising lock. Loading fills them in for an earlier release's set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<Wait>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub lock: LockId,
    pub since: Timestamp,
    /// When the set's owner asked for room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<Timestamp>,
}

impl SetRecord {
    /// A status names no more blockers than this. Others take their place as they go.
    pub const MOST_BLOCKERS: usize = 1000;

    /// A listed row comes without its key, so `Err` has the id that it seems to begin with.
    pub fn decode(value: &str) -> Result<Self, (String, StoreError)> {
        let id = || value.split('"').nth(3).unwrap_or_default().chars().take(36).collect();
        decode(value).map_err(|error| (id(), error))
    }

    pub fn summary(self) -> ChangeSetSummary {
        ChangeSetSummary {
            id: self.id,
            catalogue_version: self.catalogue_version,
            reference: self.reference,
            status: self.status,
        }
    }

    pub fn outline(&self, viewer: &User) -> SetOutline {
        let Status { owner, received, dry_run, .. } = &self.status;
        SetOutline {
            change_set: self.id.clone(),
            reference: self.reference.clone().filter(|_| viewer.may_act_for(owner.as_deref())),
            owner: owner.clone(),
            owner_name: self.owner_name.clone(),
            received: *received,
            dry_run: *dry_run,
        }
    }

    pub fn wait_for(&self, lock: LockId) -> Option<&Wait> {
        self.waits.binary_search_by_key(&lock, |it| it.lock).ok().map(|nth| &self.waits[nth])
    }

    pub fn names(&self, lock: LockId) -> bool {
        self.pre_lock.as_ref().is_some_and(|it| it.id == lock)
    }

    /// The locks whose release is a reason to look at it again.
    pub fn awaited_locks(&self) -> impl Iterator<Item = LockId> {
        let pre_lock =
            self.pre_lock.iter().filter(|_| self.status.waits_for_lock()).map(|lock| lock.id);
        self.status.blocking_locks.iter().copied().chain(pre_lock)
    }
}

/// Whether more can happen to a set.
pub fn is_unfinished(progress: &Progress) -> bool {
    progress.can_be_cancelled() || *progress == Progress::Done
}

/// A finished set's `resultat`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub notices: Notices,
    pub objects: Vec<ObjectResult>,
}

/// All that the list of sets can be filtered by, but time. Filtering a few groups and asking the
/// store for those keeps a page as quick among 500,000 sets as among 500.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GroupKey {
    pub owner: Option<String>,
    pub client: Option<String>,
    pub progress: String,
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner_name: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
}

impl From<&SetRecord> for GroupKey {
    fn from(record: &SetRecord) -> Self {
        let status = &record.status;
        Self {
            owner: status.owner.clone(),
            client: status.client.clone(),
            progress: status.progress.code().into(),
            reason: status.reason.clone(),
            owner_name: record.owner_name.clone(),
            dry_run: record.is_grouped_as_dry_run,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub id: u32,
    pub key: GroupKey,
    pub count: usize,
}

/// Where the members of an object version that the engine doesn't read are kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Imported(Box<RawValue>),
    ChangeSet(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remembered {
    pub at: Timestamp,
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}
