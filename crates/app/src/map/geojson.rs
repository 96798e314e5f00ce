//! A scene as GeoJSON (RFC 7946). Its properties are flat, so that a GIS makes columns of them.

use serde::Serialize;
use veglas_core::{
    Assessment, Certainty, Evidence, LockId, Position, Reason, SequenceId, TypeId, Verdict,
};
use veglas_geo::{GeoJsonGeometry, to_geojson};

use super::{Feature, Role, Scene, Unplaced};

#[derive(Default, Serialize)]
#[serde(tag = "type", rename = "FeatureCollection")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FeatureCollection"))]
pub struct GeoJson {
    /// The worst, where there are several proposals. The features alone never say that all is clear.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub verdict: Option<Verdict>,
    /// The locks are invented.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub example: bool,
    pub unplaced: Unplaced,
    /// The objects and the pieces of road whose geometry could not be used.
    #[serde(rename = "badGeometry")]
    pub bad_geometry: Vec<String>,
    pub features: Vec<GeoJsonFeature>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "Feature")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Feature"))]
pub struct GeoJsonFeature {
    pub properties: GeoJsonProperties,
    #[cfg_attr(feature = "typescript", ts(type = "{ type: string, coordinates: unknown[] }"))]
    pub geometry: GeoJsonGeometry,
}

/// Every feature has each of these, with null for what doesn't apply to it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GeoJsonProperties {
    pub role: Role,
    pub lock_id: Option<LockId>,
    pub owner: Option<String>,
    pub certainty: Option<Certainty>,
    pub reason: Option<Reason>,
    pub type_id: Option<TypeId>,
    /// An object's tempId or nvdbId. An overlap has all of its own, parted by commas.
    pub object: Option<String>,
    /// Road references, parted by semicolons.
    pub road: Option<String>,
    pub sequence: Option<SequenceId>,
    pub from: Option<Position>,
    pub to: Option<Position>,
    /// The shape is an object's own, and doesn't follow the road.
    pub own_geometry: bool,
    /// Only the command gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub file: Option<String>,
}

impl GeoJson {
    /// `assessment` is what the scene is of, unless that is just some of the evidence's locks.
    pub fn of(scene: &Scene, evidence: &Evidence, assessment: Option<&Assessment>) -> Self {
        let feature = |it: &Feature| {
            Some(GeoJsonFeature {
                properties: properties(it, evidence, assessment),
                geometry: to_geojson(&it.shape)?,
            })
        };
        Self {
            verdict: assessment.map(Assessment::verdict),
            example: evidence.is_example(),
            unplaced: scene.unplaced.clone(),
            bad_geometry: scene.flaws.iter().map(|(whose, _)| whose.name()).collect(),
            features: scene.features.iter().filter_map(feature).collect(),
        }
    }

    /// Takes in what is drawn of one more file.
    pub fn append(&mut self, file: &str, mut other: Self) {
        other.features.iter_mut().for_each(|it| it.properties.file = Some(file.into()));
        self.features.append(&mut other.features);
        self.bad_geometry.append(&mut other.bad_geometry);
        (self.verdict, self.example) =
            (self.verdict.max(other.verdict), self.example || other.example);
        self.unplaced.objects += other.unplaced.objects;
        self.unplaced.stretches += other.unplaced.stretches;
        self.unplaced.locks += other.unplaced.locks;
        self.unplaced.overlaps += other.unplaced.overlaps;
    }
}

fn properties(
    feature: &Feature,
    evidence: &Evidence,
    assessment: Option<&Assessment>,
) -> GeoJsonProperties {
    let Feature { role, selection, certainty, stretch, is_own_shape, index, .. } = feature;
    let lock = selection.lock_id.and_then(|id| evidence.locks().get(id));
    let overlap = assessment
        .zip(selection.lock_id)
        .and_then(|(it, id)| it.report().conflict(id)?.overlaps.get((*index)?));
    let change = assessment
        .filter(|_| *role == Role::Proposal)
        .and_then(|it| it.set()?.changes.get((*index)?));
    let in_overlap = overlap
        .map(|it| it.objects.iter().map(|object| &*object.name).collect::<Vec<_>>().join(", "));
    let road = stretch.map(|it| evidence.roads().full_names(it).join("; "));
    GeoJsonProperties {
        role: *role,
        lock_id: selection.lock_id,
        owner: lock.and_then(|it| it.owner.user_name.clone()),
        certainty: *certainty,
        reason: overlap.map(|it| it.reason),
        type_id: overlap.and_then(|it| it.type_id).or(change.map(|it| it.type_id)),
        object: selection.object.clone().or(in_overlap).filter(|names| !names.is_empty()),
        road: road.filter(|names| !names.is_empty()),
        sequence: stretch.map(|it| it.sequence),
        from: stretch.map(|it| it.from),
        to: stretch.map(|it| it.to),
        own_geometry: *is_own_shape,
        file: None,
    }
}
