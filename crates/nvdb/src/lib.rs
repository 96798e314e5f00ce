//! NVDB's XML and JSON.
//!
//! [`Input`] turns a file into text, and reads it as whatever it is or as what was asked for. Each
//! reader is written once, over a cursor that hides which of the two formats it walks.
//! `docs/formats.md` lists the forms that are read.

pub mod client;
mod cut;
mod decode;
mod error;
pub mod extension;
mod fault;
pub mod http;
mod input;
mod kind;
pub mod limits;
mod names;
mod read;
mod status;
mod syntax;
pub mod write;

pub use cut::Cut;
pub use error::{Place, Problem, ReadError, Subject};
pub use fault::Fault;
pub use input::{Document, Input, ProposalFile};
pub use kind::Kind;
pub use names::{mode_name, operation_name, read_api_beside, upper_case, yes_or_no};
pub use read::{
    ChangeSetFile, ChangeSetPage, ChangeSetSummary, Layout, read_stretches, roads::read_segments,
};
pub use status::{Notice, Notices, ObjectResult, Progress, Status, WAITING_FOR_LOCK};
pub use syntax::Format;
