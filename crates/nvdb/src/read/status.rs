//! A change set's status, and the list of change sets.

use veglas_core::{LockId, UnknownMember};

use super::{note_unknown, push_entry};
use crate::{
    Cursor, Notice, Notices, ObjectResult, Progress, Status, Subject, error::Result, names::Key,
};

/// A change set as the list has it, with no content.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSetSummary {
    pub id: String,
    pub catalogue_version: Option<String>,
    pub reference: Option<String>,
    pub status: Status,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSetPage {
    /// How many match, on all pages.
    pub total: Option<usize>,
    pub sets: Vec<ChangeSetSummary>,
}

pub(crate) fn read_page(cursor: &mut Cursor) -> Result<ChangeSetPage> {
    let mut page = ChangeSetPage::default();
    cursor.members_repeating(&[Key::Endringssett], |cursor, key| match key {
        Key::AntallTotalt => cursor.set(&mut page.total, Cursor::number),
        Key::Endringssett => push_entry(cursor, &mut page.sets, Subject::Object, read_summary),
        _ => cursor.skip(),
    })?;
    Ok(page)
}

fn read_summary(cursor: &mut Cursor) -> Result<ChangeSetSummary> {
    let start = cursor.start();
    let (mut id, mut summary) = (None, ChangeSetSummary::default());
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::text),
        Key::Datakatalogversjon => cursor.set(&mut summary.catalogue_version, Cursor::text),
        Key::EksternRef => cursor.set(&mut summary.reference, Cursor::text),
        Key::Status => cursor.set(&mut summary.status, read_status),
        _ => cursor.skip(),
    })?;
    Ok(ChangeSetSummary { id: cursor.required(start, Key::Id, id)?, ..summary })
}

pub(crate) fn read_status(cursor: &mut Cursor) -> Result<Status> {
    read_members(cursor, &mut Vec::new())
}

/// The status inside a change set. NVDB adds members to it without notice, so an unknown one counts
/// only where it could be one that the verdict needs, and that the status lacks.
pub(super) fn read_own_status(
    cursor: &mut Cursor,
    unknown: &mut Vec<UnknownMember>,
) -> Result<Status> {
    let mut found = Vec::new();
    let status = read_members(cursor, &mut found)?;
    let is_whole = status.owner.is_some()
        && match status.progress {
            Progress::NotStarted => status.reason.is_none() && status.blocking_locks.is_empty(),
            Progress::Waiting if status.waits_for_lock() => !status.blocking_locks.is_empty(),
            Progress::Waiting => status.reason.is_some(),
            _ => true,
        };
    if !is_whole {
        unknown.extend(found.into_iter().map(|it| UnknownMember { is_suspect: false, ..it }));
    }
    Ok(status)
}

fn read_members(cursor: &mut Cursor, unknown: &mut Vec<UnknownMember>) -> Result<Status> {
    let mut status = Status::default();
    cursor.members(|cursor, key| {
        match key {
            Key::Fremdrift => status.progress = cursor.code()?.map(Into::into).unwrap_or_default(),
            Key::Venteaarsak | Key::Avvistaarsak => {
                status.reason = cursor.code()?.or(status.reason.take())
            }
            Key::Mottatt => status.received = cursor.time()?,
            Key::FremdriftOppdatert => status.updated = cursor.time()?,
            Key::Eier => status.owner = cursor.text()?,
            Key::Klient => status.client = cursor.text()?,
            Key::KanselleringBestilt => status.cancel_requested = cursor.flag()?,
            Key::Behandlingsparametere => {
                status.dry_run = cursor.member(Key::Dryrun, |c| c.flag().map(Some))? == Some(true);
            }
            Key::BlokkerendeLaaser => status.blocking_locks = read_blockers(cursor, unknown)?,
            Key::Resultat => cursor.members(|cursor, key| match key {
                Key::Vegobjekter => cursor.list(Key::Vegobjekt, |cursor| {
                    push_entry(cursor, &mut status.objects, Subject::Object, read_result)
                }),
                _ => read_notices(cursor, key, &mut status.notices),
            })?,
            Key::Apiversjon | Key::Transaksjon | Key::Ressurser | Key::Etterbehandling => {
                cursor.skip()?
            }
            _ => note_unknown(cursor, unknown)?,
        }
        Ok(())
    })?;
    Ok(status)
}

fn read_result(cursor: &mut Cursor) -> Result<ObjectResult> {
    let mut result = ObjectResult::default();
    cursor.members(|cursor, key| match key {
        Key::TempId => cursor.set(&mut result.temp_id, Cursor::text),
        Key::NvdbId => cursor.set(&mut result.nvdb_id, Cursor::number),
        Key::Versjon => cursor.set(&mut result.version, Cursor::number),
        _ => read_notices(cursor, key, &mut result.notices),
    })?;
    Ok(result)
}

/// Reads the member `key` if it is one of the three lists of notices, and skips it if not.
fn read_notices(cursor: &mut Cursor, key: Key, notices: &mut Notices) -> Result<()> {
    let (item, list) = match key {
        Key::Feil => (Key::Feil, &mut notices.errors),
        Key::Advarsler => (Key::Advarsel, &mut notices.warnings),
        Key::Notabener => (Key::Notabene, &mut notices.notes),
        _ => return cursor.skip(),
    };
    cursor.list(item, |cursor| {
        let mut notice = Notice::default();
        cursor.members(|cursor, key| match key {
            Key::Kode => cursor.set(&mut notice.code, Cursor::text),
            Key::Melding => cursor.set(&mut notice.message, Cursor::text),
            _ => cursor.skip(),
        })?;
        list.push(notice);
        Ok(())
    })
}

pub(crate) fn read_lock_ids(cursor: &mut Cursor) -> Result<Vec<LockId>> {
    read_blockers(cursor, &mut Vec::new())
}

fn read_blockers(cursor: &mut Cursor, unknown: &mut Vec<UnknownMember>) -> Result<Vec<LockId>> {
    let mut ids = Vec::new();
    cursor.list(Key::LaasId, |cursor| {
        cursor.members_or_value(|cursor, key| match key {
            Key::Verdi | Key::LaasId => cursor.number::<LockId>().map(|id| ids.extend(id)),
            _ => note_unknown(cursor, unknown),
        })
    })?;
    Ok(ids)
}
