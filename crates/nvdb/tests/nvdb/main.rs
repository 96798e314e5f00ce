//! From files to reports. All data here is composed.
#![cfg(test)]

mod bad_input;
mod conflicts;
mod crowds;
mod footprints;
mod forms;
mod gaps;
mod levels;
mod neighbours;
mod parents;
mod rejections;
mod roads;
mod samples;
mod splitting;
mod turns;
mod twins;

use serde_json::{Value, json};
use veglas_core::*;
use veglas_nvdb::*;

/// What a proposal is judged against. It starts with no locks, and a catalogue in which manholes
/// (83) are children of culverts (79), and speed limits (105) have overlap automation.
#[derive(Clone)]
struct World(Evidence);

fn world() -> World {
    let kind = |id, parents: &[u32]| {
        let parents: Vec<_> = parents.iter().map(|id| json!({"type": {"id": id}})).collect();
        let location = json!({"egenskapstype": "Stedfesting"});
        json!({"id": id, "relasjonstyper": {"foreldre": parents}, "stedfesting": location})
    };
    let mut speed_limit = kind(105, &[]);
    speed_limit["stedfesting"] = json!({"innhold": {"overlappsautomatikk": "x"}});
    World(Evidence::default()).with(json!([])).with(json!([
        kind(5, &[]),
        kind(79, &[]),
        kind(83, &[79]),
        speed_limit
    ]))
}

impl World {
    fn with(mut self, file: Value) -> Self {
        let document = Input::from_text(file.to_string()).unwrap().document().unwrap();
        assert_eq!(document.add_to(&mut self.0, Origin::default()), None);
        self
    }

    fn under(self, rules: Rules) -> Self {
        Self(self.0.under(rules))
    }

    fn assess(&self, proposal: &Value) -> Assessment {
        self.0.assess(&Input::from_text(proposal.to_string()).unwrap().proposal().unwrap())
    }

    fn check(&self, proposal: &Value) -> Report {
        self.assess(proposal).into_report()
    }

    /// The verdict, then every reason in the report.
    fn outcome(&self, proposal: &Value) -> String {
        let report = json!(self.check(proposal));
        let list = |value: &Value| value.as_array().unwrap().clone();
        let overlaps = list(&report["conflicts"]).into_iter().flat_map(|c| list(&c["overlaps"]));
        let entries = overlaps.chain(list(&report["gaps"])).chain(list(&report["rejections"]));
        let mut words: Vec<_> = entries.map(|entry| entry["reason"].clone()).collect();
        words.insert(0, report["verdict"].clone());
        words.dedup();
        words.iter().map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}

/// A lock on link sequence 1. Without its id it is a proposal.
fn lock(id: impl Into<Value>, type_id: u32, mode: &str, from: f64, to: f64) -> Value {
    json!({
        "id": id.into(), "eier": {"brukernavn": "anna"}, "vegnettlås": false,
        "vegobjekttyper": [{"typeId": type_id, "låstype": mode}],
        "lokasjon": {"veglenkesekvens": [{"id": 1, "fra": from, "til": to}]},
    })
}

/// A looked-up object at a point on link sequence 1.
fn stored(id: u64, version: u32, type_id: u32, at: f64) -> Value {
    json!({
        "id": id, "versjon": version, "typeId": type_id, "barn": {},
        "gyldighetsperiode": {"startdato": "2020-01-01"}, "sistEndret": "2026-01-05T10:00:00Z",
        "stedfesting": {"type": "StedfestingPunkter", "punkter": [{"id": 1, "posisjon": at}]},
    })
}

fn line(from: f64, to: f64) -> Value {
    json!({"linje": [{"veglenkesekvensNvdbId": 1, "fra": from, "til": to}]})
}

fn register(type_id: u32, from: f64, to: f64) -> Value {
    set("registrer", json!({"typeId": type_id, "tempId": "new", "stedfesting": line(from, to)}))
}

/// A change to culvert 10.
fn change(operation: &str, version: u32, members: Value) -> Value {
    set(operation, but(json!({"typeId": 79, "nvdbId": 10, "versjon": version}), members))
}

fn set(operation: &str, object: Value) -> Value {
    json!({operation: {"vegobjekter": [object]}})
}

/// `base` with some members replaced. Null takes one away.
fn but(mut base: Value, members: Value) -> Value {
    base.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    base
}

fn read_at(time: &str) -> Value {
    json!({"validering": {"lestFraNvdb": time}})
}

fn ended() -> Value {
    json!({"gyldighetsperiode": {"startdato": "2020-01-01", "sluttdato": "2022-01-01"}})
}

fn parent_types(known: &ObjectType) -> Option<Vec<TypeId>> {
    Some(known.parents.stated()?.iter().map(|parent| parent.type_id).collect())
}
