//! A file's text, and the ways to read it.

use std::{borrow::Cow, ops::Range};

use veglas_core::{
    Evidence, LockList, LookupBatch, ObjectType, Origin, Proposal, RoadBatch, Scope,
};

use crate::{
    ChangeSetFile, ChangeSetPage, Cursor, Format, Kind, Problem, ReadError, Status,
    decode::decode,
    error::Result,
    kind::Shape,
    limits,
    read::{catalogue, change_set::read_change_set, locks, objects, roads, status},
};

/// Anything that a preview takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    Proposal(ProposalFile),
    Locks(LockList),
    Lookups(LookupBatch),
    Catalogue(Vec<ObjectType>),
    Roads(RoadBatch),
}

impl Document {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Proposal(ProposalFile::ChangeSet(_)) => Kind::ChangeSet,
            Self::Proposal(ProposalFile::Lock(_)) => Kind::ProposedLock,
            Self::Locks(_) => Kind::Locks,
            Self::Lookups(_) => Kind::Lookups,
            Self::Catalogue(_) => Kind::Catalogue,
            Self::Roads(_) => Kind::Roads,
        }
    }

    /// Adds what it says to the evidence. A proposal says nothing, and is given back.
    pub fn add_to(self, evidence: &mut Evidence, origin: Origin) -> Option<ProposalFile> {
        match self {
            Self::Proposal(proposal) => return Some(proposal),
            Self::Locks(list) => evidence.add_locks(origin, list),
            Self::Lookups(batch) => evidence.add_objects(origin, batch),
            Self::Catalogue(types) => evidence.add_catalogue(origin, types),
            Self::Roads(batch) => evidence.add_roads(origin, batch),
        }
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProposalFile {
    ChangeSet(Box<ChangeSetFile>),
    Lock(Scope),
}

impl ProposalFile {
    pub fn change_set(&self) -> Option<&ChangeSetFile> {
        match self {
            Self::ChangeSet(file) => Some(file),
            Self::Lock(_) => None,
        }
    }
}

impl From<&ProposalFile> for Proposal {
    fn from(file: &ProposalFile) -> Self {
        match file {
            ProposalFile::ChangeSet(file) => (&file.set).into(),
            ProposalFile::Lock(scope) => scope.into(),
        }
    }
}

/// XML or JSON text that has been recognised as something of NVDB's.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    text: Cow<'a, str>,
    shape: Shape,
}

impl<'a> Input<'a> {
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        Self::check_size(bytes.len() as u64)?;
        Self::from_text(decode(bytes)?)
    }

    /// For text that is decoded already, whatever encoding it declares.
    pub fn from_text(text: impl Into<Cow<'a, str>>) -> Result<Self> {
        let mut text = text.into();
        Self::check_size(text.len() as u64)?;
        match &mut text {
            Cow::Borrowed(text) => *text = text.trim_start_matches('\u{feff}'),
            Cow::Owned(text) => {
                drop(text.drain(..text.len() - text.trim_start_matches('\u{feff}').len()))
            }
        }
        Ok(Self { shape: Shape::of(&text)?, text })
    }

    /// Lets a host refuse a file before reading it into memory.
    pub fn check_size(bytes: u64) -> Result<()> {
        if bytes > limits::FILE_BYTES as u64 { Err(Problem::TooLarge.into()) } else { Ok(()) }
    }

    /// As UTF-8, without a byte-order mark. Spans refer to this.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> Cow<'a, str> {
        self.text
    }

    pub fn format(&self) -> Format {
        Format::of(&self.text)
    }

    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }

    /// Reads it as whatever it is.
    pub fn document(&self) -> Result<Document> {
        self.read_as(self.kind())
    }

    /// Any other kind than these four means a proposal.
    pub fn read_as(&self, kind: Kind) -> Result<Document> {
        match kind {
            Kind::Locks => self.locks().map(Document::Locks),
            Kind::Lookups => self.lookups().map(Document::Lookups),
            Kind::Catalogue => self.catalogue().map(Document::Catalogue),
            Kind::Roads => self.roads().map(Document::Roads),
            _ => self.proposal().map(Document::Proposal),
        }
    }

    /// `[]`, which doesn't say what it is a list of.
    pub fn is_empty_list(&self) -> bool {
        self.shape == Shape::EmptyArray
    }

    pub fn proposal(&self) -> Result<ProposalFile> {
        match self.shape {
            Shape::ProposedLock | Shape::HeldLock => self.proposed_lock().map(ProposalFile::Lock),
            _ => self.change_set().map(Box::new).map(ProposalFile::ChangeSet),
        }
    }

    pub fn change_set(&self) -> Result<ChangeSetFile> {
        self.read_only(&[Shape::ChangeSet], read_change_set)
    }

    /// Any id, owner or time is ignored.
    pub fn proposed_lock(&self) -> Result<Scope> {
        self.read_only(&[Shape::ProposedLock, Shape::HeldLock], locks::read_proposed)
    }

    pub fn locks(&self) -> Result<LockList> {
        match self.shape {
            Shape::HeldLock => self.read(locks::read_lone),
            Shape::LockPages => self.read(locks::read_pages),
            _ => self
                .read_only(&[Shape::LockList, Shape::EmptyArray, Shape::Nulls], locks::read_list),
        }
    }

    pub fn lookups(&self) -> Result<LookupBatch> {
        self.lookups_with_spans().map(|(batch, _)| batch)
    }

    /// With each version's span in the text.
    pub fn lookups_with_spans(&self) -> Result<(LookupBatch, Vec<Range<usize>>)> {
        let found = match self.shape {
            Shape::ObjectPages => self.read(objects::read_pages)?,
            _ => {
                let shapes = [Shape::Objects, Shape::EmptyArray, Shape::Nulls];
                self.read_only(&shapes, objects::read_objects)?
            }
        };
        Ok((found.batch, found.spans))
    }

    pub fn catalogue(&self) -> Result<Vec<ObjectType>> {
        self.read_only(&[Shape::Types, Shape::EmptyArray, Shape::Nulls], catalogue::read_types)
    }

    pub fn roads(&self) -> Result<RoadBatch> {
        // A page with no entries looks like one of objects.
        let shapes = [Shape::Roads, Shape::EmptyArray, Shape::Nulls, Shape::ObjectPages];
        self.read_only(&shapes, roads::read_roads)
    }

    pub fn status(&self) -> Result<Status> {
        self.read_only(&[Shape::Status], status::read_status)
    }

    pub fn change_set_page(&self) -> Result<ChangeSetPage> {
        self.read_only(&[Shape::ChangeSetList], status::read_page)
    }

    /// The first of the `shapes` names what was wanted.
    fn read_only<T>(&self, shapes: &[Shape], read: fn(&mut Cursor) -> Result<T>) -> Result<T> {
        if !shapes.contains(&self.shape) {
            return Err(ReadError::from(Problem::WrongKind {
                found: self.kind(),
                wanted: shapes[0].kind(),
            }));
        }
        self.read(read)
    }

    fn read<T>(&self, read: fn(&mut Cursor) -> Result<T>) -> Result<T> {
        let mut cursor = Cursor::new(&self.text, 0)?;
        let value = read(&mut cursor)?;
        cursor.finish()?;
        Ok(value)
    }
}
