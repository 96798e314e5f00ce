//! From an HTTP request to what it asks of the engine. Parsing needs no state, so a host can do it
//! before the turn, on any thread.

mod filters;
mod table;
mod validator;
mod values;

use std::sync::Arc;

use veglas_api::{DraftEdit, User};
use veglas_core::{ChangeSet, DAY, Date, LockId, Owner, Scope, TypeId, same_user};
use veglas_nvdb::{
    Fault, Format,
    http::{Request, Response},
};

use veglas_words::refusal;

pub use self::{
    filters::{LockFilter, LockOrder, ObjectFilter, SegmentFilter, SetFilter},
    values::{no_such_type, within_limits},
};
use self::{table::route, values::short};
use crate::{
    archive::Content,
    decide::Import,
    records::{RunOptions, uuid},
};

/// A request that has been understood.
pub struct Call {
    pub(crate) user: User,
    pub(crate) intent: Intent,
    /// The address that links in the answer begin with.
    pub(crate) base: String,
    pub(crate) format: Format,
    /// Why an administrator acts on someone else's lock or set.
    pub(crate) reason: Option<String>,
    /// The same for a request that is repeated.
    pub(crate) fingerprint: Option<String>,
    about_documents: bool,
}

pub(crate) enum Intent {
    Command(Command),
    Query(Query),
    Replace(Content),
}

pub(crate) enum Command {
    TakeLock(Scope),
    ReleaseLock(LockId),
    ChangeLock {
        id: LockId,
        version: String,
        change: Change,
    },
    AskForRoom(LockId),
    /// Deletes some of what ended more than this many seconds ago.
    Expire(i64),
    NoteLock {
        id: LockId,
        text: Option<String>,
        /// `None` leaves the date as it is.
        expected_until: Option<Option<Date>>,
    },
    ConfirmLock(LockId),
    Register(Box<Submission>),
    Act(String, SetAction),
    Import(Import),
    /// The pages that an import lacks are not coming.
    EndImport,
    Probe,
    SkipLostIds,
    MoveClock(u32),
    CreateDocument(DraftEdit),
    UpdateDocument(String, String, DraftEdit),
    DeleteDocument(String, Option<String>),
    SavePreferences(String),
}

/// To a held lock. What is `None` stays as it is.
pub(crate) struct Change {
    pub scope: Option<Scope>,
    pub owner: Option<Owner>,
    pub expected_until: Option<Option<Date>>,
}

pub(crate) enum Supposition {
    /// One after another.
    Release(Vec<LockId>),
    Change(LockId, Change),
}

#[derive(Clone, Copy)]
pub(crate) enum SetAction {
    Start(RunOptions),
    Cancel,
    Restart,
}

pub(crate) struct Submission {
    pub text: String,
    pub content: Arc<ChangeSet>,
    pub catalogue_version: Option<String>,
    pub reference: Option<String>,
    pub client: Option<String>,
    pub options: RunOptions,
}

pub(crate) enum Query {
    Lock(LockId),
    Locks(LockFilter),
    HeldLock(LockId),
    LockHistory(LockId),
    /// From this key on.
    Released(String),
    Forecast(Supposition),
    Set(String, SetPart),
    Sets(SetFilter),
    Tallies(SetFilter),
    Objects(ObjectFilter),
    Segments(SegmentFilter),
    Parents(TypeId, ObjectFilter),
    Catalogue {
        with_properties: bool,
    },
    Type(TypeId),
    Feed(Option<String>),
    Document(String),
    Documents,
    Parts,
    User,
    Waiters {
        all: bool,
    },
    Preferences,
    Archive,
}

#[derive(Clone, Copy)]
pub(crate) enum SetPart {
    /// `either` says that the format it was submitted in will do.
    Whole {
        either: bool,
    },
    Status,
    Progress,
    ProgressAndReason,
    History,
}

impl Call {
    /// `Err` is the answer to a request that needs no turn: a bad one, or one to the validator.
    /// `sandbox` opens the routes that move the clock and replace everything.
    pub fn parse(
        request: &Request,
        user: User,
        base: &str,
        sandbox: bool,
    ) -> Result<Self, Response> {
        let segments = request.segments();
        let segments: Vec<_> = segments.iter().map(String::as_str).collect();
        let prefix =
            if request.target.starts_with("/nvdb/apiskriv/") { "/nvdb/apiskriv" } else { "" };
        let fingerprint = request
            .headers
            .get("X-Request-ID")
            .filter(|id| !id.is_empty() && request.method != "GET")
            .map(|id| {
                let parts =
                    [user.name.as_str(), id, &request.method, &request.target].map(str::as_bytes);
                uuid(&[parts.as_slice(), &[&request.body]].concat())
            });
        let mut call = Self {
            base: format!("{base}{prefix}"),
            format: request.answer_format(),
            reason: request.query().get("reason").map(str::to_owned),
            about_documents: matches!(segments.first(), Some(&("documents" | "preferences"))),
            intent: Intent::Query(Query::Preferences),
            fingerprint,
            user,
        };
        if let ("POST", ["rest", "v3", "endringssett", "validator"]) =
            (request.method.as_str(), &segments[..])
        {
            return Err(validator::validate(request, call.format)
                .unwrap_or_else(|fault| call.refuse(&fault)));
        }
        let intent = short("the reason", call.reason.as_deref())
            .and_then(|()| route(request, &segments, &call.user, sandbox));
        call.intent = intent.map_err(|fault| call.refuse(&fault))?;
        Ok(call)
    }

    /// An import that comes from the host itself, not over HTTP.
    pub fn import(import: Import) -> Self {
        Self::of_host(Command::Import(import))
    }

    /// The host's word that the pages which an import lacks are not coming.
    pub fn end_import() -> Self {
        Self::of_host(Command::EndImport)
    }

    /// A write that changes nothing, to find out whether the store takes writes again.
    pub fn probe() -> Self {
        Self::of_host(Command::Probe)
    }

    /// The host's word that the store has been put back to an earlier state.
    pub fn restored() -> Self {
        Self::of_host(Command::SkipLostIds)
    }

    /// Deletes the oldest of the sets that ended, and the locks that were released, more than `days` ago.
    /// A host repeats it, since one call deletes only some hundreds.
    pub fn expire(days: u32) -> Self {
        Self::of_host(Command::Expire(i64::from(days) * DAY))
    }

    pub(crate) fn kept_seconds(&self) -> Option<i64> {
        if let Intent::Command(Command::Expire(seconds)) = self.intent {
            Some(seconds)
        } else {
            None
        }
    }

    /// Whether it gives a lock to someone. The engine knows no users, so the host then calls [`find_heir`](Self::find_heir).
    pub fn hands_over(&mut self) -> bool {
        self.heir().is_some()
    }

    /// Refuses to give a lock to a name that is nobody's, since only an administrator could get it back.
    pub fn find_heir(&mut self, users: &[User]) -> Result<(), Response> {
        let Some(heir) = self.heir() else { return Ok(()) };
        let name = heir.user_name.clone().unwrap_or_default();
        let Some(user) = users.iter().find(|user| same_user(&user.name, &name)) else {
            return Err(self.refuse(&refusal!(422, "refusal-no-such-user", name = name)));
        };
        *heir = Owner { user_name: Some(user.name.clone()), full_name: user.full_name.clone() };
        Ok(())
    }

    fn heir(&mut self) -> Option<&mut Owner> {
        match &mut self.intent {
            Intent::Command(Command::ChangeLock { change, .. })
            | Intent::Query(Query::Forecast(Supposition::Change(_, change))) => {
                change.owner.as_mut()
            }
            _ => None,
        }
    }

    fn of_host(command: Command) -> Self {
        Self {
            user: User { name: "import".into(), full_name: None, admin: true },
            intent: Intent::Command(command),
            base: String::new(),
            format: Format::Json,
            reason: None,
            fingerprint: None,
            about_documents: false,
        }
    }

    pub fn is_command(&self) -> bool {
        matches!(self.intent, Intent::Command(_))
    }

    /// A fault, in the shape and format that this call's route uses.
    pub fn refuse(&self, fault: &Fault) -> Response {
        if self.about_documents {
            fault.document_response("{}")
        } else {
            fault.response(self.format)
        }
    }
}
