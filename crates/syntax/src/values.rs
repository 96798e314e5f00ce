//! Scalars, in the spellings that people and programs use. Blank text is absent.

use std::str::FromStr;

use veglas_core::{Date, Position, PositionError, Timestamp};

use crate::{
    Cursor, Format, Problem,
    cursor::Syntax,
    error::{Result, excerpt},
    names::{upper_case, yes_or_no},
};

type Parsed<T> = std::result::Result<T, Problem>;

pub(crate) fn position(member: &'static str, text: &str) -> Parsed<Position> {
    text.parse().map_err(|error| match error {
        PositionError::NotANumber => Problem::NotAPosition(member, excerpt(text)),
        PositionError::OutOfRange => Problem::PositionOutOfRange(member, excerpt(text)),
    })
}

impl Cursor<'_> {
    pub fn parse<T>(
        &mut self,
        parse: impl FnOnce(&'static str, &str) -> Parsed<T>,
    ) -> Result<Option<T>> {
        let (member, start) = (self.key(), self.start());
        match self.scalar()? {
            Some("") => Ok(None),
            Some(text) => parse(member.name(), text).map(Some),
            None => Err(Problem::NotAValue(member.name())),
        }
        .map_err(|problem| self.error_at(start, problem))
    }

    /// Trimmed, and `None` for a value that has members or elements.
    fn scalar(&mut self) -> Result<Option<&str>> {
        // Nearly every value has nothing to trim, and its two ends say so quickly.
        let is_bare = |text: &str| matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
        Ok(self.exact_scalar()?.map(|text| if is_bare(text) { text } else { text.trim() }))
    }

    fn exact_scalar(&mut self) -> Result<Option<&str>> {
        match &mut self.syntax {
            Syntax::Json(json) => json.scalar(),
            Syntax::Xml(xml) => xml.scalar(),
        }
    }

    pub fn text(&mut self) -> Result<Option<String>> {
        self.parse(|_, text| Ok(text.to_owned()))
    }

    /// With its spaces, for a value that is passed on and not understood.
    pub fn exact_text(&mut self) -> Result<Option<String>> {
        Ok(self.exact_scalar()?.map(str::to_owned))
    }

    /// One of NVDB's open-ended codes, in upper case.
    pub fn code(&mut self) -> Result<Option<String>> {
        self.parse(|_, text| Ok(upper_case(text)))
    }

    /// Takes `105.0` too, which is how a data frame writes an id.
    pub fn number<T: FromStr>(&mut self) -> Result<Option<T>> {
        self.parse(|member, text| {
            let digits = text.strip_suffix(".0").unwrap_or(text);
            digits.parse().map_err(|_| Problem::NotAWholeNumber(member, excerpt(text)))
        })
    }

    pub fn position(&mut self) -> Result<Option<Position>> {
        self.parse(position)
    }

    pub fn yes_or_no(&mut self) -> Result<Option<bool>> {
        self.parse(|member, text| {
            yes_or_no(text).ok_or_else(|| Problem::NotYesOrNo(member, excerpt(text)))
        })
    }

    /// For a flag whose absence means no.
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.yes_or_no()? == Some(true))
    }

    /// Whether [`text`](Self::text) can read it. Does not move.
    pub fn is_plain_value(&self) -> Result<bool> {
        if self.format() == Format::Xml && self.has_members() {
            return Ok(self.fork(self.start())?.exact_scalar()?.is_some());
        }
        Ok(!self.has_members() && !self.is_array())
    }

    pub fn date(&mut self) -> Result<Option<Date>> {
        self.parse(|member, text| {
            text.parse().map_err(|_| Problem::NotADate(member, excerpt(text)))
        })
    }

    pub fn time(&mut self) -> Result<Option<Timestamp>> {
        self.parse(|member, text| {
            text.parse().map_err(|_| Problem::NotATime(member, excerpt(text)))
        })
    }
}
