//! What a user does with Veglås, with no DOM and no terminal.
//!
//! The panel, the command and the module call this and add only their own input and output. Time
//! and the network come through the client's [`Transport`](veglas_nvdb::client::Transport), so all
//! of it is tested natively.

pub mod batch;
pub mod contents;
pub mod csv;
pub mod diagram;
pub mod digest;
pub mod doctor;
pub mod drafts;
pub mod follow;
pub mod forecast;
pub mod gather;
pub mod history;
pub mod judgement;
pub mod lists;
pub mod map;
pub mod notices;
pub mod overview;
pub mod parts;
pub mod patience;
pub mod polling;
pub mod properties;
pub mod references;
pub mod repeats;
pub mod replacing;
pub mod selection;
pub mod sending;
pub mod set_cache;
pub mod standing;
pub mod submitting;
pub mod waiting;
pub mod watching;
pub mod workbench;
