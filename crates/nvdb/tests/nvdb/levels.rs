//! Locks on a carriageway or a lane, against claims on its main road, and the other way round.

use crate::*;

fn segment(id: u64, level: &str, main: Option<(f64, f64, Option<&str>)>) -> Value {
    let main = main.map(|(from, to, way)| json!({"veglenkesekvensid": 1, "startposisjon": from, "sluttposisjon": to, "retning": way}));
    json!({"veglenkesekvensid": id, "startposisjon": 0, "sluttposisjon": 1, "detaljnivå": level, "superstedfesting": main})
}

/// Main road 1. Along its middle lie carriageways 2 and 3, which run opposite ways, and lane 4.
fn roads() -> Value {
    json!([
        segment(1, "Vegtrase", None),
        segment(2, "Kjørebane", Some((0.4, 0.6, Some("MED")))),
        segment(3, "Kjørebane", Some((0.4, 0.6, Some("MOT")))),
        segment(4, "Kjørefelt", Some((0.5, 0.6, Some("MED")))),
        segment(5, "Kjørefelt", Some((0.8, 0.9, None))),
    ])
}

fn at(id: impl Into<Value>, place: &str) -> Value {
    let Stretch { sequence, from, to } = read_stretches(place).unwrap()[0];
    but(
        lock(id, 5, "NORMAL", 0.0, 1.0),
        json!({"lokasjon": {"veglenkesekvens": [{"id": sequence, "fra": from, "til": to}]}}),
    )
}

fn holding(place: &str) -> World {
    world().with(json!([at(1, place)])).with(roads())
}

#[test]
fn a_meeting_across_levels_may_block_and_is_placed_on_the_proposals_own() {
    for (held, wanted, met) in [
        ("0.45-0.5@1", "2", Some("0.25-0.5@2 0.45-0.5@1")),
        ("0.45-0.5@1", "3", Some("0.5-0.75@3 0.45-0.5@1")),
        ("0-0.25@3", "1", Some("0.55-0.6@1 0-0.25@3")),
        ("0.5@4", "2", Some("0.75@2 0.5@4")),
        ("0-0.1@3", "0.9@4", Some("0.9@4 0.05@3")),
        ("0.81@1", "0.9-1@5", Some("0.9-1@5 0.81@1")),
        ("0.45-0.5@1", "0.6-1@2", None),
        ("0-0.3@1", "2", None),
        ("3", "2", None),
    ] {
        let report = holding(held).check(&at(Value::Null, wanted));
        let overlap = report.conflicts.first().map(|it| &it.overlaps[0]);
        let found = overlap.map(|it| format!("{} {}", it.stretch, it.other_level.unwrap()));
        assert_eq!(found.as_deref(), met, "{wanted} against {held}");
        assert_eq!(report.verdict.name(), if met.is_some() { "uncertain" } else { "clear" });
    }
}

#[test]
fn types_and_modes_count_as_on_one_level_and_the_engine_knows_no_levels() {
    assert_eq!(holding("2").outcome(&register(5, 0.5, 0.7)), "uncertain other-level");
    assert_eq!(holding("2").outcome(&register(79, 0.5, 0.7)), "clear");
    assert_eq!(holding("2").under(Rules::Veglas).outcome(&register(5, 0.5, 0.7)), "clear");
    assert_eq!(holding("2").assess(&register(5, 0.5, 0.7)).split(None).unwrap().objects_now(), 0);
}

#[test]
fn what_is_free_meets_nothing_on_any_level() {
    for (held, wanted) in
        [("0.33333333-0.7@3", "1"), ("0.51234567-0.55@1", "4"), ("0.3-0.4@4", "3"), ("0.5@5", "1")]
    {
        let free = holding(held).assess(&at(Value::Null, wanted)).free().expect(held);
        assert!(holding(held).0.assess(free.scope()).verdict().is_clear(), "{held}");
        assert_eq!(free.scope().stretches.len(), 2);
    }
}

#[test]
fn lanes_are_unchecked_until_the_roads_show_every_meeting() {
    let is_unchecked = |world: World| {
        world.check(&register(5, 0.1, 0.2)).unchecked(UncheckedReason::Lanes).is_some()
    };
    let unknown_road = || world().with(json!([at(1, "99")]));
    assert!(is_unchecked(world()) && is_unchecked(unknown_road().with(roads())));
    assert!(is_unchecked(world().with(segment(1, "Kjørefelt", None))), "a lane of no known road");
    assert!(is_unchecked(
        world().with(but(segment(1, "Vegtrase", None), json!({"sluttposisjon": 0.15})))
    ));

    assert!(!is_unchecked(holding("2")));
    assert!(!is_unchecked(
        unknown_road().with(json!({"objekter": roads(), "searchedSequences": [1]}))
    ));
}

#[test]
fn a_crowd_across_levels_is_surveyed_as_any_other() {
    let locks: Vec<_> = (1..=1500).map(|id| at(id, "2")).collect();
    let object =
        |nth| json!({"typeId": 5, "tempId": format!("new-{nth}"), "stedfesting": line(0.45, 0.5)});
    let set = json!({"registrer": {"vegobjekter": (0..1500).map(object).collect::<Vec<_>>()}});
    let assessment = world().with(json!(locks)).with(roads()).assess(&set);
    let report = assessment.report();
    assert_eq!(
        (report.conflicts.len(), report.gaps.len(), report.has_all_overlaps()),
        (1500, 0, false)
    );
    assert_eq!(assessment.split(None).unwrap().objects_now(), 0);
}

#[test]
fn a_lane_that_names_its_carriageway_meets_the_main_road_too() {
    let mut lane = segment(6, "Kjørefelt", Some((0.0, 0.5, Some("MED"))));
    lane["superstedfesting"]["veglenkesekvensid"] = json!(2);
    let verdict = |held, wanted| {
        holding(held).with(lane.clone()).check(&at(Value::Null, wanted)).verdict.name()
    };
    assert_eq!(
        [verdict("0.41@1", "6"), verdict("6", "0.41@1"), verdict("0.9@3", "6")],
        ["uncertain"; 3]
    );
    assert_eq!([verdict("0.55@1", "6"), verdict("6", "0.55@1")], ["clear"; 2]);
}

#[test]
fn roads_that_did_not_come_are_a_gap_if_a_lock_could_lie_along_the_claim() {
    let mut failed = world().with(json!([at(1, "2")]));
    failed.0.add_failure(Topic::Roads);
    assert_eq!(failed.outcome(&register(5, 0.5, 0.7)), "uncertain roads-failed");
    assert_eq!(failed.outcome(&register(79, 0.5, 0.7)), "clear");
}
