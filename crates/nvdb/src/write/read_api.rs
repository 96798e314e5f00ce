//! Objects and the catalogue, in the read API's shape. It has only JSON.

use veglas_core::{
    LookupBatch, ObjectId, ObjectType, ObjectVersion, Relation, RelationKind, Stretch, TypeId,
};

use super::{UNREAD_PLACES, Writer};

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

pub fn catalogue<'a>(types: impl IntoIterator<Item = &'a ObjectType>) -> String {
    Writer::json_array(types, |writer, known| {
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
    })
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
