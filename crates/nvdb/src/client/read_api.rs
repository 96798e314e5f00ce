//! Look-ups in the read API: objects, the catalogue and road references.

use veglas_core::{
    ChangeSet, Checker, LookupBatch, ObjectId, ObjectType, ObjectVersion, Order, Search, Segment,
    SequenceId, Stretch, merge_stretches,
};

use super::{Client, Error, JSON, Result, body};
use crate::{
    Input,
    http::{Query, Request},
    read::roads::{metres, read_next_page, read_segments},
    upper_case,
};

const OBJECTS: &str = "/uberiket/api/v1/vegobjekter";
const SEGMENTS: &str = "/vegnett/api/v4/veglenkesekvenser/segmentert";
/// NVDB doesn't say how many ids it takes. Its own clients ask for 100.
const BATCH: usize = 100;
const SEARCH_BATCH: usize = 40;

/// Is told how many look-ups are done of those known so far, and says whether to go on.
pub type LookupProgress<'a> = &'a dyn Fn(usize, usize) -> bool;

impl Client {
    pub async fn catalogue(&self) -> Result<Vec<ObjectType>> {
        let text = self
            .read_api("/datakatalog/api/v1/vegobjekttyper?inkluder=relasjonstyper,stedfesting")
            .await?;
        let types = Input::from_text(text)?.catalogue()?;
        if types.is_empty() && !self.is_engine() {
            return Err(crate::ReadError::from(crate::Problem::Missing("vegobjekttyper")).into());
        }
        Ok(types)
    }

    /// Adds to the checker what the sets need, following children as far as they go. Whatever a
    /// failure or a stop leaves out is a gap in the next verdict.
    pub async fn look_up(
        &self,
        checker: &mut Checker,
        sets: &[&ChangeSet],
        progress: LookupProgress<'_>,
    ) -> Result<()> {
        let (mut asked, mut searched) = (Vec::new(), Vec::new());
        loop {
            let (mut ids, mut searches) = (Vec::new(), Vec::new());
            for set in sets {
                let needs = checker.footprint(*set).needs;
                ids.extend(needs.ids.into_iter().filter(|id| asked.binary_search(id).is_err()));
                searches.extend(
                    needs
                        .neighbours
                        .into_iter()
                        .filter(|search| searched.binary_search(search).is_err()),
                );
            }
            ids.order_distinct();
            searches.order_distinct();
            let (mut done, known) = (
                asked.len() + searched.len(),
                asked.len() + searched.len() + ids.len() + searches.len(),
            );
            if done == known {
                return Ok(());
            }
            let mut go_on = |next: usize| {
                done += next;
                if progress(done - next, known) { Ok(()) } else { Err(Error::Stopped) }
            };
            for batch in ids.chunks(BATCH) {
                go_on(batch.len())?;
                checker.lookups.add(LookupBatch {
                    versions: self.objects(batch).await?,
                    searched: Vec::new(),
                });
            }
            for batch in searches
                .chunk_by(|a, b| a.type_id == b.type_id)
                .flat_map(|of_type| of_type.chunks(SEARCH_BATCH))
            {
                go_on(batch.len())?;
                checker.lookups.add(LookupBatch {
                    versions: self.neighbours(batch).await?,
                    searched: batch.to_vec(),
                });
            }
            asked.append(&mut ids);
            asked.order_distinct();
            searched.append(&mut searches);
            searched.order_distinct();
        }
    }

    /// The road references along these link sequences.
    pub async fn segments(&self, sequences: &[SequenceId]) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        for batch in sequences.chunks(BATCH) {
            segments.extend(self.segments_by(Query::default().with("ider", &commas(batch))).await?);
        }
        Ok(segments)
    }

    /// The stretches that a road reference such as `EV6 S1D1 m200-450` covers.
    pub async fn locate(&self, reference: &str) -> Result<Vec<Stretch>> {
        let compact =
            |text: &str| upper_case(text).replace(char::is_whitespace, "").replace('–', "-");
        let wanted = compact(reference);
        let range = wanted.rsplit_once('M').and_then(|(road, range)| {
            let (from, to) = range.split_once('-').unwrap_or((range, range));
            // A municipal road has its municipality's number in front, which its segments lack.
            Some((
                road.trim_start_matches(|c: char| c.is_ascii_digit()),
                metres(from)?,
                metres(to)?,
            ))
        });
        let segments = self
            .segments_by(Query::default().with("vegsystemreferanse", &wanted.replace('M', "m")))
            .await?;
        // NVDB doesn't say whether it clips segments to the metres that were asked for.
        let clipped = |segment: &Segment| match range {
            Some((road, from, to)) if compact(&segment.road) == road => {
                segment.between(from.min(to), from.max(to))
            }
            _ => Some(segment.stretch),
        };
        let mut stretches = segments.iter().filter_map(clipped).collect();
        merge_stretches(&mut stretches);
        Ok(stretches)
    }

    /// Every version of each object.
    async fn objects(&self, ids: &[ObjectId]) -> Result<Vec<ObjectVersion>> {
        self.versions_by(
            Query::default()
                .with("ider", &commas(ids))
                .with("inkluder", "stedfesting,gyldighetsperiode,barn"),
        )
        .await
    }

    /// A search gives only the versions that lie there, so what it finds is then fetched whole.
    async fn neighbours(&self, searches: &[Search]) -> Result<Vec<ObjectVersion>> {
        // A step wider, to find those that only touch.
        let places =
            commas(&searches.iter().map(|search| search.stretch.widened()).collect::<Vec<_>>());
        let query = Query::default()
            .with("typeIder", &searches[0].type_id.to_string())
            .with("stedfesting", &places);
        let mut ids: Vec<_> =
            self.versions_by(query).await?.into_iter().map(|found| found.id).collect();
        ids.order_distinct();
        let mut versions = Vec::new();
        for batch in ids.chunks(BATCH) {
            versions.extend(self.objects(batch).await?);
        }
        Ok(versions)
    }

    async fn versions_by(&self, query: Query) -> Result<Vec<ObjectVersion>> {
        let mut versions = Vec::new();
        self.pages(OBJECTS, query, &mut |text| {
            let page = Input::from_text(text)?.lookups()?.versions;
            versions.extend_from_slice(&page);
            Ok(page.len())
        })
        .await?;
        Ok(versions)
    }

    async fn segments_by(&self, query: Query) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        self.pages(SEGMENTS, query, &mut |text| {
            let page = read_segments(text)?;
            segments.extend(page.iter().flatten().cloned());
            Ok(page.len())
        })
        .await?;
        Ok(segments)
    }

    /// `take` says how many entries a page had. The last can be empty and still name a next one.
    async fn pages(
        &self,
        path: &str,
        query: Query,
        take: &mut dyn FnMut(&str) -> Result<usize>,
    ) -> Result<()> {
        let mut query = query.with("antall", "1000");
        loop {
            let text = self.read_api(&format!("{path}{query}")).await?;
            match read_next_page(&text).map(|next| (take(&text), next))? {
                (Ok(1..), Some(next)) if query.get("start") == Some(&next) => {
                    return Err(crate::ReadError::from(crate::Problem::Repeated(
                        "metadata.neste.start",
                    ))
                    .into());
                }
                (Ok(1..), Some(next)) => query = query.with("start", &next),
                (last, _) => return last.map(drop),
            }
        }
    }

    /// NVDB's read API is open, so it is sent a token only if it asks for one.
    async fn read_api(&self, path: &str) -> Result<String> {
        let request =
            Request::new("GET", format!("{}{path}", self.read_base)).header("Accept", JSON);
        if !self.is_engine() {
            match body(self.exchange(request.clone(), None).await?) {
                Err(Error::SignedOut) => {}
                answer => return answer,
            }
        }
        self.send(request).await
    }
}

fn commas(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}
