//! How a file is written, and what it holds.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Xml,
    Json,
}

impl Format {
    /// For text that is known to be one of the two.
    pub fn of(text: &str) -> Self {
        if text.trim_ascii_start().starts_with('<') { Self::Xml } else { Self::Json }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Xml => "xml",
            Self::Json => "json",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Xml => "application/xml",
            Self::Json => "application/json",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.extension().to_ascii_uppercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    ChangeSet,
    ProposedLock,
    Locks,
    Lookups,
    Catalogue,
    Roads,
    Status,
    ChangeSetList,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ChangeSet => "a change set",
            Self::ProposedLock => "a proposed lock",
            Self::Locks => "a lock list",
            Self::Lookups => "a look-up of road objects",
            Self::Catalogue => "a catalogue",
            Self::Status => "a change set's status without its content",
            Self::Roads => "road segments",
            Self::ChangeSetList => "a list of change sets",
        })
    }
}
