//! Objects and the catalogue, in the read API's shape. It has only JSON.

use veglas_core::{
    LookupBatch, ObjectId, ObjectType, ObjectVersion, PropertyType, Relation, RelationKind,
    Stretch, TypeId,
};

use super::{UNREAD_PLACES, Writer};
use crate::{Property, Value};

/// A file of look-ups, with where neighbours were searched for, and a count that shows a loss.
pub fn lookups(batch: &LookupBatch) -> String {
    Writer::json(|writer| {
        writer.repeated("vegobjekter", &batch.versions, |writer, object| {
            object_members(writer, object);
            if let Ok(at) = batch.parents.binary_search_by_key(&object.id, |(id, _)| *id) {
                related_ids(writer, "foreldre", &batch.parents[at].1);
            }
        });
        writer.element("metadata", |writer| writer.bare("returnert", &batch.versions.len()));
        writer.repeated("searched", &batch.searched, |writer, search| {
            writer.bare("typeId", &search.type_id);
            writer.bare("sequence", &search.stretch.sequence);
            writer.bare("from", &search.stretch.from);
            writer.bare("to", &search.stretch.to);
        });
    })
}

pub fn object_members(writer: &mut Writer, object: &ObjectVersion) {
    writer.bare("id", &object.id);
    writer.bare("versjon", &object.version);
    writer.bare("typeId", &object.type_id);
    // Dates that two readings disagree on must not come back as settled.
    if let Some(period) = object.period.stated().filter(|_| object.period.is_known()) {
        writer.element("gyldighetsperiode", |writer| {
            writer.text("startdato", &period.start);
            writer.maybe_text("sluttdato", period.end.as_ref());
        });
    }
    if let Some(children) = object.children.stated() {
        related_ids(writer, "barn", children);
    }
    if let Some(stretches) = object.location.stated() {
        writer.element("stedfesting", |writer| {
            location_members(writer, stretches);
            writer.maybe_bare(UNREAD_PLACES, (!object.location.is_known()).then_some(&true));
        });
    }
    writer.maybe_text("sistEndret", object.changed_at.stated());
}

/// As much of an object as the enriched API gives for `inkluder=metadata,relasjoner`, less its children.
pub fn parents_members(writer: &mut Writer, object: &ObjectVersion, parents: &[&ObjectVersion]) {
    writer.bare("id", &object.id);
    writer.element("metadata", |writer| {
        writer.element("type", |writer| writer.bare("id", &object.type_id));
        writer.bare("versjon", &object.version);
    });
    writer.element("relasjoner", |writer| {
        writer.repeated("foreldre", parents, |writer, parent| {
            writer.element("type", |writer| writer.bare("id", &parent.type_id));
            writer.numbers("vegobjekter", "", &[parent.id]);
        });
    });
}

/// `{"297": [700000001]}`
fn related_ids(writer: &mut Writer, name: &str, related: &[(TypeId, ObjectId)]) {
    let mut related = related.to_vec();
    related.sort_unstable();
    related.dedup();
    writer.element(name, |writer| {
        for of_type in related.chunk_by(|a, b| a.0 == b.0) {
            let ids: Vec<_> = of_type.iter().map(|(_, id)| id).collect();
            writer.numbers(&of_type[0].0.to_string(), "", &ids);
        }
    });
}

fn location_members(writer: &mut Writer, stretches: &[Stretch]) {
    if stretches.is_empty() {
        writer.text("type", &"StedfestingMangler");
    } else if stretches.iter().all(|stretch| stretch.is_point()) {
        writer.text("type", &"StedfestingPunkter");
        writer.repeated("punkter", stretches, |writer, point| {
            writer.bare("id", &point.sequence);
            writer.bare("posisjon", &point.from);
        });
    } else {
        writer.text("type", &"StedfestingLinjer");
        writer.repeated("linjer", stretches, |writer, line| {
            writer.bare("id", &line.sequence);
            writer.bare("startposisjon", &line.from);
            writer.bare("sluttposisjon", &line.to);
        });
    }
}

pub fn catalogue<'a>(
    types: impl IntoIterator<Item = &'a ObjectType>,
    with_properties: bool,
) -> String {
    Writer::json_array(types, |writer, known| type_members(writer, known, with_properties))
}

pub fn object_type(known: &ObjectType) -> String {
    Writer::json(|writer| type_members(writer, known, true))
}

fn type_members(writer: &mut Writer, known: &ObjectType, with_properties: bool) {
    writer.bare("id", &known.id);
    writer.maybe_text("navn", known.name.as_ref());
    writer.maybe_bare("må_ha_mor", known.needs_parent.stated());
    writer.maybe_bare("sensitiv", known.sensitive.as_ref());
    if let Some(trims) = known.trims_neighbours.stated() {
        writer.element("stedfesting", |writer| {
            writer.text("egenskapstype", &"Stedfesting");
            writer.maybe_text("overlappsautomatikk", trims.then_some(&"x"));
        });
    }
    writer.element("relasjonstyper", |writer| {
        if let Some(parents) = known.parents.stated().filter(|_| known.parents.is_known()) {
            writer.repeated("foreldre", parents, relation_members);
        }
        writer.repeated("barn", &known.children, relation_members);
    });
    if with_properties && !known.properties.is_empty() {
        writer.repeated("egenskapstyper", &known.properties, property_type_members);
    }
}

fn property_type_members(writer: &mut Writer, property: &PropertyType) {
    writer.bare("id", &property.id);
    writer.maybe_text("navn", property.name.as_ref());
    if let Some(unit) = &property.unit {
        writer.element("enhet", |writer| writer.text("kortnavn", unit));
    }
    if !property.values.is_empty() {
        writer.repeated("tillatte_verdier", &property.values, |writer, (id, value)| {
            writer.bare("id", id);
            writer.text("verdi", value);
        });
    }
}

/// A map by id. A change set gives each plain value as a text, and so it stays.
pub fn properties_member(writer: &mut Writer, name: &str, properties: &[Property]) {
    writer.element(name, |writer| {
        for Property { id, values } in properties {
            writer.element(&id.to_string(), |writer| match values.as_slice() {
                [value] => value_members(writer, value),
                values => {
                    writer.text("type", &"ListeEgenskap");
                    writer.repeated("verdier", values, value_members);
                }
            });
        }
    });
}

fn value_members(writer: &mut Writer, value: &Value) {
    match value {
        Value::Text(text) => {
            writer.text("type", &"TekstEgenskap");
            writer.text("verdi", text);
        }
        Value::Enum(id) => {
            writer.text("type", &"EnumEgenskap");
            writer.bare("verdi", id);
        }
        Value::Geometry { wkt, srid } => {
            writer.text("type", &"GeometriEgenskap");
            writer.element("verdi", |writer| {
                writer.text("wkt", wkt);
                writer.maybe_bare("srid", srid.as_ref());
            });
        }
        Value::Structure(members) => {
            writer.text("type", &"StrukturEgenskap");
            properties_member(writer, "verdier", members);
        }
        Value::Attachment => writer.text("type", &"BinaerEgenskap"),
    }
}

fn relation_members(writer: &mut Writer, relation: &Relation) {
    let kind = relation.kind.map(|kind| match kind {
        RelationKind::Composition => "KOMPOSISJON",
        RelationKind::Aggregation => "AGGREGERING",
        RelationKind::Association => "ASSOSIASJON",
        RelationKind::Topology => "TOPOLOGI",
    });
    writer.maybe_bare("id", relation.id.as_ref());
    writer.maybe_text("relasjonstype", kind.as_ref());
    writer.element("type", |writer| writer.bare("id", &relation.type_id));
}
