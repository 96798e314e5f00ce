//! What a user does, against a made-up source and clock. All data here is composed.
#![cfg(test)]

mod batch;
mod contents;
mod drafts;
mod fake;
mod follow;
mod gather;
mod overview;
mod roads;
mod workbench;

use serde_json::{Value, json};
use veglas_core::*;
use veglas_nvdb::{Input, ProposalFile};

fn proposal(file: &Value) -> ProposalFile {
    Input::from_text(file.to_string()).unwrap().proposal().unwrap()
}

fn evidence(files: &[Value]) -> Evidence {
    let read = |file: &Value| Input::from_text(file.to_string()).unwrap().document().unwrap();
    veglas_app::gather::from_files(
        Rules::Nvdb,
        files.iter().map(|it| (Origin::default(), read(it))),
    )
}

/// The verdict, and then each gap and rejection.
fn outcome(assessment: &Assessment) -> String {
    let Report { verdict, gaps, rejections, .. } = assessment.report();
    let reasons = gaps.iter().map(|it| it.reason.name());
    let reasons = reasons.chain(rejections.iter().map(|it| it.reason.name()));
    [verdict.name()].into_iter().chain(reasons).collect::<Vec<_>>().join(" ")
}

/// All of link sequence 1.
fn lock(id: impl Into<Value>, type_id: u32) -> Value {
    json!({
        "id": id.into(), "eier": {"brukernavn": "anna"}, "vegnettlås": false,
        "vegobjekttyper": [{"typeId": type_id, "låstype": "NORMAL"}],
        "lokasjon": {"veglenkesekvens": [{"id": 1, "fra": 0, "til": 1}]},
    })
}

fn lock_list(locks: &[Value]) -> Value {
    json!({"antallTotalt": locks.len(), "lås": locks})
}

/// On the middle of link sequence 1.
fn stored(id: u64, type_id: u32, children: Value) -> Value {
    json!({
        "id": id, "versjon": 1, "typeId": type_id, "barn": children,
        "gyldighetsperiode": {"startdato": "2020-01-01"}, "sistEndret": "2026-01-05T10:00:00Z",
        "stedfesting": {"linjer": [{"id": 1, "startposisjon": 0.4, "sluttposisjon": 0.6}]},
    })
}

fn set(operation: &str, object: Value) -> Value {
    json!({operation: {"vegobjekter": [object]}})
}

fn registering(type_id: u32) -> Value {
    let point = json!({"punkt": [{"veglenkesekvensNvdbId": 1, "posisjon": 0.5}]});
    set("registrer", json!({"typeId": type_id, "tempId": "new", "stedfesting": point}))
}

/// A new culvert that takes a stored manhole as its child.
fn adopting(manhole: u64) -> Value {
    let mut set = registering(79);
    set["registrer"]["vegobjekter"][0]["assosiasjoner"] = json!([{"nvdbId": [manhole]}]);
    set
}

fn closing(type_id: u32, id: u64, cascade: &str) -> Value {
    set("lukk", json!({"typeId": type_id, "nvdbId": id, "versjon": 1, "kaskadelukking": cascade}))
}
