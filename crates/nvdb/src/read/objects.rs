//! Road objects from the read API, in its plain form (*uberiket*) and its enriched one.

use std::ops::Range;

use veglas_core::{
    Date, LookupBatch, ObjectId, ObjectVersion, Period, Search, Timestamp, TypeId, Version,
};

use super::{change::read_period, location, paging::Paging, push_entry};
use crate::{
    Cursor, Problem, Subject,
    error::{Result, excerpt},
    names::Key,
    stretch::Spelling,
};

type Related = Vec<(TypeId, ObjectId)>;

#[derive(Default)]
pub(crate) struct Found {
    pub batch: LookupBatch,
    /// Each version's span in the text.
    pub spans: Vec<Range<usize>>,
}

/// One object, an array of them, or one on each line as the `/stream` routes give them.
pub(crate) fn read_objects(cursor: &mut Cursor) -> Result<Found> {
    cursor.refuse_nulls("objects");
    read_all(cursor, Found::read_object)
}

/// The same for pages, any of which may have `searched`.
pub(crate) fn read_pages(cursor: &mut Cursor) -> Result<Found> {
    cursor.refuse_nulls("pages");
    read_all(cursor, Found::read_page)
}

fn read_all(cursor: &mut Cursor, read: fn(&mut Found, &mut Cursor) -> Result<()>) -> Result<Found> {
    let mut found = Found::default();
    loop {
        cursor.each(|cursor| read(&mut found, cursor))?;
        if !cursor.next_root()? {
            return Ok(found);
        }
    }
}

impl Found {
    fn read_page(&mut self, cursor: &mut Cursor) -> Result<()> {
        let (start, first) = (cursor.start(), self.batch.versions.len());
        let (mut listed, mut searched, mut paging) = (None, Vec::new(), Paging::default());
        cursor.members(|cursor, key| match key {
            Key::Vegobjekter | Key::Objekter => {
                cursor.set(&mut listed, |it| it.each(|it| self.read_object(it)).map(Some))
            }
            Key::Searched => cursor.set(&mut searched, |it| it.collect(read_search)),
            Key::Metadata => cursor.set(&mut paging, Paging::read),
            _ => cursor.skip(),
        })?;
        cursor.required(start, Key::Vegobjekter, listed)?;

        // What is lost may be a neighbour, or another version of an object that is here.
        let page = &self.batch.versions[first..];
        let lacks_some = paging.is_short(page.len())
            || page.is_empty() && first == 0 && paging.total.is_some_and(|total| total > 0);
        let cut_short = match (lacks_some, paging.may_go_on(page.len())) {
            (true, _) => page,
            (false, true) => &page[page.len() - 1..],
            (false, false) => {
                self.batch.searched.append(&mut searched);
                &[]
            }
        };
        self.batch.cut_short.extend(cut_short.iter().map(|stored| (stored.id, stored.version)));
        Ok(())
    }

    fn read_object(&mut self, cursor: &mut Cursor) -> Result<()> {
        let start = cursor.start();
        push_entry(cursor, &mut self.batch.versions, Subject::Object, |cursor| {
            let (version, parents) = read_version(cursor)?;
            self.batch.parents.extend(parents.map(|parents| (version.id, parents)));
            Ok(version)
        })?;
        self.spans.push(start..cursor.end());
        Ok(())
    }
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
            Key::Gyldighetsperiode => {
                cursor.set(&mut self.dates, |period| read_period(period, |other| other.skip()))
            }
            Key::Startdato => cursor.set(&mut self.dates.0, Cursor::date),
            Key::Sluttdato => cursor.set(&mut self.dates.1, Cursor::date),
            Key::SistEndret | Key::SistModifisert => cursor.set(&mut self.changed_at, Cursor::time),
            _ => cursor.skip(),
        }
    }
}

/// With its parents, if it lists them.
fn read_version(cursor: &mut Cursor) -> Result<(ObjectVersion, Option<Related>)> {
    let start = cursor.start();
    let (mut id, mut metadata) = (None, Metadata::default());
    let (mut plain, mut enriched) = (None, location::Enriched::default());
    let (mut children, mut parents) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::number),
        Key::Stedfesting => cursor.set(&mut plain, |it| location::read_plain(it).map(Some)),
        Key::Lokasjon => enriched.read_lokasjon(cursor),
        Key::Egenskaper if cursor.is_array() => enriched.read_properties(cursor),
        Key::Barn => cursor.set(&mut children, |it| read_ids_by_type(it).map(Some)),
        Key::Foreldre => cursor.set(&mut parents, |it| read_ids_by_type(it).map(Some)),
        // The enriched API leaves out a list that would be empty.
        Key::Relasjoner => {
            let (children, parents) = (children.insert(Vec::new()), parents.insert(Vec::new()));
            cursor.members(|cursor, key| match key {
                Key::Barn => cursor.set(children, read_relations),
                Key::Foreldre => cursor.set(parents, read_relations),
                _ => cursor.skip(),
            })
        }
        Key::Metadata => cursor.members(|cursor, key| metadata.read_member(cursor, key)),
        _ => metadata.read_member(cursor, key),
    })?;
    let version = ObjectVersion {
        id: cursor.required(start, Key::Id, id)?,
        version: cursor.required(start, Key::Versjon, metadata.version)?,
        type_id: cursor.required(start, Key::TypeId, metadata.type_id)?,
        period: metadata.dates.0.map(|start| Period { start, end: metadata.dates.1 }).into(),
        location: plain.unwrap_or_else(|| enriched.finish()),
        children: children.into(),
        changed_at: metadata.changed_at.into(),
    };
    // An earlier version's parents may have let it go since.
    Ok((version, parents.filter(|_| metadata.dates.1.is_none())))
}

pub(super) fn read_type_id(cursor: &mut Cursor) -> Result<Option<TypeId>> {
    cursor.member(Key::Id, Cursor::number)
}

/// `{"297": [700000001]}`
fn read_ids_by_type(cursor: &mut Cursor) -> Result<Related> {
    let (start, list, mut related) = (cursor.start(), cursor.key().name(), Vec::new());
    cursor.members(|cursor, _| {
        let not_a_type = |_| cursor.error(Problem::NotAWholeNumber(list, excerpt(cursor.name())));
        let type_id = cursor.name().trim().parse().map_err(not_a_type)?;
        read_ids(cursor).map(|ids| related.extend(ids.into_iter().map(|id| (type_id, id))))
    })?;
    // The cursor passes over a member that is null. Here its name says that there are some.
    if cursor.read_since(start).contains("null") {
        return Err(cursor.error_at(start, Problem::NullAmong(list)));
    }
    Ok(related)
}

/// `[{"type": {"id": 297}, "vegobjekter": [700000001]}]`
fn read_relations(cursor: &mut Cursor) -> Result<Related> {
    let mut related = Vec::new();
    cursor.each(|cursor| {
        let start = cursor.start();
        let (mut type_id, mut ids) = (None, None);
        cursor.members(|cursor, key| match key {
            Key::Type => cursor.set(&mut type_id, read_type_id),
            Key::Vegobjekter => cursor.set(&mut ids, |cursor| read_ids(cursor).map(Some)),
            _ => cursor.skip(),
        })?;
        let type_id = cursor.required(start, Key::Type, type_id)?;
        related.extend(
            cursor.required(start, Key::Vegobjekter, ids)?.into_iter().map(|id| (type_id, id)),
        );
        Ok(())
    })?;
    Ok(related)
}

/// Each is an id, or a whole object when the look-up asked for depth.
fn read_ids(cursor: &mut Cursor) -> Result<Vec<ObjectId>> {
    cursor.collect(|cursor| {
        let (start, mut id) = (cursor.start(), None);
        cursor.members_or_value(|cursor, key| match key {
            Key::Verdi | Key::Id => cursor.set(&mut id, Cursor::number),
            _ => cursor.skip(),
        })?;
        cursor.required(start, Key::Id, id)
    })
}
