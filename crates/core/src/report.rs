//! The answer to "would this block?". Its JSON is public: see `docs/report.md`.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{
    Certainty, ChangeSet, Lock, LockId, ObjectId, Proof, Reason, Step, Stretch, Timestamp, TypeId,
    notes::Group,
};

macro_rules! reasons {
    ($type:ident { $($reason:ident $name:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum $type { $(#[serde(rename = $name)] $reason,)* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$reason,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$reason => $name,)* }
            }
        }
    };
}

fn is_zero<T: Default + PartialEq>(count: &T) -> bool {
    *count == T::default()
}

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = r#""clear" | "uncertain" | "blocked" | "rejected""#)
)]
pub enum Verdict {
    Clear(Proof),
    Uncertain,
    Blocked,
    Rejected,
}

impl Verdict {
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Clear(_))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Clear(_) => "clear",
            Self::Uncertain => "uncertain",
            Self::Blocked => "blocked",
            Self::Rejected => "rejected",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    pub verdict: Verdict,
    /// One for each lock, by rising id.
    pub conflicts: Vec<Conflict>,
    pub gaps: Vec<Gap>,
    pub rejections: Vec<Rejection>,
    /// What the verdict takes for granted.
    pub unchecked: Vec<Unchecked>,
    pub coverage: Coverage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pre_lock: Option<NamedPreLock>,
    /// Looked-up objects that lie under someone's normal lock, and may be about to change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub provisional: Vec<ObjectId>,
    /// The locks are invented, so this says nothing about the real road.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub example: bool,
}

impl Report {
    /// Those of the blockers that a source names with which we find no conflict.
    pub fn unexplained(&self, blockers: &[LockId]) -> Vec<LockId> {
        blockers.iter().copied().filter(|id| self.conflict(*id).is_none()).collect()
    }

    pub fn conflict(&self, lock: LockId) -> Option<&Conflict> {
        self.conflicts.binary_search_by_key(&lock, |c| c.lock_id).ok().map(|at| &self.conflicts[at])
    }

    /// Whether every meeting with a lock is listed. Every lock and every object that is held up
    /// always is.
    pub fn has_all_overlaps(&self) -> bool {
        self.conflicts.iter().all(|conflict| conflict.omitted == 0)
    }

    /// It names a pre-lock, and who will submit it is not known.
    pub fn is_clear_only_for_owner(&self) -> bool {
        self.verdict.is_clear() && self.unchecked(UncheckedReason::Submitter).is_some()
    }

    pub fn has_gap(&self, reason: GapReason) -> bool {
        self.gaps.iter().any(|gap| gap.reason == reason)
    }

    pub fn unchecked(&self, reason: UncheckedReason) -> Option<&Unchecked> {
        self.unchecked.iter().find(|unchecked| unchecked.reason == reason)
    }

    pub fn count(&self, certainty: Certainty) -> usize {
        self.conflicts.iter().filter(|conflict| conflict.certainty == certainty).count()
    }
}

/// An object in the change set. In JSON it is just its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct ObjectRef {
    /// Its place in [`ChangeSet::changes`].
    pub index: usize,
    /// Its `tempId`, else its `nvdbId`.
    pub name: String,
}

impl ObjectRef {
    pub(crate) fn new(set: &ChangeSet, index: usize) -> Self {
        Self { index, name: set.changes[index].target.to_string() }
    }

    /// Each once, in the set's order.
    pub(crate) fn list(set: &ChangeSet, mut changes: Vec<usize>) -> Vec<Self> {
        changes.sort_unstable();
        changes.dedup();
        changes.into_iter().map(|index| Self::new(set, index)).collect()
    }
}

impl Serialize for ObjectRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Conflict {
    pub lock_id: LockId,
    /// The strongest of its overlaps.
    pub certainty: Certainty,
    pub owner: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub created: Option<Timestamp>,
    /// By place, then reason and type.
    pub overlaps: Vec<Overlap>,
    /// In a crowded place, how many more times the proposal meets the lock than `overlaps` shows.
    /// Each pair of stretches counts once for each type.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub omitted: u64,
    #[serde(skip)]
    pub lock: Arc<Lock>,
}

impl Conflict {
    /// The objects in its overlaps, each once, in the set's order.
    pub fn objects(&self) -> Vec<&ObjectRef> {
        let mut objects: Vec<_> =
            self.overlaps.iter().flat_map(|overlap| &overlap.objects).collect();
        objects.sort_by_key(|object| object.index);
        objects.dedup_by_key(|object| object.index);
        objects
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Overlap {
    pub reason: Reason,
    /// The type that the proposal claims here. A proposed lock has none for a network conflict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub type_id: Option<TypeId>,
    /// The part that the proposal and the lock share.
    #[serde(flatten)]
    pub stretch: Stretch,
    /// Its road references, as far as they are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<String>,
    /// Where the lock lies, if that is on another level. The stretch above is then the proposal's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_level: Option<Stretch>,
    pub objects: Vec<ObjectRef>,
    /// How those of the objects that don't meet the lock themselves lead to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chains: Vec<Chain>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chain {
    pub object: ObjectRef,
    /// How many steps come before the first that is shown.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub omitted: usize,
    pub steps: Vec<Step>,
}

/// Something that kept the check from seeing the whole picture. It forbids a clear verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Gap {
    pub reason: GapReason,
    /// Empty when it concerns the whole proposal.
    pub objects: Vec<ObjectRef>,
    /// The ids or member names that could not be followed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
}

impl From<Group<GapReason>> for Gap {
    fn from(Group { reason, objects, details }: Group<GapReason>) -> Self {
        Self { reason, objects, missing: details }
    }
}

reasons!(GapReason {
    NoLockList "no-lock-list",
    LockListIncomplete "lock-list-incomplete",
    LockListStale "lock-list-stale",
    RoadsFailed "roads-failed",
    PreLockNotFound "pre-lock-not-found",
    PreLockOwnerUnknown "pre-lock-owner-unknown",
    CatalogueNotRead "catalogue-not-read",
    FileNotRead "file-not-read",
    UnexplainedBlocker "unexplained-blocker",
    UnknownMember "unknown-member",
    UnknownLocationMember "unknown-location-member",
    RoadNetworkEdit "road-network-edit",
    UnknownType "unknown-type",
    ObjectNotFound "object-not-found",
    VersionNotFound "version-not-found",
    RelatedObjectNotFound "related-object-not-found",
    LookupIncomplete "lookup-incomplete",
    LookupOutdated "lookup-outdated",
    LookupsStale "lookups-stale",
    ChangedSinceRead "changed-since-read",
    NoLocation "no-location",
    OverlapAutomationUnknown "overlap-automation-unknown",
    NeighboursNotSearched "neighbours-not-searched",
    SensitiveType "sensitive-type",
    TooMuchWork "too-much-work",
});

/// A reason why the proposal cannot succeed, whatever the locks do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rejection {
    pub reason: RejectionReason,
    /// NVDB's own code for it, where one is documented.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<&'static str>,
    /// Empty when it concerns the whole set.
    pub objects: Vec<ObjectRef>,
    /// The children and the stored parents that a rejection about parents concerns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<String>,
}

impl From<Group<RejectionReason>> for Rejection {
    fn from(Group { reason, objects, details }: Group<RejectionReason>) -> Self {
        Self { reason, code: reason.nvdb_code(), objects, related: details }
    }
}

reasons!(RejectionReason {
    VersionConflict "version-conflict",
    ChangedSinceRead "changed-since-read",
    ReadTimeMissing "read-time-missing",
    AlreadyClosed "already-closed",
    DateNotAfterStart "date-not-after-start",
    TypeMismatch "type-mismatch",
    DuplicateTempId "duplicate-temp-id",
    UnknownTempId "unknown-temp-id",
    DuplicateVersion "duplicate-version",
    ForeignPreLock "foreign-pre-lock",
    ChildWithoutParent "child-without-parent",
    MissingParent "missing-parent",
    SecondParent "second-parent",
    TooManySequences "too-many-sequences",
});

impl RejectionReason {
    pub fn nvdb_code(self) -> Option<&'static str> {
        match self {
            Self::VersionConflict => Some("VERSJONSKONFLIKT"),
            Self::ChangedSinceRead => Some("VEGOBJEKTVERSJON_OVERSKREVET_AV_ANDRE"),
            Self::AlreadyClosed => Some("VEGOBJEKTET_ER_LUKKET"),
            Self::DateNotAfterStart => Some("UGYLDIG_STARTDATO"),
            Self::ChildWithoutParent => Some("DATTEROBJEKT_UTEN_MOR"),
            Self::MissingParent => Some("MANGLER_MOROBJEKT"),
            Self::SecondParent => Some("MER_ENN_ETT_MOROBJEKT"),
            Self::TooManySequences => Some("FOR_MANGE_LENKESEKVENSER"),
            _ => None,
        }
    }
}

/// Something that could still get the proposal refused, and that a verdict does not wait for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Unchecked {
    pub reason: UncheckedReason,
    /// Empty when it concerns the whole proposal.
    pub objects: Vec<ObjectRef>,
}

impl From<Group<UncheckedReason>> for Unchecked {
    fn from(Group { reason, objects, .. }: Group<UncheckedReason>) -> Self {
        Self { reason, objects }
    }
}

reasons!(UncheckedReason {
    Submitter "submitter",
    Parents "parents",
    Rights "rights",
    Properties "properties",
    Lanes "lanes",
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Coverage {
    /// The change set's own objects.
    pub objects: usize,
    /// Those that the file or a look-up gives a place.
    pub located: usize,
}

/// The pre-lock that the set names, and with which it has no conflict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NamedPreLock {
    pub lock_id: LockId,
    pub owner: Option<String>,
}
