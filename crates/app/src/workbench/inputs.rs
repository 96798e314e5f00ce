//! The things that lie on the workbench, and how they arrive.

use std::rc::Rc;

use veglas_api::Draft;
use veglas_core::{Origin, Timestamp};
use veglas_nvdb::{Document, Format, Input, Kind, ProposalFile, ReadError, write};

use super::LockForm;
use crate::sending::Submission;

/// Tells one input from all others, whatever their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InputId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Provider {
    /// A file or a text of the user's own.
    #[default]
    User,
    /// It was made in the lock form.
    Form,
    /// A change set that the source holds.
    Source,
    Example,
    /// The page that embeds the panel.
    Host,
}

/// What is known of an input beside its content. None of it decides what the input is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileInfo {
    pub name: String,
    pub saved: Option<Timestamp>,
    pub provider: Provider,
}

impl FileInfo {
    pub fn new(name: impl Into<String>, provider: Provider) -> Self {
        Self { name: name.into(), saved: None, provider }
    }

    pub(super) fn origin(&self) -> Origin {
        let is_example = self.provider == Provider::Example;
        Origin { name: self.name.clone(), time: self.saved, is_example }
    }
}

/// Why an input says nothing yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Its bytes could not be had.
    Unopened,
    Bad(ReadError),
    /// `[]`, which must not pass for "nothing is locked" unless the user says so.
    EmptyList,
}

/// An input that has just been read, or that could not be.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub(super) info: FileInfo,
    /// What its provider said that it is.
    pub(super) wanted: Option<Kind>,
    pub(super) content: Result<Document, Obstacle>,
    /// Kept only for a proposal.
    pub(super) text: Rc<str>,
}

impl Arrival {
    /// With no `wanted`, its content says what it is.
    pub fn read(info: FileInfo, wanted: Option<Kind>, input: Result<Input, ReadError>) -> Self {
        let mut text = Rc::default();
        let content = input.map_err(Obstacle::Bad).and_then(|input| {
            if wanted.is_none() && input.is_empty_list() {
                return Err(Obstacle::EmptyList);
            }
            let document = input.read_as(wanted.unwrap_or(input.kind())).map_err(Obstacle::Bad)?;
            if matches!(document, Document::Proposal(_)) {
                text = input.text().into();
            }
            Ok(document)
        });
        Self { info, wanted, content, text }
    }

    pub fn unopened(info: FileInfo) -> Self {
        Self { info, wanted: None, content: Err(Obstacle::Unopened), text: Rc::default() }
    }

    pub fn error(&self) -> Option<&ReadError> {
        match &self.content {
            Err(Obstacle::Bad(error)) => Some(error),
            _ => None,
        }
    }
}

/// It forbids "clear" until the user replaces it, says what it is, or dismisses it.
#[derive(Clone, Debug, PartialEq)]
pub struct UnreadFile {
    pub id: InputId,
    pub info: FileInfo,
    pub obstacle: Obstacle,
    /// It was not given as a proposal.
    pub may_be_evidence: bool,
}

/// A lock list, saved objects, a catalogue or roads.
#[derive(Clone, Debug)]
pub struct EvidenceFile {
    pub id: InputId,
    pub info: FileInfo,
    pub content: Rc<Document>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Text(Rc<str>),
    Form(LockForm),
}

impl Body {
    pub(super) fn read(&self) -> Result<Rc<ProposalFile>, ReadError> {
        match self {
            Self::Text(text) => Input::from_text(&**text)?.proposal().map(Rc::new),
            Self::Form(form) => form.scope().map(ProposalFile::Lock).map(Rc::new),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedDraft {
    pub draft: Rc<Draft>,
    /// The proposal's revision when it was saved.
    pub revision: u32,
}

/// A change set or a lock that is to be judged.
#[derive(Clone, Debug)]
pub struct Proposed {
    pub id: InputId,
    /// Differs for every content that any proposal has had.
    pub revision: u32,
    pub info: FileInfo,
    pub body: Body,
    pub content: Result<Rc<ProposalFile>, ReadError>,
    pub saved_as: Option<SavedDraft>,
    /// Its text is open for editing.
    pub is_open: bool,
    /// The latest set that a part of it was submitted as. This is then the only copy of the rest.
    pub sent_part: Option<String>,
    /// The user has chosen to judge it against example data.
    pub tries_example: bool,
    /// The user has changed it here.
    pub is_edited: bool,
    /// It was made or changed here, and has not been saved, downloaded or sent since.
    pub is_only_copy: bool,
}

/// The revision stands for the content.
impl PartialEq for Proposed {
    fn eq(&self, other: &Self) -> bool {
        let state = |it: &Self| (it.id, it.revision, it.is_open, it.tries_example, it.is_only_copy);
        state(self) == state(other) && self.saved_as == other.saved_as
    }
}

impl Proposed {
    /// `None` for a form that isn't a lock yet.
    pub fn text(&self) -> Option<Rc<str>> {
        match (&self.body, self.content.as_deref()) {
            (Body::Text(text), _) => Some(Rc::clone(text)),
            (_, Ok(ProposalFile::Lock(scope))) => {
                Some(write::proposed_lock(Format::Json, scope).into())
            }
            _ => None,
        }
    }

    /// `None` unless it is a change set.
    pub fn submission(&self) -> Option<Submission> {
        let Body::Text(text) = &self.body else { return None };
        Submission::whole(self.content.clone().ok()?, Rc::clone(text))
    }

    /// `None` for a lock that has been composed and not named.
    pub fn name(&self) -> Option<&str> {
        let name = self.saved_as.as_ref().map_or(&self.info.name, |saved| &saved.draft.name);
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// Whether it may be about a real road, so that a verdict from example data must say that it is one.
    pub fn is_users_own(&self) -> bool {
        self.is_edited || self.info.provider == Provider::User
    }

    pub fn is_remainder(&self) -> bool {
        self.sent_part.is_some()
    }

    pub fn is_form(&self) -> bool {
        self.form().is_some()
    }

    pub fn form(&self) -> Option<&LockForm> {
        match &self.body {
            Body::Form(form) => Some(form),
            Body::Text(_) => None,
        }
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.saved_as.as_ref().is_some_and(|saved| saved.revision != self.revision)
    }
}
