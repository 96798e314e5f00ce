//! What one change does to the children that its object has.

use rustc_hash::FxHashMap;

use crate::{Change, Child, Evidence, ObjectId, Operation, TypeId};

pub(crate) struct ChildEdits {
    /// The stored children that it names, and whether each stays.
    named: FxHashMap<ObjectId, bool>,
    /// It gives the whole object, so a child that it doesn't name goes.
    replaces_all: bool,
    /// The children's type in each association that it replaces, where that can be told.
    replaced: Vec<Option<TypeId>>,
}

impl ChildEdits {
    /// `new_type` gives the type of an object that the same set registers.
    pub fn of(
        change: &Change,
        evidence: &Evidence,
        new_type: &dyn Fn(&str) -> Option<TypeId>,
    ) -> Self {
        let type_of = |child: &Child| match child {
            Child::New(temp_id) => new_type(temp_id),
            Child::Stored(id) => evidence.objects().latest(*id).map(|stored| stored.type_id),
        };
        let whole_lists =
            change.associations.iter().filter(|it| it.children.iter().all(|c| c.action.is_none()));
        let replaced = whole_lists.map(|association| {
            let by_relation =
                || evidence.catalogue().child_type(change.type_id, association.relation?);
            association.children.iter().find_map(|edit| type_of(&edit.item)).or_else(by_relation)
        });
        let gone = change.children().filter_map(Child::stored_id).map(|id| (id, false));
        let kept = change.attached_children().filter_map(Child::stored_id).map(|id| (id, true));
        Self {
            named: gone.chain(kept).collect(),
            replaces_all: matches!(change.operation, Operation::Update | Operation::Correct),
            replaced: replaced.collect(),
        }
    }

    /// `None` when it replaces an association that may or may not be the child's.
    pub fn keeps(&self, type_id: TypeId, child: ObjectId) -> Option<bool> {
        match self.named.get(&child) {
            Some(stays) => Some(*stays),
            None if self.replaces_all || self.replaced.contains(&Some(type_id)) => Some(false),
            None if self.replaced.contains(&None) => None,
            None => Some(true),
        }
    }
}
