//! Walks JSON.

use hifijson::{
    Error, Expect, Read, SliceLexer,
    num::Lex as _,
    str::{self, LexAlloc, LexWrite},
    token::Lex,
};

use crate::{
    Format, Problem, ReadError,
    cursor::Name,
    error::{Malformed, Result},
    limits,
};

pub(crate) struct Json<'a> {
    text: &'a str,
    lexer: SliceLexer<'a>,
    /// The first byte of the current value.
    peek: u8,
    depth: usize,
    pub value_start: usize,
    /// The opening quote of the current member's key.
    pub member_start: usize,
    /// The latest string that had an escape in it, decoded.
    unescaped: String,
}

impl<'a> Json<'a> {
    /// Stands on the value that begins at `start`.
    pub fn new(text: &'a str, start: usize) -> Self {
        let mut json = Self {
            text,
            lexer: SliceLexer::new(&text.as_bytes()[start..]),
            peek: 0,
            depth: 0,
            value_start: start,
            member_start: start,
            unescaped: String::new(),
        };
        json.peek_value();
        json
    }

    pub fn offset(&self) -> usize {
        self.text.len() - self.lexer.as_slice().len()
    }

    pub fn is_object(&self) -> bool {
        self.peek == b'{'
    }

    pub fn is_array(&self) -> bool {
        self.peek == b'['
    }

    pub fn is_in_outermost(&self) -> bool {
        self.depth == 1
    }

    pub fn is_null(&self) -> bool {
        self.peek == b'n'
    }

    /// Steps to the next member that isn't null, and says whether there was one.
    pub fn next_member(&mut self, mut first: bool, name: &mut Name) -> Result<bool> {
        while self.step(first, b'}')? {
            self.member_start = self.value_start;
            name.set(self.key()?);
            self.colon()?;
            if !self.is_null() {
                return Ok(true);
            }
            self.skip()?;
            first = false;
        }
        Ok(false)
    }

    /// Steps to the next element, and says whether there was one.
    pub fn next_element(&mut self, first: bool) -> Result<bool> {
        self.step(first, b']')
    }

    /// `None` for an object or an array.
    pub fn scalar(&mut self) -> Result<Option<&str>> {
        let lexed = match self.peek {
            b'{' | b'[' => return Ok(None),
            b'"' => return self.string().map(Some),
            b'-' | b'0'..=b'9' => self.lexer.num_ignore().validate().map(drop).map_err(Error::Num),
            _ => self.lexer.null_or_bool().map(drop).ok_or(Expect::Value.into()),
        };
        match lexed {
            Ok(()) => Ok(Some(&self.text[self.value_start..self.offset()])),
            Err(error) => Err(self.syntax_error(error.into(), self.value_start)),
        }
    }

    /// Passes the current value, and says whether it held anything but nulls.
    pub fn skip(&mut self) -> Result<bool> {
        let end = match self.peek {
            b'{' => b'}',
            b'[' => b']',
            _ => return self.scalar().map(|_| false),
        };
        let (mut first, mut held) = (true, false);
        while self.step(first, end)? {
            if end == b'}' {
                self.key()?;
                self.colon()?;
            }
            (first, held) = (false, held || !self.is_null());
            self.skip()?;
        }
        Ok(held)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.lexer.ws_peek().map_or(Ok(()), |_| Err(self.expected(Expect::Eof)))
    }

    /// Into an array or object if `first`, or else on in it. Says whether there is more before `end`.
    fn step(&mut self, first: bool, end: u8) -> Result<bool> {
        if first {
            self.depth += 1;
            if self.depth > limits::NESTING {
                return Err(Problem::TooDeep.at(self.text, self.value_start));
            }
            self.lexer.take_next();
        }
        if self.lexer.expect(Lex::ws_peek, end).is_some() {
            self.depth -= 1;
            return Ok(false);
        }
        if !first && self.lexer.expect(Read::peek_next, b',').is_none() {
            return Err(self.expected(Expect::CommaOrEnd));
        }
        self.peek_value();
        if self.peek == end {
            return Err(self.syntax_error(Malformed::TrailingComma, self.value_start));
        }
        Ok(true)
    }

    fn key(&mut self) -> Result<&str> {
        if self.peek == b'"' { self.string() } else { Err(self.not_a_key()) }
    }

    #[cold]
    fn not_a_key(&self) -> ReadError {
        match self.text.as_bytes()[self.value_start.saturating_sub(2)..] {
            [b'0'..=b'9', b',', b'0'..=b'9', ..] => {
                self.syntax_error(Malformed::DecimalComma, self.value_start - 1)
            }
            _ => self.expected(Expect::String),
        }
    }

    fn colon(&mut self) -> Result<()> {
        self.lexer.expect(Lex::ws_peek, b':').ok_or_else(|| self.expected(Expect::Colon))?;
        self.peek_value();
        Ok(())
    }

    fn peek_value(&mut self) {
        self.peek = self.lexer.ws_peek().unwrap_or_default();
        self.value_start = self.offset();
    }

    /// Nearly every string has no escape, and can be lent from the text.
    fn string(&mut self) -> Result<&str> {
        let at_an_escape = |_: &mut SliceLexer, (): &mut ()| Err(str::Error::Eof);
        match self.lexer.discarded().str_fold((), |_, ()| Ok(()), at_an_escape) {
            Ok(()) => Ok(&self.text[self.value_start + 1..self.offset() - 1]),
            Err(_) => self.unescape(),
        }
    }

    #[cold]
    fn unescape(&mut self) -> Result<&str> {
        self.lexer = SliceLexer::new(&self.text.as_bytes()[self.value_start + 1..]);
        match self.lexer.str_string() {
            Ok(text) => self.unescaped = text.into_owned(),
            Err(_) => return Err(self.syntax_error(Malformed::BadText, self.offset() - 1)),
        }
        Ok(&self.unescaped)
    }

    #[cold]
    fn expected(&self, token: Expect) -> ReadError {
        self.syntax_error(Error::Token(token).into(), self.offset())
    }

    #[cold]
    fn syntax_error(&self, cause: Malformed, offset: usize) -> ReadError {
        let is_cut_short = self.lexer.as_slice().is_empty();
        let cause = if is_cut_short { Malformed::CutShort } else { cause };
        Problem::Syntax(Format::Json, cause).at(self.text, offset)
    }
}

impl From<Error> for Malformed {
    fn from(error: Error) -> Self {
        match error {
            Error::Token(Expect::Value | Expect::ValueOrEnd) => Self::NoValue,
            Error::Token(Expect::CommaOrEnd) => Self::NoComma,
            Error::Token(Expect::String) => Self::NoName,
            Error::Token(Expect::Colon) => Self::NoColon,
            Error::Token(Expect::Eof) => Self::TextAfterEnd,
            Error::Num(_) => Self::BadNumber,
            Error::Str(_) => Self::BadText,
            Error::Depth => Self::Other(error.to_string()),
        }
    }
}
