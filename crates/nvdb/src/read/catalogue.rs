//! Object types from the data catalogue.

use veglas_core::{Fact, ObjectType, Relation, RelationKind, TypeId};

use super::{objects::read_type_id, properties, push_entry};
use crate::{Cursor, Subject, error::Result, names::Key};

/// One type, or an array of them.
pub(crate) fn read_types(cursor: &mut Cursor) -> Result<Vec<ObjectType>> {
    cursor.refuse_nulls("types");
    let mut types = Vec::new();
    cursor.each(|cursor| push_entry(cursor, &mut types, Subject::Type, read_type))?;
    Ok(types)
}

fn read_type(cursor: &mut Cursor) -> Result<ObjectType> {
    let start = cursor.start();
    let (mut id, mut found) = (None, ObjectType::new(TypeId(0)));
    cursor.members(|cursor, key| {
        match key {
            Key::Id => id = cursor.number()?,
            Key::Navn => found.name = cursor.text()?,
            Key::MaaHaMor => found.needs_parent = cursor.yes_or_no()?.into(),
            Key::Sensitiv => found.sensitive = cursor.yes_or_no()?,
            Key::Stedfesting => found.trims_neighbours = read_automation(cursor)?,
            Key::Other if cursor.name() == "egenskapstyper" => {
                properties::read_types(cursor, &mut found.properties)?
            }
            Key::Relasjonstyper => cursor.members(|cursor, key| match key {
                Key::Foreldre => cursor.set(&mut found.parents, read_parents),
                Key::Barn => cursor.each(|it| read_relation(it).map(|r| found.children.extend(r))),
                _ => cursor.skip(),
            })?,
            _ => cursor.skip()?,
        }
        Ok(())
    })?;
    Ok(ObjectType { id: cursor.required(start, Key::Id, id)?, ..found })
}

fn read_parents(cursor: &mut Cursor) -> Result<Fact<Vec<Relation>>> {
    let all = cursor.collect(read_relation)?;
    let mut named: Vec<_> = all.iter().flatten().copied().collect();
    named.sort_unstable();
    Ok(if named.len() == all.len() { Fact::known(named) } else { Fact::at_least(named) })
}

/// `None` if it doesn't name the type at its other end.
fn read_relation(cursor: &mut Cursor) -> Result<Option<Relation>> {
    let (mut id, mut type_id, mut kind) = (None, None, None);
    attribute_members(cursor, |cursor, key| match key {
        Key::Id if id.is_none() => cursor.set(&mut id, Cursor::number),
        Key::Type => cursor.set(&mut type_id, read_type_id),
        Key::Relasjonstype => cursor.set(&mut kind, Cursor::code),
        _ => cursor.skip(),
    })?;
    let kind = match kind.as_deref() {
        Some("KOMPOSISJON") => Some(RelationKind::Composition),
        Some("AGGREGERING") => Some(RelationKind::Aggregation),
        Some("ASSOSIASJON") => Some(RelationKind::Association),
        Some("TOPOLOGI") => Some(RelationKind::Topology),
        _ => None,
    };
    Ok(type_id.map(|type_id| Relation { type_id, id, kind }))
}

/// The location attribute has `overlappsautomatikk` only where it is on.
fn read_automation(cursor: &mut Cursor) -> Result<Fact<bool>> {
    let (mut is_on, mut is_list) = (false, false);
    let has_content = attribute_members(cursor, |cursor, key| match key {
        Key::Overlappsautomatikk => cursor.text().map(|mark| is_on |= mark.is_some()),
        Key::Egenskapstype => cursor.code().map(|kind| is_list |= kind.as_deref() == Some("LISTE")),
        _ => cursor.skip(),
    })?;
    Ok((is_on || has_content || !is_list).then_some(is_on).into())
}

/// Visits the members of a catalogue attribute, and those under `innhold`, where a list has them.
/// Says whether it had that.
fn attribute_members<'a>(
    cursor: &mut Cursor<'a>,
    mut visit: impl FnMut(&mut Cursor<'a>, Key) -> Result<()>,
) -> Result<bool> {
    let mut has_content = false;
    cursor.members(|cursor, key| {
        has_content |= key == Key::Innhold;
        if key == Key::Innhold { cursor.members(&mut visit) } else { visit(cursor, key) }
    })?;
    Ok(has_content)
}
