//! Where things are on the ground.
//!
//! Every shape is kept in Web Mercator. That is what a web map draws in, and it keeps angles, so shares
//! along a segment and the nearest point on it are the same as on the ground.

mod linear;
mod projection;
mod reading;

pub use geo::{BoundingRect, Contains, Coord, Intersects, Rect};

pub use self::{
    linear::{Placed, distance, enclosing, lines_and_points, middle, nearest_place, place},
    projection::{from_utm33, ground_metres, to_degrees, to_geojson, to_utm33, to_utm33_point},
    reading::{read_geometry, read_shape},
};

pub type Shape = geo::Geometry;
pub type GeoJsonGeometry = geojson::Geometry;
