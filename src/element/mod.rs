//! The boundary to the custom elements: options come in, and events and requests go out.

mod events;
mod host;
mod options;
mod transport;

pub use self::{
    events::{HostEvent, Preferences},
    host::Host,
    options::{Given, Options, Shell, Theme},
    transport::HostTransport,
};
