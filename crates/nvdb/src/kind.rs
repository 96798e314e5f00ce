//! Tells from a file's content what it is.

use crate::{
    Cursor, Format, Kind, Problem,
    error::Result,
    names::{Key, Keys},
};

/// A kind, and which of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    ChangeSet,
    ProposedLock,
    HeldLock,
    LockList,
    /// An array of pages of locks.
    LockPages,
    /// One object, an array of them, or one on each line.
    Objects,
    /// The same for pages of objects.
    ObjectPages,
    /// One type, or an array of them.
    Types,
    /// Link sequences, segments or pages of them: one, an array, or one on each line.
    Roads,
    Status,
    ChangeSetList,
    /// `[]`, which is whatever list was asked for.
    EmptyArray,
    /// An array with nothing but nulls in it.
    Nulls,
}

impl Shape {
    pub fn kind(self) -> Kind {
        match self {
            Self::ChangeSet => Kind::ChangeSet,
            Self::ProposedLock => Kind::ProposedLock,
            Self::HeldLock | Self::LockList | Self::LockPages => Kind::Locks,
            Self::EmptyArray | Self::Nulls => Kind::Locks,
            Self::Objects | Self::ObjectPages => Kind::Lookups,
            Self::Types => Kind::Catalogue,
            Self::Roads => Kind::Roads,
            Self::Status => Kind::Status,
            Self::ChangeSetList => Kind::ChangeSetList,
        }
    }

    pub fn of(text: &str) -> Result<Self> {
        let mut cursor = Cursor::new(text, 0)?;
        let shape = match cursor.format() {
            Format::Xml => Self::of_xml(text, &cursor)?,
            Format::Json if !cursor.is_array() => Self::of_members(&cursor)?,
            Format::Json if !cursor.enter_array()? => {
                Some(if text.contains("null") { Self::Nulls } else { Self::EmptyArray })
            }
            Format::Json => match Self::of_members(&cursor)? {
                Some(Self::HeldLock | Self::ProposedLock) => Some(Self::LockList),
                Some(Self::LockList) => Some(Self::LockPages),
                Some(entries @ (Self::Objects | Self::ObjectPages | Self::Types | Self::Roads)) => {
                    Some(entries)
                }
                _ => None,
            },
        };
        match shape {
            Some(shape) => Ok(shape),
            // A limit or a syntax error says more than "unrecognised".
            None => Cursor::new(text, 0)?.skip().and(Err(Problem::Unrecognised.into())),
        }
    }

    fn of_xml(text: &str, root: &Cursor) -> Result<Option<Self>> {
        let start_tag = text[root.start()..].split('>').next().unwrap_or_default();
        Ok(match root.key() {
            Key::Endringssett if start_tag.contains("/apiskriv/domain/v2") => {
                return Err(root.error(Problem::Version2));
            }
            Key::Endringssett => Some(Self::ChangeSet),
            Key::Endringssettliste => Some(Self::ChangeSetList),
            Key::Laasliste | Key::Laaser => Some(Self::LockList),
            Key::Laas => Some(Self::of_lock(root)?),
            Key::Status => Some(Self::Status),
            Key::Html => return Err(Problem::WebPage.into()),
            _ => root.check_spelling().map(|()| None)?,
        })
    }

    /// JSON has no root name. The first member that only one kind has decides.
    fn of_members(cursor: &Cursor) -> Result<Option<Self>> {
        let (mut shape, mut seen) = (None, Keys::default());
        cursor.look_ahead(|key| {
            seen.insert(key);
            shape = match key {
                Key::Datakatalogversjon | Key::Laasing | Key::EffektDato => Some(Self::ChangeSet),
                Key::Laas | Key::Laaser => Some(Self::LockList),
                Key::Vegobjekttyper | Key::Vegnettlaas => Some(Self::HeldLock),
                Key::Vegobjekter | Key::Objekter | Key::Searched => Some(Self::ObjectPages),
                Key::Relasjonstyper => Some(Self::Types),
                Key::Veglenkesekvensid
                | Key::Veglenkesekvenser
                | Key::Veglenker
                | Key::Porter
                | Key::SearchedSequences => Some(Self::Roads),
                Key::Fremdrift => Some(Self::Status),
                Key::Endringssett => Some(Self::ChangeSetList),
                _ => key.operation().map(|_| Self::ChangeSet),
            };
            shape.is_none()
        })?;
        let has = |key: Key| seen.contains(key);
        Ok(match shape {
            Some(Self::HeldLock) => Some(Self::of_lock(cursor)?),
            Some(Self::ObjectPages) if has(Key::Objekter) && Self::has_roads(cursor)? => {
                Some(Self::Roads)
            }
            Some(shape) => Some(shape),
            None if has(Key::AntallTotalt) || has(Key::TotaltAntall) => Some(Self::LockList),
            None if has(Key::Id) && (has(Key::TypeId) || has(Key::Metadata)) => Some(Self::Objects),
            None if has(Key::Lokasjon) || has(Key::Opprettet) || has(Key::Eier) => {
                Some(Self::of_lock(cursor)?)
            }
            None if has(Key::Id) && has(Key::Navn) => Some(Self::Types),
            None => None,
        })
    }

    /// The read API calls the entries of both kinds of page `objekter`.
    fn has_roads(page: &Cursor) -> Result<bool> {
        let Some(first) = page.first_in(Key::Objekter)? else { return Ok(false) };
        let mut is_road = false;
        first.look_ahead(|key| {
            is_road = key == Key::Veglenkesekvensid;
            !is_road && key != Key::Id
        })?;
        Ok(is_road)
    }

    fn of_lock(cursor: &Cursor) -> Result<Self> {
        let mut has_id = false;
        cursor.look_ahead(|key| {
            has_id = key == Key::Id;
            !has_id
        })?;
        Ok(if has_id { Self::HeldLock } else { Self::ProposedLock })
    }
}
