//! A change set's outer parts, and where each stands in the text.

use std::ops::Range;

use veglas_core::{ChangeSet, Operation, Order, PreLock};

use super::{change::read_change, push_entry, status::read_status};
use crate::{Cursor, Problem, Status, Subject, error::Result, names::Key};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeSetFile {
    /// NVDB's id, on a set that has been submitted.
    pub id: Option<String>,
    pub catalogue_version: Option<String>,
    /// `eksternRef`: the submitter's own name for it.
    pub reference: Option<String>,
    pub status: Option<Status>,
    pub set: ChangeSet,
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
    /// The member `slettLåsAutomatiskNår`.
    pub automatic_release: Option<Range<usize>>,
}

pub(crate) fn read_change_set(cursor: &mut Cursor) -> Result<ChangeSetFile> {
    let start = cursor.start();
    let mut file = ChangeSetFile::default();
    cursor.members(|cursor, key| {
        if let Some(operation) = key.operation() {
            let span = cursor.span(|cursor| read_operation(cursor, operation, &mut file))?;
            file.layout.operations.push((operation, span));
            return Ok(());
        }
        match key {
            Key::Id => {
                file.layout.receipt.push(cursor.span(|c| c.set(&mut file.id, Cursor::text))?)
            }
            Key::Status => {
                let span =
                    cursor.span(|c| c.set(&mut file.status, |c| read_status(c).map(Some)))?;
                file.layout.receipt.push(span);
            }
            Key::Datakatalogversjon => file.catalogue_version = cursor.text()?,
            Key::EksternRef => file.reference = cursor.text()?,
            Key::Laasing => file.set.pre_lock = read_pre_lock(cursor, &mut file.layout)?,
            Key::Ansvarlig | Key::Kontekst | Key::Validering => cursor.skip()?,
            Key::EffektDato => return Err(cursor.error(Problem::Version2)),
            _ => file.set.unknown_members.extend(cursor.skip_unknown()?),
        }
        Ok(())
    })?;
    if file.set.changes.is_empty() && file.set.unknown_members.is_empty() {
        return Err(cursor.error_at(start, Problem::NoOperation));
    }
    // Operations come in any order, and the report must not depend on it.
    let mut objects: Vec<_> =
        file.set.changes.drain(..).zip(file.layout.objects.drain(..)).collect();
    objects.order_by(|(change, _)| change.operation);
    (file.set.changes, file.layout.objects) = objects.into_iter().unzip();
    file.set.submitter = file.status.as_ref().and_then(|status| status.owner.clone());
    file.set.named_blockers = file.status.as_ref().and_then(Status::named_blockers);
    Ok(file)
}

fn read_operation(
    cursor: &mut Cursor,
    operation: Operation,
    file: &mut ChangeSetFile,
) -> Result<()> {
    cursor.members(|cursor, key| match key {
        Key::Vegobjekter => cursor.list(Key::Vegobjekt, |cursor| {
            let start = cursor.start();
            push_entry(cursor, &mut file.set.changes, Subject::Object, |c| {
                read_change(c, operation)
            })?;
            file.layout.objects.push(start..cursor.end());
            Ok(())
        }),
        Key::VegObjekterV2 => Err(cursor.error(Problem::Version2)),
        _ => cursor.skip_unknown().map(|name| file.set.unknown_members.extend(name)),
    })
}

fn read_pre_lock(cursor: &mut Cursor, layout: &mut Layout) -> Result<Option<PreLock>> {
    let (mut id, mut release_when) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::LaasId => cursor.set(&mut id, Cursor::number),
        Key::SlettLaasAutomatiskNaar => {
            let span = cursor.span(|cursor| cursor.set(&mut release_when, Cursor::code));
            span.map(|span| layout.automatic_release = Some(span))
        }
        _ => cursor.skip(),
    })?;
    Ok(id.map(|id| PreLock { id, release_when }))
}
