//! A change set's outer parts, and where each stands in the text.

use std::{ops::Range, sync::Arc};

use veglas_core::{ChangeSet, Operation, PreLock, UnknownMember};

use super::{
    change::read_change, note_unknown, note_unknown_container, push_entry, status::read_own_status,
};
use crate::{Cursor, Problem, Status, Subject, error::Result, names::Key};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSetFile {
    /// NVDB's id, on a set that has been submitted.
    pub id: Option<String>,
    pub catalogue_version: Option<String>,
    /// `eksternRef`: the submitter's own name for it.
    pub reference: Option<String>,
    pub status: Option<Status>,
    pub set: Arc<ChangeSet>,
    pub layout: Layout,
}

/// Byte spans in [`Input::text`](crate::Input::text), so that parts can be copied untouched.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// One for each change.
    pub objects: Vec<Range<usize>>,
    /// Each operation's whole member.
    pub operations: Vec<(Operation, Range<usize>)>,
    /// The members that NVDB adds on submission: `id` and `status`.
    pub receipt: Vec<Range<usize>>,
    /// The member `låsing`.
    pub pre_lock: Option<Range<usize>>,
    /// The member `slettLåsAutomatiskNår`.
    pub automatic_release: Option<Range<usize>>,
}

pub(crate) fn read_change_set(cursor: &mut Cursor) -> Result<ChangeSetFile> {
    let start = cursor.start();
    let (mut file, mut set) = (ChangeSetFile::default(), ChangeSet::default());
    cursor.members(|cursor, key| {
        if let Some(operation) = key.operation() {
            let span = cursor
                .span(|cursor| read_operation(cursor, operation, &mut set, &mut file.layout))?;
            file.layout.operations.push((operation, span));
            return Ok(());
        }
        match key {
            Key::Id => {
                file.layout.receipt.push(cursor.span(|c| c.set(&mut file.id, Cursor::text))?)
            }
            Key::Status => {
                let span = cursor.span(|c| {
                    c.set(&mut file.status, |c| {
                        read_own_status(c, &mut set.unknown_members).map(Some)
                    })
                })?;
                file.layout.receipt.push(span);
            }
            Key::Datakatalogversjon => file.catalogue_version = cursor.text()?,
            Key::EksternRef => file.reference = cursor.text()?,
            Key::Laasing => {
                let span = cursor.span(|cursor| {
                    set.pre_lock =
                        read_pre_lock(cursor, &mut file.layout, &mut set.unknown_members)?;
                    Ok(())
                })?;
                file.layout.pre_lock = Some(span);
            }
            Key::Ansvarlig | Key::Kontekst => cursor.skip()?,
            Key::Validering => read_validation(cursor, &mut set.unknown_members)?,
            Key::EffektDato => return Err(cursor.error(Problem::Version2)),
            _ => note_unknown_container(cursor, &mut set.unknown_members)?,
        }
        Ok(())
    })?;
    if set.changes.is_empty() && !set.unknown_members.iter().any(|member| member.is_suspect) {
        return Err(cursor.error_at(start, Problem::NoOperation));
    }
    // Operations come in any order, and the report must not depend on it.
    let mut objects: Vec<_> = set.changes.drain(..).zip(file.layout.objects.drain(..)).collect();
    objects.sort_by_key(|(change, _)| change.operation);
    (set.changes, file.layout.objects) = objects.into_iter().unzip();
    set.submitter = file.status.as_ref().and_then(|status| status.owner.clone());
    set.named_blockers = file.status.as_ref().and_then(Status::named_blockers);
    Ok(ChangeSetFile { set: Arc::new(set), ..file })
}

fn read_operation(
    cursor: &mut Cursor,
    operation: Operation,
    set: &mut ChangeSet,
    layout: &mut Layout,
) -> Result<()> {
    cursor.members(|cursor, key| match key {
        Key::Vegobjekter => cursor.list(Key::Vegobjekt, |cursor| {
            let start = cursor.start();
            push_entry(cursor, &mut set.changes, Subject::Object, |c| read_change(c, operation))?;
            layout.objects.push(start..cursor.end());
            Ok(())
        }),
        Key::VegObjekterV2 => Err(cursor.error(Problem::Version2)),
        _ => note_unknown_container(cursor, &mut set.unknown_members),
    })
}

/// NVDB doesn't document what a directive on the whole set does to each object.
fn read_validation(cursor: &mut Cursor, unknown: &mut Vec<UnknownMember>) -> Result<()> {
    cursor.every_member(|cursor, _| match cursor.key() {
        Key::ReduserPunkttetthet => cursor.skip(),
        _ => note_unknown(cursor, unknown),
    })
}

fn read_pre_lock(
    cursor: &mut Cursor,
    layout: &mut Layout,
    unknown: &mut Vec<UnknownMember>,
) -> Result<Option<PreLock>> {
    let (mut id, mut release_when) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::LaasId => cursor.set(&mut id, Cursor::number),
        Key::SlettLaasAutomatiskNaar => {
            let span = cursor.span(|cursor| cursor.set(&mut release_when, Cursor::code));
            span.map(|span| layout.automatic_release = Some(span))
        }
        _ => note_unknown(cursor, unknown),
    })?;
    Ok(id.map(|id| PreLock { id, release_when }))
}
