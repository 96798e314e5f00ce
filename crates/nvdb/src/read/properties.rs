//! An object's properties, in a change set and in the read API. They are read only to be shown.

use veglas_core::{ObjectId, PropertyId, PropertyType, TypeId, Version};

use crate::{Cursor, error::Result, names::Key};

/// From here on, the enriched API lists locations and relations among the properties.
const FIRST_NON_PROPERTY: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub id: PropertyId,
    /// Empty where a partial change deletes it.
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// The catalogue says what the id stands for.
    Enum(u32),
    Geometry {
        wkt: String,
        srid: Option<u32>,
    },
    Structure(Vec<Property>),
    Attachment,
}

/// One version of a stored object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredProperties {
    pub id: ObjectId,
    pub version: Version,
    pub type_id: TypeId,
    /// `None` if the source doesn't give them.
    pub properties: Option<Vec<Property>>,
}

/// Those of the object that begins at `offset`. `None` if it has no `egenskaper`.
pub fn read_properties(text: &str, offset: usize) -> Result<Option<Vec<Property>>> {
    Cursor::new(text, offset)?.member(Key::Egenskaper, |cursor| read_all(cursor).map(Some))
}

fn read_all(cursor: &mut Cursor) -> Result<Vec<Property>> {
    let mut properties = Vec::new();
    gather(cursor, &mut properties)?;
    properties.retain(|property| property.id.0 < FIRST_NON_PROPERTY);
    Ok(properties)
}

/// Finds them whatever they are wrapped in: a list, XML's elements, or a map by id.
fn gather(cursor: &mut Cursor, found: &mut Vec<Property>) -> Result<()> {
    cursor.each(|cursor| {
        let mut is_property = false;
        cursor.look_ahead(|key| {
            is_property = matches!(key, Key::TypeId | Key::Id);
            !is_property
        })?;
        if is_property {
            let (id, values) = read_property(cursor)?;
            found.extend(id.map(|id| Property { id, values }));
            return Ok(());
        }
        cursor.every_member(|cursor, is_text| match cursor.name().parse() {
            _ if is_text => cursor.skip(),
            Ok(id) => read_property(cursor).map(|(_, values)| found.push(Property { id, values })),
            Err(_) => gather(cursor, found),
        })
    })
}

fn read_property(cursor: &mut Cursor) -> Result<(Option<PropertyId>, Vec<Value>)> {
    let (mut id, mut values, mut kind, mut action) = (None, Vec::new(), None, None);
    cursor.every_member(|cursor, is_text| match cursor.name().to_ascii_lowercase().as_str() {
        _ if is_text => cursor.text().map(|text| values.extend(text.map(Value::Text))),
        "typeid" | "id" => cursor.set(&mut id, Cursor::number),
        "type" => cursor.set(&mut kind, Cursor::text),
        "operasjon" => cursor.set(&mut action, Cursor::code),
        "verdi" | "geometri" => cursor.each(|it| read_value(it).map(|value| values.extend(value))),
        "enum" => cursor.each(|it| it.number().map(|id| values.extend(id.map(Value::Enum)))),
        "verdier" if cursor.is_array() => {
            cursor.each(|it| read_property(it).map(|(_, more)| values.extend(more)))
        }
        "struktur" | "verdier" => {
            cursor.each(|it| read_all(it).map(|members| values.push(Value::Structure(members))))
        }
        "binaer" => cursor.each(|it| it.skip().map(|()| values.push(Value::Attachment))),
        _ => cursor.skip(),
    })?;
    match (kind.as_deref(), values.as_slice()) {
        _ if action.as_deref() == Some("SLETT") => values.clear(),
        (Some("BinaerEgenskap"), _) => values = vec![Value::Attachment],
        (Some("EnumEgenskap"), [Value::Text(id)]) => {
            values = vec![id.parse().map_or(Value::Text(id.clone()), Value::Enum)]
        }
        _ => {}
    }
    Ok((id, values))
}

fn read_value(cursor: &mut Cursor) -> Result<Option<Value>> {
    let (mut text, mut wkt, mut srid) = (None, None, None);
    cursor.every_member(|cursor, is_text| match cursor.name().to_ascii_lowercase().as_str() {
        _ if is_text => cursor.set(&mut text, Cursor::text),
        "wkt" => cursor.set(&mut wkt, Cursor::text),
        "srid" => cursor.text().map(|text| srid = text.and_then(|it| it.parse().ok())),
        _ => cursor.skip(),
    })?;
    Ok(wkt.map(|wkt| Value::Geometry { wkt, srid }).or(text.map(Value::Text)))
}

/// The catalogue's `egenskapstyper`, with the members of structures and lists among them.
pub(super) fn read_types(cursor: &mut Cursor, types: &mut Vec<PropertyType>) -> Result<()> {
    cursor.each(|cursor| {
        let (mut id, mut name, mut unit, mut values) = (None, None, None, Vec::new());
        cursor.named(|cursor, member| match member {
            "id" => cursor.set(&mut id, Cursor::number::<PropertyId>),
            "navn" => cursor.set(&mut name, Cursor::text),
            "enhet" => cursor.named(|cursor, member| match member {
                "kortnavn" => cursor.set(&mut unit, Cursor::text),
                _ => cursor.skip(),
            }),
            "tillatte_verdier" => {
                cursor.each(|it| read_allowed(it).map(|value| values.extend(value)))
            }
            "egenskapstyper" | "innhold" => read_types(cursor, types),
            _ => cursor.skip(),
        })?;
        let id = id.filter(|id| id.0 < FIRST_NON_PROPERTY);
        types.extend(id.map(|id| PropertyType { id, name, unit, values }));
        Ok(())
    })
}

fn read_allowed(cursor: &mut Cursor) -> Result<Option<(u32, String)>> {
    let (mut id, mut value) = (None, None);
    cursor.members(|cursor, key| match key {
        Key::Id => cursor.set(&mut id, Cursor::number),
        Key::Verdi => cursor.set(&mut value, Cursor::text),
        _ => cursor.skip(),
    })?;
    Ok(id.zip(value))
}
