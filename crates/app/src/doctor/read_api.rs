//! What is assumed of the read API.

use std::{collections::BTreeSet, sync::Arc};

use veglas_api::Client;
use veglas_core::{Evidence, ObjectId, Rules, Segment, SequenceId};
use veglas_nvdb::{
    client::{Client as NvdbClient, Result},
    http::Request,
};

use super::{Outcome, broken, holds, untried};

pub(super) async fn is_open(client: &Client) -> Result<Outcome> {
    if client.capabilities().rules != Rules::Nvdb {
        return untried("a Veglås server asks for a token everywhere");
    }
    let address = format!("{}/uberiket/api/v1/vegobjekter?ider=1", client.nvdb.read_base());
    match client
        .nvdb
        .exchange(Request::new("GET", address).header("Accept", "application/json"), None)
        .await?
        .status
    {
        200 => holds("it answers without a token"),
        status => broken(format!("it answers {status} without a token")),
    }
}

pub(super) async fn catalogue(client: &Client) -> Result<Outcome> {
    let types = client.nvdb.catalogue().await?;
    match (
        types.len(),
        types.iter().filter(|it| !it.parents.is_known() || !it.trims_neighbours.is_known()).count(),
    ) {
        (0, _) => untried("it is empty"),
        (all, odd) if odd * 2 > all => {
            broken(format!("{odd} of {all} types lack their relations or their stedfesting"))
        }
        (all, odd) => holds(format!(
            "{} of {all} types have their relations and their stedfesting",
            all - odd
        )),
    }
}

/// The real ids come last in a full request, where a shorter limit would cut them off.
pub(super) async fn lookups(client: &Client, stored: &[ObjectId]) -> Result<Outcome> {
    let real = &stored[..stored.len().min(10)];
    let padding = (1..)
        .map(ObjectId)
        .filter(|id| !real.contains(id))
        .take(NvdbClient::IDS_AT_ONCE - real.len());
    let together = client
        .nvdb
        .objects(&padding.chain(real.iter().copied()).collect::<Vec<_>>())
        .await?
        .versions;
    if real.is_empty() {
        return untried("100 ids are taken at once, but no change set names a stored object");
    }
    let alone = client.nvdb.objects(real).await?.versions;
    let odd = alone
        .iter()
        .filter(|it| !it.location.is_known() || !it.children.is_known() || !it.period.is_known())
        .count();
    match alone.len() {
        0 => broken("none of the stored objects that change sets name is found"),
        _ if !alone.iter().all(|it| together.contains(it)) => {
            broken("objects are lost when 100 ids are asked for at once")
        }
        all if odd > 0 => {
            broken(format!("{odd} of {all} versions lack their location, children or dates"))
        }
        all => holds(format!("each version is whole, also among 100 ids ({all} read)")),
    }
}

pub(super) async fn parents(
    client: &Client,
    evidence: &Evidence,
    stored: &[ObjectId],
) -> Result<Outcome> {
    let latest = stored.iter().filter_map(|id| evidence.objects().latest(*id));
    let mut ties =
        latest.flat_map(|parent| parent.known_children().map(|child| (parent.id, child)));
    let Some((parent, child)) =
        ties.find_map(|(parent, child)| Some((parent, evidence.objects().latest(child)?)))
    else {
        return untried("no waiting set names an object with a child");
    };
    let listed = client.nvdb.parents(child.type_id, &[child.id]).await?.parents;
    match listed.iter().any(|(_, parents)| parents.iter().any(|(_, id)| *id == parent)) {
        true => holds("a child names the parent that names it"),
        false => broken("relasjoner.foreldre lacks a parent"),
    }
}

pub(super) async fn roads(client: &Client, sequences: &[SequenceId]) -> Result<Outcome> {
    let segments = client.nvdb.segments(sequences).await?.segments;
    let Some(first) = segments.first() else {
        return untried("no segment was found for any lock or waiting set");
    };
    let lacks = |has: fn(&Arc<Segment>) -> bool| !segments.iter().any(has);
    let has_direction =
        |it: &Arc<Segment>| it.metering.as_ref().is_some_and(|it| it.rising.is_some());
    let elsewhere = client.nvdb.segments_among(sequences, None, Some(9999)).await?.segments;
    let here = client.nvdb.segments_among(sequences, None, first.municipality).await?.segments;
    let lanes = client.nvdb.lanes(&[first.stretch.sequence]).await?.segments;
    let asked = BTreeSet::from_iter(sequences);
    let faults = [
        (lacks(has_direction), "no segment has metres with a direction"),
        (lacks(|it| it.course().is_some()), "no segment has geometry that can be used"),
        (lacks(|it| it.level.is_some()), "no segment has a detaljnivå that is known"),
        (
            !elsewhere.is_empty()
                || here.is_empty()
                || here.iter().any(|it| !asked.contains(&it.stretch.sequence)),
            "ider and kommune don't filter together",
        ),
        (
            lanes.iter().any(|it| {
                it.main.is_none_or(|main| main.stretch.sequence != first.stretch.sequence)
            }),
            "superid gives segments that lie on other roads",
        ),
    ];
    match faults.into_iter().find(|(is_so, _)| *is_so) {
        Some((_, fault)) => broken(fault),
        None => {
            holds(format!("segments have metres, geometry and levels ({} read)", segments.len()))
        }
    }
}
