//! The segments along one link sequence, found by place.

use std::sync::Arc;

use super::Segment;
use crate::{Position, Stretch};

#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    /// By place. They may overlap, as a link and its segments do.
    entries: Vec<(Stretch, Arc<Segment>)>,
    /// For each entry, how far it or any before it reaches.
    reach: Vec<Position>,
}

impl Spans {
    pub fn new(mut entries: Vec<(Stretch, Arc<Segment>)>) -> Self {
        entries.sort_by_key(|(stretch, _)| *stretch);
        let reach = entries.iter().scan(Position::START, |reach, (stretch, _)| {
            *reach = stretch.to.max(*reach);
            Some(*reach)
        });
        Self { reach: reach.collect(), entries }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Segment>> {
        self.entries.iter().map(|(_, segment)| segment)
    }

    /// Those that overlap or touch `wanted`, by place.
    pub fn meeting(&self, wanted: Stretch) -> impl Iterator<Item = &Arc<Segment>> {
        let first = self.reach.partition_point(|reach| *reach < wanted.from);
        let begun = self.entries[first..].iter().take_while(move |(it, _)| it.from <= wanted.to);
        begun.filter(move |(it, _)| it.to >= wanted.from).map(|(_, segment)| segment)
    }
}
