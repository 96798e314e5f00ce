//! Road references for link sequences, and back.

use veglas_core::{Segment, SequenceId, Stretch, merge_stretches};

use super::{Client, Error, Result, read_api::commas};
use crate::{
    http::Query,
    read::roads::{metres, read_segments},
    upper_case,
};

const SEGMENTS: &str = "/vegnett/api/v4/veglenkesekvenser/segmentert";
/// People type whole metres, and segments end between them.
const SLACK_METRES: f64 = 1.0;

impl Client {
    /// The road references along these link sequences.
    pub async fn segments(&self, sequences: &[SequenceId]) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        for batch in sequences.chunks(Self::IDS_AT_ONCE) {
            let found = self.segments_by(Query::default().with("ider", &commas(batch))).await?;
            segments.extend(found.into_iter().flatten());
        }
        Ok(segments)
    }

    /// The stretches that a road reference such as `EV6 S1D1 m200-450` covers. It is an error if the
    /// answer has only some of them, since a lock on those would pass for one on all.
    pub async fn locate(&self, reference: &str) -> Result<Vec<Stretch>> {
        let wanted = compact(reference);
        let query = Query::default().with("vegsystemreferanse", &wanted.replace('M', "m"));
        let not_covered = |found| Error::RoadNotCovered { reference: reference.into(), found };
        let segments: Option<Vec<_>> = self.segments_by(query).await?.into_iter().collect();
        let segments = segments.ok_or_else(|| not_covered(None))?;

        let mut stretches = Vec::new();
        match Metres::of(&wanted).filter(|_| !segments.is_empty()) {
            None => stretches.extend(segments.iter().map(|segment| segment.stretch)),
            Some(Metres { road, from, to }) => {
                let (own, others): (Vec<_>, Vec<_>) =
                    segments.iter().partition(|segment| compact(&segment.road) == road);
                match unbroken(&own) {
                    Some((low, high))
                        if low - SLACK_METRES <= from && to <= high + SLACK_METRES => {}
                    found => {
                        let whole =
                            |(low, high): (f64, f64)| (low.round() as u32, high.round() as u32);
                        return Err(not_covered(found.map(whole)));
                    }
                }
                // NVDB doesn't say whether it clips segments to the metres that were asked for.
                stretches.extend(own.iter().filter_map(|segment| segment.between(from, to)));
                stretches.extend(others.iter().map(|segment| segment.stretch));
            }
        }
        merge_stretches(&mut stretches);
        Ok(stretches)
    }

    /// One with no road reference is `None`.
    async fn segments_by(&self, query: Query) -> Result<Vec<Option<Segment>>> {
        let mut segments = Vec::new();
        self.pages(SEGMENTS, query, &mut |text| {
            let page = read_segments(text)?;
            segments.extend_from_slice(&page);
            Ok(page.len())
        })
        .await?;
        Ok(segments)
    }
}

/// A reference that ends with metres.
struct Metres<'a> {
    road: &'a str,
    from: f64,
    to: f64,
}

impl<'a> Metres<'a> {
    fn of(compact: &'a str) -> Option<Self> {
        let (road, range) = compact.rsplit_once('M')?;
        let (from, to) = range.split_once('-').unwrap_or((range, range));
        let (from, to) = (metres(from)?, metres(to)?);
        // A municipal road has its municipality's number in front, which its segments lack.
        let road = road.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(Self { road, from: from.min(to), to: from.max(to) })
    }
}

fn compact(reference: &str) -> String {
    upper_case(reference).replace(char::is_whitespace, "").replace('–', "-")
}

/// The lowest and the highest metre of the segments, if there is no hole between them.
fn unbroken(segments: &[&Segment]) -> Option<(f64, f64)> {
    let mut spans: Vec<_> = segments.iter().map(|segment| segment.metres).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.iter().try_fold(*spans.first()?, |(low, high), &(from, to)| {
        (from <= high + SLACK_METRES).then_some((low, high.max(to)))
    })
}
