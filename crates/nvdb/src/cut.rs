//! Copies parts of a change set by leaving out spans of its text, so that what stays is untouched.

use std::ops::Range;

use veglas_core::PreLock;

use crate::{ChangeSetFile, Format, Property, ReadError, read_properties, write};

pub struct Cut<'a> {
    text: &'a str,
    file: &'a ChangeSetFile,
}

impl<'a> Cut<'a> {
    /// `file` must have been read from `text`.
    pub fn new(text: &'a str, file: &'a ChangeSetFile) -> Self {
        Self { text, file }
    }

    /// The whole set without `id` and `status`, ready to be submitted.
    pub fn without_receipt(&self) -> String {
        self.without(self.file.layout.receipt.clone())
    }

    /// The whole set, ready to be submitted under this pre-lock in place of any other.
    pub fn under(&self, lock: &PreLock) -> Result<String, ReadError> {
        let layout = &self.file.layout;
        write::with_pre_lock(
            self.without(layout.receipt.iter().chain(&layout.pre_lock).cloned().collect()),
            lock,
        )
    }

    /// The text of one object.
    pub fn object(&self, nth: usize) -> &'a str {
        &self.text[self.file.layout.objects[nth].clone()]
    }

    /// The properties that one object sets.
    pub fn properties(&self, nth: usize) -> Result<Vec<Property>, ReadError> {
        read_properties(self.text, self.file.layout.objects[nth].start)
            .map(Option::unwrap_or_default)
    }

    /// All but the operations.
    pub fn without_objects(&self) -> String {
        self.without(self.file.layout.operations.iter().map(|(_, span)| span.clone()).collect())
    }

    /// A change set of just these objects, given by rising index. It does not release its
    /// pre-lock, since other parts may still need that.
    pub fn part(&self, objects: &[usize]) -> String {
        let (layout, changes) = (&self.file.layout, &self.file.set.changes);
        let mut dropped = layout.receipt.clone();
        dropped.extend(layout.automatic_release.clone());
        for (operation, span) in &layout.operations {
            let first = changes.partition_point(|change| change.operation < *operation);
            let end = changes.partition_point(|change| change.operation <= *operation);
            let kept = &objects[objects.partition_point(|nth| *nth < first)
                ..objects.partition_point(|nth| *nth < end)];
            // With no objects of its own it may hold something that we don't understand.
            if kept.is_empty() && (first < end || self.file.set.unknown_members.is_empty()) {
                dropped.push(span.clone());
                continue;
            }
            let mut next = first;
            for &stop in kept.iter().chain([&end]) {
                if next < stop {
                    dropped.push(layout.objects[next].start..layout.objects[stop - 1].end);
                }
                next = stop + 1;
            }
        }
        self.without(dropped)
    }

    fn without(&self, mut dropped: Vec<Range<usize>>) -> String {
        dropped.sort_by_key(|span| span.start);
        let (mut out, mut at) = (String::new(), 0);
        // The text is UTF-8 by now, whatever it declared.
        let declared = self
            .text
            .strip_prefix("<?xml")
            .filter(|rest| rest.starts_with([' ', '\t', '\r', '\n']));
        if let Some(end) = declared.and_then(|_| self.text.find("?>")) {
            let version = if self.text[..end].contains("1.1") { "1.1" } else { "1.0" };
            out += &format!(r#"<?xml version="{version}" encoding="UTF-8""#);
            at = end;
        }
        for span in dropped {
            out.push_str(&self.text[at..span.start]);
            out.truncate(out.trim_ascii_end().len());
            at = span.end;
            // One comma goes with it: the one before, or else the one after.
            let json = Format::of(self.text) == Format::Json;
            if json && out.ends_with(',') {
                out.pop();
            } else if !json && !self.text[span].starts_with('<') {
                // An attribute took the space before it along, and the next may have none of its own.
                let is_apart = self.text[at..].starts_with([' ', '\t', '\r', '\n', '>', '/']);
                out.extend((!is_apart).then_some(' '));
            } else if json {
                let rest = self.text[at..].trim_ascii_start();
                at = rest.strip_prefix(',').map_or(at, |rest| self.text.len() - rest.len());
            }
        }
        out + &self.text[at..]
    }
}
