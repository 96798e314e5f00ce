//! Road objects from the read API, in its plain form (*uberiket*) and its enriched one.

use std::ops::Range;

use veglas_core::{
    Date, ObjectId, ObjectVersion, Period, Search, Stretch, Timestamp, TypeId, Version,
};

use super::{change::read_period, push_entry};
use crate::stretch::Spelling;
use crate::{
    Cursor, Problem, Subject,
    error::{Result, excerpt},
    names::Key,
};

type Children = Vec<(TypeId, ObjectId)>;

/// Each version with its span in the text.
type Objects = Vec<(ObjectVersion, Range<usize>)>;

/// A page of objects, or a saved file with `searched`.
pub(crate) fn read_page(cursor: &mut Cursor) -> Result<(Objects, Vec<Search>)> {
    let (mut objects, mut searched) = (Vec::new(), Vec::new());
    cursor.members(|cursor, key| match key {
        Key::Vegobjekter | Key::Objekter => cursor.set(&mut objects, read_objects),
        Key::Searched => {
            cursor.each(|cursor| read_search(cursor).map(|search| searched.push(search)))
        }
        _ => cursor.skip(),
    })?;
    Ok((objects, searched))
}

/// One object, or an array of them.
pub(crate) fn read_objects(cursor: &mut Cursor) -> Result<Objects> {
    let mut objects = Vec::new();
    cursor.each(|cursor| {
        let start = cursor.start();
        push_entry(cursor, &mut objects, Subject::Object, |c| Ok((read_object(c)?, start..c.end())))
    })?;
    Ok(objects)
}

fn read_search(cursor: &mut Cursor) -> Result<Search> {
    let (start, mut type_id) = (cursor.start(), None);
    let stretch = Spelling::line(Key::Sequence, Key::From, Key::To).read_with(
        cursor,
        |cursor, key| match key {
            Key::TypeId => cursor.set(&mut type_id, Cursor::number),
            _ => cursor.skip(),
        },
    )?;
    Ok(Search { type_id: cursor.required(start, Key::TypeId, type_id)?, stretch })
}

/// What the plain form has at the top, and the enriched form under `metadata`.
#[derive(Default)]
struct Metadata {
    version: Option<Version>,
    type_id: Option<TypeId>,
    dates: (Option<Date>, Option<Date>),
    changed_at: Option<Timestamp>,
}

impl Metadata {
    fn read_member(&mut self, cursor: &mut Cursor, key: Key) -> Result<()> {
        match key {
            Key::Versjon => cursor.set(&mut self.version, Cursor::number),
            Key::TypeId => cursor.set(&mut self.type_id, Cursor::number),
            Key::Type => cursor.set(&mut self.type_id, read_type_id),
            Key::Gyldighetsperiode => cursor.set(&mut self.dates, read_period),
            Key::Startdato => cursor.set(&mut self.dates.0, Cursor::date),
            Key::Sluttdato => cursor.set(&mut self.dates.1, Cursor::date),
            Key::SistEndret | Key::SistModifisert => cursor.set(&mut self.changed_at, Cursor::time),
            _ => cursor.skip(),
        }
    }
}

fn read_object(cursor: &mut Cursor) -> Result<ObjectVersion> {
    let start = cursor.start();
    let (mut id, mut metadata, mut location, mut children) =
        (None, Metadata::default(), None, None);
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::number),
        Key::Stedfesting => cursor.set(&mut location, read_plain_location),
        Key::Lokasjon => {
            cursor.set(&mut location, |c| c.member(Key::Stedfestinger, read_enriched_location))
        }
        Key::Barn => cursor.set(&mut children, |cursor| read_plain_children(cursor).map(Some)),
        Key::Relasjoner => cursor.set(&mut children, |cursor| {
            Ok(Some(
                cursor
                    .member(Key::Barn, |c| read_enriched_children(c).map(Some))?
                    .unwrap_or_default(),
            ))
        }),
        Key::Metadata => cursor.members(|cursor, key| metadata.read_member(cursor, key)),
        _ => metadata.read_member(cursor, key),
    })?;
    Ok(ObjectVersion {
        id: cursor.required(start, Key::Id, id)?,
        version: cursor.required(start, Key::Versjon, metadata.version)?,
        type_id: cursor.required(start, Key::TypeId, metadata.type_id)?,
        period: metadata.dates.0.map(|start| Period { start, end: metadata.dates.1 }),
        location,
        children,
        changed_at: metadata.changed_at,
    })
}

pub(super) fn read_type_id(cursor: &mut Cursor) -> Result<Option<TypeId>> {
    cursor.member(Key::Id, Cursor::number)
}

/// `None` for a kind of location that we can't read, which is not the same as having none.
fn read_plain_location(cursor: &mut Cursor) -> Result<Option<Vec<Stretch>>> {
    const POINT: Spelling = Spelling::point(Key::Id, Key::Posisjon);
    const LINE: Spelling = Spelling::line(Key::Id, Key::Startposisjon, Key::Sluttposisjon);
    let (mut stretches, mut has_none, mut unread) = (Vec::new(), true, false);
    cursor.members_repeating(&[Key::Linjer, Key::Punkter], |cursor, key| {
        match key {
            Key::Linjer => stretches.push(LINE.read(cursor)?),
            Key::Punkter | Key::Startpunkt | Key::Sluttpunkt => stretches.push(POINT.read(cursor)?),
            Key::Type => has_none = cursor.code()?.is_none_or(|kind| kind == "STEDFESTINGMANGLER"),
            _ => unread |= cursor.skip_unknown()?.is_some(),
        }
        Ok(())
    })?;
    Ok((!stretches.is_empty() || (has_none && !unread)).then_some(stretches))
}

fn read_enriched_location(cursor: &mut Cursor) -> Result<Option<Vec<Stretch>>> {
    const POINT: Spelling = Spelling::point(Key::Veglenkesekvensid, Key::RelativPosisjon);
    const LINE: Spelling =
        Spelling::line(Key::Veglenkesekvensid, Key::Startposisjon, Key::Sluttposisjon);
    let mut stretches = Vec::new();
    cursor.each(|cursor| {
        let mut shape = Key::Other;
        cursor.look_ahead(|key| {
            shape = key;
            !matches!(key, Key::RelativPosisjon | Key::Startpunkt | Key::Startposisjon)
        })?;
        let mut push = |spelling: Spelling, cursor: &mut Cursor| {
            spelling.read(cursor).map(|s| stretches.push(s))
        };
        match shape {
            Key::RelativPosisjon => push(POINT, cursor),
            Key::Startpunkt => cursor.members(|cursor, key| match key {
                Key::Startpunkt | Key::Sluttpunkt => push(POINT, cursor),
                _ => cursor.skip(),
            }),
            _ => push(LINE, cursor),
        }
    })?;
    Ok(Some(stretches))
}

/// `{"297": [700000001]}`
fn read_plain_children(cursor: &mut Cursor) -> Result<Children> {
    let mut children = Vec::new();
    cursor.members(|cursor, _| {
        let not_a_type = |_| cursor.error(Problem::NotAWholeNumber("barn", excerpt(cursor.name())));
        let type_id = cursor.name().trim().parse().map_err(not_a_type)?;
        read_child_ids(cursor).map(|ids| children.extend(ids.into_iter().map(|id| (type_id, id))))
    })?;
    Ok(children)
}

/// `[{"type": {"id": 297}, "vegobjekter": [700000001]}]`
fn read_enriched_children(cursor: &mut Cursor) -> Result<Children> {
    let mut children = Vec::new();
    cursor.each(|cursor| {
        let start = cursor.start();
        let (mut type_id, mut ids) = (None, None);
        cursor.members(|cursor, key| match key {
            Key::Type => cursor.set(&mut type_id, read_type_id),
            Key::Vegobjekter => cursor.set(&mut ids, |cursor| read_child_ids(cursor).map(Some)),
            _ => cursor.skip(),
        })?;
        let type_id = cursor.required(start, Key::Type, type_id)?;
        children.extend(
            cursor.required(start, Key::Vegobjekter, ids)?.into_iter().map(|id| (type_id, id)),
        );
        Ok(())
    })?;
    Ok(children)
}

/// Each child is an id, or a whole object when the look-up asked for depth.
fn read_child_ids(cursor: &mut Cursor) -> Result<Vec<ObjectId>> {
    let mut ids = Vec::new();
    cursor.each(|cursor| {
        let (start, mut id) = (cursor.start(), None);
        cursor.members_or_value(|cursor, key| match key {
            Key::Verdi | Key::Id => cursor.set(&mut id, Cursor::number),
            _ => cursor.skip(),
        })?;
        cursor.required(start, Key::Id, id).map(|id| ids.push(id))
    })?;
    Ok(ids)
}
