//! Every route, and what it asks for.

use veglas_api::User;
use veglas_core::DAY;
use veglas_nvdb::{Fault, Format, Input, http::Request};
use veglas_words::refusal;

use super::{
    Command, Intent, LockFilter, ObjectFilter, Query, SegmentFilter, SetAction, SetFilter, SetPart,
    Supposition, values::*,
};
use crate::archive::Content;

const LONGEST_CLOCK_MOVE: u32 = 31 * DAY as u32;
const MOST_SUPPOSED: usize = 100;
const VERSION_PARAMETER: &str = "optimistic-locking-version";

pub(super) fn route(
    request: &Request,
    segments: &[&str],
    user: &User,
    sandbox: bool,
) -> Result<Intent, Fault> {
    let method = request.method.as_str();
    if let Some(intent) = intent(method, request, segments, user, sandbox)? {
        return Ok(intent);
    }
    let bare = Request::default();
    let exists =
        |method: &&str| !matches!(intent(method, &bare, segments, user, sandbox), Ok(None));
    Err(
        match ["GET", "POST", "PUT", "PATCH", "DELETE"]
            .into_iter()
            .filter(exists)
            .collect::<Vec<_>>()
            .join(", ")
        {
            allowed if allowed.is_empty() => Fault::new(404, "there is no such route"),
            allowed => Fault::new(405, format!("this route takes {allowed}")),
        },
    )
}

fn intent(
    method: &str,
    request: &Request,
    segments: &[&str],
    user: &User,
    sandbox: bool,
) -> Result<Option<Intent>, Fault> {
    use {
        Command::*,
        Intent::{Command as Do, Query as Get},
    };
    let query = request.query();
    let input = || Input::from_bytes(&request.body);
    let set = |id: &str, part| Ok::<_, Fault>(Get(Query::Set(key(id)?, part)));
    let act = |id: &str, action| Ok::<_, Fault>(Do(Act(key(id)?, action)));
    let version = || query.get(VERSION_PARAMETER).map(str::to_owned);
    let needed_version =
        || version().ok_or_else(|| Fault::new(400, format!("{VERSION_PARAMETER} is missing")));
    let as_admin = || {
        if user.admin { Ok(()) } else { Err(refusal!(403, "refusal-administrators-only")) }
    };

    Ok(Some(match (method, segments) {
        ("GET", ["rest", "v1", "lås"]) => Get(Query::Locks(LockFilter::parse(&query)?)),
        ("POST", ["rest", "v1", "lås"]) => {
            let scope = input().and_then(|input| input.proposed_lock()).map_err(bad)?;
            within_limits(&scope).map(|()| Do(TakeLock(scope)))?
        }
        ("GET", ["rest", "v1", "lås", id]) => Get(Query::Lock(lock_id(id)?)),
        ("DELETE", ["rest", "v1", "lås", id]) => Do(ReleaseLock(lock_id(id)?)),

        ("GET", ["rest", "v3", "endringssett"]) => Get(Query::Sets(SetFilter::parse(&query)?)),
        ("POST", ["rest", "v3", "endringssett"]) => {
            Do(Register(Box::new(submission(request, user)?)))
        }
        ("GET", ["rest", "v3", "endringssett", id]) => {
            let either =
                request.accepted_format(Format::Json) != request.accepted_format(Format::Xml);
            set(id, SetPart::Whole { either })?
        }
        ("GET", ["rest", "v3", "endringssett", id, "status"]) => set(id, SetPart::Status)?,
        ("GET", ["rest", "v3", "endringssett", id, "fremdrift"]) => set(id, SetPart::Progress)?,
        ("GET", ["rest", "v3", "endringssett", id, "fremdriftOgÅrsak"]) => {
            set(id, SetPart::ProgressAndReason)?
        }
        ("POST", ["rest", "v3", "endringssett", id, "start"]) => {
            act(id, SetAction::Start(run_options(request)?))?
        }
        ("POST", ["rest", "v3", "endringssett", id, "kanseller"]) => act(id, SetAction::Cancel)?,
        ("POST", ["rest", "v3", "endringssett", id, "restart"]) => act(id, SetAction::Restart)?,

        ("GET", ["uberiket", "api", "v1", "vegobjekter"]) => {
            Get(Query::Objects(ObjectFilter::parse(&query)?))
        }
        ("GET", ["vegobjekter", "api", "v4", "vegobjekter", id]) => {
            Get(Query::Parents(type_id(id)?, ObjectFilter::parse(&query)?))
        }
        ("GET", ["vegnett", "api", "v4", "veglenkesekvenser", "segmentert"]) => {
            Get(Query::Segments(SegmentFilter::parse(&query)?))
        }
        ("GET", ["datakatalog", "api", "v1", "vegobjekttyper"]) => Get(Query::Catalogue {
            with_properties: query
                .list("inkluder")
                .iter()
                .any(|it| matches!(*it, "alle" | "egenskapstyper")),
        }),
        ("GET", ["datakatalog", "api", "v1", "vegobjekttyper", id]) => {
            Get(Query::Type(type_id(id)?))
        }

        ("GET", ["documents"]) => Get(Query::Documents),
        ("POST", ["documents"]) if version().is_some() => {
            return Err(Fault::new(400, "a new document has no version"));
        }
        ("POST", ["documents"]) => Do(CreateDocument(draft(request)?)),
        ("GET", ["documents", id]) => Get(Query::Document(key(id)?)),
        ("PUT", ["documents", id]) => {
            Do(UpdateDocument(key(id)?, needed_version()?, draft(request)?))
        }
        ("DELETE", ["documents", id]) => Do(DeleteDocument(key(id)?, version())),
        ("GET", ["preferences"]) => Get(Query::Preferences),
        ("PUT", ["preferences"]) => {
            let preferences = serde_json::Value::from(json_object(request)?).to_string();
            short("the preferences", Some(&preferences))
                .map(|()| Do(SavePreferences(preferences)))?
        }

        ("GET", ["veglas", "v1", "changes"]) => {
            Get(Query::Feed(query.get("since").map(str::to_owned)))
        }
        ("GET", ["veglas", "v1", "user"]) => Get(Query::User),
        ("GET", ["veglas", "v1", "waiters"]) => {
            Get(Query::Waiters { all: yes_or_no("all", query.get("all"))?.unwrap_or(false) })
        }
        ("GET", ["veglas", "v1", "forecast"]) => {
            let locks: Vec<_> =
                query.list("release").into_iter().map(lock_id).collect::<Result<_, _>>()?;
            if !(1..=MOST_SUPPOSED).contains(&locks.len()) {
                return Err(Fault::new(
                    400,
                    format!("release must name from 1 to {MOST_SUPPOSED} locks"),
                ));
            }
            Get(Query::Forecast(Supposition::Release(locks)))
        }
        ("GET", ["veglas", "v1", "released-locks"]) => {
            let start = query.get("start").unwrap_or_default();
            if !start.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/') {
                return Err(Fault::new(400, "start must be an earlier page's next"));
            }
            Get(Query::Released(start.into()))
        }
        ("GET", ["veglas", "v1", "locks", id]) => Get(Query::HeldLock(lock_id(id)?)),
        ("PATCH", ["veglas", "v1", "locks", id]) => Do(ChangeLock {
            id: lock_id(id)?,
            version: needed_version()?,
            change: lock_change(request)?,
        }),
        ("POST", ["veglas", "v1", "locks", id, "forecast"]) => {
            Get(Query::Forecast(Supposition::Change(lock_id(id)?, lock_change(request)?)))
        }
        ("POST", ["veglas", "v1", "locks", id, "ask"]) => Do(AskForRoom(lock_id(id)?)),
        ("GET", ["veglas", "v1", "parts"]) => Get(Query::Parts),
        ("GET", ["veglas", "v1", "change-set-counts"]) => {
            Get(Query::Tallies(SetFilter::parse(&query)?))
        }
        ("GET", ["veglas", "v1", "change-sets", id, "history"]) => set(id, SetPart::History)?,
        ("GET", ["veglas", "v1", "locks", id, "history"]) => Get(Query::LockHistory(lock_id(id)?)),
        ("PUT", ["veglas", "v1", "locks", id, "note"]) => {
            let members = json_object(request)?;
            let text = members
                .get("text")
                .and_then(|text| text.as_str())
                .ok_or(Fault::new(400, "text is missing"))?
                .trim();
            short("the note", Some(text))?;
            let expected_until = expected_until(&members)?;
            Do(NoteLock {
                id: lock_id(id)?,
                text: (!text.is_empty()).then(|| text.to_owned()),
                expected_until,
            })
        }
        ("POST", ["veglas", "v1", "locks", id, "still-working"]) => Do(ConfirmLock(lock_id(id)?)),
        ("POST", ["veglas", "v1", "import"]) => {
            as_admin()?;
            let mut import = crate::Import::default();
            input().and_then(|input| import.add(&input)).map_err(bad)?;
            Do(Command::Import(import))
        }
        ("DELETE", ["veglas", "v1", "import"]) => as_admin().map(|()| Do(EndImport))?,

        ("POST", ["veglas", "v1", "clock"]) if sandbox => Do(MoveClock(
            at_most("seconds", query.get("seconds"), LONGEST_CLOCK_MOVE)?.unwrap_or(0),
        )),
        ("GET", ["veglas", "v1", "archive"]) if sandbox => Get(Query::Archive),
        ("PUT", ["veglas", "v1", "archive"]) if sandbox => {
            Intent::Replace(Content::Archive(request.body.clone()))
        }
        ("DELETE", ["veglas", "v1", "archive"]) if sandbox => Intent::Replace(Content::Nothing),
        ("POST", ["veglas", "v1", "example"]) if sandbox => Intent::Replace(Content::Example),
        _ => return Ok(None),
    }))
}
