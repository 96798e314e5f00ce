//! Look-ups in the read API. Each gives a whole answer, or an error.

use std::collections::HashSet;

use veglas_core::{Fact, LookupBatch, ObjectId, ObjectType, PropertyType, Search, TypeId};

use super::{Client, Error, JSON, Result, body};
use crate::{
    Cursor, Input, Problem, ReadError, StoredProperties,
    http::{Query, Request},
    limits,
    read::{catalogue::read_types, paging::Paging},
    read_properties,
};

const OBJECTS: &str = "/uberiket/api/v1/vegobjekter";
const ENRICHED_OBJECTS: &str = "/vegobjekter/api/v4/vegobjekter";
/// A source that names a new page this often without giving anything is going in circles.
const MOST_EMPTY_PAGES: usize = 100;

impl Client {
    /// NVDB doesn't say how many ids it takes. Its own clients ask for 100.
    pub const IDS_AT_ONCE: usize = 100;
    pub const SEARCHES_AT_ONCE: usize = 40;

    pub async fn catalogue(&self) -> Result<Vec<ObjectType>> {
        let text = self
            .read_api("/datakatalog/api/v1/vegobjekttyper?inkluder=relasjonstyper,stedfesting")
            .await?;
        let types = Input::from_text(text)?.catalogue()?;
        if types.is_empty() && self.quirks.get().always_has_catalogue {
            return Err(unreadable(Problem::Missing("vegobjekttyper")));
        }
        Ok(types)
    }

    /// They are most of the catalogue's size, so they are read for one type at a time.
    pub async fn property_types(&self, id: TypeId) -> Result<Vec<PropertyType>> {
        let text = self
            .read_api(&format!("/datakatalog/api/v1/vegobjekttyper/{id}?inkluder=egenskapstyper"))
            .await?;
        Ok(read_types(&mut Cursor::new(&text, 0)?)?
            .pop()
            .map(|it| it.properties)
            .unwrap_or_default())
    }

    /// Every version of one object, oldest first.
    pub async fn properties(&self, id: ObjectId) -> Result<Vec<StoredProperties>> {
        let query = Query::default().with("ider", &id.to_string()).with("inkluder", "egenskaper");
        let mut found = Vec::new();
        self.pages(OBJECTS, query, &mut |text| {
            let input = Input::from_text(text)?;
            let (batch, spans) = input.lookups_with_spans()?;
            for (stored, span) in batch.versions.iter().zip(spans) {
                let properties = read_properties(input.text(), span.start)?;
                found.push(StoredProperties {
                    id: stored.id,
                    version: stored.version,
                    type_id: stored.type_id,
                    properties,
                });
            }
            Ok(batch.versions.len())
        })
        .await?;
        found.retain(|stored| stored.id == id);
        found.sort_by_key(|stored| stored.version);
        Ok(found)
    }

    /// Every version of each object that the source has.
    pub async fn objects(&self, ids: &[ObjectId]) -> Result<LookupBatch> {
        let query = Query::default()
            .with("ider", &commas(ids))
            .with("inkluder", "stedfesting,gyldighetsperiode,barn");
        let mut batch = self.objects_by(OBJECTS, query).await?;
        let omits_empty = self.quirks.get().omits_empty_locations;
        for stored in batch.versions.iter_mut().filter(|_| omits_empty) {
            if stored.location == Fact::UNKNOWN {
                stored.location = Fact::known(Vec::new());
            }
        }
        Ok(batch)
    }

    /// The objects of one type in these places. A search gives only the versions that lie there, so
    /// what it finds is then fetched whole. It counts as made only if all of that comes.
    pub async fn neighbours(&self, searches: &[Search]) -> Result<LookupBatch> {
        let Some(first) = searches.first() else { return Ok(LookupBatch::default()) };
        // A step wider, to find those that only touch.
        let places: Vec<_> = searches.iter().map(|search| search.stretch.widened()).collect();
        let query = Query::default()
            .with("typeIder", &first.type_id.to_string())
            .with("stedfesting", &commas(&places));
        let found = self.objects_by(OBJECTS, query).await?.versions;
        let mut ids: Vec<_> = found.iter().map(|stored| stored.id).collect();
        ids.sort_unstable();
        ids.dedup();

        let mut batch = LookupBatch::default();
        for some in ids.chunks(Self::IDS_AT_ONCE) {
            batch.append(self.objects(some).await?);
        }
        let placed = batch.versions.iter().filter(|stored| !stored.known_stretches().is_empty());
        let placed: HashSet<_> = placed.map(|stored| (stored.id, stored.version)).collect();
        if found.iter().all(|stored| placed.contains(&(stored.id, stored.version))) {
            batch.searched = searches.to_vec();
        }
        Ok(batch)
    }

    /// The parents of objects of one type, and nothing else about them.
    pub async fn parents(&self, type_id: TypeId, ids: &[ObjectId]) -> Result<LookupBatch> {
        let query =
            Query::default().with("ider", &commas(ids)).with("inkluder", "metadata,relasjoner");
        let found = self.objects_by(&format!("{ENRICHED_OBJECTS}/{type_id}"), query).await?;
        Ok(LookupBatch { parents: found.parents, ..LookupBatch::default() })
    }

    async fn objects_by(&self, path: &str, query: Query) -> Result<LookupBatch> {
        let mut batch = LookupBatch::default();
        self.pages(path, query, &mut |text| {
            let page = Input::from_text(text)?.lookups()?;
            let entries = page.versions.len();
            // A page alone may be cut short, but all of them are followed here.
            batch.append(LookupBatch { cut_short: Vec::new(), searched: Vec::new(), ..page });
            Ok(entries)
        })
        .await?;
        Ok(batch)
    }

    /// `take` says how many entries a page had. An empty page ends the answer, unless it names a
    /// new page after it.
    pub(super) async fn pages(
        &self,
        path: &str,
        query: Query,
        take: &mut dyn FnMut(&str) -> Result<usize>,
    ) -> Result<()> {
        let mut query = query.with("antall", "1000");
        let (mut cursors, mut found, mut stated, mut empty_pages) = (HashSet::new(), 0, 0, 0);
        loop {
            let text = self.read_api(&format!("{path}{query}")).await?;
            let (entries, paging) = (take(&text)?, Paging::of_page(&text)?);
            if let Some(stated) = paging.returned.filter(|_| paging.is_short(entries)) {
                return Err(unreadable(Problem::Miscounted { stated, found: entries }));
            }
            found += entries;
            stated = paging.total.unwrap_or(0).max(stated);
            empty_pages += usize::from(entries == 0);
            let is_end = |next: &String| entries == 0 && query.get("start") == Some(next);
            match paging.next.filter(|next| !is_end(next)) {
                None if found < stated => {
                    return Err(unreadable(Problem::Miscounted { stated, found }));
                }
                None => return Ok(()),
                Some(_) if found > limits::ENTRIES => return Err(unreadable(Problem::TooMany)),
                Some(next) if empty_pages > MOST_EMPTY_PAGES || !cursors.insert(next.clone()) => {
                    return Err(unreadable(Problem::Repeated("metadata.neste.start")));
                }
                Some(next) => query = query.with("start", &next),
            }
        }
    }

    /// NVDB's read API is open, so it is sent a token only if it asks for one.
    async fn read_api(&self, path: &str) -> Result<String> {
        let request =
            Request::new("GET", format!("{}{path}", self.read_base)).header("Accept", JSON);
        if self.quirks.get().has_open_read_api {
            match body(self.exchange(request.clone(), None).await?) {
                Err(Error::SignedOut) => {}
                answer => return answer,
            }
        }
        self.send(request).await
    }
}

fn unreadable(problem: Problem) -> Error {
    ReadError::from(problem).into()
}

pub(super) fn commas(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}
