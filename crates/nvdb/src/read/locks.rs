//! Locks and lock lists.

use std::sync::Arc;

use veglas_core::{Extent, Lock, LockId, LockList, LockedType, Owner, Scope};

use super::push_entry;
use crate::stretch::{Spelling, skip_beside_stretch};
use crate::{
    Cursor, Problem, Subject,
    error::{Result, excerpt},
    names::{Key, mode_of},
};

pub(crate) fn read_list(cursor: &mut Cursor) -> Result<LockList> {
    let mut locks = Vec::new();
    let mut push = |cursor: &mut Cursor| push_entry(cursor, &mut locks, Subject::Lock, read_held);
    if cursor.is_array() {
        // Nothing else says that such a list is whole, so a hole in it can't be passed over.
        return match cursor.visit_elements(&mut |cursor, _| push(cursor))? {
            Some(null) => Err(cursor.error_at(null, Problem::NullLock)),
            None => Ok(LockList { locks, extent: Extent::Whole }),
        };
    }
    let mut total = None;
    cursor.members_repeating(&[Key::Laas], |cursor, key| match key {
        Key::AntallTotalt | Key::TotaltAntall => cursor.set(&mut total, Cursor::number),
        Key::Laas => push(cursor),
        Key::Laaser => cursor.list(Key::Laas, &mut push),
        _ => cursor.skip(),
    })?;
    Ok(LockList { locks, extent: total.map_or(Extent::Unknown, Extent::Total) })
}

/// A lock on its own says nothing about the others.
pub(crate) fn read_lone(cursor: &mut Cursor) -> Result<LockList> {
    let mut locks = Vec::new();
    push_entry(cursor, &mut locks, Subject::Lock, read_held)?;
    Ok(LockList { locks, extent: Extent::Unknown })
}

/// A held lock may be odd, and is then judged with care. A proposed one must make sense.
pub(crate) fn read_proposed(cursor: &mut Cursor) -> Result<Scope> {
    let start = cursor.start();
    let scope = read_lock(cursor, Standing::Proposed)?.1.scope;
    if scope.stretches.is_empty() {
        Err(cursor.error_at(start, Problem::NoStretch))
    } else if scope.lacks_types() {
        Err(cursor.error_at(start, Problem::NoTypes))
    } else {
        Ok(scope)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Held,
    Proposed,
}

pub(crate) fn read_held(cursor: &mut Cursor) -> Result<Arc<Lock>> {
    let start = cursor.start();
    let (id, lock) = read_lock(cursor, Standing::Held)?;
    Ok(Arc::new(Lock { id: cursor.required(start, Key::Id, id)?, ..lock }))
}

fn read_lock(cursor: &mut Cursor, standing: Standing) -> Result<(Option<LockId>, Lock)> {
    let (mut id, mut lock) = (None, Lock::new(LockId(0), Scope::default()));
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::number),
        Key::OppdragId => cursor.set(&mut lock.task_id, Cursor::number),
        Key::Eier => cursor.set(&mut lock.owner, read_owner),
        Key::Opprettet => cursor.set(&mut lock.created, Cursor::time),
        Key::Opphav => cursor.set(&mut lock.origin, Cursor::text),
        Key::Vegnettlaas => cursor.set(&mut lock.scope.network, Cursor::flag),
        Key::Vegobjekttyper => cursor.list(Key::Vegobjekttype, |cursor| {
            lock.scope.types.push(read_type(cursor, standing)?);
            Ok(())
        }),
        Key::Lokasjon => read_location(cursor, standing, &mut lock.scope),
        // Passing over this flag would turn a network lock into a lesser one.
        Key::Other if cursor.name().starts_with("vegnett") && cursor.name().ends_with("s") => {
            Err(cursor.error(Problem::Misspelt(excerpt(cursor.name()), Key::Vegnettlaas.name())))
        }
        _ => cursor.skip_unless_misplaced(Key::Laas),
    })?;
    lock.scope.shrink_to_fit();
    Ok((id, lock))
}

fn read_location(cursor: &mut Cursor, standing: Standing, scope: &mut Scope) -> Result<()> {
    let mut push = |cursor: &mut Cursor| {
        scope.stretches.push(
            Spelling::line(Key::Id, Key::Fra, Key::Til).read_with(cursor, skip_beside_stretch)?,
        );
        Ok(())
    };
    if standing == Standing::Proposed || cursor.is_array() {
        return cursor.list(Key::Veglenkesekvens, push);
    }
    // NVDB may hold locks on other kinds of place. One of those must not hide the whole list, but
    // where the lock lies is then not known.
    let mut has_other_place = false;
    cursor.members_repeating(&[Key::Veglenkesekvens], |cursor, key| match key {
        Key::Veglenkesekvens => push(cursor),
        _ => cursor.each(|cursor| {
            cursor.look_ahead(|key| {
                has_other_place |=
                    key.bears_a_claim() || matches!(key, Key::Id | Key::Fra | Key::Posisjon);
                !has_other_place
            })?;
            cursor.skip()
        }),
    })?;
    scope.stretches.retain(|_| !has_other_place);
    Ok(())
}

fn read_owner(cursor: &mut Cursor) -> Result<Owner> {
    let mut owner = Owner::default();
    cursor.members_or_value(|cursor, key| match key {
        Key::Brukernavn | Key::Verdi => cursor.set(&mut owner.user_name, Cursor::text),
        Key::FulltNavn => cursor.set(&mut owner.full_name, Cursor::text),
        _ => cursor.skip(),
    })?;
    Ok(owner)
}

fn read_type(cursor: &mut Cursor, standing: Standing) -> Result<LockedType> {
    let start = cursor.start();
    let (mut type_id, mut mode, mut relevance) = (None, None, None);
    cursor.members(|cursor, key| match key {
        Key::TypeId => cursor.set(&mut type_id, Cursor::number),
        Key::Laastype => cursor.set(&mut mode, |cursor| {
            cursor.parse(|_, text| match mode_of(text) {
                None if standing == Standing::Proposed => Err(Problem::UnknownMode(excerpt(text))),
                mode => Ok(mode.ok_or_else(|| text.to_owned())),
            })
        }),
        Key::Lokasjonrelevans => cursor.set(&mut relevance, Cursor::text),
        _ => cursor.skip(),
    })?;
    let mode = match standing {
        Standing::Held => mode.unwrap_or(Err(String::new())),
        Standing::Proposed => cursor.required(start, Key::Laastype, mode)?,
    };
    Ok(LockedType { type_id: cursor.required(start, Key::TypeId, type_id)?, mode, relevance })
}
