//! What the data catalogue (*datakatalogen*) says about object types.

use serde::{Deserialize, Serialize};

use crate::{Order, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectType {
    pub id: TypeId,
    pub name: Option<String>,
    /// `None` when the catalogue came without this type's relations.
    pub parents: Option<Vec<TypeId>>,
    /// The id of each association that it can have, with the children's type.
    pub child_relations: Vec<(u32, TypeId)>,
    /// NVDB trims the neighbours of every new or updated object of this type.
    pub overlap_automation: bool,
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

    /// By rising id.
    pub fn iter(&self) -> impl Iterator<Item = &ObjectType> {
        self.types.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.types.is_empty()
    }
}

/// A type that comes again with less detail keeps what was known, so order doesn't matter.
impl Extend<ObjectType> for Catalogue {
    fn extend<I: IntoIterator<Item = ObjectType>>(&mut self, types: I) {
        self.types.extend(types);
        self.types.order_by(|known| known.id);
        self.types.dedup_by(|new, old| {
            if new.id == old.id {
                old.name = new.name.take().or(old.name.take());
                old.parents = new.parents.take().or(old.parents.take());
                old.child_relations.append(&mut new.child_relations);
                old.child_relations.order_distinct();
                old.overlap_automation |= new.overlap_automation;
            }
            new.id == old.id
        });
    }
}
