//! Answers from the read API that are short, odd or late.

use std::{cell::Cell, pin::pin};

use veglas_app::{
    follow::Snapshot,
    gather::{self, Progress},
};

use veglas_nvdb::client::Error;

use crate::{
    fake::{Fake, Reply},
    *,
};

const SPEED_LIMIT: u32 = 105;

fn nvdb(locks: &[Value]) -> Fake {
    let fake = Fake::default();
    fake.answer("lås", lock_list(locks));
    let trimming = json!({"overlappsautomatikk": "x"});
    fake.answer("datakatalog", json!([
        {"id": SPEED_LIMIT, "relasjonstyper": {"foreldre": []}, "stedfesting": trimming},
        {"id": 871, "relasjonstyper": {"foreldre": []}, "stedfesting": trimming, "sensitiv": true},
        {"id": 79, "relasjonstyper": {"foreldre": []}},
    ]));
    fake
}

fn page(objects: &[Value], metadata: Value) -> Reply {
    Reply::Json(json!({"vegobjekter": objects, "metadata": metadata}))
}

/// Gives those of the objects that are asked for by id.
fn holding(fake: &Fake, objects: Vec<Value>) {
    fake.on("uberiket", move |query| {
        let is_asked = |it: &&Value| query.list("ider").contains(&it["id"].to_string().as_str());
        page(&objects.iter().filter(is_asked).cloned().collect::<Vec<_>>(), json!({}))
    });
}

fn assess(fake: &Fake, set: &Value) -> Assessment {
    let (client, file) = (fake.client(), proposal(set));
    let sets = [&*file.change_set().unwrap().set];
    fake.finish(gather::from_source(&client, &sets, &|_| {})).unwrap().evidence.assess(&file)
}

fn line_of(type_id: u32) -> Value {
    let line = json!({"linje": [{"veglenkesekvensNvdbId": 1, "fra": 0.1, "til": 0.5}]});
    set("registrer", json!({"typeId": type_id, "tempId": "new", "stedfesting": line}))
}

#[test]
fn a_neighbour_that_is_found_and_then_not_returned_is_a_gap() {
    for (returned, expected) in [(1, "clear"), (0, "uncertain neighbours-not-searched")] {
        let fake = nvdb(&[]);
        fake.on("uberiket", move |query| {
            let count = if query.get("ider").is_some() { returned } else { 1 };
            page(&[stored(20, SPEED_LIMIT, json!({}))][..count], json!({}))
        });
        assert_eq!(outcome(&assess(&fake, &line_of(SPEED_LIMIT))), expected);
    }
}

#[test]
fn an_empty_page_with_a_new_cursor_is_followed() {
    let fake = nvdb(&[lock(1, 79)]);
    fake.on("uberiket", |query| match query.get("start") {
        None => page(&[], json!({"neste": {"start": "a"}})),
        Some("a") => page(&[stored(10, 79, json!({}))], json!({"neste": {"start": "b"}})),
        Some(last) => page(&[], json!({"neste": {"start": last}})),
    });
    assert_eq!(outcome(&assess(&fake, &closing(79, 10, "JA"))), "blocked");
}

#[test]
fn a_search_that_counts_what_it_does_not_give_or_never_ends_is_a_gap() {
    let pages = Cell::new(0);
    let endless = move || json!({"neste": {"start": pages.replace(pages.get() + 1)}});
    let metadata: [Box<dyn Fn() -> Value>; 3] = [
        Box::new(|| json!({"returnert": 3})),
        Box::new(|| json!({"antall": 3, "returnert": 0})),
        Box::new(endless),
    ];
    for metadata in metadata {
        let fake = nvdb(&[]);
        fake.on("uberiket", move |_| page(&[], metadata()));
        let found = outcome(&assess(&fake, &line_of(SPEED_LIMIT)));
        assert_eq!(found, "uncertain neighbours-not-searched");
    }
}

#[test]
fn finding_no_neighbours_of_a_sensitive_type_proves_nothing() {
    let fake = nvdb(&[]);
    holding(&fake, Vec::new());
    assert_eq!(outcome(&assess(&fake, &line_of(SPEED_LIMIT))), "clear");
    assert_eq!(outcome(&assess(&fake, &line_of(871))), "uncertain sensitive-type");
}

#[test]
fn a_child_that_comes_without_the_location_that_was_asked_for_lies_with_its_parent() {
    let mut comment = stored(11, 297, json!({}));
    comment["stedfesting"].take();
    for (locks, expected) in [(vec![], "clear"), (vec![lock(1, 297)], "blocked")] {
        let fake = nvdb(&locks);
        holding(&fake, vec![stored(10, 79, json!({"297": [11]})), comment.clone()]);
        assert_eq!(outcome(&assess(&fake, &closing(79, 10, "JA"))), expected);
    }
}

#[test]
fn parents_are_fetched_where_the_source_has_them_and_are_unchecked_where_not() {
    let fake = nvdb(&[]);
    holding(&fake, vec![stored(10, 79, json!({"83": [11]})), stored(11, 83, json!({}))]);
    let unknown = assess(&fake, &adopting(11));
    assert_eq!(outcome(&unknown), "clear");
    assert_eq!(
        json!(unknown.report().unchecked[0]),
        json!({"reason": "parents", "objects": ["new"]})
    );

    fake.answer(
        "v4/vegobjekter/83",
        json!({"objekter": [{
            "id": 11, "metadata": {"type": {"id": 83}, "versjon": 1},
            "relasjoner": {"foreldre": [{"type": {"id": 79}, "vegobjekter": [10]}]},
        }]}),
    );
    assert_eq!(outcome(&assess(&fake, &adopting(11))), "rejected second-parent");
}

#[test]
fn old_look_ups_stop_counting_when_the_new_ones_are_overdue() {
    let (fake, set) = (nvdb(&[]), closing(79, 10, "JA"));
    holding(&fake, vec![stored(10, 79, json!({}))]);
    let (client, earlier) = (fake.client(), assess(&fake, &set));
    let mut snapshot = Snapshot::default();
    snapshot.evidence.adopt(Topic::Locks, earlier.evidence());

    fake.on("uberiket", |_| Reply::Silence);
    let (progress, mut anew) = (Cell::new(Progress::default()), snapshot.evidence.clone());
    let (sets, tell) = ([earlier.set().unwrap()], |now| progress.set(now));
    let mut looking_up = pin!(gather::look_up(&client, &mut anew, &sets, &tell));
    for (millis, expected) in [(1000, "clear"), (14_000, "uncertain lookups-stale")] {
        fake.run(millis, looking_up.as_mut());
        let evidence = snapshot.with_objects(Some(earlier.evidence()), progress.get());
        assert_eq!(outcome(&evidence.assess(&proposal(&set))), expected);
    }
}

#[test]
fn a_road_reference_is_located_whole_or_not_at_all() {
    let segment = |(from, to): &(u32, u32)| {
        json!({
            "veglenkesekvensid": 7, "startposisjon": f64::from(*from) / 1000.0, "sluttposisjon": f64::from(*to) / 1000.0,
            "vegsystemreferanse": {
                "kortform": format!("EV6 S1D1 m{from}-{to}"),
                "strekning": {"fra_meter": from, "til_meter": to, "retning": "MED"},
            },
        })
    };
    let locate = |reference: &str, metres: &[(u32, u32)], total: Option<usize>| {
        let (fake, segments) = (Fake::default(), metres.iter().map(segment).collect::<Vec<_>>());
        fake.answer("segmentert", json!({"objekter": segments, "metadata": {"antall": total}}));
        let found = fake.finish(fake.client().nvdb.locate(&RoadQuery::parse(reference).unwrap()));
        match found {
            Ok(stretches) => stretches[0].to_string(),
            Err(Error::RoadNotCovered { shortfall, .. }) => format!("{shortfall:?}"),
            Err(error) => error.to_string(),
        }
    };
    let range = "EV6 S1D1 m200-700";
    assert_eq!(locate(range, &[(0, 500), (500, 1000)], None), "0.2-0.7@7");
    assert_eq!(locate(range, &[(0, 500)], None), "Shorter(0, 500)");
    assert_eq!(locate(range, &[(0, 300), (500, 1000)], None), "InPieces");
    assert!(locate("EV6 S1D1", &[(0, 500)], Some(2)).ends_with("has 2 entries, and has 1"));
}

#[test]
fn hung_roads_hold_up_the_command_once_and_not_for_long() {
    let (fake, mut evidence) = (Fake::default(), Evidence::default());
    fake.on("vegnett", |_| Reply::Silence);
    for sequence in [1, 2] {
        fake.finish(gather::name_roads(&fake.client(), &mut evidence, vec![SequenceId(sequence)]));
    }
    assert!(fake.clock.get() < 15_000 && evidence.state(Topic::Roads) == State::Failed);
}

#[test]
fn a_claim_on_a_lane_is_followed_to_its_main_road_and_down_to_the_carriageway() {
    let segment = |id: u64, level: &str, main: Option<u64>| {
        let main = main.map(|id| json!({"veglenkesekvensid": id, "startposisjon": 0, "sluttposisjon": 1, "retning": "MED"}));
        json!({"veglenkesekvensid": id, "startposisjon": 0, "sluttposisjon": 1, "detaljnivå": level, "superstedfesting": main})
    };
    let all = [
        segment(1, "Kjørefelt", Some(2)),
        segment(2, "Vegtrase", None),
        segment(3, "Kjørebane", Some(2)),
    ];
    let fake = Fake::default();
    fake.on("segmentert", move |query| {
        let is_asked = |it: &&Value| {
            query.list("ider").contains(&&*it["veglenkesekvensid"].to_string())
                || query.get("superid")
                    == Some(&it["superstedfesting"]["veglenkesekvensid"].to_string())
        };
        Reply::Json(json!({"objekter": all.iter().filter(is_asked).collect::<Vec<_>>()}))
    });
    let (mut on_carriageway, mut far_away) = (lock(7, 5), lock(8, 5));
    on_carriageway["lokasjon"]["veglenkesekvens"][0]["id"] = json!(3);
    far_away["lokasjon"]["veglenkesekvens"][0]["id"] = json!(99);
    let mut evidence = evidence(&[lock_list(&[on_carriageway, far_away])]);
    let proposal = Proposal::from(&proposal(&lock(Value::Null, 5)));
    for _ in 0..2 {
        fake.finish(gather::search_roads(&fake.client(), &mut evidence, &proposal));
    }
    let report = evidence.assess(proposal).into_report();
    assert_eq!(
        (report.conflicts[0].lock_id, report.conflicts[0].overlaps[0].reason),
        (LockId(7), Reason::OtherLevel)
    );
    assert_eq!((report.unchecked(UncheckedReason::Lanes), fake.count("segmentert")), (None, 4));
}
