//! The boundary to the custom elements: options come in, and events and requests go out.

mod events;
mod host;
mod map;
mod options;
mod transport;

pub use self::{
    events::{HostEvent, Preferences},
    host::Host,
    map::{Map, MapLabel, MapPoint},
    options::{Given, Options, Shell, Theme},
    transport::HostTransport,
};
