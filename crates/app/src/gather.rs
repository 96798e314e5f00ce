//! Gathering evidence, from files or from a source.

use std::{collections::BTreeSet, sync::Arc};

use futures_util::future::try_join;
use veglas_api::Client;
use veglas_core::{
    ChangeSet, Evidence, Footprint, LockList, Needs, ObjectId, Origin, Proposal, RoadBatch, Roads,
    Rules, Search, SequenceId, State, Topic, TypeId, TypedId,
};
use veglas_nvdb::{
    Document,
    client::{Client as NvdbClient, Error, Result},
};

use crate::{
    contents::Contents,
    patience::{self, deadline, patiently, until},
};

/// The lanes along each link sequence take a request, and NVDB allows 40 a second.
const MOST_SEARCHED: usize = 200;

/// A proposal among the documents adds nothing.
pub fn from_files(rules: Rules, files: impl IntoIterator<Item = (Origin, Document)>) -> Evidence {
    let mut evidence = Evidence::new(rules);
    for (origin, document) in files {
        document.add_to(&mut evidence, origin);
    }
    evidence
}

/// Adds one more page of the list, or locks that have been taken since it was read. Either takes
/// the place of a known lock with the same id, and only a page can make the list complete.
pub fn add_to_list(evidence: &mut Evidence, origin: Origin, list: LockList) {
    let had_list = evidence.state(Topic::Locks) != State::Missing;
    evidence.amend_locks(list.locks().to_vec(), &[]);
    match list.total() {
        Some(_) => evidence.add_locks(origin, list),
        None if had_list => {}
        None => evidence.add_locks(origin, LockList::page(list.into_locks(), None)),
    }
}

/// For what is read from a source now.
pub fn origin(client: &Client) -> Origin {
    Origin { time: Some(client.nvdb.transport().now()), ..Origin::named(client.nvdb.base()) }
}

/// What a source gave, and why the rest did not come.
pub struct Gathered {
    pub evidence: Evidence,
    pub failures: Vec<Error>,
}

/// Reads all that bears on the sets. Without the locks there is nothing to judge by, so that is an
/// error. Any other failure is a gap in the evidence.
pub async fn from_source(
    client: &Client,
    sets: &[&ChangeSet],
    progress: &dyn Fn(Progress),
) -> Result<Gathered> {
    let origin = origin(client);
    let (mut evidence, mut failures) = (Evidence::new(client.capabilities().rules), Vec::new());
    evidence.add_locks(origin.clone(), client.locks().await?);
    match client.nvdb.catalogue().await {
        Ok(types) => evidence.add_catalogue(origin, types),
        Err(error) => {
            evidence.add_failure(Topic::Catalogue);
            failures.push(error);
        }
    }
    failures.extend(look_up(client, &mut evidence, sets, progress).await.err());
    Ok(Gathered { evidence, failures })
}

/// How looking up is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    /// How many look-ups are known of so far. Each answer can name more.
    pub known: usize,
    /// The source is overdue with the next answer.
    pub is_silent: bool,
}

/// Adds the objects that the sets need, following children as far as they go. Whatever a failure
/// leaves out is a gap in the next assessment, and so is what is left if the future is dropped.
pub async fn look_up(
    client: &Client,
    evidence: &mut Evidence,
    sets: &[&ChangeSet],
    report: &dyn Fn(Progress),
) -> Result<()> {
    let origin = origin(client);
    let (mut asked, mut progress) = (Asked::default(), Progress::default());
    loop {
        let Needs { ids, neighbours, parents } = asked.still_needed(evidence, sets);
        progress.known += ids.len() + neighbours.len() + parents.len();
        if progress.done == progress.known {
            return Ok(());
        }
        let mut step = |count: usize| {
            let before = progress;
            report(before);
            progress.done += count;
            move || report(Progress { is_silent: true, ..before })
        };
        for some in ids.chunks(NvdbClient::IDS_AT_ONCE) {
            let answer = patiently(client, client.nvdb.objects(some), step(some.len())).await;
            let batch = answer.inspect_err(|_| evidence.add_failure(Topic::Objects))?;
            evidence.add_objects(origin.clone(), batch);
        }
        let by_type = neighbours.chunk_by(|a, b| a.type_id == b.type_id);
        for some in by_type.flat_map(|of_type| of_type.chunks(NvdbClient::SEARCHES_AT_ONCE)) {
            let answer = patiently(client, client.nvdb.neighbours(some), step(some.len())).await;
            let batch = answer.inspect_err(|_| evidence.add_failure(Topic::Objects))?;
            evidence.add_objects(origin.clone(), batch);
        }
        let by_type = parents.chunk_by(|a, b| a.type_id == b.type_id);
        for some in by_type.flat_map(|of_type| of_type.chunks(NvdbClient::IDS_AT_ONCE)) {
            let ids: Vec<_> = some.iter().map(|child| child.id).collect();
            let answer =
                patiently(client, client.nvdb.parents(some[0].type_id, &ids), step(ids.len()));
            // Not every source gives parents. Without them, the report lists them as unchecked.
            if let Ok(batch) = answer.await {
                evidence.add_objects(origin.clone(), batch);
            }
        }
    }
}

/// What has been asked for already. A source that lacks it once will lack it again.
#[derive(Default)]
struct Asked {
    ids: BTreeSet<ObjectId>,
    neighbours: BTreeSet<Search>,
    parents: BTreeSet<TypedId>,
}

impl Asked {
    fn still_needed(&mut self, evidence: &Evidence, sets: &[&ChangeSet]) -> Needs {
        let mut new = Needs::default();
        for set in sets {
            let Needs { ids, neighbours, parents } = Footprint::of_change_set(set, evidence).needs;
            new.ids.extend(ids.into_iter().filter(|id| self.ids.insert(*id)));
            new.neighbours.extend(neighbours.into_iter().filter(|it| self.neighbours.insert(*it)));
            new.parents.extend(parents.into_iter().filter(|child| self.parents.insert(*child)));
        }
        new.tidy();
        new
    }
}

/// Adds the road references along these link sequences, where the source has any.
pub async fn name_roads(client: &Client, evidence: &mut Evidence, mut sequences: Vec<SequenceId>) {
    let roads = Arc::clone(evidence.roads());
    sequences.retain(|id| roads.on(*id).next().is_none() && !roads.is_searched(*id));
    sequences.sort_unstable();
    sequences.dedup();
    add_roads(client, evidence, client.nvdb.segments(&sequences)).await;
}

/// Adds the roads that a verdict on the proposal can turn on.
pub async fn search_roads(client: &Client, evidence: &mut Evidence, proposal: &Proposal) {
    let (sequences, known) = (roads_to_search(evidence, proposal), Arc::clone(evidence.roads()));
    add_roads(client, evidence, with_lanes(client, &known, sequences)).await;
}

/// A source that has failed once isn't waited for again. Without its roads, places keep their
/// fractions, and a lock that could lie on another level is a gap.
async fn add_roads(
    client: &Client,
    evidence: &mut Evidence,
    reading: impl Future<Output = Result<RoadBatch>>,
) {
    let has_failed = matches!(evidence.state(Topic::Roads), State::Failed | State::Partial);
    if has_failed || !client.capabilities().road_references {
        return;
    }
    match until(deadline(client, patience::NVDB_MS), reading).await {
        Some(Ok(batch)) if batch.is_empty() => {}
        Some(Ok(batch)) => evidence.add_roads(origin(client), batch),
        Some(Err(_)) | None => evidence.add_failure(Topic::Roads),
    }
}

/// None where roads change no verdict, or where they would take too long to ask for.
pub fn roads_to_search(evidence: &Evidence, proposal: &Proposal) -> Vec<SequenceId> {
    let sequences = (evidence.rules() == Rules::Nvdb).then(|| evidence.sequences_of(proposal));
    sequences.filter(|all| all.len() <= MOST_SEARCHED).unwrap_or_default()
}

/// These link sequences, the main roads that they lie on, and every carriageway and lane along either.
pub(crate) async fn with_lanes(
    client: &Client,
    known: &Roads,
    mut sequences: Vec<SequenceId>,
) -> Result<RoadBatch> {
    let mut found = Roads::default();
    // One round for each level.
    for _ in 0..3 {
        sequences.retain(|id| !known.is_searched(*id) && !found.is_searched(*id));
        let (mut own, lanes) =
            try_join(client.nvdb.segments(&sequences), client.nvdb.lanes(&sequences)).await?;
        own.append(lanes);
        found.add(RoadBatch { searched: sequences.clone(), ..own });
        sequences = found.mains_of(&sequences);
    }
    Ok(found.to_batch())
}

/// Adds the names of these types' properties. A failure only leaves their ids.
pub async fn name_properties(client: &Client, evidence: &mut Evidence, types: BTreeSet<TypeId>) {
    for id in types {
        if evidence.catalogue().get(id).is_some_and(|known| known.properties.is_empty())
            && let Some(Ok(properties)) =
                until(deadline(client, patience::NVDB_MS), client.nvdb.property_types(id)).await
        {
            evidence.name_properties(id, properties);
        }
    }
}

/// Adds the road references and the names of properties that a set's rows need.
pub async fn name_contents(client: &Client, contents: &mut Contents) {
    let sequences = contents.sequences();
    let types = contents.changes().iter().map(|change| change.type_id).collect();
    name_roads(client, &mut contents.evidence, sequences).await;
    name_properties(client, &mut contents.evidence, types).await;
}
