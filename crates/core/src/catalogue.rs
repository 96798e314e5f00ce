//! What the data catalogue (*datakatalogen*) says about object types.

use serde::{Deserialize, Serialize};

use crate::{Fact, PropertyId, TypeId};

/// The types that NVDB documents as `sensitiv`, for a catalogue that doesn't say.
const SENSITIVE: [u32; 8] = [871, 890, 892, 894, 895, 901, 903, 905];

/// `relasjonstype`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RelationKind {
    Composition,
    Aggregation,
    Association,
    Topology,
}

/// That objects of one type can be the parents, or the children, of another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Relation {
    /// The type at the other end.
    pub type_id: TypeId,
    /// What a change set calls the association.
    pub id: Option<u32>,
    pub kind: Option<RelationKind>,
}

impl Relation {
    /// The 220000 series names the same relations as the 200000 series.
    pub fn plain_id(id: u32) -> u32 {
        if (220_000..240_000).contains(&id) { id - 20_000 } else { id }
    }
}

/// Only for showing a property. No verdict depends on one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PropertyType {
    pub id: PropertyId,
    pub name: Option<String>,
    pub unit: Option<String>,
    /// What each of its enum ids stands for.
    pub values: Vec<(u32, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectType {
    pub id: TypeId,
    pub name: Option<String>,
    pub parents: Fact<Vec<Relation>>,
    pub children: Vec<Relation>,
    /// NVDB trims the neighbours of every line of this type that is registered or moved.
    pub trims_neighbours: Fact<bool>,
    /// `må_ha_mor`.
    pub needs_parent: Fact<bool>,
    /// `sensitiv`, where the catalogue says.
    pub sensitive: Option<bool>,
    /// Empty unless the catalogue was read with them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<PropertyType>,
}

impl ObjectType {
    /// A type of which only the id is known.
    pub const fn new(id: TypeId) -> Self {
        Self {
            id,
            name: None,
            parents: Fact::UNKNOWN,
            children: Vec::new(),
            trims_neighbours: Fact::UNKNOWN,
            needs_parent: Fact::UNKNOWN,
            sensitive: None,
            properties: Vec::new(),
        }
    }

    /// Where two readings differ, the more cautious counts, so their order doesn't matter.
    fn absorb(&mut self, other: Self) {
        let keep = |old: &mut Fact<bool>, new: Fact<bool>| {
            if !old.is_known() || new == Fact::known(true) {
                *old = new;
            }
        };
        self.name = other.name.or(self.name.take());
        self.parents.unite(other.parents);
        self.children.extend(other.children);
        self.children.sort_unstable();
        self.children.dedup();
        keep(&mut self.trims_neighbours, other.trims_neighbours);
        keep(&mut self.needs_parent, other.needs_parent);
        self.sensitive = self.sensitive.max(other.sensitive);
        if !other.properties.is_empty() {
            self.properties = other.properties;
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalogue {
    /// By rising id.
    types: Vec<ObjectType>,
}

impl Catalogue {
    pub fn get(&self, id: TypeId) -> Option<&ObjectType> {
        self.types.binary_search_by_key(&id, |known| known.id).ok().map(|at| &self.types[at])
    }

    pub fn name(&self, id: TypeId) -> Option<&str> {
        self.get(id)?.name.as_deref()
    }

    pub fn properties(&self, id: TypeId) -> &[PropertyType] {
        self.get(id).map_or(&[], |known| &known.properties)
    }

    pub(crate) fn name_properties(&mut self, id: TypeId, properties: Vec<PropertyType>) {
        if let Ok(at) = self.types.binary_search_by_key(&id, |known| known.id) {
            self.types[at].properties = properties;
        }
    }

    /// By rising id.
    pub fn iter(&self) -> impl Iterator<Item = &ObjectType> {
        self.types.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.types.is_empty()
    }

    /// Every fact is unknown for a type that it lacks.
    pub(crate) fn facts(&self, id: TypeId) -> &ObjectType {
        static UNLISTED: ObjectType = ObjectType::new(TypeId(0));
        self.get(id).unwrap_or(&UNLISTED)
    }

    /// The read API may leave objects of such a type out of an answer without saying so.
    pub(crate) fn is_sensitive(&self, id: TypeId) -> bool {
        self.facts(id).sensitive.unwrap_or_else(|| SENSITIVE.contains(&id.0))
    }

    /// Either type's entry may say.
    pub(crate) fn relation_kind(&self, parent: TypeId, child: TypeId) -> Option<RelationKind> {
        #[expect(clippy::disallowed_methods, reason = "`None` tells the caller that it is unknown")]
        let upwards = self.facts(child).parents.stated().into_iter().flatten();
        let upwards = upwards.filter(|relation| relation.type_id == parent);
        let downwards = self.facts(parent).children.iter().filter(|it| it.type_id == child);
        upwards.chain(downwards).find_map(|relation| relation.kind)
    }

    /// The type of the children in one of a type's associations.
    pub(crate) fn child_type(&self, parent: TypeId, association: u32) -> Option<TypeId> {
        let wanted = Some(Relation::plain_id(association));
        let mut relations = self.facts(parent).children.iter();
        relations.find(|it| it.id.map(Relation::plain_id) == wanted).map(|it| it.type_id)
    }

    pub(crate) fn extend(&mut self, types: Vec<ObjectType>) {
        self.types.extend(types);
        self.types.sort_by_key(|known| known.id);
        self.types.dedup_by(|new, old| {
            let is_same = new.id == old.id;
            if is_same {
                old.absorb(std::mem::replace(new, ObjectType::new(old.id)));
            }
            is_same
        });
    }
}
