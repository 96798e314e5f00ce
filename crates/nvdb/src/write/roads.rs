//! Road segments, in the read API's shape.

use veglas_core::{Geometry, MainPlace, Metering, RoadBatch, Segment, Stretch};

use super::Writer;
use crate::read::roads::{LEVELS, PARTS, depth};

pub fn roads(batch: &RoadBatch) -> String {
    Writer::json(|writer| {
        writer.repeated("objekter", &batch.segments, |writer, it| segment_members(writer, it));
        if !batch.searched.is_empty() {
            writer.numbers("searchedSequences", "id", &batch.searched);
        }
    })
}

pub fn segment_members(writer: &mut Writer, segment: &Segment) {
    let Segment { stretch, metering, municipality, street, level, main, nodes, geometry } = segment;
    place(writer, stretch);
    writer.maybe_bare("kommune", municipality.as_ref());
    let level = LEVELS.iter().find(|(known, _)| Some(*known) == *level);
    writer.maybe_text("detaljnivå", level.map(|(_, name)| name));
    let ends = [("startnode", stretch.from), ("sluttnode", stretch.to)];
    for (node, (name, at)) in nodes.iter().flatten().zip(ends) {
        let between_nodes = || Stretch::point(stretch.sequence, at).to_string();
        writer.text(name, &node.map_or_else(between_nodes, |id| id.to_string()));
    }
    if let Some(MainPlace { stretch, same_way }) = main {
        writer.element("superstedfesting", |writer| {
            place(writer, stretch);
            direction(writer, *same_way);
        });
    }
    if let Some(street) = street {
        writer.element("adresse", |writer| writer.text("navn", street));
    }
    if let Some(Metering { road, metres: (low, high), rising }) = metering {
        writer.element("vegsystemreferanse", |writer| {
            writer.text("kortform", &format_args!("{road} m{low:.0}-{high:.0}"));
            writer.element(PARTS[depth(road)], |writer| {
                writer.bare("fra_meter", low);
                writer.bare("til_meter", high);
                direction(writer, *rising);
            });
        });
    }
    if let Some(Geometry { wkt, srid, .. }) = geometry {
        writer.element("geometri", |writer| {
            writer.text("wkt", wkt);
            writer.maybe_bare("srid", srid.as_ref());
        });
    }
}

fn place(writer: &mut Writer, stretch: &Stretch) {
    writer.bare("veglenkesekvensid", &stretch.sequence);
    writer.bare("startposisjon", &stretch.from);
    writer.bare("sluttposisjon", &stretch.to);
}

fn direction(writer: &mut Writer, is_with: Option<bool>) {
    writer.maybe_text("retning", is_with.map(|it| if it { "MED" } else { "MOT" }).as_ref());
}
