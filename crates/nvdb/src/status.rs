//! Where a submitted change set stands.

use serde::{Deserialize, Serialize};
use veglas_core::{LockId, ObjectId, Timestamp, Version};

/// The one reason for waiting that means a lock. `VENTER` alone does not.
pub const WAITING_FOR_LOCK: &str = "VENTER_PÅ_LÅS";
pub const WAITING_IN_QUEUE: &str = "I_KØ";
/// The engine's own reason: it has imported some pages of a lock list, and not the rest.
pub const WAITING_FOR_IMPORT: &str = "VENTER_PÅ_IMPORT";

/// `fremdrift`. NVDB can add values without notice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Progress {
    #[default]
    NotStarted,
    Waiting,
    Processing,
    Done,
    PostProcessed,
    Rejected,
    Cancelled,
    Other(String),
}

impl Progress {
    pub const KNOWN: [Self; 7] = [
        Self::NotStarted,
        Self::Waiting,
        Self::Processing,
        Self::Done,
        Self::PostProcessed,
        Self::Rejected,
        Self::Cancelled,
    ];

    pub fn code(&self) -> &str {
        match self {
            Self::NotStarted => "IKKE_STARTET",
            Self::Waiting => "VENTER",
            Self::Processing => "BEHANDLES",
            Self::Done => "UTFØRT",
            Self::PostProcessed => "UTFØRT_OG_ETTERBEHANDLET",
            Self::Rejected => "AVVIST",
            Self::Cancelled => "KANSELLERT",
            Self::Other(code) => code,
        }
    }

    pub fn can_be_cancelled(&self) -> bool {
        matches!(self, Self::NotStarted | Self::Waiting | Self::Processing)
    }

    /// Whether it has been written, rejected or cancelled.
    pub fn has_ended(&self) -> bool {
        self.is_done() || matches!(self, Self::Rejected | Self::Cancelled)
    }

    pub fn is_done(&self) -> bool {
        matches!(self, Self::Done | Self::PostProcessed)
    }
}

impl From<String> for Progress {
    fn from(code: String) -> Self {
        Self::KNOWN.into_iter().find(|known| known.code() == code).unwrap_or(Self::Other(code))
    }
}

impl From<Progress> for String {
    fn from(progress: Progress) -> Self {
        progress.code().to_owned()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub progress: Progress,
    /// `venteårsak` or `avvistårsak`.
    pub reason: Option<String>,
    pub received: Option<Timestamp>,
    pub updated: Option<Timestamp>,
    pub owner: Option<String>,
    pub client: Option<String>,
    pub dry_run: bool,
    pub cancel_requested: bool,
    pub blocking_locks: Vec<LockId>,
    /// About the set as a whole.
    pub notices: Notices,
    pub objects: Vec<ObjectResult>,
}

impl Status {
    /// NVDB's own words for where it stands: the progress, and any reason.
    pub fn codes(&self, separator: &str) -> String {
        [self.progress.code()]
            .into_iter()
            .chain(self.reason.as_deref())
            .collect::<Vec<_>>()
            .join(separator)
    }

    /// Rising, and `None` unless it says that a lock is in its way, or waits without saying why.
    pub fn named_blockers(&self) -> Option<Vec<LockId>> {
        let mut ids = self.blocking_locks.clone();
        ids.sort_unstable();
        ids.dedup();
        let waits_unexplained = self.progress == Progress::Waiting && self.reason.is_none();
        Some(ids).filter(|ids| !ids.is_empty() || self.waits_for_lock() || waits_unexplained)
    }

    /// Whether it will move on by itself in a moment.
    pub fn is_under_way(&self) -> bool {
        self.progress == Progress::Processing || self.reason.as_deref() == Some(WAITING_IN_QUEUE)
    }

    /// Whether its objects are in the database.
    pub fn is_written(&self) -> bool {
        self.progress.is_done() && !self.dry_run
    }

    /// Whether its objects have been written, or may yet be.
    pub fn counts(&self) -> bool {
        !self.dry_run && !self.is_given_up()
    }

    /// Whether it has ended without running.
    pub fn is_given_up(&self) -> bool {
        matches!(self.progress, Progress::Rejected | Progress::Cancelled)
    }

    pub fn waits_for_lock(&self) -> bool {
        self.progress == Progress::Waiting && self.reason.as_deref() == Some(WAITING_FOR_LOCK)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notices {
    pub errors: Vec<Notice>,
    pub warnings: Vec<Notice>,
    pub notes: Vec<Notice>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub code: Option<String>,
    pub message: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectResult {
    pub temp_id: Option<String>,
    pub nvdb_id: Option<ObjectId>,
    pub version: Option<Version>,
    pub notices: Notices,
}
