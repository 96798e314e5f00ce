//! Between NVDB's coordinate systems, Web Mercator and degrees.

use geo::{
    BoundingRect, Coord, Distance, Haversine, LineString, MapCoords, Orient, Rect,
    orient::Direction,
};
use proj4rs::{Proj, transform::transform};

use crate::{GeoJsonGeometry, Shape};

/// EUREF89 and WGS 84 are taken as one. They are less than a metre apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum System {
    Utm32,
    Utm33,
    Utm35,
    Degrees,
    Mercator,
}

thread_local! {
    /// For each [`System`].
    static PROJECTIONS: [Option<Proj>; 5] = ["utm +zone=32", "utm +zone=33", "utm +zone=35", "longlat", "webmerc"]
        .map(|name| Proj::from_proj_string(&format!("+proj={name} +ellps=WGS84")).ok());
}

impl System {
    /// Each zone has codes with and without heights, and one on WGS 84.
    pub fn of(srid: u32) -> Option<Self> {
        match srid {
            5972 | 6172 | 25832 | 32632 => Some(Self::Utm32),
            5973 | 6173 | 25833 | 32633 => Some(Self::Utm33),
            5975 | 6175 | 25835 | 32635 => Some(Self::Utm35),
            4326 | 4258 => Some(Self::Degrees),
            _ => None,
        }
    }

    /// In degrees, `x` is the longitude.
    pub fn convert(self, Coord { x, y }: Coord, to: Self) -> Option<Coord> {
        let mut point =
            if self == Self::Degrees { (x.to_radians(), y.to_radians()) } else { (x, y) };
        PROJECTIONS.with(|all| {
            transform(all[self as usize].as_ref()?, all[to as usize].as_ref()?, &mut point).ok()
        })?;
        let (x, y) =
            if to == Self::Degrees { (point.0.to_degrees(), point.1.to_degrees()) } else { point };
        (x.is_finite() && y.is_finite()).then_some(Coord { x, y })
    }

    /// The two grids are turned against each other, so this is the box around the turned one.
    fn convert_box(self, rect: Rect, to: Self) -> Option<Rect> {
        let (min, centre, max) = (rect.min(), rect.center(), rect.max());
        let outline = [min.x, centre.x, max.x]
            .into_iter()
            .flat_map(|x| [min.y, centre.y, max.y].map(|y| Coord { x, y }));
        outline.map(|it| self.convert(it, to)).collect::<Option<LineString>>()?.bounding_rect()
    }
}

/// Longitude and latitude.
pub fn to_degrees(at: Coord) -> Option<Coord> {
    System::Mercator.convert(at, System::Degrees)
}

pub fn to_utm33_point(at: Coord) -> Option<Coord> {
    System::Mercator.convert(at, System::Utm33)
}

pub fn to_utm33(view: Rect) -> Option<Rect> {
    System::Mercator.convert_box(view, System::Utm33)
}

pub fn from_utm33(view: Rect) -> Option<Rect> {
    System::Utm33.convert_box(view, System::Mercator)
}

pub fn ground_metres(a: Coord, b: Coord) -> Option<f64> {
    Some(Haversine.distance(geo::Point(to_degrees(a)?), geo::Point(to_degrees(b)?)))
}

/// As RFC 7946 wants it: longitude first, outer rings anticlockwise, and to about a centimetre.
pub fn to_geojson(shape: &Shape) -> Option<GeoJsonGeometry> {
    let round = |degrees: f64| (degrees * 1e7).round() / 1e7;
    let rounded =
        |at| to_degrees(at).map(|Coord { x, y }| Coord { x: round(x), y: round(y) }).ok_or(());
    let shape = match shape.try_map_coords(rounded).ok()? {
        Shape::Polygon(it) => it.orient(Direction::Default).into(),
        Shape::MultiPolygon(it) => it.orient(Direction::Default).into(),
        other => other,
    };
    Some(GeoJsonGeometry::from(&shape))
}
