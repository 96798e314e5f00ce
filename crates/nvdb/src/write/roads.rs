//! Road segments, in the read API's shape.

use veglas_core::Segment;

use super::Writer;
use crate::read::roads::{PARTS, depth};

pub fn segments(segments: &[Segment]) -> String {
    Writer::json(|writer| writer.repeated("objekter", segments, segment))
}

fn segment(writer: &mut Writer, segment: &Segment) {
    let Segment { stretch, road, municipality, metres: (low, high), rising } = segment;
    writer.bare("veglenkesekvensid", &stretch.sequence);
    writer.bare("startposisjon", &stretch.from);
    writer.bare("sluttposisjon", &stretch.to);
    writer.maybe_bare("kommune", municipality.as_ref());
    writer.element("vegsystemreferanse", |writer| {
        writer.text("kortform", &format_args!("{road} m{low:.0}-{high:.0}"));
        writer.element(PARTS[depth(road)], |writer| {
            writer.bare("fra_meter", low);
            writer.bare("til_meter", high);
            writer.maybe_text("retning", rising.map(|it| if it { "MED" } else { "MOT" }).as_ref());
        });
    });
}
