//! Everything that a proposal claims, and what could not be found out.

mod neighbours;
mod trace;

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use crate::{
    Chain, ChangeSet, Evidence, GapReason, LockedType, Mode, ObjectId, ObjectRef, Scope, Search,
    Stretch, TypeId, Work, merge_stretches, notes::Notes,
};

/// A report shows no more of a chain than this. NVDB's own hierarchies are far shallower.
const LONGEST_CHAIN: usize = 8;

/// NVDB changes more than a file names, and doesn't document which locks it takes for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Known,
    Inferred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub type_id: TypeId,
    pub mode: Mode,
    pub basis: Basis,
}

/// How one object leads to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Link {
    /// A child that is closed, removed or restored along with it.
    Cascade,
    /// A child that NVDB may change to follow it.
    FollowOn,
    /// A child that is read for validation.
    Child,
    /// A stored object that one of its associations names.
    Associated,
    /// A type that could be its parent, and is read for validation.
    ParentType,
    /// An object of its type that NVDB may trim to make room.
    Neighbour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    pub link: Link,
    pub type_id: TypeId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ObjectId>,
}

/// The place of one object, or of a proposed lock, with the claims made on all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// The change that causes it, as an index into the set. A proposed lock has none.
    pub change: Option<usize>,
    /// For an object's area, its own type comes first and then its parent types. All but the first
    /// are in order. Objects of one type share them, since a type can have hundreds of parents.
    pub claims: Arc<[Claim]>,
    pub stretches: Vec<Stretch>,
    /// The looked-up object that lies here, and how many of the first stretches are its own.
    pub stored: Option<(ObjectId, usize)>,
    /// The area that this one was reached from, and how.
    pub reached: Option<(usize, Link)>,
    /// How many steps it took to reach it.
    pub depth: usize,
    /// The catalogue doesn't say which types could be its parent.
    pub relations_unknown: bool,
}

impl Area {
    /// The type of the object that lies here.
    pub fn object_type(&self) -> Option<TypeId> {
        self.change.and(self.claims.first()).map(|claim| claim.type_id)
    }

    pub(crate) fn claims_on(&self, type_id: TypeId) -> impl Iterator<Item = &Claim> {
        let (first, rest) = self.claims.split_at(self.claims.len().min(1));
        let is_wanted = move |claim: &&Claim| claim.type_id == type_id;
        let rest = &rest[rest.partition_point(|claim| claim.type_id < type_id)..];
        first.iter().filter(is_wanted).chain(rest.iter().take_while(is_wanted))
    }
}

/// What to look up next. Answers can name more objects, so ask again until nothing new comes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Needs {
    pub ids: Vec<ObjectId>,
    pub neighbours: Vec<Search>,
    /// Objects whose parents would show a second one. Not knowing them is no gap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parents: Vec<TypedId>,
}

impl Needs {
    /// Sorts each list, and drops repeats.
    pub fn tidy(&mut self) {
        self.ids.sort_unstable();
        self.ids.dedup();
        self.neighbours.sort_unstable();
        self.neighbours.dedup();
        self.parents.sort_unstable();
        self.parents.dedup();
    }
}

/// The enriched API is asked for one type at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TypedId {
    pub type_id: TypeId,
    pub id: ObjectId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    /// Grouped by change, each change's own area first.
    pub areas: Vec<Area>,
    pub network: bool,
    pub needs: Needs,
    pub(crate) gaps: Notes<GapReason>,
    pub(crate) located: usize,
    /// What tracing took. If it ran out, areas are missing.
    pub(crate) work: Work,
}

impl Footprint {
    pub(crate) fn of_lock(scope: &Scope, evidence: &Evidence) -> Self {
        let claim = |locked: &LockedType| Claim {
            type_id: locked.type_id,
            mode: locked.judged_mode(),
            basis: Basis::Known,
        };
        let mut claims: Vec<_> = scope.types.iter().map(claim).collect();
        claims.sort_unstable();
        claims.dedup();
        let area = Area {
            change: None,
            claims: claims.into(),
            stretches: scope.stretches.clone(),
            stored: None,
            reached: None,
            depth: 0,
            relations_unknown: false,
        };
        let mut footprint = Self { areas: vec![area], network: scope.network, ..Self::default() };
        // The readers refuse such a proposal. One that is built in code must not pass either.
        if !scope.is_understood() {
            footprint.gaps.on_whole(GapReason::NoLocation, None);
        }
        let catalogue = evidence.catalogue();
        for locked in &scope.types {
            if !catalogue.is_empty() && catalogue.get(locked.type_id).is_none() {
                footprint.gaps.on_whole(GapReason::UnknownType, Some(locked.type_id.to_string()));
            }
        }
        footprint
    }

    pub fn of_change_set(set: &ChangeSet, evidence: &Evidence) -> Self {
        trace::trace(set, evidence)
    }

    /// The locks that claim exactly this footprint: one for each type and mode. `None` if they
    /// would have more than `most_stretches` in all.
    pub fn as_locks(&self, most_stretches: usize) -> Option<Vec<Scope>> {
        let (mut by_claim, mut room) = (BTreeMap::<_, Vec<Stretch>>::new(), most_stretches);
        for (claims, stretches) in self.by_claims() {
            room = room.checked_sub(claims.len().checked_mul(stretches.len())?)?;
            for claim in claims {
                by_claim.entry((claim.type_id, claim.mode)).or_default().extend(&stretches);
            }
        }
        let scope = |((type_id, mode), mut stretches)| {
            merge_stretches(&mut stretches);
            Scope { network: false, types: vec![LockedType::new(type_id, mode)], stretches }
        };
        Some(by_claim.into_iter().map(scope).collect())
    }

    /// The merged stretches of all areas that make the same claims, where there are any.
    pub(crate) fn by_claims(&self) -> BTreeMap<&[Claim], Vec<Stretch>> {
        let mut alike = BTreeMap::<_, Vec<Stretch>>::new();
        for area in self.areas.iter().filter(|area| !area.stretches.is_empty()) {
            alike.entry(&*area.claims).or_default().extend(&area.stretches);
        }
        alike.values_mut().for_each(merge_stretches);
        alike
    }

    /// How `object` leads to a claim on `type_id` in an area, unless the claim is its own.
    pub(crate) fn chain(
        &self,
        object: &ObjectRef,
        area: usize,
        type_id: Option<TypeId>,
    ) -> Option<Chain> {
        let mut at = &self.areas[area];
        let mut steps = Vec::new();
        if let (Some(own), Some(type_id)) = (at.object_type(), type_id)
            && own != type_id
        {
            steps.push(Step { link: Link::ParentType, type_id, id: None });
        }
        while let (Some((from, link)), Some(type_id)) = (at.reached, at.object_type())
            && steps.len() < LONGEST_CHAIN
        {
            steps.push(Step { link, type_id, id: at.stored.map(|(id, _)| id) });
            at = &self.areas[from];
        }
        steps.reverse();
        (!steps.is_empty()).then(|| Chain { object: object.clone(), omitted: at.depth, steps })
    }
}
