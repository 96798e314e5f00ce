use serde::{Deserialize, Serialize};
use veglas_core::Timestamp;

use super::{read_json, read_object, text};
use crate::{Cursor, error::Result, write::Writer};

/// A document: JSON that a team shares, and that only a writer who has seen its version may change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub name: String,
    /// The document's `type`.
    pub kind: String,
    pub owner: String,
    pub version: String,
    pub modified: Option<Timestamp>,
    pub modified_by: Option<String>,
    /// Any JSON. Lists leave it out.
    pub content: Option<String>,
}

/// The version of the `content` that holds a proposal.
const PROPOSAL_FORMAT: u32 = 1;

impl Draft {
    /// Content that holds a change set or a proposed lock, as the text that the user wrote.
    pub fn proposal_content(text: &str) -> String {
        Writer::json(|writer| {
            writer.bare("proposalFormat", &PROPOSAL_FORMAT);
            writer.text("text", &text);
        })
    }

    /// The proposal in it. Content that another program saved is taken as the proposal itself.
    pub fn proposal(&self) -> String {
        let content = self.content.as_deref().unwrap_or_default();
        let inner =
            read_json(content, |(format, inner): &mut (Option<u32>, String), cursor, name| {
                match name {
                    "proposalFormat" => cursor.set(format, Cursor::number),
                    "text" => cursor.set(inner, text),
                    _ => cursor.skip(),
                }
            });
        match inner {
            Ok((Some(PROPOSAL_FORMAT), inner)) => inner,
            _ => content.to_owned(),
        }
    }

    pub fn write(&self) -> String {
        Writer::json(|writer| Self::members(writer, self))
    }

    pub fn write_all(drafts: &[Self]) -> String {
        Writer::json(|writer| writer.repeated("documents", drafts, Self::members))
    }

    pub fn read(json: &str) -> Result<Self> {
        read_json(json, Self::read_member)
    }

    pub fn read_all(json: &str) -> Result<Vec<Self>> {
        read_json(json, |drafts, cursor, name| match name {
            "documents" => cursor.set(drafts, |c| c.collect(|c| read_object(c, Self::read_member))),
            _ => cursor.skip(),
        })
    }

    fn members(writer: &mut Writer, draft: &Self) {
        for (name, value) in [
            ("id", &draft.id),
            ("name", &draft.name),
            ("type", &draft.kind),
            ("owner", &draft.owner),
            ("version", &draft.version),
        ] {
            writer.text(name, value);
        }
        writer.maybe_text("modified", draft.modified.as_ref());
        writer.maybe_text("modifiedBy", draft.modified_by.as_ref());
        writer.maybe_bare("content", draft.content.as_ref());
    }

    fn read_member(&mut self, cursor: &mut Cursor, name: &str) -> Result<()> {
        match name {
            "id" => cursor.set(&mut self.id, text),
            "name" => cursor.set(&mut self.name, text),
            "type" => cursor.set(&mut self.kind, text),
            "owner" => cursor.set(&mut self.owner, text),
            "version" => cursor.set(&mut self.version, text),
            "modified" => cursor.set(&mut self.modified, Cursor::time),
            "modifiedBy" => cursor.set(&mut self.modified_by, Cursor::text),
            "content" => cursor.raw().map(|content| self.content = Some(content.to_owned())),
            _ => cursor.skip(),
        }
    }
}
