//! One object in a change set.

use veglas_core::{
    Association, Change, Child, Date, Edit, LocationEdit, Operation, Stretch, Target, TypeId,
    UnknownMember,
};

use super::{note_unknown, note_unknown_container};
use crate::{
    Cursor, Problem,
    error::{Result, excerpt},
    names::Key,
    stretch::{Spelling, read_action},
};

const POINT: Spelling = Spelling::point(Key::VeglenkesekvensNvdbId, Key::Posisjon);
const LINE: Spelling = Spelling::line(Key::VeglenkesekvensNvdbId, Key::Fra, Key::Til);

pub(super) fn read_change(cursor: &mut Cursor, operation: Operation) -> Result<Change> {
    let start = cursor.start();
    let mut change = Change::new(operation, TypeId(0), Target::New(String::new()));
    let (mut type_id, mut temp_id, mut nvdb_id, mut version) = (None, None, None, None);
    let (mut closing_date, mut stray_locations) = (None, Vec::new());
    cursor.members(|cursor, key| {
        match (key, operation) {
            (Key::TypeId, _) => type_id = cursor.number()?,
            (Key::TempId, _) => temp_id = cursor.text()?,
            (Key::NvdbId, _) => nvdb_id = cursor.number()?,
            (Key::Versjon, _) => version = cursor.number()?,
            (Key::Overskriv, _) => change.overwrite = cursor.flag()?,
            (Key::Lukkedato, Operation::Close) => closing_date = cursor.date()?,
            (Key::Kaskadelukking, Operation::Close)
            | (Key::Kaskadefjerning, Operation::Remove)
            | (Key::Kaskadegjenoppretting, Operation::Restore) => change.cascade = cursor.flag()?,
            (Key::Gyldighetsperiode, _) => {
                let unknown = &mut change.unknown_members;
                (change.start, change.end) = read_period(cursor, |it| note_unknown(it, unknown))?
            }
            (Key::Validering, _) => read_validation(cursor, &mut change)?,
            (Key::Stedfesting, _) => change.location = read_location(cursor)?,
            (Key::Assosiasjoner, _) => cursor.list(Key::Assosiasjon, |cursor| {
                let association = read_association(cursor, &mut change.unknown_members)?;
                change.associations.push(association);
                Ok(())
            })?,
            (Key::Egenskaper, _) => cursor.skip()?,
            // A client that writes every operation from one template has these on all of them.
            (
                Key::Lukkedato
                | Key::Kaskadelukking
                | Key::Kaskadefjerning
                | Key::Kaskadegjenoppretting,
                _,
            ) => {
                let given = cursor.skip_unknown()?;
                let member = given.map(|it| UnknownMember { name: it.name, is_suspect: false });
                change.unknown_members.extend(member);
            }
            _ => {
                let (from, mut found) = (cursor.start(), Vec::new());
                note_unknown(cursor, &mut found)?;
                if key.bears_a_claim() || cursor.read_since(from).contains("eglenkesekvens") {
                    let suspect = |member| UnknownMember { is_suspect: true, ..member };
                    stray_locations.extend(found.into_iter().map(suspect));
                } else {
                    change.unknown_members.append(&mut found);
                }
            }
        }
        Ok(())
    })?;

    change.location.unknown_members.append(&mut stray_locations);
    change.type_id = cursor.required(start, Key::TypeId, type_id)?;
    change.target = if operation == Operation::Register {
        Target::New(cursor.required(start, Key::TempId, temp_id)?)
    } else {
        Target::Stored { id: cursor.required(start, Key::NvdbId, nvdb_id)?, version }
    };
    if !matches!(operation, Operation::Register | Operation::Remove) {
        cursor.required(start, Key::Versjon, version)?;
    }
    if operation == Operation::Close {
        change.end = closing_date;
    }
    Ok(change)
}

pub(super) fn read_period(
    cursor: &mut Cursor,
    mut other: impl FnMut(&mut Cursor) -> Result<()>,
) -> Result<(Option<Date>, Option<Date>)> {
    let (mut start, mut end) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::Startdato => cursor.set(&mut start, Cursor::date),
        Key::Sluttdato => cursor.set(&mut end, Cursor::date),
        _ => other(cursor),
    })?;
    Ok((start, end))
}

fn read_validation(cursor: &mut Cursor, change: &mut Change) -> Result<()> {
    cursor.members(|cursor, key| match key {
        Key::LestFraNvdb => cursor.set(&mut change.read_at, Cursor::time),
        Key::Overlappsautomatikk => cursor.set(&mut change.overlap_automation, Cursor::flag),
        Key::ReduserPunkttetthet => cursor.skip(),
        _ => note_unknown(cursor, &mut change.unknown_members),
    })
}

fn read_location(cursor: &mut Cursor) -> Result<LocationEdit> {
    let mut location = LocationEdit::default();
    cursor.members_repeating(&[Key::Punkt, Key::Linje, Key::Sving], |cursor, key| match key {
        Key::Punkt | Key::Linje => {
            let spelling = if key == Key::Punkt { POINT } else { LINE };
            let edit = read_stretch(cursor, spelling, &mut location)?;
            location.stretches.extend(edit);
            Ok(())
        }
        Key::Sving => read_turn(cursor, &mut location),
        Key::Operasjon => cursor.set(&mut location.action, read_action),
        _ => note_unknown_container(cursor, &mut location.unknown_members),
    })?;
    Ok(location)
}

/// `None` for one on a link sequence that the same set creates.
fn read_stretch(
    cursor: &mut Cursor,
    spelling: Spelling,
    location: &mut LocationEdit,
) -> Result<Option<Edit<Stretch>>> {
    let (start, own) = (cursor.start(), cursor.key());
    let (mut action, mut new_road) = (None, None);
    let stretch = spelling.read_if_placed(cursor, &mut |cursor, key| match key {
        Key::Operasjon => cursor.set(&mut action, read_action),
        Key::VeglenkesekvensTempId => cursor.set(&mut new_road, Cursor::text),
        Key::Retning => cursor.skip(),
        Key::Sideposisjon | Key::Kjoerefelt => {
            cursor.skip_unknown().map(|given| location.names_lanes |= given.is_some())
        }
        // A missing `/` in XML puts the next stretch inside this one.
        Key::Linje | Key::Punkt | Key::Sving | Key::Veglenkesekvens => {
            Err(cursor.error(Problem::Misplaced(key.name(), own.name())))
        }
        _ => note_unknown(cursor, &mut location.unknown_members),
    })?;
    match new_road {
        Some(temp_id) => location.new_roads.push(excerpt(&temp_id)),
        None => drop(cursor.required(start, spelling.sequence, stretch)?),
    }
    Ok(stretch.map(|item| Edit { item, action }))
}

/// A turn counts as its two points.
fn read_turn(cursor: &mut Cursor, location: &mut LocationEdit) -> Result<()> {
    let start = cursor.start();
    let (mut from, mut to, mut action, mut node) = (None, None, None, None);
    cursor.members(|cursor, key| match key {
        Key::Fra => cursor.set(&mut from, |it| read_stretch(it, POINT, location).map(Some)),
        Key::Til => cursor.set(&mut to, |it| read_stretch(it, POINT, location).map(Some)),
        Key::Operasjon => cursor.set(&mut action, read_action),
        Key::NodeNvdbId => cursor.set(&mut node, Cursor::number),
        Key::Retning | Key::Sideposisjon | Key::Kjoerefelt => cursor.skip(),
        _ => note_unknown(cursor, &mut location.unknown_members),
    })?;
    let ends = [cursor.required(start, Key::Fra, from)?, cursor.required(start, Key::Til, to)?];
    location.turns.push(node);
    location.stretches.extend(ends.into_iter().flatten().map(|end| Edit { action, ..end }));
    Ok(())
}

fn read_association(cursor: &mut Cursor, unknown: &mut Vec<UnknownMember>) -> Result<Association> {
    let mut association = Association { relation: None, action: None, children: Vec::new() };
    cursor.members_repeating(&[Key::NvdbId, Key::TempId], |cursor, key| match key {
        Key::TypeId => cursor.set(&mut association.relation, Cursor::number),
        Key::Operasjon => cursor.set(&mut association.action, read_action),
        Key::NvdbId | Key::TempId => {
            read_child(cursor, key, unknown).map(|child| association.children.push(child))
        }
        _ if key.bears_a_claim() => cursor.skip_unless_misplaced(Key::Assosiasjon),
        _ => note_unknown(cursor, unknown),
    })?;
    Ok(association)
}

fn read_child(
    cursor: &mut Cursor,
    kind: Key,
    unknown: &mut Vec<UnknownMember>,
) -> Result<Edit<Child>> {
    let start = cursor.start();
    let (mut child, mut action) = (None, None);
    cursor.members_or_value(|cursor, key| {
        match key {
            Key::Verdi if kind == Key::NvdbId => child = cursor.number()?.map(Child::Stored),
            Key::Verdi => child = cursor.text()?.map(Child::New),
            Key::Operasjon => action = read_action(cursor)?,
            _ => note_unknown(cursor, unknown)?,
        }
        Ok(())
    })?;
    Ok(Edit { item: cursor.required(start, kind, child)?, action })
}
