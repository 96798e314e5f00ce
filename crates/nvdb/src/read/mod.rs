//! One reader for each thing that NVDB sends or takes.

pub(crate) mod catalogue;
mod change;
pub(crate) mod change_set;
mod location;
pub(crate) mod locks;
pub(crate) mod objects;
pub(crate) mod paging;
pub(crate) mod properties;
pub(crate) mod roads;
pub(crate) mod status;

pub use change_set::{ChangeSetFile, Layout};
pub use status::{ChangeSetPage, ChangeSetSummary};

use veglas_core::UnknownMember;
use veglas_syntax::Skipped;

use crate::{
    Cursor, Problem, Subject,
    error::{Result, excerpt},
    limits,
    names::Key,
};

/// Skips a member of a change set that is not known to be harmless, and notes it.
fn note_unknown(cursor: &mut Cursor, found: &mut Vec<UnknownMember>) -> Result<()> {
    note_unknown_with(cursor, found, |_| false)
}

/// The same, where a list or an element could hold objects or stretches.
fn note_unknown_container(cursor: &mut Cursor, found: &mut Vec<UnknownMember>) -> Result<()> {
    note_unknown_with(cursor, found, |skipped| skipped.has_members)
}

fn note_unknown_with(
    cursor: &mut Cursor,
    found: &mut Vec<UnknownMember>,
    is_suspect: fn(&Skipped) -> bool,
) -> Result<()> {
    found.extend(cursor.skip_unknown()?.map(|skipped| UnknownMember {
        is_suspect: is_suspect(&skipped) || skipped.resembles_a_claim(),
        name: skipped.name,
    }));
    Ok(())
}

/// Reads one more entry of a file's main list.
fn push_entry<'a, T>(
    cursor: &mut Cursor<'a>,
    entries: &mut Vec<T>,
    subject: fn(String) -> Subject,
    read: impl FnOnce(&mut Cursor<'a>) -> Result<T>,
) -> Result<()> {
    if entries.len() == limits::ENTRIES {
        return Err(cursor.error(Problem::TooMany));
    }
    let start = cursor.start();
    entries
        .push(read(cursor).map_err(|error| error.about(entry_name(cursor, start).map(subject)))?);
    Ok(())
}

/// Reads a faulty entry again for its name, which in JSON may stand after the fault.
fn entry_name(cursor: &Cursor, start: usize) -> Option<String> {
    let mut name = None;
    // The fault may well stop this reading too. The name is then kept if it came first.
    let _ = cursor.fork(start).ok()?.members(|cursor, key| match key {
        Key::TempId | Key::NvdbId | Key::Id if name.is_none() => {
            cursor.set(&mut name, Cursor::text)
        }
        _ => cursor.skip(),
    });
    name.as_deref().map(excerpt)
}
