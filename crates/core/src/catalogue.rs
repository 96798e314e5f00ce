//! What the data catalogue (*datakatalogen*) says about object types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::TypeId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectType {
    pub id: TypeId,
    pub name: Option<String>,
    /// `None` when the catalogue came without this type's relations.
    pub parents: Option<Vec<TypeId>>,
    /// NVDB trims the neighbours of every new or updated object of this type.
    pub overlap_automation: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalogue {
    types: BTreeMap<TypeId, ObjectType>,
}

impl Catalogue {
    pub fn get(&self, id: TypeId) -> Option<&ObjectType> {
        self.types.get(&id)
    }

    pub fn name(&self, id: TypeId) -> Option<&str> {
        self.get(id)?.name.as_deref()
    }

    /// By rising id.
    pub fn iter(&self) -> impl Iterator<Item = &ObjectType> {
        self.types.values()
    }

    pub fn is_empty(&self) -> bool {
        self.types.is_empty()
    }
}

/// A type that comes again with less detail keeps what was known, so order doesn't matter.
impl Extend<ObjectType> for Catalogue {
    fn extend<I: IntoIterator<Item = ObjectType>>(&mut self, types: I) {
        for mut new in types {
            if let Some(old) = self.types.remove(&new.id) {
                new.name = new.name.or(old.name);
                new.parents = new.parents.or(old.parents);
                new.overlap_automation |= old.overlap_automation;
            }
            self.types.insert(new.id, new);
        }
    }
}
