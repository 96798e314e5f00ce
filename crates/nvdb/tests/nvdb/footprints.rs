//! What a change claims beyond the objects that its file names.

use crate::*;

/// Culvert 10 at 0.1 has manhole 11 at 0.2, which has comment 12 at 0.3.
fn family() -> World {
    world().with(json!([
        but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}})),
        but(stored(11, 1, 83, 0.2), json!({"barn": {"297": [12]}})),
        stored(12, 1, 297, 0.3),
    ]))
}

/// Each area as `type mode basis places`, for the object's own type.
fn claims(world: &World, proposal: &Value) -> Vec<String> {
    let describe = |area: &Area| {
        let places: Vec<_> = area.stretches.iter().map(ToString::to_string).collect();
        let Claim { type_id, mode, basis } = area.claims[0];
        format!("{type_id} {mode:?} {basis:?} {}", places.join(" "))
    };
    world.assess(proposal).footprint().areas.iter().map(describe).collect()
}

const OWN: &str = "79 Normal Known 0.1@1";

#[test]
fn a_cascade_claims_every_descendant_for_certain() {
    for (operation, cascade) in [
        ("lukk", "kaskadelukking"),
        ("fjern", "kaskadefjerning"),
        ("gjenopprett", "kaskadegjenoppretting"),
    ] {
        let found = claims(&family(), &change(operation, 1, json!({cascade: "JA"})));
        assert_eq!(found, [OWN, "83 Normal Known 0.2@1", "297 Normal Known 0.3@1"]);
    }
}

#[test]
fn changes_that_children_may_have_to_follow_claim_them_by_inference() {
    for (operation, members) in [
        ("lukk", json!({"kaskadelukking": "NEI"})),
        ("fjern", json!({})),
        ("oppdater", json!({})),
        ("delvisOppdater", json!({"stedfesting": {"operasjon": "slett"}})),
        ("delvisOppdater", json!({"assosiasjoner": [{"typeId": 220116, "operasjon": "slett"}]})),
    ] {
        let found = claims(&family(), &change(operation, 1, members));
        assert_eq!(
            found,
            [OWN, "83 Normal Inferred 0.2@1", "297 Normal Inferred 0.3@1"],
            "{operation}"
        );
    }
}

#[test]
fn other_changes_only_read_the_children() {
    for operation in ["korriger", "delvisKorriger", "delvisOppdater"] {
        assert_eq!(
            claims(&family(), &change(operation, 1, json!({}))),
            [OWN, "83 Secondary Inferred 0.2@1"]
        );
    }
}

#[test]
fn a_moved_object_claims_its_old_and_its_new_place() {
    let moved = change("korriger", 1, json!({"stedfesting": line(0.7, 0.8)}));
    assert_eq!(claims(&family(), &moved)[0], "79 Normal Known 0.1@1 0.7-0.8@1");
}

#[test]
fn an_associated_object_is_read_where_it_lies() {
    let mut proposal = register(79, 0.9, 0.9);
    proposal["registrer"]["vegobjekter"][0]["assosiasjoner"] =
        json!([{"typeId": 220116, "nvdbId": [{"verdi": 11}]}]);
    assert_eq!(
        claims(&family(), &proposal),
        ["79 Normal Known 0.9@1", "83 Secondary Inferred 0.2@1"]
    );
}

#[test]
fn each_operation_uses_its_own_choice_of_versions() {
    let world = world().with(json!([stored(10, 2, 79, 0.2), stored(10, 1, 79, 0.1)]));
    for (operation, places) in [
        ("lukk", "0.2@1"),
        ("korriger", "0.1@1"),
        ("gjenopprett", "0.1@1"),
        ("fjern", "0.1@1 0.2@1"),
    ] {
        assert_eq!(
            claims(&world, &change(operation, 1, json!({}))),
            [format!("79 Normal Known {places}")]
        );
    }
}

#[test]
fn a_child_that_has_ended_counts_only_for_removal_and_restoration() {
    let world = family().with(but(stored(11, 2, 83, 0.2), ended()));
    let count =
        |operation, date| claims(&world, &change(operation, 1, json!({"lukkedato": date}))).len();
    assert_eq!(
        [
            count("lukk", "2026-01-01"),
            count("gjenopprett", "2026-01-01"),
            count("fjern", "2026-01-01")
        ],
        [1, 2, 3]
    );
    assert_eq!(count("lukk", "2021-01-01"), 2, "it had not ended by then");
}

#[test]
fn a_child_with_no_location_takes_its_parents_and_a_cycle_ends() {
    let placeless = json!({"stedfesting": {"type": "StedfestingMangler"}, "barn": {"79": [10]}});
    let world = family().with(but(stored(12, 2, 297, 0.0), placeless));
    assert_eq!(
        claims(&world, &change("lukk", 1, json!({"kaskadelukking": "JA"})))[2..],
        ["297 Normal Known 0.2@1"]
    );
}

#[test]
fn the_report_gives_the_chain_from_the_object_to_the_lock() {
    let world = family().with(json!([lock(1, 297, "NORMAL", 0.0, 1.0)]));
    let report = json!(world.check(&change("lukk", 1, json!({"kaskadelukking": "JA"}))));
    let steps = json!([{"link": "cascade", "typeId": 83, "id": 11}, {"link": "cascade", "typeId": 297, "id": 12}]);
    assert_eq!(
        report["conflicts"][0]["overlaps"][0]["chains"],
        json!([{"object": "10", "steps": steps}])
    );
}

#[test]
fn nvdb_may_trim_a_touching_neighbour_so_all_of_it_is_claimed() {
    let whole =
        json!({"stedfesting": {"linjer": [{"id": 1, "startposisjon": 0.4, "sluttposisjon": 0.9}]}});
    let searched = json!([{"typeId": 105, "sequence": 1, "from": 0, "to": 1}]);
    let world = world()
        .with(json!({"vegobjekter": [but(stored(20, 1, 105, 0.0), whole)], "searched": searched}))
        .with(json!([lock(1, 105, "NORMAL", 0.8, 1.0)]));
    assert_eq!(world.outcome(&register(105, 0.1, 0.4)), "uncertain related-type");
    assert_eq!(world.outcome(&register(105, 0.1, 0.3)), "clear");
    assert_eq!(world.under(Rules::Veglas).outcome(&register(105, 0.1, 0.4)), "clear");
}

#[test]
fn look_ups_that_disagree_count_together_in_either_order() {
    let (with, without) =
        (but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}})), stored(10, 1, 79, 0.1));
    for files in [[&with, &without], [&without, &with]] {
        let world = world().with(files[0].clone()).with(files[1].clone());
        assert_eq!(
            world.outcome(&change("lukk", 1, json!({}))),
            "uncertain related-object-not-found"
        );
    }
}
