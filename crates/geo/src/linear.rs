//! Linear referencing: from places on link sequences to the ground, and back.

use geo::{
    BoundingRect, Centroid, Coord, Distance, Euclidean, InterpolateLine, Intersects, Length,
    LineLocatePoint, LineString, MultiLineString, Point, Rect,
};
use veglas_core::{Roads, Stretch};

use crate::Shape;

/// In Web Mercator, which is about half as many metres in Norway. No line is invented across more.
const WIDEST_JOINT: f64 = 10.0;

pub struct Placed {
    pub shape: Shape,
    /// The roads have a course for all of the stretch.
    pub is_whole: bool,
}

/// A point or a line, or several lines where the roads have holes. Nothing is drawn across a hole.
pub fn place(roads: &Roads, stretch: Stretch) -> Option<Placed> {
    let mut parts =
        roads.parts(stretch).filter_map(|(it, part)| Some((it.stretch, &it.course()?.line, part)));
    if stretch.is_point() {
        let (whole, line, _) = parts.next()?;
        let point = Euclidean
            .point_at_ratio_from_start(line, whole.share_before(stretch.from).unwrap_or(0.0))?;
        return Some(Placed { shape: point.into(), is_whole: true });
    }
    let (mut lines, mut reached) = (Vec::<LineString>::new(), stretch.from);
    for (whole, line, part) in parts {
        // A link and its segments may both be known.
        if part.to <= reached {
            continue;
        }
        let piece =
            cut(line, whole.share_before(part.from.max(reached))?, whole.share_before(part.to)?)?;
        let goes_on = |last: &&mut LineString| {
            let ends = last.0.last().zip(piece.0.first());
            part.from <= reached
                && ends.is_some_and(|(a, b)| Euclidean.distance(*a, *b) <= WIDEST_JOINT)
        };
        match lines.last_mut().filter(goes_on) {
            Some(last) => last.0.extend(piece),
            None => lines.push(piece),
        }
        reached = part.to;
    }
    lines.iter_mut().filter(|line| line.0.len() > 2).for_each(|line| line.0.dedup());
    let shape = if lines.len() > 1 { MultiLineString(lines).into() } else { lines.pop()?.into() };
    Some(Placed { shape, is_whole: roads.cover(stretch, |it| it.course().is_some()) })
}

/// The part of a line between two shares of its length.
fn cut(line: &LineString, from: f64, to: f64) -> Option<LineString> {
    let (total, mut run) = (Euclidean.length(line), 0.0);
    let corners = line.lines().filter_map(|leg| {
        run += Euclidean.length(&leg);
        (from * total < run && run < to * total).then_some(leg.end)
    });
    let end = |share| Euclidean.point_at_ratio_from_start(line, share).map(Coord::from);
    Some([end(from)?].into_iter().chain(corners).chain([end(to)?]).collect())
}

/// The nearest point on a road, if any is within `reach`. A main road goes before its lanes, which
/// run close to it.
pub fn nearest_place(roads: &Roads, at: Coord, reach: f64) -> Option<Stretch> {
    let around = Rect::new(at - Coord { x: reach, y: reach }, at + Coord { x: reach, y: reach });
    let near = roads.segments().filter_map(|segment| {
        let course = segment.course().filter(|it| it.bounds.intersects(&around))?;
        let distance = Euclidean.distance(&Point(at), &course.line);
        let handicap = if segment.main.is_some() { reach / 4.0 } else { 0.0 };
        (distance <= reach).then_some((distance + handicap, segment, &course.line))
    });
    let (_, segment, line) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let position = segment.stretch.at_share(line.line_locate_point(&Point(at))?);
    Some(Stretch::point(segment.stretch.sequence, position))
}

pub fn distance(shape: &Shape, at: Coord) -> f64 {
    Euclidean.distance(&Point(at), shape)
}

pub fn enclosing(boxes: impl Iterator<Item = Rect>) -> Option<Rect> {
    boxes.flat_map(|it| [it.min(), it.max()]).collect::<LineString>().bounding_rect()
}

/// Where a label belongs.
pub fn middle(shape: &Shape) -> Option<Coord> {
    let line = match shape {
        Shape::LineString(line) => line,
        Shape::MultiLineString(lines) => lines.0.first()?,
        other => return other.centroid().map(Coord::from),
    };
    Euclidean.point_at_ratio_from_start(line, 0.5).map(Coord::from)
}

/// What there is to draw of a shape. A point is a line with one corner, and a polygon is its rings.
pub fn lines_and_points(shape: &Shape) -> Vec<&[Coord]> {
    fn rings(polygon: &geo::Polygon) -> impl Iterator<Item = &[Coord]> {
        [polygon.exterior()].into_iter().chain(polygon.interiors()).map(|ring| &ring.0[..])
    }
    match shape {
        Shape::Point(point) => vec![std::slice::from_ref(&point.0)],
        Shape::MultiPoint(points) => points.iter().map(|it| std::slice::from_ref(&it.0)).collect(),
        Shape::LineString(line) => vec![&line.0],
        Shape::MultiLineString(lines) => lines.iter().map(|line| &line.0[..]).collect(),
        Shape::Polygon(polygon) => rings(polygon).collect(),
        Shape::MultiPolygon(polygons) => polygons.iter().flat_map(rings).collect(),
        Shape::GeometryCollection(shapes) => shapes.iter().flat_map(lines_and_points).collect(),
        // Well-known text has none of these.
        Shape::Line(_) | Shape::Rect(_) | Shape::Triangle(_) => Vec::new(),
    }
}
