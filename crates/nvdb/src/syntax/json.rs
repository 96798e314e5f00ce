//! Walks JSON.

use jiter::{Jiter, JiterError, Peek};

use super::{Format, Name};
use crate::{Problem, ReadError, error::Result, limits};

pub(super) struct Json<'a> {
    text: &'a str,
    /// Where in `text` the parser began.
    base: usize,
    jiter: Jiter<'a>,
    /// The first byte of the current value.
    peek: Peek,
    depth: usize,
    pub value_start: usize,
    /// At or before the opening quote of the current member's key.
    before_key: usize,
}

fn syntax_error(text: &str, base: usize, error: &JiterError) -> ReadError {
    Problem::Syntax(Format::Json, error.error_type.to_string()).at(text, base + error.index)
}

impl<'a> Json<'a> {
    /// Stands on the value that begins at `base`.
    pub fn new(text: &'a str, base: usize) -> Result<Self> {
        let jiter = Jiter::new(&text.as_bytes()[base..]);
        let mut json = Self {
            text,
            base,
            jiter,
            peek: Peek::Null,
            depth: 0,
            value_start: base,
            before_key: base,
        };
        json.peek_value()?;
        Ok(json)
    }

    pub fn offset(&self) -> usize {
        self.base + self.jiter.current_index()
    }

    pub fn member_start(&self) -> usize {
        self.before_key + self.text[self.before_key..].find('"').unwrap_or(0)
    }

    pub fn is_object(&self) -> bool {
        self.peek == Peek::Object
    }

    pub fn is_array(&self) -> bool {
        self.peek == Peek::Array
    }

    /// Steps to the next member that isn't null, and says whether there was one.
    pub fn next_member(&mut self, mut first: bool, name: &mut Name) -> Result<bool> {
        if first {
            self.descend()?;
        }
        loop {
            self.before_key = self.offset();
            let key = if first { self.jiter.known_object() } else { self.jiter.next_key() };
            let Some(key) = key.map_err(|error| syntax_error(self.text, self.base, &error))? else {
                self.depth -= 1;
                return Ok(false);
            };
            name.set(key);
            self.peek_value()?;
            if !self.skip_null()? {
                return Ok(true);
            }
            first = false;
        }
    }

    /// Steps to the next element that isn't null, and says whether there was one.
    pub fn next_element(&mut self, mut first: bool) -> Result<bool> {
        if first {
            self.descend()?;
        }
        loop {
            let next = if first { self.jiter.known_array() } else { self.jiter.array_step() };
            let Some(peek) = self.check(next)? else {
                self.depth -= 1;
                return Ok(false);
            };
            (self.peek, self.value_start) = (peek, self.offset());
            if !self.skip_null()? {
                return Ok(true);
            }
            first = false;
        }
    }

    /// `None` for an object or an array.
    pub fn scalar(&mut self) -> Result<Option<&str>> {
        match self.peek {
            Peek::Object | Peek::Array => Ok(None),
            Peek::String => {
                let (text, base) = (self.text, self.base);
                self.jiter.known_str().map(Some).map_err(|error| syntax_error(text, base, &error))
            }
            peek => {
                let skipped = self.jiter.known_skip(peek);
                self.check(skipped)?;
                Ok(Some(&self.text[self.value_start..self.offset()]))
            }
        }
    }

    /// Passes the current value, and says whether it held anything.
    pub fn skip(&mut self) -> Result<bool> {
        let mut held = false;
        match self.peek {
            Peek::Array => {
                while self.next_element(!held)? {
                    held = true;
                    self.skip()?;
                }
            }
            Peek::Object => {
                self.descend()?;
                let mut key = self.jiter.known_object().map(|key| key.is_some());
                while self.check(key)? {
                    self.peek_value()?;
                    held |= self.peek != Peek::Null;
                    self.skip()?;
                    key = self.jiter.next_key_bytes().map(|key| key.is_some());
                }
                self.depth -= 1;
            }
            peek => {
                let skipped = self.jiter.known_skip(peek);
                self.check(skipped)?;
            }
        }
        Ok(held)
    }

    pub fn finish(&mut self) -> Result<()> {
        let finished = self.jiter.finish();
        self.check(finished)
    }

    fn peek_value(&mut self) -> Result<()> {
        let peek = self.jiter.peek();
        (self.peek, self.value_start) = (self.check(peek)?, self.offset());
        Ok(())
    }

    fn skip_null(&mut self) -> Result<bool> {
        if self.peek != Peek::Null {
            return Ok(false);
        }
        let skipped = self.jiter.known_skip(Peek::Null);
        self.check(skipped).map(|()| true)
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Problem::TooDeep.at(self.text, self.value_start));
        }
        Ok(())
    }

    fn check<T>(&self, result: std::result::Result<T, JiterError>) -> Result<T> {
        result.map_err(|error| syntax_error(self.text, self.base, &error))
    }
}
