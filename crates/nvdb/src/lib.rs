//! NVDB's XML and JSON.
//!
//! [`Input`] turns a file into text, and reads it as whatever it is or as what was asked for. Each
//! reader is written once, over a cursor that hides which of the two formats it walks.
//! `docs/formats.md` lists the forms that are read.

mod decode;
mod error;
mod input;
mod kind;
pub mod limits;
mod names;
mod read;
mod status;
mod syntax;

pub use error::{Place, Problem, ReadError, Subject};
pub use input::{Document, Input, ProposalFile};
pub use kind::Kind;
pub use names::{mode_name, operation_name, upper_case};
pub use read::{ChangeSetFile, ChangeSetPage, ChangeSetSummary, Layout, read_stretches};
pub use status::{Notice, Notices, ObjectResult, Progress, Status, WAITING_FOR_LOCK};
pub use syntax::Format;
