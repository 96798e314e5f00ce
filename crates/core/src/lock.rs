//! Locks, in NVDB's shape.

use serde::{Deserialize, Serialize};

use crate::{DAY, Date, LockId, SequenceId, Stretch, Timestamp, TypeId};

/// How strongly a type is claimed.
///
/// ```text
///            Normal   Secondary
/// Normal     clash    clash
/// Secondary  clash    -
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// To write (`NORMAL`).
    Normal,
    /// To read (`SEKUNDÆR`).
    Secondary,
}

impl Mode {
    pub fn clashes_with(self, other: Self) -> bool {
        self == Self::Normal || other == Self::Normal
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LockedType {
    pub type_id: TypeId,
    /// `Err` holds a mode that we don't know, as it was written. It is judged as normal.
    pub mode: Result<Mode, String>,
    /// `lokasjonrelevans`.
    pub relevance: Option<String>,
}

impl LockedType {
    pub fn new(type_id: TypeId, mode: Mode) -> Self {
        Self { type_id, mode: Ok(mode), relevance: None }
    }

    /// Whether it also lies on the nodes of the lock's link sequences.
    pub fn covers_nodes(&self) -> bool {
        self.relevance
            .as_deref()
            .is_some_and(|it| it.eq_ignore_ascii_case("VEGLENKESEKVENS_ELLER_NODE"))
    }

    pub fn judged_mode(&self) -> Mode {
        *self.mode.as_ref().unwrap_or(&Mode::Normal)
    }
}

/// What a lock claims: each of its types on each of its stretches. Alone, it is a proposed lock.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The stretches themselves are being rebuilt (*vegnettlås*).
    pub network: bool,
    pub types: Vec<LockedType>,
    pub stretches: Vec<Stretch>,
}

impl Scope {
    /// NVDB refuses a lock on more link sequences than this.
    pub const MOST_SEQUENCES: usize = 999;

    /// For a lock that has just been read, and is to be kept.
    pub fn shrink_to_fit(&mut self) {
        self.types.shrink_to_fit();
        self.stretches.shrink_to_fit();
    }

    /// The distinct link sequences, rising.
    pub fn sequences(&self) -> Vec<SequenceId> {
        let mut sequences: Vec<_> = self.stretches.iter().map(|stretch| stretch.sequence).collect();
        sequences.sort_unstable();
        sequences.dedup();
        sequences
    }

    pub fn has_too_many_sequences(&self) -> bool {
        self.stretches.len() > Self::MOST_SEQUENCES && self.sequences().len() > Self::MOST_SEQUENCES
    }

    /// With no types, a lock that is no network lock is judged as claiming every type.
    pub fn lacks_types(&self) -> bool {
        self.types.is_empty() && !self.network
    }

    /// Whether it says what it claims, how and where. Only such a lock can be proposed.
    pub fn is_understood(&self) -> bool {
        !self.lacks_types()
            && !self.stretches.is_empty()
            && self.types.iter().all(|locked| locked.mode.is_ok())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Owner {
    pub user_name: Option<String>,
    pub full_name: Option<String>,
}

/// User names are the same in any letter case.
pub fn same_user(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_uppercase).eq(b.chars().flat_map(char::to_uppercase))
}

impl Owner {
    /// `None` when the owner's user name isn't known.
    pub fn is(&self, user_name: &str) -> Option<bool> {
        self.user_name.as_deref().map(|own| same_user(own, user_name))
    }
}

/// A lock that someone holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Lock {
    pub id: LockId,
    pub owner: Owner,
    pub created: Option<Timestamp>,
    /// `oppdragId`.
    pub task_id: Option<u64>,
    /// `opphav`, which changes no verdict.
    pub origin: Option<String>,
    pub scope: Scope,
    /// The engine holds no lock with anything unread, so this is never stored.
    #[serde(skip)]
    pub unread: Unread,
}

/// What a held lock may claim beyond its [`Scope`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unread {
    /// It doesn't say whether it is a network lock.
    pub network: bool,
    /// It also lies on a kind of place that we can't read.
    pub places: bool,
}

impl Lock {
    /// After this many seconds, NVDB's advice is to ask the owner whether a lock is forgotten.
    pub const PATIENCE: i64 = 7 * DAY;

    /// It is past the day that its owner expected to be done, or has no such day and is a week old.
    /// Saying that one is still working, at `confirmed`, gives it a week in either case.
    pub fn may_be_forgotten(
        &self,
        confirmed: Option<Timestamp>,
        expected_until: Option<Date>,
        now: Timestamp,
    ) -> bool {
        let is_old = |time: Timestamp| now.seconds_since(time) >= Self::PATIENCE;
        match expected_until {
            Some(last_day) => {
                now.date() > last_day
                    && confirmed.filter(|it| it.date() >= last_day).is_none_or(is_old)
            }
            None => self.created.max(confirmed).is_some_and(is_old),
        }
    }

    pub fn new(id: LockId, scope: Scope) -> Self {
        let (owner, unread) = (Owner::default(), Unread::default());
        Self { id, owner, created: None, task_id: None, origin: None, scope, unread }
    }

    /// Whether it could lie anywhere, beside on its stretches.
    pub fn may_lie_anywhere(&self) -> bool {
        self.scope.stretches.is_empty() || self.unread.places
    }
}
