//! NVDB's routes as its clients use them, and the engine's own.

use veglas_nvdb::{Input, http::Request};

use crate::{api::*, *};

const SET: &str = include_str!("../../../../examples/change-set.json");

#[test]
fn the_example_tells_its_story() {
    let mut api = example();
    let counts = api.get("/veglas/v1/change-set-counts");
    assert_eq!(
        column(&counts, "/progress"),
        json!(["AVVIST", "UTFØRT_OG_ETTERBEHANDLET", "VENTER"])
    );
    assert_eq!(column(&counts, "/count"), json!([1, 1, 5]));
    let feed = api.feed("");
    assert!(feed.example && feed.locks[0].may_be_forgotten(None, None, feed.now));
    assert_eq!(feed.mutual_waits.len(), 2);
}

#[test]
fn locks_are_filtered_sorted_and_paged() {
    let mut api = example();
    let mut ids = |query: &str| {
        column(&api.get(&format!("/nvdb/apiskriv/rest/v1/l%C3%A5s?{query}"))["lås"], "/id")
    };
    assert_eq!(ids("antall=2&start=3"), json!([103, 104]));
    assert_eq!(ids("eier=BJORN&sorterStigende=NEI"), json!([104, 102]));
    assert_eq!(ids("eier=Anna+Example"), json!([101, 106]));
    assert_eq!(ids("sorterP%C3%A5=BRUKERNAVN&antall=3"), json!([101, 106, 102]));
    assert_eq!(api.get("/rest/v1/lås?antall=1")["antallTotalt"], 7);
    let waiting = api.get("/rest/v3/endringssett?eier=dag")["endringssett"][0]["id"].clone();
    let blockers =
        api.get(&format!("/rest/v1/lås?blokkererEndringssettId={}", waiting.as_str().unwrap()));
    assert_eq!(column(&blockers["lås"], "/id"), json!([101, 104]));
    assert_eq!(api.json("GET /rest/v1/lås?antall=many", "").0, 400);
}

#[test]
fn change_sets_are_filtered_sorted_and_paged() {
    let mut api = example();
    let week_ago = api.0.clock.plus_seconds(-7 * 86_400).millis();
    let mut owners = |query: &str| {
        let page = api.get(&format!("/rest/v3/endringssett?{query}"));
        (page["antallTotalt"].as_u64().unwrap(), column(&page["endringssett"], "/status/eier"))
    };
    assert_eq!(owners("antall=2"), (7, json!(["cecilie", "anna"])));
    assert_eq!(
        owners("sorterPå=TID&sorterStigende=JA&start=2&antall=2"),
        (7, json!(["cecilie", "dag"]))
    );
    assert_eq!(owners("status=AVVIST&%C3%A5rsak=VALIDERINGSFEIL"), (1, json!(["cecilie"])));
    assert_eq!(
        owners("brukernavnEllerKlient=field+app&status=VENTER"),
        (2, json!(["cecilie", "cecilie"]))
    );
    assert_eq!(owners(&format!("tilEpochMs={week_ago}")), (2, json!(["cecilie", "bjorn"])));
    assert_eq!(owners(&format!("fraEpochMs={week_ago}&eier=bjorn")), (1, json!(["bjorn"])));
}

#[test]
fn answers_are_xml_unless_json_is_preferred() {
    let mut api = example();
    let set = api.register(SET);
    for accept in ["", "*/*", "application/xml", "application/json;q=0.5, text/xml"] {
        assert!(
            api.text(&format!("{set}/fremdrift"), accept).ends_with(">IKKE_STARTET</fremdrift>")
        );
    }
    assert_eq!(api.text(&format!("{set}/fremdrift"), "application/json, */*"), "\"IKKE_STARTET\"");
    api.json(&format!("POST {set}/start"), "{}");
    assert_eq!(api.text(&format!("{set}/fremdriftOg%C3%85rsak"), ""), "VENTER:VENTER_PÅ_LÅS");
    let status = |api: &mut Api, accept| {
        Input::from_text(api.text(&format!("{set}/status"), accept)).unwrap().status().unwrap()
    };
    assert_eq!(status(&mut api, ""), status(&mut api, "application/json"));
    let locks = |api: &mut Api, accept| {
        Input::from_text(api.text("/rest/v1/lås", accept)).unwrap().locks().unwrap()
    };
    assert_eq!(locks(&mut api, ""), locks(&mut api, "application/json"));
}

#[test]
fn a_change_set_comes_back_whole_in_either_format() {
    let mut api = example();
    let original: Value = serde_json::from_str(SET).unwrap();
    let from_json = api.register(SET);
    let xml = api.text(&from_json, "application/xml");
    let from_xml = api.register(&xml);
    for set in [from_json, from_xml] {
        let mut back = api.get(&set);
        let members = back.as_object_mut().unwrap();
        assert!(set.ends_with(members.remove("id").unwrap().as_str().unwrap()));
        assert_eq!(members.remove("status").unwrap()["fremdrift"], "IKKE_STARTET");
        assert_eq!(back, original);
    }
}

#[test]
fn the_validator_finds_form_errors_and_ignores_stored_data() {
    let mut api = example();
    let mut validate = |body: &str| api.json("POST /rest/v3/endringssett/validator", body);
    assert_eq!(
        validate(&change_set("close 79 object 1 version 1").to_string()).1["fremdrift"],
        "UTFØRT"
    );
    let (status, answer) = validate(&SET.replace("0.56", "5.6"));
    assert_eq!((status, &answer["fremdrift"]), (200, &json!("AVVIST")));
    assert_eq!(
        validate(&SET.replace("new-culvert", "new-manhole")).1["resultat"]["vegobjekter"][0]["feil"]
            [0]["kode"],
        "DUPLICATE_TEMP_ID"
    );
    assert_eq!(validate("<endringssett>").0, 400);
}

#[test]
fn a_lock_on_more_than_999_sequences_is_refused_but_processing_is_not() {
    let mut api = example();
    let lock = |count| {
        let stretches: Vec<_> =
            (1..=count).map(|id| json!({"id": id, "fra": 0, "til": 1})).collect();
        json!({"vegobjekttyper": [{"typeId": 1, "låstype": "NORMAL"}], "lokasjon": stretches})
            .to_string()
    };
    assert_eq!(
        [api.json("POST /rest/v1/lås", &lock(1000)).0, api.json("POST /rest/v1/lås", &lock(999)).0],
        [422, 201]
    );
    let wide = change_set(&format!(
        "register 2 on {}",
        (1..=1000).map(|id| format!("0.5@{id}")).collect::<Vec<_>>().join(",")
    ));
    let set = api.register(&wide.to_string());
    block_on(api.0.json("admin", &format!("POST {set}/start"), "", &[("X-NVDB-Delay", "5")]));
    assert_eq!(api.feed("").locks.last().unwrap().scope.stretches.len(), 1000);
}

#[test]
fn the_feed_gives_only_what_has_changed() {
    let mut api = example();
    let first = api.feed("");
    assert!(first.whole && !api.feed(&first.revision).whole && api.feed("elsewhere-1").whole);
    api.json("DELETE /rest/v1/lås/102", "");
    api.json("PUT /veglas/v1/locks/103/note", r#"{"text": "until Friday"}"#);
    let next = api.feed(&first.revision);
    assert_eq!((next.released[0].0, next.locks.len(), next.objects_changed), (102, 1, false));
    assert_eq!(next.notes[0].note.text.as_deref(), Some("until Friday"));
}

#[test]
fn an_imported_objects_other_members_are_kept() {
    let mut api = example();
    let object = json!({"id": 1, "versjon": 1, "typeId": 5, "egenskaper": {"2021": {"verdi": 60}}});
    api.json("POST /veglas/v1/import", &object.to_string());
    assert_eq!(
        api.get("/uberiket/api/v1/vegobjekter?ider=1&inkluder=alle")["vegobjekter"][0]["egenskaper"],
        object["egenskaper"]
    );
}

#[test]
fn an_archive_restores_everything_and_a_bad_one_loses_nothing() {
    let mut api = example();
    api.json("POST /documents", r#"{"name": "plan", "content": [1]}"#);
    let everything = |api: &mut Api| {
        ["/rest/v1/lås", "/rest/v3/endringssett", "/documents"].map(|path| api.get(path))
    };
    let (before, archive) = (everything(&mut api), api.text("/veglas/v1/archive", ""));

    let newer = archive.replace(r#""veglasArchive":2"#, r#""veglasArchive":3"#);
    for bad in ["{}", &archive[..archive.len() / 2], &archive.replace("scope", "scoop"), &newer] {
        assert_eq!(api.json("PUT /veglas/v1/archive", bad).0, 400);
    }
    assert_eq!(everything(&mut api), before);

    api.json("DELETE /veglas/v1/archive", "");
    assert_eq!((api.feed("").locks.len(), api.feed("").example), (0, false));
    assert_eq!(
        api.json("POST /rest/v1/lås", include_str!("../../../../examples/proposed-lock.xml")).1["id"],
        108
    );
    assert_eq!(api.json("PUT /veglas/v1/archive", &archive).0, 204);
    assert_eq!(everything(&mut api), before);
}

#[test]
fn imported_roads_are_served_by_id_reference_and_area_and_outlast_an_archive() {
    let mut api = empty();
    let before = api.feed("");
    let imported =
        api.json("POST /veglas/v1/import", include_str!("../../../../examples/roads.json")).1;
    let after = api.feed(&before.revision);
    assert_eq!(
        (&imported["roads"], before.has_roads, after.has_roads, after.roads_changed),
        (&json!(7), false, true, true)
    );

    let archive = api.text("/veglas/v1/archive", "");
    api.json("DELETE /veglas/v1/archive", "");
    api.json("PUT /veglas/v1/archive", &archive);
    let mut ask = |query: &str| {
        api.json(&format!("GET /vegnett/api/v4/veglenkesekvenser/segmentert?{query}"), "")
    };
    for (query, sequences) in [
        ("ider=4245,4243,1", json!([4243, 4243, 4245])),
        ("vegsystemreferanse=FV9990S1D1m900-1100", json!([4242, 4243])),
        ("vegsystemreferanse=9901KV1020,KV1030&kommune=9901", json!([4245, 4246])),
        ("kommune=301", json!([])),
        ("kartutsnitt=242990,6902990,243010,6903010", json!([4242])),
        ("antall=2&start=5", json!([4245, 4246])),
    ] {
        assert_eq!(column(&ask(query).1["objekter"], "/veglenkesekvensid"), sequences, "{query}");
    }
    assert_eq!(
        ask("antall=2&start=2").1["metadata"],
        json!({"returnert": 2, "neste": {"start": "4"}})
    );
    assert_eq!(
        ["kartutsnitt=1,2,3", "kartutsnitt=NaN,2,3,inf", "vegsystemreferanse=x", "ider=x"]
            .map(|it| ask(it).0),
        [400; 4]
    );
}

#[test]
fn an_unknown_route_or_method_is_told_apart() {
    let mut api = example();
    assert_eq!(
        [api.json("GET /rest/v1/other", "").0, api.json("PUT /rest/v1/lås", "").0],
        [404, 405]
    );
}

/// The file is an export of the example and one draft, with its logs cut short. Never write it
/// again: it stands for what users have stored.
#[test]
fn what_was_stored_in_format_1_opens_whole() {
    let mut api = example();
    api.json("DELETE /veglas/v1/archive", "");
    assert_eq!(api.json("PUT /veglas/v1/archive", include_str!("format-1.json")).0, 204);
    assert_eq!(api.get("/rest/v1/lås")["antallTotalt"], 7);
    let sets = api.get("/rest/v3/endringssett?fraEpochMs=1");
    assert_eq!(sets["antallTotalt"], 7);
    for set in sets["endringssett"].as_array().unwrap() {
        let id = set["id"].as_str().unwrap();
        let text = api.text(&format!("/rest/v3/endringssett/{id}"), "application/json");
        assert_eq!(Input::from_text(text).unwrap().change_set().unwrap().id.as_deref(), Some(id));
        assert_eq!(
            api.get(&format!("/veglas/v1/change-sets/{id}/history"))["events"][0]["step"],
            "registered"
        );
    }
    let draft = api.get("/documents")["documents"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(api.get(&format!("/documents/{draft}"))["content"], json!([1]));
    assert_eq!(api.get("/uberiket/api/v1/vegobjekter?ider=9002")["vegobjekter"][0]["typeId"], 297);
    let types = api.get("/datakatalog/api/v1/vegobjekttyper");
    let of = |id: u32| types.as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    assert_eq!(of(83)["relasjonstyper"]["foreldre"], json!([{"type": {"id": 79}}]));
    assert_eq!(of(105)["stedfesting"]["overlappsautomatikk"], "x");
    assert_eq!(of(5)["stedfesting"], json!(null), "format 1 had false where it didn't know");
}

#[test]
fn with_no_accept_a_set_is_answered_in_its_own_format() {
    let mut api = empty();
    for (path, body, first) in [
        ("/rest/v3/endringssett", SET, b'['),
        ("/rest/v3/endringssett/validator", SET, b'{'),
        ("/rest/v3/endringssett", "{ broken", b'{'),
        ("/rest/v3/endringssett/validator", "<endringssett><lukk/></endringssett>", b'<'),
    ] {
        let answer = block_on(api.0.send("admin", &Request::new("POST", path.into()).text(body)));
        assert_eq!(answer.body[0], first, "{path}");
    }
}

#[test]
fn any_json_member_gets_a_name_that_xml_allows() {
    let mut api = empty();
    let mut set = change_set("register 5 on 0.5@1");
    set["egne"] = json!({"m²": 1, "½": 2, "ªµ": 3, "9 <x>": 4, "": 5, "blåbær": 6, "id": [7, 8]});
    let path = api.register(&set.to_string());
    let xml = api.text(&path, "application/xml");
    for element in [
        "<m_>1<",
        "<__>2<",
        "<___>3<",
        "<_9__x_>4<",
        "<_>5<",
        "<blåbær>6<",
        "<egne id=\"7\">",
        "<id>8<",
    ] {
        assert!(xml.contains(element), "{element} in {xml}");
    }
}
