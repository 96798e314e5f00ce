use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use veglas_core::Timestamp;

/// A document: JSON that a team shares, and that only a writer who has seen its version may change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// Empty until it has been saved.
    pub id: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub owner: String,
    pub version: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modified: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modified_by: Option<String>,
    /// Any JSON. Lists leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<Box<RawValue>>,
}

/// Each save gives a new version, so the content need not be compared.
impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.version) == (&other.id, &other.version)
    }
}

impl Draft {
    /// The `type` of the documents that say which sets are parts of one whole. They are their
    /// owner's alone, and are listed only when asked for.
    pub const PARTS: &str = "parts";

    pub fn with_content(self, content: &impl Serialize) -> Self {
        Self { content: to_raw_value(content).ok(), ..self }
    }

    /// `None` if it has no content, or content of another shape.
    pub fn content_as<'a, T: Deserialize<'a>>(&'a self) -> Option<T> {
        serde_json::from_str(self.content.as_ref()?.get()).ok()
    }
}

/// What a write may set. In an update, a member that is left out keeps its value.
#[derive(Clone, Debug, Deserialize)]
pub struct DraftEdit {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub content: Option<Box<RawValue>>,
}

#[derive(Serialize, Deserialize)]
pub struct DraftList {
    pub documents: Vec<Draft>,
}
