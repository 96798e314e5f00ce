//! Object types from the data catalogue.

use veglas_core::{ObjectType, Order, TypeId};

use super::{objects::read_type_id, push_entry};
use crate::{Cursor, Subject, error::Result, names::Key};

/// One type, or an array of them.
pub(crate) fn read_types(cursor: &mut Cursor) -> Result<Vec<ObjectType>> {
    let mut types = Vec::new();
    cursor.each(|cursor| push_entry(cursor, &mut types, Subject::Type, read_type))?;
    Ok(types)
}

fn read_type(cursor: &mut Cursor) -> Result<ObjectType> {
    let start = cursor.start();
    let (mut id, mut name, mut parents, mut automation) = (None, None, None, None);
    let mut child_relations = Vec::new();
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::number),
        Key::Navn => cursor.set(&mut name, Cursor::text),
        Key::Relasjonstyper => cursor.members(|cursor, key| match key {
            Key::Foreldre => cursor.set(&mut parents, read_parents),
            Key::Barn => cursor.each(|cursor| {
                let relation =
                    cursor.fork(cursor.start())?.member(Key::Id, Cursor::number::<u32>)?;
                attribute(cursor, Key::Type, read_type_id)
                    .map(|id| child_relations.extend(relation.zip(id)))
            }),
            _ => cursor.skip(),
        }),
        Key::Stedfesting => {
            cursor.set(&mut automation, |c| attribute(c, Key::Overlappsautomatikk, Cursor::text))
        }
        _ => cursor.skip(),
    })?;
    let id = cursor.required(start, Key::Id, id)?;
    Ok(ObjectType { id, name, parents, child_relations, overlap_automation: automation.is_some() })
}

/// `None` if a relation doesn't name its type, since the parents are then not known.
fn read_parents(cursor: &mut Cursor) -> Result<Option<Vec<TypeId>>> {
    let mut parents = Vec::new();
    cursor.each(|cursor| attribute(cursor, Key::Type, read_type_id).map(|id| parents.push(id)))?;
    parents.order_distinct();
    Ok(parents.into_iter().collect())
}

/// A member of a catalogue attribute: directly on it, or under `innhold` when it is a list.
fn attribute<'a, T>(
    cursor: &mut Cursor<'a>,
    wanted: Key,
    read: fn(&mut Cursor<'a>) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let (mut direct, mut inner) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::Innhold => cursor.set(&mut inner, |cursor| cursor.member(wanted, read)),
        _ if key == wanted => cursor.set(&mut direct, read),
        _ => cursor.skip(),
    })?;
    Ok(inner.or(direct))
}
