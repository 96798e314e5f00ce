//! The cursor that every reader is written over.
//!
//! It sees a value as either a scalar or a set of named members. Null is absent. A repeated XML
//! element and a JSON array both read as several values under one name.

use std::ops::Range;

use crate::{
    Format, Problem, ReadError,
    error::{Result, excerpt},
    json::Json,
    names::{Key, Keys, resembles_a_claim},
    xml::Xml,
};

/// The current member's name.
pub(crate) struct Name {
    key: Key,
    /// As it was written, if the key is [`Key::Other`].
    other: String,
}

impl Name {
    pub fn set(&mut self, name: &str) {
        self.key = Key::of(name);
        if self.key == Key::Other {
            name.clone_into(&mut self.other);
        }
    }
}

#[allow(clippy::large_enum_variant, reason = "there is one to a file, and each step reads it")]
pub(crate) enum Syntax<'a> {
    Json(Json<'a>),
    Xml(Xml<'a>),
}

/// Stands on one value. Whoever is handed it reads or skips that value, exactly once.
pub struct Cursor<'a> {
    text: &'a str,
    pub(crate) syntax: Syntax<'a>,
    name: Name,
    /// What the outermost list holds, when a null in any list is to be refused.
    strict_about: Option<&'static str>,
}

/// A member that a reader doesn't know, and that held something.
pub struct Skipped {
    pub name: String,
    /// It held more than a plain value.
    pub has_members: bool,
}

impl Skipped {
    pub fn resembles_a_claim(&self) -> bool {
        resembles_a_claim(&self.name)
    }
}

pub(crate) type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Cursor<'a>, Key) -> Result<()>;

impl<'a> Cursor<'a> {
    /// Stands on the value that begins at `offset`.
    pub fn new(text: &'a str, offset: usize) -> Result<Self> {
        let mut name = Name { key: Key::Other, other: String::new() };
        let syntax = match text[offset..].trim_ascii_start().as_bytes().first() {
            Some(b'<') => Syntax::Xml(Xml::new(text, offset, &mut name)?),
            Some(b'{' | b'[') => Syntax::Json(Json::new(text, offset)),
            Some(_) => {
                let first_line = text.trim_ascii_start().lines().next().unwrap_or_default();
                return Err(Problem::OtherFormat(excerpt(first_line)).into());
            }
            None => return Err(Problem::Empty.into()),
        };
        Ok(Self { text, syntax, name, strict_about: None })
    }

    /// In evidence, a null in a list may stand for something that failed to load, and nothing else
    /// would show the loss. `entries` names what the outermost list holds.
    pub fn refuse_nulls(&mut self, entries: &'static str) {
        self.strict_about = Some(entries);
    }

    /// Steps to the JSON value after the one that was just read, as a stream has one on each line.
    pub fn next_root(&mut self) -> Result<bool> {
        let (end, strict_about) = (self.end(), self.strict_about);
        if self.format() == Format::Xml || !self.text[end..].trim_ascii_start().starts_with('{') {
            return Ok(false);
        }
        *self = Self { strict_about, ..self.fork(end)? };
        Ok(true)
    }

    /// A second cursor on the value at `offset`, to look ahead or back with.
    pub fn fork(&self, offset: usize) -> Result<Self> {
        Self::new(self.text, offset)
    }

    pub fn format(&self) -> Format {
        match self.syntax {
            Syntax::Json(_) => Format::Json,
            Syntax::Xml(_) => Format::Xml,
        }
    }

    pub fn key(&self) -> Key {
        self.name.key
    }

    /// The current member's name, known to us or not.
    pub fn name(&self) -> &str {
        if self.name.key == Key::Other { &self.name.other } else { self.name.key.name() }
    }

    /// The offset at which the current value begins.
    pub fn start(&self) -> usize {
        match &self.syntax {
            Syntax::Json(json) => json.value_start,
            Syntax::Xml(xml) => xml.value_start,
        }
    }

    /// The offset at which the value that was just read ends.
    pub fn end(&self) -> usize {
        match &self.syntax {
            Syntax::Json(json) => json.offset(),
            Syntax::Xml(xml) => xml.offset(),
        }
    }

    /// Reads the current member with `read`, and gives its span, name included.
    pub fn span(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<Range<usize>> {
        let start = match &self.syntax {
            Syntax::Json(json) => json.member_start,
            Syntax::Xml(xml) => xml.value_start,
        };
        read(self)?;
        Ok(start..self.end())
    }

    pub fn is_array(&self) -> bool {
        matches!(&self.syntax, Syntax::Json(json) if json.is_array())
    }

    pub fn error(&self, problem: Problem) -> ReadError {
        self.error_at(self.start(), problem)
    }

    pub fn error_at(&self, offset: usize, problem: Problem) -> ReadError {
        problem.at(self.text, offset)
    }

    /// Unwraps a member that the value at `start` must have had.
    pub fn required<T>(&self, start: usize, key: Key, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.missing(start, key))
    }

    #[cold]
    fn missing(&self, start: usize, key: Key) -> ReadError {
        self.error_at(start, Problem::Missing(key.name()))
    }

    /// Visits each member. A name that we know may stand only once.
    pub fn members(&mut self, mut visit: impl FnMut(&mut Self, Key) -> Result<()>) -> Result<()> {
        self.visit_members(&[], false, &mut visit)
    }

    /// Like [`members`](Self::members), but visits each value of the `repeated` names.
    pub fn members_repeating(
        &mut self,
        repeated: &[Key],
        mut visit: impl FnMut(&mut Self, Key) -> Result<()>,
    ) -> Result<()> {
        self.visit_members(repeated, false, &mut visit)
    }

    /// For text that can carry attributes: a bare value is visited as the member `verdi`.
    pub fn members_or_value(
        &mut self,
        mut visit: impl FnMut(&mut Self, Key) -> Result<()>,
    ) -> Result<()> {
        if self.has_members() {
            self.visit_members(&[], true, &mut visit)
        } else {
            visit(self, Key::Verdi)
        }
    }

    /// Visits every member as it stands, and says whether it is the value's own text.
    pub fn every_member(
        &mut self,
        mut visit: impl FnMut(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        if !self.has_members() {
            return visit(self, true);
        }
        let mut first = true;
        while self.next_member(std::mem::take(&mut first))? {
            visit(self, matches!(&self.syntax, Syntax::Xml(xml) if xml.is_text()))?;
        }
        Ok(())
    }

    /// Visits each member by its name, for names that are not NVDB's.
    pub fn named(&mut self, mut visit: impl FnMut(&mut Self, &str) -> Result<()>) -> Result<()> {
        self.members(|cursor, _| {
            let name = cursor.name().to_owned();
            visit(cursor, &name)
        })
    }

    /// Reads each element of an array.
    pub fn collect<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each(|cursor| read(cursor).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// The current value's text, as it stands.
    pub fn raw(&mut self) -> Result<&'a str> {
        let start = self.start();
        self.skip().map(|()| self.read_since(start))
    }

    /// The text from `start` to the end of the value that was just read.
    pub fn read_since(&self, start: usize) -> &'a str {
        &self.text[start..self.end()]
    }

    /// Reads one member with `read`, and skips the others.
    pub fn member<T>(
        &mut self,
        wanted: Key,
        mut read: impl FnMut(&mut Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut value = None;
        self.members(|cursor, key| {
            if key == wanted { cursor.set(&mut value, &mut read) } else { cursor.skip() }
        })?;
        Ok(value)
    }

    /// Reads the current value into a field.
    pub fn set<T>(
        &mut self,
        field: &mut T,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<()> {
        *field = read(self)?;
        Ok(())
    }

    /// Visits each element of a JSON array that isn't null, or else the one value.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.visit_elements(&mut |cursor, _| visit(cursor))
    }

    fn visit_elements(&mut self, visit: Visit<'_, 'a>) -> Result<()> {
        let (key, mut first) = (self.name.key, true);
        if !self.is_array() {
            return visit(self, key);
        }
        while let Syntax::Json(json) = &mut self.syntax
            && json.next_element(std::mem::take(&mut first))?
        {
            match (json.is_null(), self.strict_about) {
                (true, None) => drop(json.skip()?),
                (true, Some(outermost)) => {
                    let entries = match key {
                        Key::Other if json.is_in_outermost() => outermost,
                        Key::Other => "entries",
                        _ => key.name(),
                    };
                    return Err(self.error(Problem::NullAmong(entries)));
                }
                (false, _) => {
                    self.name.key = key;
                    visit(self, key)?;
                }
            }
        }
        Ok(())
    }

    /// Visits each item of a list: a wrapper around elements named `item`, a JSON array, or the
    /// lone item that some JSON writers put in place of an array of one.
    pub fn list(
        &mut self,
        item: Key,
        mut visit: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.is_wrapper(item)? {
            return self.each(visit);
        }
        self.members_repeating(&[item], |cursor, key| {
            if key == item {
                return visit(cursor);
            }
            let start = cursor.start();
            let found = excerpt(cursor.name());
            // It may be a misspelt item, and a check must not pass over one.
            if cursor.skip_value()? || key.bears_a_claim() {
                return Err(cursor.error_at(start, Problem::Stray { found, item: item.name() }));
            }
            Ok(())
        })
    }

    /// The names of the current value's members, for as long as `more` says so. Does not move.
    pub fn look_ahead(&self, mut more: impl FnMut(Key) -> bool) -> Result<()> {
        if !self.has_members() {
            return Ok(());
        }
        let (mut ahead, mut first) = (self.fork(self.start())?, true);
        while ahead.next_member(std::mem::take(&mut first))? && more(ahead.key()) {
            ahead.skip()?;
        }
        Ok(())
    }

    /// A cursor of its own at the first element of a member that is a JSON array.
    pub fn first_in(&self, key: Key) -> Result<Option<Self>> {
        let (mut ahead, mut first) = (self.fork(self.start())?, true);
        while ahead.next_member(std::mem::take(&mut first))? {
            if ahead.key() == key {
                return Ok((ahead.is_array() && ahead.enter_array()?).then_some(ahead));
            }
            ahead.skip()?;
        }
        Ok(None)
    }

    /// Steps to the first element of a JSON array that isn't null, and says whether there is one.
    pub fn enter_array(&mut self) -> Result<bool> {
        let Syntax::Json(json) = &mut self.syntax else { return Ok(false) };
        let mut more = json.next_element(true)?;
        while more && json.is_null() {
            json.skip()?;
            more = json.next_element(false)?;
        }
        Ok(more)
    }

    pub fn skip(&mut self) -> Result<()> {
        self.skip_value().map(drop)
    }

    /// Skips a member, and tells of it unless it was empty.
    pub fn skip_unknown(&mut self) -> Result<Option<Skipped>> {
        let (name, start) = (excerpt(self.name()), self.start());
        if !self.has_members() && !self.is_array() {
            return Ok(self.text()?.map(|_| Skipped { name, has_members: false }));
        }
        let has_members = self.skip_value()?;
        let has_text =
            !has_members && self.format() == Format::Xml && self.fork(start)?.text()?.is_some();
        Ok((has_members || has_text).then_some(Skipped { name, has_members }))
    }

    /// Skips a member of `parent`, unless it is a claim's and so belongs somewhere else.
    pub fn skip_unless_misplaced(&mut self, parent: Key) -> Result<()> {
        if self.key().bears_a_claim() {
            return Err(self.error(Problem::Misplaced(self.key().name(), parent.name())));
        }
        self.skip()
    }

    /// Refuses a name whose letters show that UTF-8 was read as something else on the way.
    pub fn check_spelling(&self) -> Result<()> {
        let garbled = |letter: char| matches!(letter, 'Ã' | '├' | '√' | '\u{fffd}');
        match self.key() {
            Key::Other if self.name.other.contains(garbled) => {
                Err(self.error(Problem::Garbled(excerpt(&self.name.other))))
            }
            _ => Ok(()),
        }
    }

    /// Checks that nothing follows the root value.
    pub fn finish(&mut self) -> Result<()> {
        match &mut self.syntax {
            Syntax::Json(json) => json.finish(),
            Syntax::Xml(xml) => xml.finish(),
        }
    }

    fn skip_value(&mut self) -> Result<bool> {
        match &mut self.syntax {
            Syntax::Json(json) => json.skip(),
            Syntax::Xml(xml) => xml.skip(),
        }
    }

    pub fn has_members(&self) -> bool {
        match &self.syntax {
            Syntax::Json(json) => json.is_object(),
            Syntax::Xml(xml) => xml.is_element(),
        }
    }

    fn is_wrapper(&self, item: Key) -> Result<bool> {
        if self.format() == Format::Xml || !self.has_members() {
            return Ok(self.format() == Format::Xml);
        }
        let mut wraps = true;
        self.look_ahead(|key| {
            wraps = key == item;
            !wraps
        })?;
        Ok(wraps)
    }

    fn next_member(&mut self, first: bool) -> Result<bool> {
        match &mut self.syntax {
            Syntax::Json(json) => json.next_member(first, &mut self.name),
            Syntax::Xml(xml) => xml.next_member(&mut self.name),
        }
    }

    fn visit_members(
        &mut self,
        repeated: &[Key],
        text_allowed: bool,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        self.walk_members(repeated, text_allowed, visit)
    }

    pub(crate) fn walk_members(
        &mut self,
        repeated: &[Key],
        text_allowed: bool,
        mut visit: impl FnMut(&mut Self, Key) -> Result<()>,
    ) -> Result<()> {
        let (own, start) = (self.key(), self.start());
        let not_an_element =
            |cursor: &Self| cursor.error_at(start, Problem::NotAnElement(own.name()));
        if !self.has_members() {
            // It may be no value at all, which says more.
            return self.skip().and(Err(not_an_element(self)));
        }
        let (mut seen, mut first) = (Keys::default(), true);
        while self.next_member(std::mem::take(&mut first))? {
            let key = self.key();
            if !text_allowed && matches!(&self.syntax, Syntax::Xml(xml) if xml.is_text()) {
                return Err(not_an_element(self));
            }
            if repeated.contains(&key) {
                self.visit_elements(&mut visit)?;
                continue;
            }
            if key == Key::Other {
                self.check_spelling()?;
            } else if !seen.insert(key) {
                return Err(self.error(Problem::Repeated(key.name())));
            }
            visit(self, key)?;
        }
        Ok(())
    }
}
