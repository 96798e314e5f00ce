//! NVDB's XML and JSON.
//!
//! [`Input`] turns a file into text, and reads it as whatever it is or as what was asked for. Each
//! reader is written once, over a cursor that hides which of the two formats it walks.
//! `docs/formats.md` lists the forms that are read.

pub mod client;
mod cut;
mod decode;
mod fault;
pub mod http;
mod input;
mod kind;
mod read;
mod status;
pub mod write;

pub use cut::Cut;
pub use fault::Fault;
pub use http::read_api_beside;
pub use input::{Document, Input, ProposalFile};
pub use names::{mode_name, operation_name, upper_case, yes_or_no};
pub use read::{
    ChangeSetFile, ChangeSetPage, ChangeSetSummary, Layout,
    properties::{Property, StoredProperties, Value, read_properties},
};
pub use status::{
    Notice, Notices, ObjectResult, Progress, Status, WAITING_FOR_IMPORT, WAITING_FOR_LOCK,
    WAITING_IN_QUEUE,
};
use veglas_syntax::{Cursor, error, names, stretch};
pub use veglas_syntax::{
    Format, Kind, Malformed, Place, Problem, ReadError, Subject, limits, stretch::read_stretches,
};
