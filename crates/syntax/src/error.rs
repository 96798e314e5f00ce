//! What can be wrong with a file, and where.

use std::fmt;

use veglas_core::Position;

use crate::{Format, Kind, limits};

pub type Result<T> = std::result::Result<T, ReadError>;

/// Boxed, so that the results of the readers' innermost loops stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    problem: Problem,
    place: Option<Place>,
    subject: Option<Subject>,
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// The entry in which a problem stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Object(String),
    Lock(String),
    Type(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("the file has more entries than the limit of {}", limits::ENTRIES)]
    TooMany,
    #[error("the nesting is deeper than the limit of {} levels", limits::NESTING)]
    TooDeep,
    #[error("it has too many members to be put into another format")]
    TooLargeToConvert,
    #[error("this is no text file; XML or JSON is needed")]
    NotText,
    #[error("the text is not valid {0}; save the file as UTF-8")]
    Encoding(String),
    #[error("the name \"{0}\" has been garbled by a wrong encoding; save the original as UTF-8")]
    Garbled(String),
    #[error("not well-formed {0}: {1}")]
    Syntax(Format, Malformed),
    #[error("entities that a file declares are not expanded; remove {0}")]
    Entity(String),
    #[error("this is neither XML nor JSON; it begins with \"{0}\"")]
    OtherFormat(String),
    #[error("a null stands among the {0}, perhaps for one that failed to load")]
    NullAmong(&'static str),
    #[error("the answer says that it has {stated} entries, and has {found}")]
    Miscounted { stated: usize, found: usize },
    #[error("this is a web page, perhaps for signing in, and not NVDB data")]
    WebPage,
    #[error("this is not a change set, lock, lock list, look-up or catalogue in XML or JSON")]
    Unrecognised,
    #[error("this is {found}, where {wanted} is needed")]
    WrongKind { found: Kind, wanted: Kind },
    #[error("this is a version 2 change set; NVDB takes only version 3")]
    Version2,
    #[error("the change set has no operation with an object in it")]
    NoOperation,
    #[error("{0} is given twice")]
    Repeated(&'static str),
    #[error("{0} is missing")]
    Missing(&'static str),
    #[error("\"{found}\" stands in a list of {item}")]
    Stray { found: String, item: &'static str },
    #[error("{0} does not belong directly under {1}")]
    Misplaced(&'static str, &'static str),
    #[error("\"{0}\" looks like a misspelling of {1}")]
    Misspelt(String, &'static str),
    #[error("{0} must have members, not a plain value or a list")]
    NotAnElement(&'static str),
    #[error("{0} must be a single value")]
    NotAValue(&'static str),
    #[error("{0} is \"{1}\", which is not a whole number")]
    NotAWholeNumber(&'static str, String),
    #[error("{0} is \"{1}\", which is not a number")]
    NotAPosition(&'static str, String),
    #[error("{0} is \"{1}\", which is outside 0..1")]
    PositionOutOfRange(&'static str, String),
    #[error("the stretch runs backwards, from {0} to {1}")]
    Backwards(Position, Position),
    #[error("{0} is \"{1}\", which is neither JA nor NEI")]
    NotYesOrNo(&'static str, String),
    #[error("{0} is \"{1}\", which is not a date like 2026-03-02")]
    NotADate(&'static str, String),
    #[error("{0} is \"{1}\", which is not a time like 2026-03-02T09:15:00")]
    NotATime(&'static str, String),
    #[error("operasjon is \"{0}\", which is none of ny, oppdater and slett")]
    UnknownAction(String),
    #[error("retning is \"{0}\", which is neither MED nor MOT")]
    UnknownDirection(String),
    #[error("låstype is \"{0}\", which is neither NORMAL nor SEKUNDÆR")]
    UnknownMode(String),
    #[error("the proposed lock has no stretch")]
    NoStretch,
    #[error("the proposed lock has no types, and is not a network lock")]
    NoTypes,
    #[error("\"{0}\" is not a stretch like 0.1-0.4@4242")]
    NotAStretch(String),
    #[error(
        "\"{0}\" could be one link sequence or two; leave the comma out, or put a space after it"
    )]
    AmbiguousSequence(String),
}

/// How a text breaks the rules of XML or JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("the file ends too early")]
    CutShort,
    #[error("a comma has nothing after it")]
    TrailingComma,
    #[error("a number with a decimal comma needs quotes around it")]
    DecimalComma,
    #[error("a value is missing")]
    NoValue,
    #[error("a comma or a closing bracket is missing")]
    NoComma,
    #[error("a name in quotes is missing")]
    NoName,
    #[error("a colon is missing")]
    NoColon,
    #[error("a number is not written as JSON has them")]
    BadNumber,
    #[error("a text holds a line break, a control character or a wrong \\ code")]
    BadText,
    #[error("more text follows the end of the data")]
    TextAfterEnd,
    #[error("an & must be written &amp;")]
    BareAmpersand,
    #[error("there is more than one root element")]
    SecondRoot,
    #[error("there is text outside the root element")]
    TextOutsideRoot,
    #[error("expected </{open}>, but found </{found}>")]
    WrongEndTag { open: String, found: String },
    /// A rarer fault, in the parser's own words.
    #[error("{0}")]
    Other(String),
}

impl Problem {
    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        use Problem::*;
        match self {
            TooLargeToConvert | TooLarge | TooMany | TooDeep => "too-large",
            NotText | Encoding(_) | Garbled(_) => "encoding",
            Syntax(..) | Entity(_) => "syntax",
            Empty | OtherFormat(_) | WebPage | Unrecognised | WrongKind { .. } | Version2 => {
                "wrong-content"
            }
            NoOperation
            | Repeated(_)
            | Missing(_)
            | Stray { .. }
            | Misplaced(..)
            | Misspelt(..)
            | NotAnElement(_)
            | NotAValue(_)
            | NullAmong(_)
            | Miscounted { .. }
            | NoStretch
            | NoTypes => "structure",
            NotAWholeNumber(..)
            | NotAPosition(..)
            | PositionOutOfRange(..)
            | Backwards(..)
            | NotYesOrNo(..)
            | NotADate(..)
            | NotATime(..)
            | UnknownAction(_)
            | UnknownDirection(_)
            | UnknownMode(_)
            | NotAStretch(_)
            | AmbiguousSequence(_) => "value",
        }
    }

    /// Places the problem at a byte offset in `text`.
    pub fn at(self, text: &str, offset: usize) -> ReadError {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let place = Place {
            line: before.bytes().filter(|byte| *byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        };
        ReadError(Box::new(Details { problem: self, place: Some(place), subject: None }))
    }
}

/// As much of the user's text as a message has room for, with what can't be seen spelt out.
pub fn excerpt(text: &str) -> String {
    let (mut shown, mut letters) = (String::new(), text.chars());
    for letter in letters.by_ref().take(60) {
        match letter {
            ..' '
            | '\u{7f}'..='\u{a0}'
            | '\u{ad}'
            | '\u{2000}'..='\u{200f}'
            | '\u{2028}'..='\u{202f}'
            | '\u{205f}'..='\u{206f}'
            | '\u{feff}' => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown.extend(letters.next().map(|_| '…'));
    shown
}

impl ReadError {
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    pub fn subject(&self) -> Option<&Subject> {
        self.0.subject.as_ref()
    }

    pub fn about(mut self, subject: Option<Subject>) -> Self {
        self.0.subject = subject;
        self
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details { problem, place: None, subject: None }))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        match self.subject() {
            Some(Subject::Object(name)) => write!(f, "object {name}: ")?,
            Some(Subject::Lock(id)) => write!(f, "lock {id}: ")?,
            Some(Subject::Type(id)) => write!(f, "type {id}: ")?,
            None => {}
        }
        self.problem().fmt(f)
    }
}

impl std::error::Error for ReadError {}
