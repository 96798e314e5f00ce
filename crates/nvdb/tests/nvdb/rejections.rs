//! Everything that fails whatever the locks do.

use crate::*;

/// Culvert 10 has versions 1 and 2, both last changed at 11:00 Norwegian time.
fn outcome(proposal: Value) -> String {
    world().with(json!([stored(10, 1, 79, 0.1), stored(10, 2, 79, 0.1)])).outcome(&proposal)
}

#[test]
fn updating_or_closing_anything_but_the_latest_version() {
    for operation in ["oppdater", "delvisOppdater", "lukk"] {
        assert_eq!(outcome(change(operation, 1, json!({}))), "rejected version-conflict");
        assert_eq!(outcome(change(operation, 2, json!({}))), "clear");
    }
    let engine = world().under(Rules::Veglas).with(stored(10, 1, 79, 0.1));
    assert_eq!(
        engine.check(&change("lukk", 2, json!({}))).rejections[0].code,
        Some("VERSJONSKONFLIKT")
    );
}

#[test]
fn rewriting_a_version_that_changed_after_it_was_read() {
    for (operation, overwrite) in
        [("korriger", "NEI"), ("delvisKorriger", "NEI"), ("oppdater", "JA")]
    {
        let read = |time| {
            outcome(change(operation, 2, but(read_at(time), json!({"overskriv": overwrite}))))
        };
        assert_eq!(read("2026-01-05T10:59:59"), "uncertain changed-since-read");
        let early = but(read_at("2026-01-05T10:59:59"), json!({"overskriv": overwrite}));
        let engine = world().under(Rules::Veglas).with(stored(10, 1, 79, 0.1));
        assert_eq!(engine.outcome(&change(operation, 1, early)), "rejected changed-since-read");
        assert_eq!(read("2026-01-05T11:00:00"), "clear");
        assert_eq!(read("2026-01-05T10:30:00Z"), "clear");
        assert_eq!(read(""), "rejected read-time-missing");
    }
}

#[test]
fn closing_what_is_closed() {
    let world = world().with(but(stored(10, 1, 79, 0.1), ended()));
    assert_eq!(world.outcome(&change("lukk", 1, json!({}))), "rejected already-closed");
}

#[test]
fn a_date_on_or_before_the_latest_versions_start() {
    let starting = |date| json!({"gyldighetsperiode": {"startdato": date}});
    assert_eq!(
        outcome(change("lukk", 2, json!({"lukkedato": "2020-01-01"}))),
        "rejected date-not-after-start"
    );
    assert_eq!(
        outcome(change("oppdater", 2, starting("2019-12-31"))),
        "rejected date-not-after-start"
    );
    assert_eq!(outcome(change("oppdater", 2, starting("2020-01-02"))), "clear");
    let overwriting = but(
        but(starting("2020-01-01"), read_at("2026-06-01T00:00:00")),
        json!({"overskriv": "JA"}),
    );
    assert_eq!(outcome(change("oppdater", 2, overwriting)), "clear");
}

#[test]
fn a_type_unlike_the_stored_one() {
    assert_eq!(outcome(change("lukk", 2, json!({"typeId": 5}))), "rejected type-mismatch");
}

#[test]
fn a_temp_id_used_twice_or_never_defined() {
    let object = register(5, 0.1, 0.2)["registrer"]["vegobjekter"][0].clone();
    assert_eq!(
        outcome(json!({"registrer": {"vegobjekter": [object, object]}})),
        "rejected duplicate-temp-id"
    );
    let parent =
        but(object, json!({"assosiasjoner": [{"typeId": 1, "tempId": [{"verdi": "other"}]}]}));
    assert_eq!(outcome(set("registrer", parent)), "rejected unknown-temp-id");
}

#[test]
fn one_version_named_twice() {
    let with_closing = |other| outcome(but(change("lukk", 2, json!({})), other));
    assert_eq!(with_closing(change("oppdater", 2, json!({}))), "rejected duplicate-version");
    assert_eq!(
        with_closing(change("fjern", 2, json!({"versjon": null}))),
        "rejected duplicate-version"
    );
    assert_eq!(with_closing(change("korriger", 1, read_at("2026-06-01T00:00:00"))), "clear");
}

#[test]
fn a_correction_may_stand_beside_one_update_or_closing_of_its_version() {
    let correcting =
        |members| change("delvisKorriger", 2, but(read_at("2026-06-01T00:00:00"), members));
    let world = world().with(json!([stored(10, 1, 79, 0.1), stored(10, 2, 79, 0.1)]));
    for operation in ["lukk", "oppdater", "delvisOppdater"] {
        let both = but(correcting(json!({})), change(operation, 2, json!({})));
        let split = world.assess(&both).split(Some(1)).unwrap();
        assert_eq!((split.now().len(), split.objects_now()), (1, 2), "{operation}");
    }
    for operation in ["korriger", "fjern", "gjenopprett"] {
        let both = but(correcting(json!({})), change(operation, 2, read_at("2026-06-01T00:00:00")));
        assert_eq!(outcome(both), "rejected duplicate-version", "{operation}");
    }
    let later = correcting(json!({"gyldighetsperiode": {"startdato": "2026-01-01"}}));
    let closing = change("lukk", 2, json!({"lukkedato": "2025-01-01"}));
    assert_eq!(outcome(but(later, closing)), "rejected date-not-after-start");
}

#[test]
fn a_lock_on_more_link_sequences_than_nvdb_takes() {
    let on = |count: u64| {
        let stretches: Vec<_> =
            (1..=count).map(|id| json!({"id": id, "fra": 0, "til": 1})).collect();
        outcome(but(lock((), 5, "NORMAL", 0.0, 1.0), json!({"lokasjon": stretches})))
    };
    assert_eq!([on(999), on(1500)], ["clear", "rejected too-many-sequences"]);
}

#[test]
fn someone_elses_pre_lock_where_the_submitter_is_known() {
    let world = world().with(json!([lock(1, 5, "NORMAL", 0.0, 1.0)]));
    let by = |user| {
        world.outcome(&but(
            register(5, 0.1, 0.2),
            json!({"låsing": {"låsId": 1}, "status": {"eier": user}}),
        ))
    };
    assert_eq!([by("bjorn"), by("ANNA"), by("")], ["rejected foreign-pre-lock", "clear", "clear"]);

    let ownerless =
        crate::world().with(json!([but(lock(1, 5, "NORMAL", 0.0, 1.0), json!({"eier": null}))]));
    let set =
        but(register(5, 0.1, 0.2), json!({"låsing": {"låsId": 1}, "status": {"eier": "anna"}}));
    assert_eq!(ownerless.outcome(&set), "uncertain pre-lock-owner-unknown");
}

#[test]
fn conflicts_and_gaps_are_reported_beside_a_rejection() {
    let world = world().with(lock(1, 79, "NORMAL", 0.0, 1.0)).with(stored(10, 2, 79, 0.1));
    assert_eq!(
        world.outcome(&change("lukk", 1, json!({}))),
        "rejected same-type lock-list-incomplete version-conflict"
    );
}
