//! One object in a change set.

use veglas_core::{
    Association, Change, Child, Date, Edit, LocationEdit, Operation, Target, TypeId,
};

use crate::stretch::{Spelling, read_action, read_turn};
use crate::{
    Cursor,
    error::{Result, excerpt},
    names::Key,
};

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
            (Key::Lukkedato, _) => closing_date = cursor.date()?,
            (Key::Kaskadelukking, Operation::Close)
            | (Key::Kaskadefjerning, Operation::Remove)
            | (Key::Kaskadegjenoppretting, Operation::Restore) => change.cascade = cursor.flag()?,
            (Key::Gyldighetsperiode, _) => (change.start, change.end) = read_period(cursor)?,
            (Key::Validering, _) => read_validation(cursor, &mut change)?,
            (Key::Stedfesting, _) => change.location = read_location(cursor)?,
            (Key::Assosiasjoner, _) => cursor.list(Key::Assosiasjon, |cursor| {
                read_association(cursor).map(|association| change.associations.push(association))
            })?,
            (Key::Egenskaper, _) => cursor.skip()?,
            _ => {
                // NVDB adds members without notice, but one that names a link sequence is a location.
                let name = excerpt(cursor.name());
                if key.bears_a_claim() | super::contains(cursor.raw()?, "eglenkesekvens") {
                    stray_locations.push(name);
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

pub(super) fn read_period(cursor: &mut Cursor) -> Result<(Option<Date>, Option<Date>)> {
    let (mut start, mut end) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::Startdato => cursor.set(&mut start, Cursor::date),
        Key::Sluttdato => cursor.set(&mut end, Cursor::date),
        _ => cursor.skip(),
    })?;
    Ok((start, end))
}

fn read_validation(cursor: &mut Cursor, change: &mut Change) -> Result<()> {
    cursor.members(|cursor, key| match key {
        Key::LestFraNvdb => cursor.set(&mut change.read_at, Cursor::time),
        Key::Overlappsautomatikk => cursor.set(&mut change.overlap_automation, Cursor::flag),
        _ => cursor.skip(),
    })
}

fn read_location(cursor: &mut Cursor) -> Result<LocationEdit> {
    const POINT: Spelling = Spelling::point(Key::VeglenkesekvensNvdbId, Key::Posisjon);
    const LINE: Spelling = Spelling::line(Key::VeglenkesekvensNvdbId, Key::Fra, Key::Til);
    let mut location = LocationEdit::default();
    cursor.members_repeating(&[Key::Punkt, Key::Linje, Key::Sving], |cursor, key| {
        match key {
            Key::Punkt => location.stretches.push(POINT.read_edit(cursor)?),
            Key::Linje => location.stretches.push(LINE.read_edit(cursor)?),
            Key::Sving => read_turn(cursor, &mut location.stretches)?,
            Key::Operasjon => location.action = read_action(cursor)?,
            _ => location.unknown_members.extend(cursor.skip_unknown()?),
        }
        Ok(())
    })?;
    Ok(location)
}

fn read_association(cursor: &mut Cursor) -> Result<Association> {
    let mut association = Association { relation: None, action: None, children: Vec::new() };
    cursor.members_repeating(&[Key::NvdbId, Key::TempId], |cursor, key| match key {
        Key::TypeId => cursor.set(&mut association.relation, Cursor::number),
        Key::Operasjon => cursor.set(&mut association.action, read_action),
        Key::NvdbId | Key::TempId => {
            read_child(cursor, key).map(|child| association.children.push(child))
        }
        _ => cursor.skip_unless_misplaced(Key::Assosiasjon),
    })?;
    Ok(association)
}

fn read_child(cursor: &mut Cursor, kind: Key) -> Result<Edit<Child>> {
    let start = cursor.start();
    let (mut child, mut action) = (None, None);
    cursor.members_or_value(|cursor, key| {
        match key {
            Key::Verdi if kind == Key::NvdbId => child = cursor.number()?.map(Child::Stored),
            Key::Verdi => child = cursor.text()?.map(Child::New),
            Key::Operasjon => action = read_action(cursor)?,
            _ => cursor.skip()?,
        }
        Ok(())
    })?;
    Ok(Edit { item: cursor.required(start, kind, child)?, action })
}
