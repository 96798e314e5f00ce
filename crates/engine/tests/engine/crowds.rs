//! Crowded places, where what the engine keeps and sends must follow what it was given.

use veglas_engine::{Store, store::Table};

use crate::{api::*, *};

fn import(api: &mut Api, locks: impl Iterator<Item = String>) -> u16 {
    let held = |(id, text): (u64, String)| {
        let mut lock = lock(&text);
        (lock["id"], lock["eier"]) = (json!(id), json!({"brukernavn": "admin"}));
        lock
    };
    api.json("POST /veglas/v1/import", &(1..).zip(locks).map(held).collect::<Value>().to_string()).0
}

#[test]
fn the_log_grows_with_the_releases_and_not_with_their_square() {
    let logged = |locks: usize| {
        let mut api = empty();
        import(&mut api, std::iter::repeat_n("5 secondary on 1".into(), locks));
        let path = api.submit("register 5 on 0.5@1");
        for id in 1..=locks {
            let blockers = api.get(&format!("{path}/status"))["blokkerendeLåser"].take();
            assert_eq!(blockers, json!(Vec::from_iter(id..=locks)));
            api.json(&format!("DELETE /rest/v1/lås/{id}"), "");
        }
        assert_eq!(api.get(&format!("{path}/fremdrift")), "UTFØRT");
        let events = block_on(api.0.engine.store().scan(Table::Events, "")).unwrap();
        events.iter().map(|row| row.value.len()).sum::<usize>()
    };
    assert!(logged(400) < 10 * logged(40));
}

#[test]
fn a_set_under_a_lock_of_many_stretches_waits_and_can_be_cancelled() {
    let mut api = empty();
    api.take("5 on 2");
    let object = |nth| json!({"typeId": 5, "tempId": nth, "stedfesting": {"linje": [{"veglenkesekvensNvdbId": 1 + nth / 5000, "fra": 0, "til": 1}]}});
    let objects: Value = (0..=5000).map(object).collect();
    let path = api.register(&json!({"registrer": {"vegobjekter": objects}}).to_string());
    api.json(&format!("POST {path}/start"), "");
    let points: Vec<_> = (0..10_000).map(|nth| format!("0.{nth:04}@1")).collect();
    assert_eq!(api.take(&format!("5 on {}", points.join(","))).0, 201);
    api.json(&format!("POST {path}/restart"), "");
    assert_eq!(api.get(&format!("{path}/status"))["blokkerendeLåser"], json!([1, 2]));
    api.json(&format!("POST {path}/kanseller"), "");
    assert_eq!(api.get(&format!("{path}/fremdrift")), "KANSELLERT");
}

#[test]
fn only_the_sets_in_a_circle_wait_for_each_other() {
    let mut api = empty();
    import(&mut api, (1..=50).map(|sequence| format!("5 on {sequence}")));
    let paths = Vec::from_iter((1..=50).map(|id| {
        let next = if id == 50 { 48 } else { id + 1 };
        let mut set = change_set(&format!("register 5 on 0.5@{next}"));
        set["låsing"] = json!({"låsId": id});
        let path = api.register(&set.to_string());
        api.json(&format!("POST {path}/start"), "");
        path
    }));
    assert_eq!(json!(api.feed("").mutual_waits), json!([48, 49, 50]));
    api.json(&format!("POST {}/kanseller", paths[48]), "");
    assert_eq!(api.feed("").mutual_waits, []);
}

#[test]
fn past_a_limit_or_the_budget_the_cause_is_named() {
    let mut api = empty();
    let mut wordy = lock("5 on 1");
    wordy["vegobjekttyper"][0]["lokasjonrelevans"] = json!("x".repeat(101));
    let (status, refusal) = api.json("POST /rest/v1/lås", &wordy.to_string());
    assert_eq!(status, 400);
    assert!(refusal.to_string().contains("lokasjonrelevans, and the limit is 100"));

    // Each closing has a date of its own, so none can lean on what another has traced.
    let link = |id: u64| {
        json!({
            "id": id, "versjon": 1, "typeId": 5, "barn": {"5": Vec::from_iter((id < 2000).then_some(id + 1))},
            "gyldighetsperiode": {"startdato": "2020-01-01"}, "stedfesting": {"punkter": [{"id": 1, "posisjon": 0.5}]},
        })
    };
    api.json("POST /veglas/v1/import", &(1..=2000).map(link).collect::<Value>().to_string());
    let closing = |id| json!({"typeId": 5, "nvdbId": id, "versjon": 1, "kaskadelukking": "JA", "lukkedato": format!("{}-01-01", 2030 + id)});
    let closings: Value = (1..=2000).map(closing).collect();
    let path = api.register(&json!({"lukk": {"vegobjekter": closings}}).to_string());
    api.json(&format!("POST {path}/start"), "");
    assert_eq!(api.get(&format!("{path}/status"))["resultat"]["feil"][0]["kode"], "TOO_MUCH_WORK");
}

#[test]
fn a_status_names_a_thousand_blockers_and_the_rest_as_those_go() {
    let mut api = empty();
    import(&mut api, std::iter::repeat_n("5 secondary on 1".into(), 1010));
    let path = api.submit("register 5 on 0.5@1");
    let blockers = |api: &mut Api| api.get(&format!("{path}/status"))["blokkerendeLåser"].take();
    assert_eq!(blockers(&mut api), json!(Vec::from_iter(1..=1000)));
    for id in 1..=1000 {
        api.json(&format!("DELETE /rest/v1/lås/{id}"), "");
    }
    assert_eq!(blockers(&mut api), json!(Vec::from_iter(1001..=1010)));
}

#[test]
fn a_small_set_that_would_be_huge_as_xml_is_given_only_as_json() {
    let mut api = empty();
    let mut set = change_set("register 5 on 0.5@1");
    set["kontekst"] = json!({"n".repeat(20_000): vec![1; 100_000]});
    let path = api.register(&set.to_string());
    assert!(
        api.text(&path, "application/xml").contains("so ask for JSON: it has too many members")
    );
    assert_eq!(api.get(&path)["kontekst"], set["kontekst"]);
}

#[test]
fn the_validator_does_not_pass_a_set_that_it_gave_up_on() {
    let children = Vec::from_iter(1..=1_300_000);
    let mut set = change_set("register 5 on 0.5@1");
    set["registrer"]["vegobjekter"][0]["assosiasjoner"] =
        json!([{"typeId": 220_001, "nvdbId": children}]);
    let (_, answer) = empty().json("POST /rest/v3/endringssett/validator", &set.to_string());
    assert_eq!(answer["fremdrift"], "AVVIST");
    assert_eq!(answer["resultat"]["feil"][0]["kode"], "TOO_MUCH_WORK");
}

#[test]
fn processing_locks_are_too_large_only_for_a_set_that_would_hold_them() {
    let parents: Value = (1000..1500)
        .map(|id| json!({"id": 200_000 + id, "relasjonstype": "KOMPOSISJON", "type": {"id": id}}))
        .collect();
    let child = json!({"id": 5, "må_ha_mor": true, "relasjonstyper": {"foreldre": parents}});
    let stored = |id| json!({"id": id, "versjon": 1, "typeId": 5, "barn": {}, "gyldighetsperiode": {"startdato": "2020-01-01"}, "stedfesting": {"punkter": [{"id": id, "posisjon": 0.5}]}});
    let objects: Value = (1..=5000).map(stored).collect();
    let closing = |id| json!({"typeId": 5, "nvdbId": id, "versjon": 1, "kaskadelukking": "JA", "lukkedato": "2026-01-01"});
    let closings: Value = (1..=5000).map(closing).collect();
    let set = json!({"lukk": {"vegobjekter": closings}}).to_string();
    for (no_locking, expected) in
        [("NEI", json!(["AVVIST", "TOO_MUCH_WORK"])), ("JA", json!(["BEHANDLES", null]))]
    {
        let mut api = empty();
        api.json("POST /veglas/v1/import", &child.to_string());
        api.json("POST /veglas/v1/import", &objects.to_string());
        let headers = [("X-NVDB-Delay", "5"), ("X-NVDB-DryRun-NoLocking", no_locking)];
        let (_, links) =
            block_on(api.0.json("admin", "POST /rest/v3/endringssett", &set, &headers));
        let path = links[0]["src"].as_str().unwrap().replace("http://test", "");
        block_on(api.0.json("admin", &format!("POST {path}/start"), "", &headers));
        let status = api.get(&format!("{path}/status"));
        assert_eq!(json!([status["fremdrift"], status["resultat"]["feil"][0]["kode"]]), expected);
    }
}
