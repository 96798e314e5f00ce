//! The objects that NVDB may trim to make room for a line (*overlappsautomatikk*).

use super::trace::Tracer;
use crate::{
    Action, GapReason, ObjectId, Operation, Rules, Search, State, Stretch, Topic, Work,
    merge_stretches,
};

impl Tracer<'_, '_> {
    /// `own` is the area of the change's own object.
    pub(super) fn neighbours(&mut self, own: usize) -> Vec<ObjectId> {
        let area = &self.footprint.areas[own];
        let mut lines = area.stretches.iter().filter(|stretch| !stretch.is_point());
        if self.evidence.rules() != Rules::Nvdb || lines.next().is_none() {
            return Vec::new();
        }
        let mut lines = area.stretches.clone();
        let stored = area.stored.map(|(_, count)| &lines[..count]);
        if !self.trims_neighbours(stored) {
            return Vec::new();
        }
        lines.retain(|stretch| !stretch.is_point());

        let (objects, type_id) = (self.evidence.objects(), self.change.type_id);
        if self.evidence.catalogue().is_sensitive(type_id) {
            self.gap(GapReason::SensitiveType, Some(type_id.to_string()));
        }
        let mut neighbours = Vec::new();
        for stretch in lines {
            let search = Search { type_id, stretch };
            let work = &self.footprint.work;
            objects.neighbours(search, work, |id| {
                work.spend(Work::ITEM);
                neighbours.push(id);
            });
            if !objects.has_searched(search) {
                self.footprint.needs.neighbours.push(search);
                self.gap(GapReason::NeighboursNotSearched, None);
            }
        }
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }

    /// `stored` is where the object lies today, if it was looked up.
    fn trims_neighbours(&mut self, stored: Option<&[Stretch]>) -> bool {
        let change = self.change;
        let makes_room = match change.operation {
            Operation::Register => true,
            Operation::Update | Operation::PartialUpdate => self.moves(stored),
            // A correction causes no follow-on updates, unless it asks for this one.
            Operation::Correct | Operation::PartialCorrect => change.overlap_automation,
            Operation::Close | Operation::Remove | Operation::Restore => false,
        };
        makes_room && (change.overlap_automation || self.type_always_trims())
    }

    fn moves(&self, stored: Option<&[Stretch]>) -> bool {
        let location = &self.change.location;
        let merged = |mut stretches: Vec<Stretch>| {
            merge_stretches(&mut stretches);
            stretches
        };
        // Look-ups are not read for lanes and sides, so naming one may be a move.
        let is_restated = !location.names_lanes
            && location.stretches.iter().all(|edit| edit.action != Some(Action::Delete))
            && stored.is_some_and(|stored| {
                let given = location.stretches.iter().map(|edit| edit.item).collect();
                merged(given) == merged(stored.to_vec())
            });
        !location.stretches.is_empty() && !is_restated
    }

    fn type_always_trims(&mut self) -> bool {
        let (evidence, type_id) = (self.evidence, self.change.type_id);
        let trims = evidence.catalogue().facts(type_id).trims_neighbours.read(|| {
            // A catalogue that failed to come is a gap for the whole set already.
            if evidence.state(Topic::Catalogue) != State::Failed {
                self.gap(GapReason::OverlapAutomationUnknown, Some(type_id.to_string()));
            }
        });
        trims == Some(&true)
    }
}
