//! Narrowing a list to a road or a municipality.

use std::{collections::BTreeSet, sync::Arc};

use veglas_api::Client;
use veglas_core::{RoadBatch, RoadQuery, Roads, Segment, SequenceId, Stretch, merge_stretches};
use veglas_nvdb::{client::Result, http::Query};

use super::text;

/// As the user has typed it. It is kept in the address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoadFilter {
    /// As much of a road reference as the user knows.
    pub road: String,
    /// Its number.
    pub municipality: String,
}

/// Where a [`RoadFilter`] leads, among some link sequences.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoadMatch {
    /// Sorted.
    pub places: Vec<Stretch>,
    /// Those of which it can't be said.
    pub unknown: BTreeSet<SequenceId>,
}

/// Which field can't be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistyped {
    Road,
    Municipality,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoadCriteria {
    road: Option<RoadQuery>,
    municipality: Option<u32>,
}

impl From<&Query> for RoadFilter {
    fn from(query: &Query) -> Self {
        Self { road: text(query, "road"), municipality: text(query, "municipality") }
    }
}

impl RoadFilter {
    pub fn to_query(&self) -> Query {
        Query::default().with("road", &self.road).with("municipality", &self.municipality)
    }

    /// `None` while both fields are empty.
    pub fn criteria(&self) -> std::result::Result<Option<RoadCriteria>, Mistyped> {
        let road = match self.road.trim() {
            "" => None,
            text => Some(RoadQuery::parse(text).ok_or(Mistyped::Road)?),
        };
        let municipality = match self.municipality.trim() {
            "" => None,
            text => Some(
                text.parse()
                    .ok()
                    .filter(|it| (100..10_000).contains(it))
                    .ok_or(Mistyped::Municipality)?,
            ),
        };
        Ok((road.is_some() || municipality.is_some())
            .then_some(RoadCriteria { road, municipality }))
    }
}

impl RoadCriteria {
    /// By the roads that are at hand.
    pub fn among(&self, sequences: &[SequenceId], roads: &Roads) -> RoadMatch {
        let can_tell = |it: &Arc<Segment>| {
            (self.road.is_none() || it.metering.is_some())
                && (self.municipality.is_none() || it.municipality.is_some())
        };
        let unknown = sequences.iter().copied().filter(|id| !roads.on(*id).any(can_tell)).collect();
        RoadMatch { places: self.places(sequences.iter().flat_map(|id| roads.on(*id))), unknown }
    }

    /// By asking a source that knows every road, and has too many to fetch.
    pub async fn ask(&self, sequences: &[SequenceId], client: &Client) -> Result<RoadMatch> {
        let RoadBatch { segments, .. } = match &self.road {
            Some(road) if road.names_a_section() => client.nvdb.segments_of(road).await?,
            road => client.nvdb.segments_among(sequences, road.as_ref(), self.municipality).await?,
        };
        Ok(RoadMatch { places: self.places(segments.iter()), unknown: BTreeSet::new() })
    }

    fn places<'a>(&self, segments: impl Iterator<Item = &'a Arc<Segment>>) -> Vec<Stretch> {
        let here = segments
            .filter(|it| self.municipality.is_none() || it.municipality == self.municipality);
        let part = |it: &Arc<Segment>| {
            self.road.as_ref().map_or(Some(it.stretch), |road| road.part_of(it))
        };
        let mut places = here.filter_map(part).collect();
        merge_stretches(&mut places);
        places
    }
}

impl RoadMatch {
    /// Whether something on these link sequences matches. `None` if that can't be said.
    pub fn admits(&self, sequences: &[SequenceId]) -> Option<bool> {
        let matches =
            |id: &SequenceId| self.places.binary_search_by_key(id, |it| it.sequence).is_ok();
        let is_unknown =
            sequences.is_empty() || sequences.iter().any(|id| self.unknown.contains(id));
        Some(sequences.iter().any(matches)).filter(|matches| *matches || !is_unknown)
    }
}
