//! The rule table, under both rule sets.

use crate::*;

fn both(held: Value, proposal: &Value) -> [String; 2] {
    [Rules::Nvdb, Rules::Veglas]
        .map(|rules| world().under(rules).with(json!([held])).outcome(proposal))
}

#[test]
fn the_report_has_the_documented_shape() {
    let proposal = but(register(5, 0.1, 0.4), change("lukk", 2, json!({})));
    let report = world().with(json!([lock(501, 5, "NORMAL", 0.25, 0.5)])).check(&proposal);
    let overlap = json!({"reason": "same-type", "typeId": 5, "sequence": 1, "from": 0.25, "to": 0.4, "objects": ["new"]});
    let expected = json!({
        "verdict": "blocked",
        "conflicts": [{"lockId": 501, "certainty": "blocks", "owner": "anna", "overlaps": [overlap]}],
        "gaps": [{"reason": "object-not-found", "objects": ["10"]}],
        "rejections": [],
        "unchecked": [{"reason": "rights", "objects": []}, {"reason": "properties", "objects": []}, {"reason": "lanes", "objects": []}],
        "coverage": {"objects": 2, "located": 1},
    });
    assert_eq!(json!(report), expected);
}

#[test]
fn modes_clash_unless_both_are_secondary() {
    for (held, wanted, expected) in [
        ("NORMAL", "NORMAL", "blocked same-type"),
        ("NORMAL", "SEKUNDÆR", "blocked same-type"),
        ("SEKUNDÆR", "NORMAL", "blocked same-type"),
        ("SEKUNDÆR", "SEKUNDÆR", "clear"),
    ] {
        assert_eq!(both(lock(1, 5, held, 0.2, 0.6), &lock((), 5, wanted, 0.5, 0.9)), [expected; 2]);
    }
}

#[test]
fn a_parent_type_is_read_so_only_a_normal_lock_on_it_is_in_the_way() {
    let manhole = register(83, 0.5, 0.5);
    assert_eq!(
        both(lock(1, 79, "NORMAL", 0.0, 1.0), &manhole),
        ["uncertain related-type", "blocked related-type"]
    );
    assert_eq!(both(lock(1, 79, "SEKUNDÆR", 0.0, 1.0), &manhole), ["clear"; 2]);
}

#[test]
fn a_network_lock_on_either_side_conflicts_whatever_the_types() {
    let network = |lock| but(lock, json!({"vegnettlås": true, "vegobjekttyper": null}));
    let expected = ["uncertain network", "blocked network"];
    assert_eq!(
        both(network(lock(1, 0, "", 0.0, 0.5)), &lock((), 5, "SEKUNDÆR", 0.4, 0.6)),
        expected
    );
    assert_eq!(
        both(lock(1, 5, "SEKUNDÆR", 0.0, 0.5), &network(lock((), 0, "", 0.4, 0.6))),
        expected
    );
}

#[test]
fn touching_may_block_in_nvdb_but_a_point_on_the_end_blocks() {
    let held = || lock(1, 5, "NORMAL", 0.0, 0.5);
    assert_eq!(both(held(), &register(5, 0.5, 0.6)), ["uncertain touching", "clear"]);
    assert_eq!(both(held(), &register(5, 0.5, 0.5)), ["blocked same-type"; 2]);
    assert_eq!(both(held(), &register(5, 0.50000001, 0.6)), ["clear"; 2]);
}

#[test]
fn without_its_relations_an_object_may_be_blocked_by_any_normal_lock() {
    let unlisted = register(999, 0.4, 0.4);
    assert_eq!(
        both(lock(1, 5, "NORMAL", 0.0, 1.0), &unlisted),
        ["uncertain unknown-relation", "clear"]
    );
    assert_eq!(both(lock(1, 5, "SEKUNDÆR", 0.0, 1.0), &unlisted), ["clear"; 2]);
    let parentless = world().with(json!({"id": 999, "navn": "Ny", "stedfesting": {}}));
    let touched = parentless.with(json!([lock(1, 5, "NORMAL", 0.0, 0.4)]));
    assert_eq!(touched.outcome(&register(999, 0.4, 0.6)), "uncertain touching");
    assert_eq!(both(lock(1, 5, "NORMAL", 0.6, 1.0), &unlisted), ["clear"; 2]);
}

#[test]
fn a_lock_that_we_do_not_understand_may_block() {
    let (wanted, doubt) = (lock((), 5, "SEKUNDÆR", 0.4, 0.6), ["uncertain unknown-lock"; 2]);
    assert_eq!(both(lock(1, 5, "EKSKLUSIV", 0.0, 1.0), &wanted), doubt);
    assert_eq!(
        both(but(lock(1, 7, "NORMAL", 0.0, 1.0), json!({"vegobjekttyper": []})), &wanted),
        doubt
    );
    assert_eq!(
        both(
            but(lock(1, 5, "NORMAL", 0.0, 0.1), json!({"lokasjon": {"kommune": [{"id": 301}]}})),
            &wanted
        ),
        doubt
    );
    assert_eq!(
        both(but(lock(1, 7, "NORMAL", 0.0, 1.0), json!({"lokasjon": null})), &wanted),
        ["clear"; 2]
    );
}

#[test]
fn a_set_passes_its_pre_lock_and_no_other_lock_of_its_owner() {
    let proposal = but(register(5, 0.1, 0.4), json!({"låsing": {"låsId": 1}}));
    let world = world().with(json!([lock(1, 5, "NORMAL", 0.0, 1.0)]));
    assert_eq!(json!(world.check(&proposal))["preLock"], json!({"lockId": 1, "owner": "anna"}));
    assert_eq!(world.outcome(&proposal), "clear");
    assert_eq!(
        world.with(json!([lock(2, 5, "NORMAL", 0.0, 1.0)])).outcome(&proposal),
        "blocked same-type"
    );
}

#[test]
fn a_looked_up_object_under_a_normal_lock_is_provisional() {
    let provisional = |mode| {
        let world = world().with(json!([lock(1, 79, mode, 0.0, 1.0)])).with(stored(10, 1, 79, 0.5));
        world.check(&change("lukk", 1, json!({}))).provisional
    };
    assert_eq!(provisional("NORMAL"), [ObjectId(10)]);
    assert_eq!(provisional("SEKUNDÆR"), []);
}
