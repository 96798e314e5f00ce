//! Everything that forbids "clear".

use crate::*;

fn close() -> Value {
    change("lukk", 1, json!({"kaskadelukking": "JA"}))
}

#[test]
fn an_object_or_descendant_that_was_not_looked_up() {
    assert_eq!(world().outcome(&close()), "uncertain object-not-found");
    let parent = world().with(but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}})));
    let gap = json!([{"reason": "related-object-not-found", "objects": ["10"], "missing": ["11"]}]);
    assert_eq!(json!(parent.check(&close()).gaps), gap);
    assert_eq!(parent.with(stored(11, 1, 83, 0.1)).outcome(&close()), "clear");
}

#[test]
fn a_named_version_that_was_not_looked_up() {
    let world = world().with(stored(10, 2, 79, 0.1));
    assert_eq!(
        world.outcome(&change("korriger", 1, read_at("2026-06-01T00:00:00"))),
        "uncertain version-not-found"
    );
}

#[test]
fn a_look_up_without_a_member_or_with_an_unknown_kind_of_location() {
    for lacking in [
        json!({"barn": null}),
        json!({"stedfesting": null}),
        json!({"gyldighetsperiode": null}),
        json!({"stedfesting": {"type": "StedfestingFlate", "flater": [{"id": 1}]}}),
    ] {
        assert_eq!(
            world().with(but(stored(10, 1, 79, 0.1), lacking)).outcome(&close()),
            "uncertain lookup-incomplete"
        );
    }
}

#[test]
fn an_object_with_no_location_anywhere() {
    let placeless =
        but(stored(10, 1, 79, 0.1), json!({"stedfesting": {"type": "StedfestingMangler"}}));
    assert_eq!(world().with(placeless).outcome(&close()), "uncertain no-location");
    assert_eq!(
        world().outcome(&set("registrer", json!({"typeId": 5, "tempId": "a"}))),
        "uncertain no-location"
    );
}

#[test]
fn neighbours_that_were_not_searched_for_all_the_way() {
    let searched = |from, to| json!({"vegobjekter": [], "searched": [{"typeId": 105, "sequence": 1, "from": from, "to": to}]});
    let (limit, gap) = (register(105, 0.1, 0.4), "uncertain neighbours-not-searched");
    assert_eq!(world().outcome(&limit), gap);
    assert_eq!(world().with(searched(0.0, 0.3)).outcome(&limit), gap);
    let covered = world().with(searched(0.0, 0.3)).with(searched(0.3, 0.4));
    assert_eq!(covered.outcome(&limit), "clear");
    assert_eq!(
        covered.with(but(stored(20, 1, 105, 0.2), json!({"stedfesting": null}))).outcome(&limit),
        gap
    );

    let mut asked = register(5, 0.1, 0.4);
    asked["registrer"]["vegobjekter"][0]["validering"] = json!({"overlappsautomatikk": "JA"});
    assert_eq!(world().outcome(&asked), gap);
}

#[test]
fn a_newer_version_in_the_file_means_that_the_look_up_is_old() {
    let world = world().with(stored(10, 1, 79, 0.1));
    for operation in ["lukk", "oppdater", "korriger", "fjern", "gjenopprett"] {
        assert_eq!(
            world.outcome(&change(operation, 2, read_at("2026-06-01T00:00:00"))),
            "uncertain lookup-outdated"
        );
    }
}

#[test]
fn a_lock_list_that_may_be_incomplete() {
    let far = |id| lock(id, 7, "NORMAL", 0.9, 1.0);
    let page = |total: u32, ids: &[u32]| json!({"antallTotalt": total, "lås": ids.iter().map(|id| far(*id)).collect::<Vec<_>>()});
    let outcome = |files: Vec<Value>| {
        files.into_iter().fold(world(), World::with).outcome(&register(5, 0.1, 0.2))
    };
    for files in [
        vec![page(2, &[1])],
        vec![page(2, &[1, 1])],
        vec![page(2, &[1]), page(2, &[1])],
        vec![page(2, &[1]), page(3, &[2, 3])],
        vec![page(3, &[1, 2]), page(3, &[3, 4])],
        vec![json!({"lås": [far(1)]})],
        vec![far(1)],
        vec![json!([far(1)]), json!([lock(1, 5, "NORMAL", 0.0, 1.0)])],
    ] {
        assert_eq!(outcome(files.clone()), "uncertain lock-list-incomplete", "{files:?}");
    }
    for files in
        [vec![page(3, &[1, 2]), page(3, &[2, 3])], vec![page(0, &[])], vec![json!([far(1)])]]
    {
        assert_eq!(outcome(files), "clear");
    }
}

#[test]
fn a_blocker_that_nvdb_names_counts_until_it_is_explained_or_set_aside() {
    let status = json!({"status": {"fremdrift": "VENTER", "blokkerendeLåser": [7]}});
    let waiting = but(register(5, 0.1, 0.2), status);
    assert_eq!(
        world().outcome(&waiting),
        "uncertain unexplained-blocker",
        "the list may be the older"
    );
    let nameless = json!({"status": {"fremdrift": "VENTER", "venteårsak": "VENTER_PÅ_LÅS"}});
    assert_eq!(world().outcome(&but(waiting.clone(), nameless)), "uncertain unexplained-blocker");
    let elsewhere = world().with(json!([lock(7, 5, "NORMAL", 0.9, 1.0)]));
    assert_eq!(elsewhere.outcome(&waiting), "uncertain unexplained-blocker");
    let here = world().with(json!([lock(7, 5, "NORMAL", 0.0, 1.0)]));
    assert_eq!(here.outcome(&waiting), "blocked same-type");
    let set = Input::from_text(waiting.to_string()).unwrap().change_set().unwrap().set;
    assert_eq!(elsewhere.0.what_if(&[LockId(7)], &[&set])[0].verdict, Verdict::Clear);
}

#[test]
fn a_held_lock_that_also_lies_on_a_kind_of_place_that_is_not_known() {
    let outcome = |more: Value| {
        let mut held = lock(1, 5, "NORMAL", 0.9, 1.0);
        held["lokasjon"]["nytt"] = more;
        world().with(json!([held])).outcome(&register(5, 0.1, 0.2))
    };
    assert_eq!(outcome(json!([{"id": 7}])), "uncertain unknown-lock");
    assert_eq!([outcome(json!("text")), outcome(json!({"srid": 5973}))], ["clear", "clear"]);
}

#[test]
fn no_lock_list_at_all() {
    assert_eq!(World(Checker::default()).outcome(&register(5, 0.1, 0.2)), "uncertain no-lock-list");
}

#[test]
fn a_pre_lock_that_is_not_in_the_list() {
    let proposal = but(register(5, 0.1, 0.2), json!({"låsing": {"låsId": 7}}));
    assert_eq!(world().outcome(&proposal), "uncertain pre-lock-not-found");
}

#[test]
fn an_unknown_member_that_holds_elements_where_it_could_hide_a_claim() {
    let outcome = |pointer: &str, value: Value| {
        let mut proposal = register(5, 0.1, 0.2);
        proposal.pointer_mut(pointer).unwrap()["nytt"] = value;
        world().outcome(&proposal)
    };
    let (full, location) = (|| json!([{"id": 1}]), "/registrer/vegobjekter/0/stedfesting");
    assert_eq!(outcome("", full()), "uncertain unknown-member");
    assert_eq!(outcome("/registrer", full()), "uncertain unknown-member");
    assert_eq!(outcome(location, full()), "uncertain unknown-location-member");
    assert_eq!(outcome("/registrer/vegobjekter/0", full()), "clear");
    for plain in [json!("text"), json!([]), json!({}), json!(null)] {
        assert_eq!(outcome("", plain), "clear");
    }
}

#[test]
fn an_object_or_a_location_in_the_wrong_place() {
    let unwrapped =
        but(register(5, 0.1, 0.2), json!({"lukk": {"typeId": 79, "nvdbId": 10, "versjon": 1}}));
    assert_eq!(world().outcome(&unwrapped), "uncertain unknown-member");
    let flat = json!({"stedfesting": {"veglenkesekvensNvdbId": 1, "fra": 0, "til": 1}});
    for misplaced in [json!({"stedfestning": line(0.1, 0.2)}), line(0.1, 0.2), flat] {
        let outcome =
            world().with(stored(10, 1, 79, 0.9)).outcome(&change("delvisOppdater", 1, misplaced));
        assert_eq!(outcome, "uncertain unknown-location-member");
    }
}
