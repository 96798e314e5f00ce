//! Imported roads, as the read API's segments.

use std::sync::Arc;

use veglas_core::{Roads, Segment};
use veglas_geo::Intersects;
use veglas_nvdb::write::{self, Writer};

use crate::routes::SegmentFilter;

pub(super) fn page(roads: &Roads, filter: &SegmentFilter) -> String {
    let candidates: Vec<_> = match &filter.ids[..] {
        [] => roads.segments().collect(),
        ids => ids.iter().flat_map(|id| roads.on(*id)).collect(),
    };
    let mut found = candidates.into_iter().filter(|it| admits(filter, it)).skip(filter.start);
    let page: Vec<_> = found.by_ref().take(filter.size).collect();
    let next = found.next().map(|_| filter.start + page.len());
    Writer::json(|writer| {
        writer.repeated("objekter", &page, |writer, it| write::segment_members(writer, it));
        writer.element("metadata", |writer| {
            writer.bare("returnert", &page.len());
            next.iter()
                .for_each(|next| writer.element("neste", |writer| writer.text("start", next)));
        });
    })
}

fn admits(filter: &SegmentFilter, segment: &Arc<Segment>) -> bool {
    let SegmentFilter { roads, municipalities, main, area, .. } = filter;
    (municipalities.is_empty()
        || segment.municipality.is_some_and(|it| municipalities.contains(&it)))
        && main.is_none_or(|id| segment.main.is_some_and(|it| it.stretch.sequence == id))
        && area.is_none_or(|area| segment.course().is_some_and(|it| it.bounds.intersects(&area)))
        && (roads.is_empty() || roads.iter().any(|road| road.part_of(segment).is_some()))
}
