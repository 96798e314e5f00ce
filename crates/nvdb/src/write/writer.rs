use std::fmt::{Display, Write};

use crate::Format;

/// Writes the members of one element or object.
pub struct Writer {
    format: Format,
    out: String,
    /// Nothing has been written yet inside the innermost element. In XML its start tag is open.
    fresh: bool,
}

impl Writer {
    /// A whole document. JSON has no use for the root's name or namespace.
    pub fn document(
        format: Format,
        root: &str,
        namespace: &str,
        members: impl FnOnce(&mut Self),
    ) -> String {
        let mut writer = Self { format, out: String::new(), fresh: false };
        if format == Format::Xml {
            writer.out.push_str(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
        }
        writer.open(root);
        if format == Format::Xml {
            writer.attribute("xmlns", &namespace);
        }
        members(&mut writer);
        writer.close(root);
        writer.out
    }

    pub fn json(members: impl FnOnce(&mut Self)) -> String {
        Self::document(Format::Json, "", "", members)
    }

    /// A JSON document that is a bare array.
    pub fn json_array<T>(
        items: impl IntoIterator<Item = T>,
        members: impl FnMut(&mut Self, T),
    ) -> String {
        let mut writer = Self { format: Format::Json, out: String::new(), fresh: true };
        writer.items("", items, members);
        writer.out
    }

    /// Members with nothing around them, to go into another document.
    pub(super) fn fragment(format: Format, members: impl FnOnce(&mut Self)) -> String {
        let mut writer = Self { format, out: String::new(), fresh: format == Format::Json };
        members(&mut writer);
        writer.out
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Attributes come before all other members.
    pub fn attribute(&mut self, name: &str, text: &dyn Display) {
        match self.format {
            Format::Json => self.text(name, text),
            Format::Xml => {
                self.out.extend([" ", name, "=\""]);
                self.escaped(text);
                self.out.push('"');
            }
        }
    }

    pub fn number_attribute(&mut self, name: &str, number: &dyn Display) {
        match self.format {
            Format::Json => self.bare(name, number),
            Format::Xml => self.push(format_args!(" {name}=\"{number}\"")),
        }
    }

    pub fn text(&mut self, name: &str, text: &dyn Display) {
        self.scalar(name, |writer| writer.escaped(text));
    }

    /// A number or a boolean, or in JSON any value that is JSON already.
    pub fn bare(&mut self, name: &str, value: &dyn Display) {
        self.scalar(name, |writer| writer.push(format_args!("{value}")));
    }

    pub fn maybe_text(&mut self, name: &str, text: Option<&impl Display>) {
        if let Some(text) = text {
            self.text(name, text);
        }
    }

    pub fn maybe_bare(&mut self, name: &str, value: Option<&impl Display>) {
        if let Some(value) = value {
            self.bare(name, value);
        }
    }

    pub fn element(&mut self, name: &str, members: impl FnOnce(&mut Self)) {
        self.key(name);
        self.open(name);
        members(self);
        self.close(name);
    }

    /// Repeated elements, which in JSON are an array under their name.
    pub fn repeated<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        members: impl FnMut(&mut Self, T),
    ) {
        self.key(name);
        self.items(name, items, members);
    }

    /// A wrapper around repeated elements, which in JSON is an array under the wrapper's name.
    pub fn wrapped<T>(
        &mut self,
        wrapper: &str,
        name: &str,
        items: impl IntoIterator<Item = T>,
        members: impl FnMut(&mut Self, T),
    ) {
        match self.format {
            Format::Xml => self.element(wrapper, |writer| writer.items(name, items, members)),
            Format::Json => self.repeated(wrapper, items, members),
        }
    }

    /// A wrapper around repeated numbers.
    pub fn numbers(&mut self, wrapper: &str, name: &str, numbers: &[impl Display]) {
        match self.format {
            Format::Xml => {
                self.element(wrapper, |writer| numbers.iter().for_each(|n| writer.bare(name, n)))
            }
            Format::Json => {
                let numbers: Vec<_> = numbers.iter().map(ToString::to_string).collect();
                self.bare(wrapper, &format_args!("[{}]", numbers.join(",")));
            }
        }
    }

    /// Text directly inside the current XML element.
    pub(super) fn content(&mut self, text: &str) {
        self.key("");
        self.escaped(&text);
    }

    fn items<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut members: impl FnMut(&mut Self, T),
    ) {
        let json = self.format == Format::Json;
        self.out.extend(json.then_some('['));
        for (nth, item) in items.into_iter().enumerate() {
            if !json {
                self.key(name);
            }
            self.out.extend((json && nth > 0).then_some(','));
            self.open(name);
            members(self, item);
            self.close(name);
        }
        self.out.extend(json.then_some(']'));
    }

    fn scalar(&mut self, name: &str, value: impl FnOnce(&mut Self)) {
        self.key(name);
        match self.format {
            Format::Json => value(self),
            Format::Xml => {
                self.out.extend(["<", name, ">"]);
                value(self);
                self.out.extend(["</", name, ">"]);
            }
        }
    }

    /// Makes way for the next member.
    fn key(&mut self, name: &str) {
        let first = std::mem::take(&mut self.fresh);
        match self.format {
            Format::Xml => self.out.extend(first.then_some('>')),
            Format::Json => self.out.extend([if first { "\"" } else { ",\"" }, name, "\":"]),
        }
    }

    fn open(&mut self, name: &str) {
        match self.format {
            Format::Xml => self.out.extend(["<", name]),
            Format::Json => self.out.push('{'),
        }
        self.fresh = true;
    }

    fn close(&mut self, name: &str) {
        match (self.format, std::mem::take(&mut self.fresh)) {
            (Format::Json, _) => self.out.push('}'),
            (Format::Xml, true) => self.out.push_str("/>"),
            (Format::Xml, false) => self.out.extend(["</", name, ">"]),
        }
    }

    fn escaped(&mut self, text: &dyn Display) {
        let text = text.to_string();
        match self.format {
            Format::Json => self.out.push_str(&quoted(&text)),
            Format::Xml => {
                // XML cannot hold these, even escaped.
                let forbidden = |c| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
                self.out.push_str(&quick_xml::escape::escape(text.replace(forbidden, "\u{fffd}")));
            }
        }
    }

    fn push(&mut self, text: std::fmt::Arguments) {
        // Writing to a String cannot fail.
        let _ = self.out.write_fmt(text);
    }
}

/// As a JSON string.
pub(super) fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}
