//! Walks XML. An element's members are its attributes and then its child elements.

use std::fmt::Display;

use quick_xml::{
    Error, Reader,
    errors::{IllFormedError, SyntaxError},
    escape::{resolve_xml_entity, unescape},
    events::{
        BytesRef, BytesStart, Event,
        attributes::{Attribute, Attributes},
    },
    name::QName,
};

use crate::{
    Format, Problem, ReadError,
    cursor::Name,
    error::{Malformed, Result, excerpt},
    limits,
};

/// What the cursor stands on.
enum Value<'a> {
    /// An element whose start tag has just been read.
    Element,
    /// An attribute's value, as it is written.
    Attribute(&'a str),
    /// Text among an element's members, gathered in `buffer`.
    Text,
}

pub(crate) struct Xml<'a> {
    text: &'a str,
    /// Where in `text` the parser began.
    base: usize,
    reader: Reader<&'a [u8]>,
    value: Value<'a>,
    /// What is left of the latest start tag. Attributes have no children, so one is enough.
    attributes: Attributes<'a>,
    has_attributes: bool,
    /// That tag has a prefix or a reference in it. Few have, and the rest need less work.
    is_intricate: bool,
    /// The innermost element has been read to its end, which is yet to be reported.
    ended: bool,
    buffer: String,
    depth: usize,
    pub value_start: usize,
}

impl<'a> Xml<'a> {
    /// Stands on the first element from `base` on.
    pub fn new(text: &'a str, base: usize, name: &mut Name) -> Result<Self> {
        let mut xml = Self {
            text,
            base,
            reader: Reader::from_str(&text[base..]),
            value: Value::Element,
            attributes: Attributes::new("", 0),
            has_attributes: false,
            is_intricate: false,
            ended: false,
            buffer: String::new(),
            depth: 0,
            value_start: base,
        };
        match xml.next_outer_element()? {
            Some(tag) => name.set(tag),
            None => return Err(Problem::Unrecognised.into()),
        }
        Ok(xml)
    }

    pub fn offset(&self) -> usize {
        match self.value {
            Value::Attribute(value) => self.offset_of(value) + value.len() + 1,
            _ => self.base + self.reader.buffer_position() as usize,
        }
    }

    pub fn is_element(&self) -> bool {
        matches!(self.value, Value::Element)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Text)
    }

    /// Steps to the next member, and says whether there was one. Text counts as a member `verdi`,
    /// which is what NVDB's JSON calls it.
    pub fn next_member(&mut self, name: &mut Name) -> Result<bool> {
        if let Some(attribute) = self.next_attribute()? {
            name.set(attribute);
            return Ok(true);
        }
        self.value = Value::Element;
        self.buffer.clear();
        let child = self.next_child(true)?;
        if !self.buffer.trim_ascii().is_empty() {
            name.set("verdi");
            self.value = Value::Text;
            self.ended = child.is_none();
            return Ok(true);
        }
        match child {
            Some(child) => name.set(child),
            None => self.depth -= 1,
        }
        Ok(child.is_some())
    }

    /// `None` for an element with child elements.
    pub fn scalar(&mut self) -> Result<Option<&str>> {
        if self.is_element() {
            let start = self.value_start;
            while self.next_attribute()?.is_some() {}
            (self.value, self.value_start) = (Value::Element, start);
            self.buffer.clear();
            if self.next_child(true)?.is_some() {
                return Ok(None);
            }
            self.depth -= 1;
        }
        Ok(match &self.value {
            Value::Attribute(value) if !self.is_intricate => Some(value),
            Value::Text if !self.ended => None,
            _ => Some(&self.buffer),
        })
    }

    /// Passes the current value, and says whether it had attributes or child elements.
    pub fn skip(&mut self) -> Result<bool> {
        if !self.is_element() {
            return Ok(false);
        }
        let mut held = false;
        while self.next_attribute()?.is_some() {
            held = true;
        }
        self.value = Value::Element;
        while self.next_child(false)?.is_some() {
            held = true;
            self.skip()?;
        }
        self.depth -= 1;
        Ok(held)
    }

    pub fn finish(&mut self) -> Result<()> {
        match self.next_outer_element()? {
            Some(_) => Err(self.malformed(Malformed::SecondRoot)),
            None => Ok(()),
        }
    }

    /// The next element outside all others, past declarations and comments.
    fn next_outer_element(&mut self) -> Result<Option<&'a str>> {
        loop {
            match self.next_event()? {
                Event::Start(tag) => return self.open(&tag, false).map(Some),
                Event::Empty(tag) => return self.open(&tag, true).map(Some),
                Event::Eof => return Ok(None),
                Event::DocType(declarations) if declarations.contains('[') => {
                    return Err(
                        Problem::Entity("<!DOCTYPE …>".into()).at(self.text, self.value_start)
                    );
                }
                Event::Text(text) if text.trim_ascii().is_empty() => {}
                Event::Decl(_) | Event::Comment(_) | Event::PI(_) | Event::DocType(_) => {}
                _ => return Err(self.malformed(Malformed::TextOutsideRoot)),
            }
        }
    }

    /// Opens the innermost element's next child and gives its name, or passes its end.
    fn next_child(&mut self, keep_text: bool) -> Result<Option<&'a str>> {
        if std::mem::take(&mut self.ended) {
            return Ok(None);
        }
        let start = self.value_start;
        loop {
            match self.next_event()? {
                Event::Start(tag) => return self.open(&tag, false).map(Some),
                Event::Empty(tag) => return self.open(&tag, true).map(Some),
                Event::End(_) => {
                    self.value_start = start;
                    return Ok(None);
                }
                Event::Text(text) if keep_text => self.buffer.push_str(&text),
                Event::CData(text) if keep_text => self.buffer.push_str(&text),
                Event::GeneralRef(reference) => self.resolve(&reference)?,
                Event::Eof => return Err(self.malformed(Malformed::CutShort)),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: &BytesStart, empty: bool) -> Result<&'a str> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Problem::TooDeep.at(self.text, self.value_start));
        }
        // Taken from the text, since the tag lends its parts only for as long as it lives.
        let content = &self.text[self.value_start + 1..][..tag.len()];
        let name_length = tag.name().into_inner().len();
        self.has_attributes = name_length < content.len();
        if self.has_attributes {
            self.attributes = Attributes::new(content, name_length);
            // The cursor finds repeated names itself.
            self.attributes.with_checks(false);
        }
        self.is_intricate = memchr::memchr2(b':', b'&', content.as_bytes()).is_some();
        self.ended = empty;
        let name = &content[..name_length];
        Ok(if self.is_intricate { QName(name).local_name().into_inner() } else { name })
    }

    fn next_attribute(&mut self) -> Result<Option<&'a str>> {
        if self.has_attributes { self.read_attribute() } else { Ok(None) }
    }

    fn read_attribute(&mut self) -> Result<Option<&'a str>> {
        while let Some(attribute) = self.attributes.next() {
            let attribute: Attribute<'a> = attribute.map_err(|error| self.syntax_error(&error))?;
            let mut name = attribute.key.into_inner();
            let value = &self.text[self.offset_of(&attribute.value)..][..attribute.value.len()];
            (self.value, self.value_start) = (Value::Attribute(value), self.offset_of(name));
            if self.is_intricate {
                let (local, prefix) = attribute.key.decompose();
                if prefix.is_some_and(|prefix| matches!(prefix.into_inner(), "xmlns" | "xsi")) {
                    continue;
                }
                name = local.into_inner();
                self.buffer = unescape(value).map_err(|error| self.syntax_error(&error))?.into();
            }
            if name != "xmlns" {
                return Ok(Some(name));
            }
        }
        self.has_attributes = false;
        Ok(None)
    }

    fn resolve(&mut self, reference: &BytesRef) -> Result<()> {
        let character = reference.resolve_char_ref().map_err(|error| self.syntax_error(&error))?;
        match (character, resolve_xml_entity(reference)) {
            (Some(character), _) => self.buffer.push(character),
            (None, Some(predefined)) => self.buffer.push_str(predefined),
            (None, None) => {
                let entity = format!("&{};", excerpt(reference));
                return Err(Problem::Entity(entity).at(self.text, self.value_start));
            }
        }
        Ok(())
    }

    fn next_event(&mut self) -> Result<Event<'a>> {
        self.value_start = self.base + self.reader.buffer_position() as usize;
        self.reader.read_event().map_err(|error| match error {
            Error::Syntax(SyntaxError::InvalidBangMarkup) => self.syntax_error(&error),
            // Each of the others is a tag, a comment or the like that is still open at the end.
            Error::Syntax(_) => self.malformed(Malformed::CutShort),
            Error::IllFormed(IllFormedError::UnclosedReference) => {
                self.malformed(Malformed::BareAmpersand)
            }
            Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
                let (open, found) = (excerpt(&expected), excerpt(&found));
                self.malformed(Malformed::WrongEndTag { open, found })
            }
            Error::IllFormed(cause) => self.syntax_error(&cause),
            _ => self.syntax_error(&"it could not be read"),
        })
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    #[cold]
    fn syntax_error(&self, cause: &dyn Display) -> ReadError {
        let mut cause = cause.to_string();
        // A place that counts from the tag or the value would only confuse.
        if cause.starts_with("position ") || cause.starts_with("at ") {
            cause.drain(..cause.find(':').map_or(0, |colon| colon + 2));
        }
        cause.truncate(cause.floor_char_boundary(200));
        self.malformed(Malformed::Other(cause))
    }

    #[cold]
    fn malformed(&self, cause: Malformed) -> ReadError {
        Problem::Syntax(Format::Xml, cause).at(self.text, self.value_start)
    }
}
