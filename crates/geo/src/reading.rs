//! Well-known text, as NVDB and its clients write it.

use std::ops::RangeInclusive;

use geo::{BoundingRect, Coord, HasDimensions, MapCoords};
use veglas_core::{Course, Flaw, Geometry};
use wkt::TryFromWkt;

use crate::{Shape, projection::System};

/// A collection of polygons needs four. The parser calls itself for each.
const DEEPEST: i32 = 8;
/// Norway with Svalbard and Jan Mayen, and room to spare.
const LONGITUDES: RangeInclusive<f64> = -15.0..=45.0;
const LATITUDES: RangeInclusive<f64> = 50.0..=85.0;
const EASTINGS: RangeInclusive<f64> = -1e6..=2e6;
const NORTHINGS: RangeInclusive<f64> = 5.5e6..=9.4e6;

pub fn read_shape(wkt: &str, srid: Option<u32>) -> Result<Shape, Flaw> {
    let shape = parse(wkt).filter(|shape| !shape.is_empty()).ok_or(Flaw::Unreadable)?;
    let system = srid.and_then(System::of).ok_or(Flaw::UnknownSrid(srid))?;
    shape.try_map_coords(|at| {
        let at = east_first(at, system).and_then(|at| system.convert(at, System::Mercator));
        at.ok_or(Flaw::OutOfRange)
    })
}

/// A segment's, which must be one line.
pub fn read_geometry(wkt: String, srid: Option<u32>) -> Geometry {
    let course = read_shape(&wkt, srid).and_then(|shape| match shape {
        Shape::LineString(line) if line.0.len() > 1 => {
            Ok(Course { bounds: line.bounding_rect().ok_or(Flaw::Unreadable)?, line })
        }
        _ => Err(Flaw::Unreadable),
    });
    Geometry { wkt, srid, course }
}

fn parse(wkt: &str) -> Option<Shape> {
    wkt.bytes().try_fold(0, |depth, byte| {
        Some(depth + i32::from(byte == b'(') - i32::from(byte == b')')).filter(|it| *it <= DEEPEST)
    })?;
    // NVDB's clients give heights without the Z that the standard asks for.
    Shape::try_from_wkt_str(wkt)
        .or_else(|_| Shape::try_from_wkt_str(&wkt.replacen('(', " Z(", 1)))
        .ok()
}

/// The read API puts the latitude first, and the write API's example the longitude. In Norway, the
/// numbers tell which is which.
fn east_first(at @ Coord { x, y }: Coord, system: System) -> Option<Coord> {
    match system {
        System::Degrees if LONGITUDES.contains(&x) && LATITUDES.contains(&y) => Some(at),
        System::Degrees => (x.abs() <= 85.0 && y.abs() <= 180.0).then_some(Coord { x: y, y: x }),
        _ => (EASTINGS.contains(&x) && NORTHINGS.contains(&y)).then_some(at),
    }
}
