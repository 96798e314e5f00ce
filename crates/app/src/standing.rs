//! Where a submitted set stands, for a script. Its JSON is public: see `docs/scripting.md`.

use serde::Serialize;
use veglas_core::{LockId, ObjectId, Timestamp, Version};
use veglas_nvdb::{Notice, Progress, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    NotStarted,
    /// It is queued or being processed.
    UnderWay,
    /// For a lock, or for something else that its reason names.
    Waiting,
    Written,
    /// It would have been written.
    DryRunPassed,
    Rejected,
    Cancelled,
    /// It was cancelled so that its parts could take its place.
    Replaced,
    /// The source uses a code that we don't know.
    Unknown,
}

/// How something has gone, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Fine,
    WaitsForLock,
    /// It was not sent, or it isn't known what will become of it.
    InDoubt,
    Rejected,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub id: String,
    pub state: State,
    /// The source's own code.
    pub progress: Progress,
    pub reason: Option<String>,
    pub dry_run: bool,
    pub received: Option<Timestamp>,
    pub blocking_locks: Vec<LockId>,
    pub errors: Vec<ObjectError>,
    /// Empty until it has been written.
    pub new_objects: Vec<NewObject>,
    #[serde(skip)]
    pub status: Status,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ObjectError {
    /// `None` when it concerns the whole set.
    pub object: Option<String>,
    #[serde(flatten)]
    pub notice: Notice,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewObject {
    pub temp_id: String,
    pub nvdb_id: ObjectId,
    pub version: Option<Version>,
}

impl State {
    pub fn of(status: &Status) -> Self {
        match status.progress {
            _ if status.is_under_way() => Self::UnderWay,
            Progress::NotStarted => Self::NotStarted,
            Progress::Processing => Self::UnderWay,
            Progress::Waiting => Self::Waiting,
            Progress::Done | Progress::PostProcessed if status.dry_run => Self::DryRunPassed,
            Progress::Done | Progress::PostProcessed => Self::Written,
            Progress::Rejected => Self::Rejected,
            Progress::Cancelled => Self::Cancelled,
            Progress::Other(_) => Self::Unknown,
        }
    }
}

impl Standing {
    pub fn of(id: &str, status: Status) -> Self {
        let error = |object: Option<String>| {
            move |notice: &Notice| ObjectError { object: object.clone(), notice: notice.clone() }
        };
        let of_objects = status.objects.iter().flat_map(|it| {
            it.notices
                .errors
                .iter()
                .map(error(it.temp_id.clone().or(it.nvdb_id.map(|id| id.to_string()))))
        });
        // The ids that a dry run is given are no object's.
        let written = status.objects.iter().filter(|_| status.is_written());
        let new_objects = written.filter_map(|it| {
            Some(NewObject {
                temp_id: it.temp_id.clone()?,
                nvdb_id: it.nvdb_id?,
                version: it.version,
            })
        });
        Self {
            id: id.into(),
            state: State::of(&status),
            progress: status.progress.clone(),
            reason: status.reason.clone(),
            dry_run: status.dry_run,
            received: status.received,
            blocking_locks: status.blocking_locks.clone(),
            errors: status.notices.errors.iter().map(error(None)).chain(of_objects).collect(),
            new_objects: new_objects.collect(),
            status,
        }
    }

    /// For someone who has waited for it to end.
    pub fn grade(&self) -> Grade {
        match self.state {
            State::Written | State::DryRunPassed | State::Replaced => Grade::Fine,
            State::Waiting if self.status.waits_for_lock() => Grade::WaitsForLock,
            State::Rejected => Grade::Rejected,
            State::NotStarted
            | State::UnderWay
            | State::Waiting
            | State::Cancelled
            | State::Unknown => Grade::InDoubt,
        }
    }
}
