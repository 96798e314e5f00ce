//! Reads a request's body, headers and parameters.

use std::{str::FromStr, sync::Arc};

use veglas_api::{DraftEdit, User};
use veglas_core::{ChangeSet, Date, LockId, Owner, Scope, TypeId};
use veglas_nvdb::{ChangeSetFile, Cut, Fault, Input, ReadError, http::Request};
use veglas_words::refusal;

use super::Submission;
use crate::records::RunOptions;

/// The longest that `X-NVDB-Delay` may hold a processing lock, in seconds.
const LONGEST_DELAY: u32 = 600;
/// For a note, a reason, a document's name and a user's preferences, in bytes.
const LONGEST_TEXT: usize = 4000;
const LONGEST_CLIENT_NAME: usize = 200;
/// Every user is sent every lock, so one must not be of any size.
const MOST_STRETCHES: usize = 100_000;
const MOST_TYPES: usize = 2000;
const LONGEST_RELEVANCE: usize = 100;

pub fn within_limits(lock: &Scope) -> Result<(), Fault> {
    let relevances = lock.types.iter().filter_map(|locked| locked.relevance.as_ref());
    for (what, count, limit) in [
        ("stretches", lock.stretches.len(), MOST_STRETCHES),
        ("types", lock.types.len(), MOST_TYPES),
        (
            "bytes in a lokasjonrelevans",
            relevances.map(String::len).max().unwrap_or(0),
            LONGEST_RELEVANCE,
        ),
    ] {
        if count > limit {
            return Err(refusal!(
                400,
                "refusal-lock-too-large",
                found = count,
                member = what,
                limit = limit
            ));
        }
    }
    Ok(())
}

pub fn submission(request: &Request, user: &User) -> Result<Submission, Fault> {
    let input = Input::from_bytes(&request.body).map_err(bad)?;
    let file = input.change_set().map_err(bad)?;
    if input.text().contains('\0') {
        return Err(refusal!(400, "refusal-nul"));
    }
    short("eksternRef", file.reference.as_deref())?;
    short("datakatalogversjon", file.catalogue_version.as_deref())?;
    let release_when = file.set.pre_lock.as_ref().and_then(|lock| lock.release_when.clone());
    if release_when.is_some_and(|state| !veglas_nvdb::Progress::from(state).is_done()) {
        return Err(refusal!(400, "refusal-release-when"));
    }
    let client = request.headers.get("X-Client").filter(|client| !client.is_empty());
    Ok(Submission {
        text: text_to_store(input.text(), &file)?,
        content: Arc::new(ChangeSet {
            submitter: Some(user.name.clone()),
            ..Arc::unwrap_or_clone(file.set)
        }),
        catalogue_version: file.catalogue_version,
        reference: file.reference,
        client: client
            .map(|client| client[..client.floor_char_boundary(LONGEST_CLIENT_NAME)].to_owned()),
        options: run_options(request)?,
    })
}

/// The text without its id and status, once it has been seen to read as the same set.
fn text_to_store(text: &str, file: &ChangeSetFile) -> Result<String, Fault> {
    let cut = Cut::new(text, file).without_receipt();
    let is_same = |read: ChangeSetFile| {
        let (a, b) = (&read.set, &file.set);
        (&a.changes, &a.pre_lock, &a.unknown_members)
            == (&b.changes, &b.pre_lock, &b.unknown_members)
    };
    if cut == text
        || Input::from_text(&*cut).and_then(|input| input.change_set()).is_ok_and(is_same)
    {
        Ok(cut)
    } else {
        Err(refusal!(400, "refusal-receipt"))
    }
}

pub fn run_options(request: &Request) -> Result<RunOptions, Fault> {
    let header = |name| request.headers.get(name).filter(|value| !value.is_empty());
    let flag = |name| yes_or_no(name, header(name)).map(|flag| flag == Some(true));
    let no_locking = flag("X-NVDB-DryRun-NoLocking")?;
    Ok(RunOptions {
        dry_run: flag("X-NVDB-DryRun")? || no_locking,
        no_locking,
        delay_seconds: at_most("X-NVDB-Delay", header("X-NVDB-Delay"), LONGEST_DELAY)?.unwrap_or(0),
    })
}

pub fn lock_change(request: &Request) -> Result<super::Change, Fault> {
    const MEMBERS: [&str; 3] = ["lock", "owner", "expectedUntil"];
    let members = json_object(request)?;
    let given = |name| members.get(name).filter(|it| !it.is_null());
    // Its line and column would be those of our own copy.
    let in_lock = |error: ReadError| Fault::new(400, format!("lock: {}", error.problem()));
    let scope = given("lock")
        .map(|lock| {
            Input::from_text(lock.to_string())
                .and_then(|input| input.proposed_lock())
                .map_err(in_lock)
        })
        .transpose()?;
    scope.iter().try_for_each(within_limits)?;
    let name = given("owner")
        .map(|it| {
            it.as_str()
                .map(str::trim)
                .filter(|it| !it.is_empty())
                .ok_or(Fault::new(400, "owner must be a user name"))
        })
        .transpose()?;
    short("owner", name)?;
    let expected_until = expected_until(&members)?;
    if scope.is_none() && name.is_none() && expected_until.is_none()
        || members.keys().any(|name| !MEMBERS.contains(&name.as_str()))
    {
        return Err(Fault::new(
            400,
            format!("a change has one or more of {}, and nothing else", MEMBERS.join(", ")),
        ));
    }
    Ok(super::Change {
        scope,
        owner: name.map(|it| Owner { user_name: Some(it.into()), full_name: None }),
        expected_until,
    })
}

/// `Some(None)` takes the date away.
pub fn expected_until(
    members: &serde_json::Map<String, serde_json::Value>,
) -> Result<Option<Option<Date>>, Fault> {
    let date =
        members.get("expectedUntil").map(|date| serde_json::from_value(date.clone())).transpose();
    date.map_err(|_| Fault::new(400, "expectedUntil must be a date like 2026-03-02, or null"))
}

pub fn draft(request: &Request) -> Result<DraftEdit, Fault> {
    let draft: DraftEdit =
        serde_json::from_str(body_text(request)?).map_err(|error| Fault::new(400, error))?;
    short("the name", draft.name.as_deref())?;
    short("the type", draft.kind.as_deref())?;
    Ok(draft)
}

pub fn json_object(request: &Request) -> Result<serde_json::Map<String, serde_json::Value>, Fault> {
    serde_json::from_str(body_text(request)?).map_err(|error| Fault::new(400, error))
}

pub fn body_text(request: &Request) -> Result<&str, Fault> {
    let text = str::from_utf8(&request.body)
        .map_err(|error| Fault::new(400, error))?
        .trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('{') {
        Ok(text)
    } else {
        Err(Fault::new(400, "the body must be a JSON object"))
    }
}

pub fn bad(error: ReadError) -> Fault {
    Fault::new(if error.problem().code() == "too-large" { 413 } else { 400 }, error)
}

/// An id from a path, as a key in the store.
pub fn key(id: &str) -> Result<String, Fault> {
    uuid::Uuid::try_parse(id)
        .map(|id| id.to_string())
        .map_err(|_| refusal!(404, "refusal-no-such-id"))
}

pub fn lock_id(id: &str) -> Result<LockId, Fault> {
    id.parse().map_err(|_| refusal!(404, "refusal-no-such-lock-id"))
}

pub fn type_id(id: &str) -> Result<TypeId, Fault> {
    id.parse().map_err(|_| no_such_type())
}

pub fn no_such_type() -> Fault {
    Fault::new(404, "there is no such type")
}

pub fn short(what: &str, text: Option<&str>) -> Result<(), Fault> {
    match text.map_or(0, str::len) {
        ..=LONGEST_TEXT => Ok(()),
        _ => Err(refusal!(400, "refusal-too-long", member = what, limit = LONGEST_TEXT)),
    }
}

pub fn number<T: FromStr>(name: &str, value: Option<&str>) -> Result<Option<T>, Fault> {
    let parse = |value: &str| {
        value.trim().parse().map_err(|_| Fault::new(400, format!("{name} must be a whole number")))
    };
    value.map(parse).transpose()
}

pub fn at_most(name: &str, value: Option<&str>, limit: u32) -> Result<Option<u32>, Fault> {
    match number(name, value)? {
        Some(over) if over > limit => {
            Err(Fault::new(400, format!("{name} is above the limit of {limit}")))
        }
        number => Ok(number),
    }
}

pub fn yes_or_no(name: &str, value: Option<&str>) -> Result<Option<bool>, Fault> {
    let parse = |value| {
        veglas_nvdb::yes_or_no(value)
            .ok_or_else(|| Fault::new(400, format!("{name} must be JA or NEI, or true or false")))
    };
    value.map(parse).transpose()
}
