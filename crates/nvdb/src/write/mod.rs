//! Writes NVDB's XML and JSON. Each writer is written once, over a [`Writer`] that knows how the
//! two formats map to each other.

mod change_set;
mod convert;
mod locks;
mod read_api;
mod roads;
mod writer;

pub use change_set::{Links, change_set, change_set_page, progress, resources, status};
pub(crate) use change_set::{with_pre_lock, with_status};
pub use locks::{lock, lock_array, lock_list, proposed_lock};
pub use read_api::{
    catalogue, lookups, object_members, object_type, parents_members, properties_member,
};
pub use roads::{roads, segment_members};
pub use writer::Writer;

/// Stands in a location for the kinds of place that could not be read, and so can't be written.
const UNREAD_PLACES: &str = "unreadPlaces";
