//! Roads from the read API: by link sequence, by reference and by area.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use veglas_core::{RoadBatch, RoadQuery, SequenceId, Shortfall, Stretch};
use veglas_geo::Rect;

use super::{Client, Error, REQUESTS_AT_ONCE, Result, read_api::commas};
use crate::{Input, http::Query};

const SEGMENTS: &str = "/vegnett/api/v4/veglenkesekvenser/segmentert";

impl Client {
    /// The segments of these link sequences.
    pub async fn segments(&self, sequences: &[SequenceId]) -> Result<RoadBatch> {
        self.segments_among(sequences, None, None).await
    }

    /// Just those of them that lie on a road, in a municipality, or both.
    pub async fn segments_among(
        &self,
        sequences: &[SequenceId],
        road: Option<&RoadQuery>,
        municipality: Option<u32>,
    ) -> Result<RoadBatch> {
        let filter = Query::default()
            .with("vegsystemreferanse", &road.map(ToString::to_string).unwrap_or_default())
            .with("kommune", &municipality.map(|it| it.to_string()).unwrap_or_default());
        let queries = sequences
            .chunks(Self::IDS_AT_ONCE)
            .map(|ids| filter.clone().with("ider", &commas(ids)));
        self.segments_by_each(queries).await
    }

    /// The carriageways and lanes along these link sequences. Each takes a request of its own.
    pub async fn lanes(&self, mains: &[SequenceId]) -> Result<RoadBatch> {
        self.segments_by_each(
            mains.iter().map(|id| Query::default().with("superid", &id.to_string())),
        )
        .await
    }

    pub async fn segments_of(&self, road: &RoadQuery) -> Result<RoadBatch> {
        self.segments_by(Query::default().with("vegsystemreferanse", &road.to_string())).await
    }

    /// The segments in a box in UTM zone 33, and whether they are all. It stops at about `most`.
    pub async fn segments_within(&self, area: Rect, most: usize) -> Result<(RoadBatch, bool)> {
        let corners =
            [area.min().x.floor(), area.min().y.floor(), area.max().x.ceil(), area.max().y.ceil()];
        let mut found = RoadBatch::default();
        let query = Query::default().with("kartutsnitt", &commas(&corners));
        match self.pages(SEGMENTS, query, &mut |text| add_page(text, &mut found, most)).await {
            Err(Error::Stopped) => Ok((found, false)),
            outcome => outcome.map(|()| (found, true)),
        }
    }

    /// The stretches that a road reference covers. It is an error if the answer has only some of them.
    pub async fn locate(&self, road: &RoadQuery) -> Result<Vec<Stretch>> {
        let found = self.segments_of(road).await?.segments;
        let found: Vec<_> = found.iter().map(Arc::as_ref).collect();
        let located = match found.iter().all(|segment| segment.metering.is_some()) {
            true => road.locate(&found),
            false => Err(Shortfall::InPieces),
        };
        located
            .map_err(|shortfall| Error::RoadNotCovered { reference: road.to_string(), shortfall })
    }

    async fn segments_by_each(&self, queries: impl Iterator<Item = Query>) -> Result<RoadBatch> {
        let answers =
            stream::iter(queries).map(|query| self.segments_by(query)).buffered(REQUESTS_AT_ONCE);
        let join = async |mut all: RoadBatch, more| {
            all.append(more);
            Ok(all)
        };
        answers.try_fold(RoadBatch::default(), join).await
    }

    async fn segments_by(&self, query: Query) -> Result<RoadBatch> {
        let mut found = RoadBatch::default();
        self.pages(SEGMENTS, query, &mut |text| add_page(text, &mut found, usize::MAX)).await?;
        Ok(found)
    }
}

/// Says how many entries the page had.
fn add_page(text: &str, found: &mut RoadBatch, most: usize) -> Result<usize> {
    let mut page = Input::from_text(text)?.roads()?.segments;
    let entries = page.len();
    found.segments.append(&mut page);
    if found.segments.len() < most { Ok(entries) } else { Err(Error::Stopped) }
}
