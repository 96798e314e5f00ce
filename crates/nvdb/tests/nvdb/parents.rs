//! Children that end up with no parent, or with two.

use crate::*;

/// Culvert 10 has manhole 11.
fn family() -> World {
    let culvert = but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}}));
    world().with(json!([culvert, stored(11, 1, 83, 0.2)]))
}

fn manholes(needs_parent: bool, kind: &str) -> Value {
    let parent = json!({"id": 220116, "innhold": {"relasjonstype": kind, "type": {"id": 79}}});
    json!({"id": 83, "må_ha_mor": needs_parent, "relasjonstyper": {"foreldre": [parent]}})
}

fn new_culvert(temp_id: &str, association: Value) -> Value {
    json!({"typeId": 79, "tempId": temp_id, "stedfesting": line(0.9, 0.9), "assosiasjoner": [association]})
}

fn adopting() -> Value {
    set("registrer", new_culvert("new", json!({"nvdbId": [11]})))
}

fn closing(cascade: &str) -> Value {
    change("lukk", 1, json!({"lukkedato": "2027-02-01", "kaskadelukking": cascade}))
}

fn is_unchecked(world: &World, proposal: &Value) -> bool {
    let report = world.check(proposal);
    report.verdict.is_clear() && report.unchecked(UncheckedReason::Parents).is_some()
}

#[test]
fn a_child_that_keeps_its_old_parent_cannot_have_a_new_one() {
    let rejection = json!({
        "reason": "second-parent", "code": "MER_ENN_ETT_MOROBJEKT", "objects": ["new"], "related": ["10", "11"],
    });
    for rules in [Rules::Nvdb, Rules::Veglas] {
        assert_eq!(json!(family().under(rules).check(&adopting()).rejections), json!([rejection]));
    }
    let unrelated = change("delvisOppdater", 1, json!({}));
    assert_eq!(family().outcome(&but(adopting(), unrelated)), "rejected second-parent");
}

#[test]
fn the_old_parent_may_end_or_let_go_in_the_same_set_and_they_stay_in_one_part() {
    let letting_go =
        |association| change("delvisOppdater", 1, json!({"assosiasjoner": [association]}));
    for other in [
        closing("NEI"),
        change("oppdater", 1, json!({})),
        letting_go(json!({"nvdbId": [{"verdi": 11, "operasjon": "slett"}]})),
        letting_go(json!({"typeId": 220116, "operasjon": "slett"})),
    ] {
        let split = family().assess(&but(adopting(), other.clone())).split(Some(1)).unwrap();
        assert_eq!((split.now().len(), split.objects_now()), (1, 2), "{other}");
    }
    let closed_long_ago = but(but(stored(10, 2, 79, 0.1), json!({"barn": {"83": [11]}})), ended());
    assert_eq!(family().with(closed_long_ago).outcome(&adopting()), "clear");
}

#[test]
fn two_new_parents_are_one_too_many() {
    let manhole = json!({"typeId": 83, "tempId": "child", "stedfesting": line(0.5, 0.5)});
    let parents = ["a", "b"].map(|name| new_culvert(name, json!({"tempId": ["child"]})));
    let proposal = json!({"registrer": {"vegobjekter": [parents[0], parents[1], manhole]}});
    assert_eq!(world().outcome(&proposal), "rejected second-parent");
}

#[test]
fn parents_that_the_evidence_does_not_show_are_unchecked_and_no_gap() {
    let child = |parents| world().with(but(stored(11, 1, 83, 0.2), json!({"foreldre": parents})));
    assert!(is_unchecked(&child(json!(null)), &adopting()));
    assert!(!is_unchecked(&child(json!({})), &adopting()));
    assert_eq!(child(json!({"79": [10]})).outcome(&adopting()), "rejected second-parent");
    assert!(is_unchecked(&family().with(manholes(false, "ASSOSIASJON")), &adopting()));
}

#[test]
fn a_child_that_needs_its_parent_must_go_with_it_or_get_another() {
    let needy = family().with(manholes(true, "KOMPOSISJON"));
    let removing = change("fjern", 1, json!({"versjon": null, "kaskadefjerning": "NEI"}));
    for proposal in [closing("NEI"), removing] {
        assert_eq!(needy.outcome(&proposal), "rejected child-without-parent");
    }
    let mut both = closing("NEI");
    both["lukk"]["vegobjekter"]
        .as_array_mut()
        .unwrap()
        .push(json!({"typeId": 83, "nvdbId": 11, "versjon": 1}));
    for proposal in [closing("JA"), both, but(closing("NEI"), adopting())] {
        assert_eq!(needy.outcome(&proposal), "clear", "{proposal}");
    }

    let independent = family().with(manholes(false, "KOMPOSISJON"));
    assert!(
        independent.check(&closing("NEI")).verdict.is_clear()
            && !is_unchecked(&independent, &closing("NEI"))
    );
    assert!(is_unchecked(&family(), &closing("NEI")), "the catalogue doesn't say");
    assert!(is_unchecked(&needy, &change("oppdater", 1, json!({}))), "NVDB doesn't say");
}

#[test]
fn a_new_object_that_needs_a_parent_must_have_it_in_the_set() {
    let needy = world().with(manholes(true, "KOMPOSISJON"));
    let mut proposal = register(83, 0.5, 0.5);
    assert_eq!(needy.outcome(&proposal), "rejected missing-parent");
    let parent = new_culvert("parent", json!({"tempId": ["new"]}));
    proposal["registrer"]["vegobjekter"].as_array_mut().unwrap().push(parent);
    assert_eq!(needy.outcome(&proposal), "clear");
}
