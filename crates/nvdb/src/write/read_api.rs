//! Objects and the catalogue, in the read API's shape. It has only JSON.

use veglas_core::{LookupBatch, ObjectType, ObjectVersion, Order, Stretch, TypeId};

use super::Writer;

/// A file of look-ups, with where neighbours were searched for.
pub fn lookups(batch: &LookupBatch) -> String {
    Writer::json(|writer| {
        writer.repeated("vegobjekter", &batch.versions, object_members);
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
    if let Some(period) = object.period {
        writer.element("gyldighetsperiode", |writer| {
            writer.text("startdato", &period.start);
            writer.maybe_text("sluttdato", period.end.as_ref());
        });
    }
    if let Some(mut children) = object.children.clone() {
        children.order_distinct();
        writer.element("barn", |writer| {
            for of_type in children.chunk_by(|a, b| a.0 == b.0) {
                let ids: Vec<_> = of_type.iter().map(|(_, id)| id).collect();
                writer.numbers(&of_type[0].0.to_string(), "", &ids);
            }
        });
    }
    if let Some(stretches) = &object.location {
        writer.element("stedfesting", |writer| location_members(writer, stretches));
    }
    writer.maybe_text("sistEndret", object.changed_at.as_ref());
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
    let related =
        |writer: &mut Writer, id: &TypeId| writer.element("type", |writer| writer.bare("id", id));
    Writer::json_array(types, |writer, known| {
        writer.bare("id", &known.id);
        writer.maybe_text("navn", known.name.as_ref());
        if known.overlap_automation {
            writer.element("stedfesting", |writer| writer.text("overlappsautomatikk", &"x"));
        }
        if let Some(parents) = &known.parents {
            writer.element("relasjonstyper", |writer| {
                writer.repeated("foreldre", parents, related);
                writer.repeated("barn", &known.child_relations, |writer, (relation, id)| {
                    writer.bare("id", relation);
                    related(writer, id);
                });
            });
        }
    })
}
