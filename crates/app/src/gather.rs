//! Gathering evidence, from files or from a source.

use std::collections::BTreeSet;

use veglas_api::Client;
use veglas_core::{
    ChangeSet, Evidence, Footprint, LockList, Needs, ObjectId, Origin, Rules, Search, SequenceId,
    State, Topic, TypeId, TypedId,
};
use veglas_nvdb::{
    Document,
    client::{Client as NvdbClient, Error, Result},
};

use crate::{
    contents::Contents,
    patience::{self, deadline, patiently, until},
};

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

/// Adds the road references along these link sequences, where the source has any. They only name
/// places, so a verdict doesn't wait long for them.
pub async fn name_roads(client: &Client, evidence: &mut Evidence, mut sequences: Vec<SequenceId>) {
    sequences
        .retain(|id| client.capabilities().road_references && evidence.roads().on(*id).is_empty());
    sequences.sort_unstable();
    sequences.dedup();
    if sequences.is_empty() || evidence.state(Topic::Roads) == State::Failed {
        return;
    }
    match until(deadline(client, patience::NVDB_MS), client.nvdb.segments(&sequences)).await {
        Some(Ok(segments)) => evidence.add_roads(origin(client), segments),
        Some(Err(_)) | None => evidence.add_failure(Topic::Roads),
    }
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
