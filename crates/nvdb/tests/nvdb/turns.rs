//! A turn, against locks that also cover nodes.

use crate::*;

/// Link sequences 1, 2 and 3 meet at node 10. Sequence 4 joins the far end of 1, and 5 joins none.
fn roads() -> Value {
    let segment = |(id, start, end)| json!({"veglenkesekvensid": id, "startposisjon": 0, "sluttposisjon": 1, "startnode": start, "sluttnode": end});
    json!(
        [(1, "11", "10"), (2, "10", "12"), (3, "10", "13"), (4, "14", "11"), (5, "15", "16")]
            .map(segment)
    )
}

fn holding(sequence: u64, type_id: u32, relevance: &str) -> World {
    let types = json!([{"typeId": type_id, "låstype": "NORMAL", "lokasjonrelevans": relevance}]);
    let place = json!({"veglenkesekvens": [{"id": sequence, "fra": 0.4, "til": 0.6}]});
    let known = json!({"id": 573, "relasjonstyper": {"foreldre": []}, "stedfesting": {"egenskapstype": "Stedfesting"}});
    world().with(known).with(json!([but(
        lock(1, 0, "", 0.0, 1.0),
        json!({"vegobjekttyper": types, "lokasjon": place})
    )]))
}

fn on_nodes(sequence: u64) -> World {
    holding(sequence, 573, "VEGLENKESEKVENS_ELLER_NODE")
}

/// From link sequence 1 into 2.
fn turn(node: Option<u64>) -> Value {
    let [from, to] =
        [(1, 0.99), (2, 0.01)].map(|(id, at)| json!({"veglenkesekvensNvdbId": id, "posisjon": at}));
    set(
        "registrer",
        json!({"typeId": 573, "tempId": "turn", "stedfesting": {"sving": [{"nodeNvdbId": node, "fra": from, "til": to}]}}),
    )
}

#[test]
fn it_may_block_unless_the_roads_show_that_they_share_no_node() {
    for node in [Some(10), None] {
        assert_eq!(on_nodes(5).outcome(&turn(node)), "uncertain shared-node");
        for (sequence, outcome) in [
            (1, "uncertain shared-node"),
            (3, "uncertain shared-node"),
            (4, "clear"),
            (5, "clear"),
            (6, "uncertain shared-node"),
        ] {
            assert_eq!(
                on_nodes(sequence).with(roads()).outcome(&turn(node)),
                outcome,
                "{sequence} {node:?}"
            );
        }
    }
}

#[test]
fn a_part_of_a_link_sequence_rules_out_no_node() {
    let mut roads = roads();
    roads[4]["sluttposisjon"] = json!(0.9);
    assert_eq!(on_nodes(5).with(roads).outcome(&turn(Some(10))), "uncertain shared-node");
}

#[test]
fn a_stored_turn_counts_too() {
    let place = json!({"type": "StedfestingSving", "id": 10, "startpunkt": {"id": 1, "posisjon": 0.99}, "sluttpunkt": {"id": 2, "posisjon": 0.01}});
    let stored = but(stored(10, 1, 573, 0.0), json!({"stedfesting": place}));
    let closing = change("lukk", 1, json!({"typeId": 573, "lukkedato": "2027-01-01"}));
    let outcome =
        |sequence| on_nodes(sequence).with(roads()).with(stored.clone()).outcome(&closing);
    assert_eq!([outcome(3), outcome(4)], ["uncertain shared-node", "clear"]);
}

#[test]
fn other_types_other_relevances_and_the_engine_are_left_alone() {
    assert_eq!(holding(3, 573, "VEGLENKESEKVENS").outcome(&turn(Some(10))), "clear");
    assert_eq!(holding(3, 5, "VEGLENKESEKVENS_ELLER_NODE").outcome(&turn(Some(10))), "clear");
    assert_eq!(on_nodes(3).under(Rules::Veglas).outcome(&turn(Some(10))), "clear");
}
