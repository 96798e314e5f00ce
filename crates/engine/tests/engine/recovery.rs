//! Unreadable rows, and a clock that has been wrong.

use veglas_core::DAY;
use veglas_engine::{
    Engine, Store,
    store::{Row, Table, Write},
};

use crate::{api::*, *};

fn restart(api: &mut Api) {
    api.0.engine = Engine::new(api.0.engine.store().clone(), "restarted".into());
}

/// Spoils the first row of the table, and gives its key.
fn damage(api: &mut Api, table: Table) -> String {
    let store = api.0.engine.store();
    let row = block_on(store.scan(table, "")).unwrap().remove(0);
    let (key, value) = (row.key.clone(), format!("{}?", row.value));
    let revision = block_on(store.begin(true)).unwrap();
    block_on(store.commit(revision, &[Write::Put(Row { value, ..row })])).unwrap();
    restart(api);
    key
}

#[test]
fn a_set_is_stored_so_that_it_reads_back() {
    let content = r#"<registrer><vegobjekter><vegobjekt typeId="5" tempId="a"><stedfesting><punkt veglenkesekvensNvdbId="9" posisjon="0.5"/></stedfesting></vegobjekt></vegobjekter></registrer></endringssett>"#;
    for start in [
        r#"<endringssett id="x"xmlns="urn:x">"#,
        r#"<endringssett xmlns="urn:x"id="x"xmlns:a="urn:a">"#,
        r#"<?xml version="1.0" note="a>b"?><endringssett>"#,
        "<endringssett\r\n id='x'\r\n><!-- <status/> -->",
    ] {
        let mut api = empty();
        let path = api.register(&format!("{start}{content}"));
        restart(&mut api);
        api.json(&format!("POST {path}/start"), "");
        assert_eq!(api.get(&format!("{path}/fremdrift")), "UTFØRT", "{start}");
        assert_eq!(api.get(&path)["registrer"]["vegobjekter"][0]["tempId"], "a", "{start}");
    }
}

#[test]
fn a_time_that_would_not_read_back_is_not_imported() {
    let mut api = empty();
    let late = but_created(lock("5 on 1"), "9999-12-31T23:59:59-12:00");
    assert_eq!(api.json("POST /veglas/v1/import", &json!([late]).to_string()).0, 422);
}

fn but_created(mut lock: Value, time: &str) -> Value {
    (lock["id"], lock["opprettet"]) = (json!(1), json!(time));
    lock
}

#[test]
fn one_unreadable_row_is_set_aside_and_stops_no_other() {
    use Table::*;
    for table in [Sets, Groups, Eras, Events, Objects, Types, Relations, Documents] {
        let mut api = example();
        api.json("POST /documents", r#"{"name": "plan"}"#);
        api.submit(r#"register 5 on 0.5@77 child new2; register 83 on 0.5@77"#);
        let counts = api.get("/veglas/v1/change-set-counts?fraEpochMs=1");
        let key = damage(&mut api, table);

        let sets = api.get("/rest/v3/endringssett")["endringssett"].take();
        assert_eq!(sets.as_array().unwrap().len(), if table == Sets { 7 } else { 8 }, "{table:?}");
        for id in column(&sets, "/id").as_array().unwrap() {
            let line = format!("GET /veglas/v1/change-sets/{}/history", id.as_str().unwrap());
            assert_eq!(api.json(&line, "").0, 200);
        }
        assert_eq!(api.json("GET /documents", "").0, 200);
        assert_eq!(api.get("/veglas/v1/change-set-counts?fraEpochMs=1"), counts, "{table:?}");
        assert_eq!(api.take("5 on 78").0, 201);
        assert_eq!(Vec::from_iter(api.0.engine.set_aside().unwrap().keys()), [&(table, key)]);
    }
}

#[test]
fn an_unreadable_lock_may_be_anywhere_until_it_is_released() {
    let mut api = example();
    let id = damage(&mut api, Table::Locks);
    assert_eq!(api.take("5 on 78").1["blokkerendeLåser"], json!([101]));
    assert!(api.feed("").locks[0].may_lie_anywhere());
    assert_eq!(api.json(&format!("DELETE /rest/v1/lås/{id}"), "").0, 204);
    assert_eq!(api.take("5 on 78").0, 201);
    assert_eq!(api.0.engine.gauges().unwrap().records_set_aside, 0);
}

#[test]
fn a_clock_that_was_a_year_ahead_leaves_no_date_in_the_future() {
    let mut api = empty();
    let start = api.0.clock;
    let before = api.submit("register 5 on 0.5@3");
    api.0.clock = start.plus_seconds(365 * DAY);
    api.take("5 on 1");
    let (waiting, done) = (api.submit("register 5 on 0.5@1"), api.submit("register 5 on 0.5@2"));
    api.json("POST /documents", r#"{"name": "plan"}"#);

    api.0.clock = start.plus_seconds(1);
    restart(&mut api);
    api.feed("");
    assert_eq!(api.0.engine.clock_behind_seconds(), Some(365 * DAY - 1));
    api.feed("");
    assert_eq!(api.0.engine.clock_behind_seconds(), None);

    api.0.clock = start.plus_seconds(10);
    restart(&mut api);
    assert_eq!(api.get(&format!("{done}/fremdrift")), "UTFØRT_OG_ETTERBEHANDLET");
    assert_eq!(
        api.get(&format!(
            "{}/history",
            waiting.replace("/rest/v3/endringssett", "/veglas/v1/change-sets")
        ))["attempts"],
        2
    );
    let after = api.submit("register 5 on 0.5@4");
    let (from, to) = (start.millis(), api.0.clock.millis());
    let listed = api.get(&format!("/rest/v3/endringssett?fraEpochMs={from}&tilEpochMs={to}"));
    let ids = [after, done, waiting, before].map(|path| path[22..].to_owned());
    assert_eq!(
        (&listed["antallTotalt"], column(&listed["endringssett"], "/id")),
        (&json!(4), json!(ids))
    );
    let archive = api.text("/veglas/v1/archive", "");
    assert!(!archive.contains("2028-01-04T"), "{archive}");
}

#[test]
fn a_clock_that_is_not_set_changes_no_date() {
    let mut api = example();
    let locks = api.get("/rest/v1/lås");
    api.0.clock = veglas_core::Timestamp::from_millis(1000);
    for _ in 0..3 {
        assert_eq!(api.get("/rest/v1/lås"), locks);
    }
    assert!(api.0.engine.clock_behind_seconds().is_some());
}

#[test]
fn a_store_that_is_rolled_back_unnoticed_repeats_no_id_and_fools_no_cursor() {
    let mut api = example();
    let rows =
        Table::ALL.iter().flat_map(|it| block_on(api.0.engine.store().scan(*it, "")).unwrap());
    let rows: Vec<_> = rows.map(Write::Put).collect();
    let lives = ["first", "second"].map(|seed| {
        let mut copy = MemoryStore::default();
        block_on(copy.commit(0, &rows)).unwrap();
        let mut api = empty();
        api.0.engine = Engine::new(copy, seed.into());
        let draft = api.json("POST /documents", r#"{"name": "plan"}"#).1;
        (api, draft)
    });
    let [(mut first, lost), (mut second, draft)] = lives;
    assert!(lost["id"] != draft["id"] && lost["version"] != draft["version"]);
    assert!(second.feed(&first.feed("").revision).whole);
}
