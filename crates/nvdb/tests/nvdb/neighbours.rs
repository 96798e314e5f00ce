//! When NVDB may trim a line's neighbours, and what must be known to tell.

use crate::*;

const UNSEARCHED: &str = "uncertain neighbours-not-searched";

/// Speed limit 10 lies on 0.1-0.4.
fn with_a_limit() -> World {
    let place = json!({"linjer": [{"id": 1, "startposisjon": 0.1, "sluttposisjon": 0.4}]});
    world().with(but(stored(10, 1, 105, 0.0), json!({"stedfesting": place})))
}

fn changing(operation: &str, members: Value) -> Value {
    change(operation, 1, but(but(json!({"typeId": 105}), read_at("2026-06-01T00:00:00")), members))
}

#[test]
fn a_line_needs_a_catalogue_that_says_whether_its_type_trims() {
    let bare = || World(Evidence::default()).with(json!([]));
    let parents = json!({"foreldre": []});
    for world in [
        bare(),
        bare().with(json!({"id": 5, "relasjonstyper": parents, "stedfesting": {}})),
        bare().with(json!({"id": 105, "relasjonstyper": parents})),
        bare().with(json!({"id": 105, "relasjonstyper": parents, "stedfesting": {"egenskapstype": "Liste"}})),
    ] {
        assert_eq!(world.outcome(&register(105, 0.1, 0.4)), "uncertain overlap-automation-unknown");
        assert_eq!(world.outcome(&register(105, 0.1, 0.1)), "clear", "a point has no neighbours");
        assert_eq!(world.under(Rules::Veglas).outcome(&register(105, 0.1, 0.4)), "clear");
    }
}

#[test]
fn only_an_update_that_moves_a_line_has_neighbours() {
    let mut on_one_side = line(0.1, 0.4);
    on_one_side["linje"][0]["sideposisjon"] = "H".into();
    for (operation, location, expected) in [
        ("delvisOppdater", json!(null), "clear"),
        ("oppdater", line(0.1, 0.4), "clear"),
        ("oppdater", line(0.1, 0.5), UNSEARCHED),
        ("delvisOppdater", line(0.1, 0.3), UNSEARCHED),
        ("oppdater", on_one_side, UNSEARCHED),
    ] {
        let proposal = changing(operation, json!({"stedfesting": location}));
        assert_eq!(with_a_limit().outcome(&proposal), expected, "{proposal}");
    }
}

#[test]
fn a_correction_has_neighbours_only_when_it_turns_automation_on() {
    let asking =
        json!({"validering": {"lestFraNvdb": "2026-06-01T00:00:00", "overlappsautomatikk": "JA"}});
    for operation in ["korriger", "delvisKorriger"] {
        let moving = changing(operation, json!({"stedfesting": line(0.1, 0.5)}));
        assert_eq!(with_a_limit().outcome(&moving), "clear");
        assert_eq!(with_a_limit().outcome(&changing(operation, asking.clone())), UNSEARCHED);
    }
}

#[test]
fn a_page_that_has_lost_entries_or_may_go_on_vouches_for_no_search() {
    for (metadata, expected) in [
        (json!({"returnert": 1, "sidestorrelse": 1000, "neste": {"start": "a"}}), "clear"),
        (json!({"returnert": 1, "sidestorrelse": 1, "neste": {"start": "a"}}), UNSEARCHED),
        (json!({"returnert": 2}), UNSEARCHED),
    ] {
        let page = json!({
            "vegobjekter": [stored(20, 1, 105, 0.9)], "metadata": metadata,
            "searched": [{"typeId": 105, "sequence": 1, "from": 0, "to": 1}],
        });
        assert_eq!(world().with(page).outcome(&register(105, 0.1, 0.4)), expected);
    }
}
