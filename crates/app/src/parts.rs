//! Which sets are parts of one whole. A source knows nothing of that, so it is kept in documents.

use serde::{Deserialize, Serialize};
use veglas_api::{Client, Draft};
use veglas_nvdb::{ChangeSetSummary, Progress, Status, client::Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Parent {
    /// A set on the source, by its id.
    Set(String),
    /// A file that was sent in parts, by its name.
    File(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentPart {
    pub id: String,
    pub objects: usize,
}

/// A set or a file, and the parts of it that have been submitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Whole {
    parts_format: u32,
    pub parent: Parent,
    pub objects: usize,
    pub parts: Vec<SentPart>,
}

impl Whole {
    const FORMAT: u32 = 1;

    pub fn new(parent: Parent, objects: usize, parts: Vec<SentPart>) -> Self {
        Self { parts_format: Self::FORMAT, parent, objects, parts }
    }

    /// Adds its parts to the record that has the same set as its parent, or that has the part
    /// `beside`. With no such record, it becomes one. Doing it twice changes nothing.
    pub async fn record(mut self, documents: &Client, beside: Option<&str>) -> Result<()> {
        let is_same = |known: &Self| match &self.parent {
            Parent::Set(_) => known.parent == self.parent,
            Parent::File(_) => known.parts.iter().any(|part| Some(part.id.as_str()) == beside),
        };
        let mut known = documents
            .parts_documents()
            .await?
            .into_iter()
            .filter_map(|it| Some((Self::of(&it)?, it)));
        let document = match known.find(|(whole, _)| is_same(whole)) {
            Some((mut whole, document)) => {
                self.parts.retain(|part| !whole.parts.contains(part));
                whole.parts.append(&mut self.parts);
                document.with_content(&whole)
            }
            None => {
                Draft { name: Draft::PARTS.into(), kind: Draft::PARTS.into(), ..Draft::default() }
                    .with_content(&self)
            }
        };
        documents.save_draft(&document).await.map(drop)
    }

    fn of(document: &Draft) -> Option<Self> {
        document.content_as::<Self>().filter(|whole| whole.parts_format == Self::FORMAT)
    }
}

/// A part, or a part of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    pub id: &'a str,
    pub objects: usize,
    /// From 1, among its siblings.
    pub number: usize,
    pub siblings: usize,
    /// 0 for the whole's own parts.
    pub depth: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wholes(pub Vec<Whole>);

impl Wholes {
    /// Documents can be edited, so a chain of them may be a circle.
    const DEEPEST: usize = 8;

    pub async fn read(documents: &Client) -> Result<Self> {
        Ok(Self(documents.parts_documents().await?.iter().filter_map(Whole::of).collect()))
    }

    pub fn made_from(&self, set: &str) -> Option<&Whole> {
        self.0.iter().find(|whole| matches!(&whole.parent, Parent::Set(id) if id == set))
    }

    /// Whether it was cancelled so that its parts could take its place.
    pub fn is_replaced(&self, set: &ChangeSetSummary) -> bool {
        set.status.progress == Progress::Cancelled && self.made_from(&set.id).is_some()
    }

    /// The whole that a set is a part of, and which part it is.
    pub fn with_part(&self, set: &str) -> Option<(&Whole, usize)> {
        self.0.iter().find_map(|whole| {
            Some((whole, whole.parts.iter().position(|part| part.id == set)? + 1))
        })
    }

    /// The outermost whole that a set belongs to, as its parent or as a part.
    pub fn root_of(&self, set: &str) -> Option<&Whole> {
        let nearest = self.with_part(set).map(|(whole, _)| whole).or(self.made_from(set));
        let outer = |whole: &&Whole| match &whole.parent {
            Parent::Set(id) => self.with_part(id).map(|(outer, _)| outer),
            Parent::File(_) => None,
        };
        std::iter::successors(nearest, outer).take(Self::DEEPEST).last()
    }

    /// Each part, followed by its own parts.
    pub fn members<'a>(&'a self, whole: &'a Whole) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        self.add_members(whole, 0, &mut members);
        members
    }

    fn add_members<'a>(&'a self, whole: &'a Whole, depth: usize, members: &mut Vec<Member<'a>>) {
        for (number, SentPart { id, objects }) in (1..).zip(&whole.parts) {
            if members.iter().any(|known| known.id == id) {
                continue;
            }
            members.push(Member {
                id,
                objects: *objects,
                number,
                siblings: whole.parts.len(),
                depth,
            });
            if let Some(inner) = self.made_from(id) {
                self.add_members(inner, depth + 1, members);
            }
        }
    }

    /// How many of a whole's objects are written. `None` while a part's status isn't known.
    pub fn written<'a>(
        &self,
        whole: &Whole,
        status: impl Fn(&str) -> Option<&'a Status>,
    ) -> Option<usize> {
        let written = |member: &Member| {
            Some(if status(member.id)?.is_written() { member.objects } else { 0 })
        };
        self.members(whole).iter().map(written).sum()
    }
}
