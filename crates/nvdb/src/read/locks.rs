//! Locks and lock lists.

use std::sync::Arc;

use veglas_core::{Lock, LockId, LockList, LockedType, Owner, Scope};

use super::push_entry;
use crate::stretch::{Spelling, skip_beside_stretch};
use crate::{
    Cursor, Problem, Subject,
    error::{Result, excerpt},
    names::{Key, mode_of, yes_or_no},
};

/// A page, or a bare array of every lock.
pub(crate) fn read_list(cursor: &mut Cursor) -> Result<LockList> {
    cursor.refuse_nulls("locks");
    let mut locks = Vec::new();
    let mut push = |cursor: &mut Cursor| push_entry(cursor, &mut locks, Subject::Lock, read_held);
    if cursor.is_array() {
        return cursor.each(push).map(|()| LockList::whole(locks));
    }
    let mut total = None;
    cursor.members_repeating(&[Key::Laas], |cursor, key| match key {
        Key::AntallTotalt | Key::TotaltAntall => cursor.set(&mut total, Cursor::number),
        Key::Laas => push(cursor),
        Key::Laaser => cursor.list(Key::Laas, &mut push),
        _ => cursor.skip(),
    })?;
    Ok(LockList::page(locks, total))
}

pub(crate) fn read_pages(cursor: &mut Cursor) -> Result<LockList> {
    cursor.refuse_nulls("pages");
    let all = cursor.collect(read_list)?.into_iter().reduce(LockList::join);
    Ok(all.unwrap_or(LockList::page(Vec::new(), None)))
}

/// A lock on its own says nothing about the others.
pub(crate) fn read_lone(cursor: &mut Cursor) -> Result<LockList> {
    cursor.refuse_nulls("locks");
    let mut locks = Vec::new();
    push_entry(cursor, &mut locks, Subject::Lock, read_held)?;
    Ok(LockList::page(locks, None))
}

/// A held lock may be odd, and is then judged with care. A proposed one must make sense.
pub(crate) fn read_proposed(cursor: &mut Cursor) -> Result<Scope> {
    let start = cursor.start();
    let scope = read_lock(cursor, Role::Proposed)?.1.scope;
    if scope.stretches.is_empty() {
        Err(cursor.error_at(start, Problem::NoStretch))
    } else if scope.lacks_types() {
        Err(cursor.error_at(start, Problem::NoTypes))
    } else {
        Ok(scope)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Held,
    Proposed,
}

pub(crate) fn read_held(cursor: &mut Cursor) -> Result<Arc<Lock>> {
    let start = cursor.start();
    let (id, lock) = read_lock(cursor, Role::Held)?;
    Ok(Arc::new(Lock { id: cursor.required(start, Key::Id, id)?, ..lock }))
}

fn read_lock(cursor: &mut Cursor, role: Role) -> Result<(Option<LockId>, Lock)> {
    let (mut id, mut lock) = (None, Lock::new(LockId(0), Scope::default()));
    let (mut network, mut other_flag) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::number),
        Key::OppdragId => cursor.set(&mut lock.task_id, Cursor::number),
        Key::Eier => cursor.set(&mut lock.owner, read_owner),
        Key::Opprettet => cursor.set(&mut lock.created, Cursor::time),
        Key::Opphav => cursor.set(&mut lock.origin, Cursor::text),
        Key::Vegnettlaas => cursor.set(&mut network, Cursor::yes_or_no),
        Key::Vegobjekttyper => cursor.list(Key::Vegobjekttype, |cursor| {
            lock.scope.types.push(read_type(cursor, role)?);
            Ok(())
        }),
        Key::Lokasjon => read_location(cursor, role, &mut lock),
        Key::Other if role == Role::Proposed && cursor.is_plain_value()? => {
            let (name, start) = (excerpt(cursor.name()), cursor.start());
            if cursor.text()?.is_some_and(|value| yes_or_no(&value) == Some(true)) {
                other_flag = Some((name, start));
            }
            Ok(())
        }
        _ => cursor.skip_unless_misplaced(Key::Laas),
    })?;
    // Passing over a misspelt flag would turn a network lock into a lesser one.
    if let Some((name, start)) = other_flag
        && (network.is_none() || name.starts_with("vegnett"))
    {
        return Err(cursor.error_at(start, Problem::Misspelt(name, Key::Vegnettlaas.name())));
    }
    lock.scope.network = network == Some(true);
    lock.unread.network = network.is_none();
    lock.scope.shrink_to_fit();
    Ok((id, lock))
}

/// NVDB may hold locks on other kinds of place. One of those must not hide the whole list.
fn read_location(cursor: &mut Cursor, role: Role, lock: &mut Lock) -> Result<()> {
    const STRETCH: Spelling = Spelling::line(Key::Id, Key::Fra, Key::Til);
    let mut push = |cursor: &mut Cursor| {
        STRETCH.read_with(cursor, skip_beside_stretch).map(|it| lock.scope.stretches.push(it))
    };
    if cursor.is_array() || role == Role::Proposed {
        return cursor.list(Key::Veglenkesekvens, push);
    }
    cursor.members_repeating(&[Key::Veglenkesekvens], |cursor, key| match key {
        Key::Veglenkesekvens => push(cursor),
        _ => cursor.skip_unknown().map(|other| lock.unread.places |= other.is_some()),
    })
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

fn read_type(cursor: &mut Cursor, role: Role) -> Result<LockedType> {
    let start = cursor.start();
    let (mut type_id, mut mode, mut relevance) = (None, None, None);
    cursor.members(|cursor, key| match key {
        Key::TypeId => cursor.set(&mut type_id, Cursor::number),
        Key::Laastype => cursor.set(&mut mode, |cursor| {
            cursor.parse(|_, text| match mode_of(text) {
                None if role == Role::Proposed => Err(Problem::UnknownMode(excerpt(text))),
                mode => Ok(mode.ok_or_else(|| text.to_owned())),
            })
        }),
        Key::Lokasjonrelevans => cursor.set(&mut relevance, Cursor::text),
        _ => cursor.skip(),
    })?;
    let mode = match role {
        Role::Held => mode.unwrap_or(Err(String::new())),
        Role::Proposed => cursor.required(start, Key::Laastype, mode)?,
    };
    Ok(LockedType { type_id: cursor.required(start, Key::TypeId, type_id)?, mode, relevance })
}
