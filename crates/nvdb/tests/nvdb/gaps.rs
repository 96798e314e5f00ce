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
        vec![page(1, &[1, 2])],
        vec![json!([page(3, &[1]), page(3, &[2])])],
        vec![page(2, &[1]), page(2, &[1])],
        vec![page(2, &[1]), page(3, &[2, 3])],
        vec![page(3, &[1, 2]), page(3, &[3, 4])],
        vec![json!({"lås": [far(1)]})],
        vec![far(1)],
        vec![json!([far(1)]), json!([lock(1, 5, "NORMAL", 0.0, 1.0)])],
    ] {
        assert_eq!(outcome(files.clone()), "uncertain lock-list-incomplete", "{files:?}");
    }
    for files in [
        vec![page(3, &[1, 2]), page(3, &[2, 3])],
        vec![page(0, &[])],
        vec![json!([far(1)])],
        vec![json!([page(2, &[1]), page(2, &[2])])],
    ] {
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
    assert_eq!(
        elsewhere
            .0
            .assess_given(&set, Premises { released: &[LockId(7)], submitter: None })
            .verdict()
            .name(),
        "clear"
    );
}

#[test]
fn a_known_place_still_blocks_beside_a_kind_that_is_not_known() {
    for other in [json!([{"id": 7}]), json!(301), json!({"nummer": 301})] {
        let mut held = lock(1, 5, "NORMAL", 0.9, 1.0);
        held["lokasjon"]["kommune"] = other;
        let world = world().with(json!([held]));
        assert_eq!(world.outcome(&register(5, 0.1, 0.2)), "uncertain unknown-lock");
        assert_eq!(world.outcome(&register(5, 0.9, 1.0)), "blocked same-type unknown-lock");
        assert_eq!(world.outcome(&register(79, 0.1, 0.2)), "clear", "it still has its types");
    }

    let mut plain = stored(10, 1, 79, 0.1);
    plain["stedfesting"]["flater"] = json!([{"id": 1}]);
    let places = json!([{"veglenkesekvensid": 1, "relativPosisjon": 0.1}, {"flate": 1}]);
    let enriched = but(
        stored(10, 1, 79, 0.1),
        json!({"stedfesting": null, "egenskaper": [{"innhold": places}]}),
    );
    for object in [plain, enriched] {
        let world = world().with(object);
        assert_eq!(world.outcome(&close()), "uncertain lookup-incomplete");
        let locked = world.with(json!([lock(1, 79, "NORMAL", 0.0, 1.0)]));
        assert_eq!(locked.outcome(&close()), "blocked same-type lookup-incomplete");
    }
}

#[test]
fn what_was_unread_stays_unread_in_the_files_that_are_saved() {
    let mut held = but(lock(1, 5, "NORMAL", 0.9, 1.0), json!({"vegnettlås": null}));
    held["lokasjon"]["kommune"] = 301.into();
    let mut object = but(stored(10, 1, 79, 0.1), json!({"foreldre": {"5": [9]}}));
    object["stedfesting"]["flater"] = json!([{"id": 1}]);
    let kind = json!({"id": 7, "må_ha_mor": true, "sensitiv": true, "relasjonstyper": {
        "barn": [{"id": 220001, "relasjonstype": "KOMPOSISJON", "type": {"id": 8}}],
    }});
    let World(evidence) = world().with(json!([held])).with(object).with(kind);
    let read = |text: String| Input::from_text(text).unwrap();

    let lock = evidence.locks().get(LockId(1)).unwrap();
    for format in [Format::Xml, Format::Json] {
        let saved = read(write::lock_list(format, Some(1), [&**lock])).locks().unwrap();
        assert_eq!(&saved.locks()[0], lock);
    }
    let batch = evidence.objects().to_batch();
    assert_eq!(read(write::lookups(&batch)).lookups().unwrap(), batch);
    let types = read(write::catalogue(evidence.catalogue().iter(), true)).catalogue().unwrap();
    assert!(types.iter().eq(evidence.catalogue().iter()));
}

#[test]
fn a_held_lock_that_does_not_say_whether_it_is_a_network_lock() {
    let world =
        world().with(json!([but(lock(1, 7, "NORMAL", 0.0, 0.5), json!({"vegnettlås": null}))]));
    assert_eq!(world.outcome(&register(5, 0.1, 0.2)), "uncertain unknown-lock");
    assert_eq!(world.outcome(&register(5, 0.6, 0.7)), "clear");
}

#[test]
fn a_removal_needs_every_version() {
    let removal = change("fjern", 2, json!({"versjon": null}));
    let latest = world().with(stored(10, 2, 79, 0.1));
    assert_eq!(latest.outcome(&removal), "uncertain version-not-found");
    assert_eq!(latest.with(stored(10, 1, 79, 0.1)).outcome(&removal), "clear");
}

#[test]
fn a_closing_with_no_date_takes_along_a_child_that_has_yet_to_end() {
    let ending =
        json!({"gyldighetsperiode": {"startdato": "2020-01-01", "sluttdato": "2099-01-01"}});
    let world = world()
        .with(but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}})))
        .with(but(stored(11, 1, 83, 0.5), ending))
        .with(json!([lock(1, 83, "NORMAL", 0.4, 0.6)]));
    assert_eq!(world.outcome(&close()), "blocked same-type");
}

#[test]
fn a_line_on_a_road_that_the_same_set_creates() {
    let mut proposal = register(5, 0.1, 0.2);
    let lines = &mut proposal["registrer"]["vegobjekter"][0]["stedfesting"]["linje"];
    lines.as_array_mut().unwrap().push(json!({"veglenkesekvensTempId": "r1", "fra": 0, "til": 1}));
    let gap = json!([{"reason": "road-network-edit", "objects": ["new"], "missing": ["r1"]}]);
    assert_eq!(json!(world().check(&proposal).gaps), gap);
    let locked = world().with(json!([lock(1, 5, "NORMAL", 0.0, 1.0)]));
    assert_eq!(locked.outcome(&proposal), "blocked same-type road-network-edit");
}

#[test]
fn a_proposed_lock_on_a_type_that_the_catalogue_lacks() {
    assert_eq!(world().outcome(&lock((), 99_999, "NORMAL", 0.0, 1.0)), "uncertain unknown-type");
}

#[test]
fn nothing_is_free_against_an_incomplete_list() {
    let held = lock(1, 5, "SEKUNDÆR", 0.0, 0.5);
    for (total, is_free) in [(1, true), (2, false)] {
        let world = world().with(json!({"antallTotalt": total, "lås": [held]}));
        let assessment = world.assess(&lock((), 5, "NORMAL", 0.0, 1.0));
        assert_eq!(
            [assessment.free().is_some(), assessment.free_as_secondary().is_some()],
            [is_free; 2]
        );
    }
}

#[test]
fn no_lock_list_at_all() {
    assert_eq!(
        World(Evidence::default()).outcome(&register(5, 0.1, 0.1)),
        "uncertain no-lock-list"
    );
}

#[test]
fn a_pre_lock_that_is_not_in_the_list() {
    let proposal = but(register(5, 0.1, 0.2), json!({"låsing": {"låsId": 7}}));
    assert_eq!(world().outcome(&proposal), "uncertain pre-lock-not-found");
}

/// Under `nvdb` and under `veglas`, each with what it names.
fn with_member(pointer: &str, name: &str, value: Value) -> [String; 2] {
    let mut proposal = register(5, 0.1, 0.2);
    proposal.pointer_mut(pointer).unwrap()[name] = value;
    [Rules::Nvdb, Rules::Veglas].map(|rules| {
        let gaps = world().under(rules).check(&proposal).gaps;
        gaps.iter().map(|gap| format!("{} {}", gap.reason.name(), gap.missing.join(" "))).collect()
    })
}

#[test]
fn an_unknown_member_is_a_gap_that_names_it_unless_it_is_empty() {
    let (full, object) = (|| json!([{"id": 1}]), "/registrer/vegobjekter/0");
    for (pointer, name, value, expected) in [
        ("", "nytt", full(), "unknown-member nytt"),
        ("/registrer", "nytt", full(), "unknown-member nytt"),
        ("/registrer/vegobjekter/0/stedfesting", "nytt", full(), "unknown-location-member nytt"),
        (object, "assosiasjon", json!([{"nvdbId": [11]}]), "unknown-member assosiasjon"),
        (object, "overskrv", json!("JA"), "unknown-member overskrv"),
        ("", "overlappsautomatikk", json!("JA"), "unknown-member overlappsautomatikk"),
        (
            "",
            "validering",
            json!({"overlappsautomatikk": "JA"}),
            "unknown-member overlappsautomatikk",
        ),
    ] {
        assert_eq!(with_member(pointer, name, value), [expected; 2]);
    }
    for empty in [json!(""), json!([]), json!({}), json!(null)] {
        assert_eq!(with_member("", "nytt", empty), ["", ""]);
    }
}

#[test]
fn a_clients_own_member_is_a_gap_only_for_nvdb_since_the_engine_does_not_act_on_it() {
    for pointer in ["", "/registrer/vegobjekter/0"] {
        assert_eq!(with_member(pointer, "merknad", json!("a")), ["unknown-member merknad", ""]);
    }
    let xml = twins::xml("endringssett", &register(5, 0.1, 0.2));
    for (member, count) in [("<merknad>a</merknad>", 1), ("<merknad> </merknad>", 0)] {
        let text = xml.replace("</endringssett>", &format!("{member}</endringssett>"));
        assert_eq!(
            Input::from_text(text).unwrap().change_set().unwrap().set.unknown_members.len(),
            count
        );
    }
}

#[test]
fn a_new_member_in_a_whole_status_is_harmless() {
    let status = json!({"fremdrift": "IKKE_STARTET", "eier": "anna", "nytt": [1]});
    assert_eq!(with_member("", "status", status), ["", ""]);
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

#[test]
fn two_readings_that_disagree_on_whether_a_version_has_ended() {
    let parent = but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}}));
    let close = change("lukk", 1, json!({"kaskadelukking": "JA", "lukkedato": "2026-03-02"}));
    let locked = world().with(json!([lock(1, 83, "NORMAL", 0.8, 1.0)]));
    for order in [[json!({}), ended(), ended()], [ended(), json!({}), json!({})]] {
        let read = |world: World, object: &Value| {
            order.iter().fold(world, |world, it| world.with(but(object.clone(), it.clone())))
        };
        let child = read(locked.clone().with(parent.clone()), &stored(11, 1, 83, 0.9));
        assert_eq!(child.outcome(&close), "blocked same-type");
        let own = read(world(), &stored(10, 1, 79, 0.1));
        assert_eq!(own.outcome(&close), "uncertain lookup-incomplete");

        let saved = |from: World, into: World| {
            let text = write::lookups(&from.0.objects().to_batch());
            into.with(serde_json::from_str(&text).unwrap())
        };
        assert_eq!(saved(child, locked.clone()).outcome(&close), "blocked same-type");
        assert_eq!(saved(own, world()).outcome(&close), "uncertain lookup-incomplete");
    }
}

#[test]
fn a_null_for_the_children_of_one_type_is_refused() {
    let text = but(stored(10, 1, 79, 0.1), json!({"barn": {"83": null}})).to_string();
    let error = Input::from_text(text).unwrap().document().err().unwrap().to_string();
    assert!(error.contains("a null stands among the barn"), "{error}");
}

#[test]
fn a_set_that_waits_without_saying_why() {
    let waiting = but(register(5, 0.1, 0.2), json!({"status": {"fremdrift": "VENTER"}}));
    assert_eq!(world().outcome(&waiting), "uncertain unexplained-blocker");
}

#[test]
fn an_empty_user_name_is_an_unknown_submitter() {
    let named = but(register(5, 0.1, 0.2), json!({"låsing": {"låsId": 1}}));
    let set = Input::from_text(named.to_string()).unwrap().proposal().unwrap();
    let World(evidence) = world().with(json!([lock(1, 5, "NORMAL", 0.0, 1.0)]));
    let premises = Premises { submitter: Some(" "), ..Premises::default() };
    assert!(evidence.assess_given(&set, premises).report().is_clear_only_for_owner());
}
