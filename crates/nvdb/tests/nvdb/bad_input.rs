//! Bad input is refused with its cause and its place.

use crate::*;

fn error(text: impl ToString) -> ReadError {
    Input::from_bytes(text.to_string().as_bytes()).and_then(|input| input.document()).unwrap_err()
}

fn problem(text: impl ToString) -> Problem {
    error(text).problem().clone()
}

#[test]
fn the_message_names_the_place_the_object_and_the_cause() {
    let json = "{\"registrer\": {\"vegobjekter\": [{\n \"stedfesting\": {\"linje\": [\n  {\"veglenkesekvensNvdbId\": 1, \"fra\": 0.6, \"til\": 0.2}]},\n \"tempId\": \"ny-1\", \"typeId\": 5}]}}";
    assert_eq!(
        error(json).to_string(),
        "line 3, column 3: object ny-1: the stretch runs backwards, from 0.6 to 0.2"
    );
    let xml = "<låsliste>\r\n<lås id='7'><lokasjon><veglenkesekvens id='1' fra='0' til='1.5'/></lokasjon></lås></låsliste>";
    assert_eq!(
        error(xml).to_string(),
        "line 2, column 55: lock 7: til is \"1.5\", which is outside 0..1"
    );
}

#[test]
fn values_that_make_no_sense() {
    let at = |position: Value| {
        change(
            "oppdater",
            1,
            json!({"stedfesting": {"punkt": [{"veglenkesekvensNvdbId": 1, "posisjon": position}]}}),
        )
    };
    assert_eq!(problem(at(json!("midt"))), Problem::NotAPosition("posisjon", "midt".into()));
    assert_eq!(problem(at(json!(-0.1))), Problem::PositionOutOfRange("posisjon", "-0.1".into()));
    assert_eq!(problem(at(json!(null))), Problem::Missing("posisjon"));
    assert_eq!(problem(at(json!([0.1]))), Problem::NotAValue("posisjon"));
    let closing = |members| problem(change("lukk", 1, members));
    assert_eq!(
        closing(json!({"kaskadelukking": "kanskje"})),
        Problem::NotYesOrNo("kaskadelukking", "kanskje".into())
    );
    assert_eq!(
        closing(json!({"lukkedato": "01/02/2026"})),
        Problem::NotADate("lukkedato", "01/02/2026".into())
    );
    assert_eq!(closing(json!({"nvdbId": 1.5})), Problem::NotAWholeNumber("nvdbId", "1.5".into()));
    assert_eq!(closing(json!({"versjon": null})), Problem::Missing("versjon"));
    assert_eq!(closing(json!({"stedfesting": "0.1@1"})), Problem::NotAnElement("stedfesting"));
}

#[test]
fn an_operation_given_twice_or_not_at_all() {
    assert_eq!(problem(r#"{"lukk": {"vegobjekter": []}, "LUKK": {}}"#), Problem::Repeated("lukk"));
    assert_eq!(problem("<endringssett><lukk/><lukk/></endringssett>"), Problem::Repeated("lukk"));
    assert_eq!(problem(r#"{"datakatalogversjon": "2.41"}"#), Problem::NoOperation);
    assert_eq!(
        problem("<endringssett><lukk><vegobjekter/></lukk></endringssett>"),
        Problem::NoOperation
    );
}

#[test]
fn a_misspelt_object_is_not_passed_over() {
    let xml = "<endringssett><lukk><vegobjekter><vegobject nvdbId='1'/></vegobjekter></lukk></endringssett>";
    assert_eq!(problem(xml), Problem::Stray { found: "vegobject".into(), item: "vegobjekt" });
}

#[test]
fn a_version_2_change_set() {
    assert_eq!(
        problem(r#"<endringssett xmlns="http://nvdb.vegvesen.no/apiskriv/domain/v2"/>"#),
        Problem::Version2
    );
    assert_eq!(problem(r#"{"registrer": {"vegObjekter": []}}"#), Problem::Version2);
}

#[test]
fn a_proposed_lock_must_say_what_how_and_where() {
    let proposed = |members| problem(but(lock((), 5, "NORMAL", 0.0, 1.0), members));
    assert_eq!(proposed(json!({"lokasjon": []})), Problem::NoStretch);
    assert_eq!(proposed(json!({"vegobjekttyper": []})), Problem::NoTypes);
    assert_eq!(problem(lock((), 5, "STERK", 0.0, 1.0)), Problem::UnknownMode("STERK".into()));
}

#[test]
fn things_that_are_not_nvdb_data() {
    for text in ["{}", "[1]", r#"{"status": 401, "title": "Unauthorized"}"#, "<fault/>"] {
        assert_eq!(problem(text), Problem::Unrecognised, "{text}");
    }
    assert_eq!(problem("id;fra;til\n1;0;1"), Problem::OtherFormat("id;fra;til".into()));
    assert_eq!(problem(" \r\n"), Problem::Empty);
    assert_eq!(problem("<!DOCTYPE html><html lang=nb><body>Logg inn"), Problem::WebPage);
    let as_locks =
        Input::from_text(register(5, 0.0, 1.0).to_string()).unwrap().locks().unwrap_err();
    assert_eq!(as_locks.to_string(), "this is a change set, where a lock list is needed");
}

#[test]
fn a_file_that_is_cut_short_or_runs_on() {
    let (json, xml) =
        (register(5, 0.0, 1.0).to_string(), twins::xml("endringssett", &register(5, 0.0, 1.0)));
    for whole in [json, xml] {
        for end in (1..whole.len()).filter(|end| whole.is_char_boundary(*end)) {
            error(&whole[..end]);
        }
        assert!(matches!(problem(whole.repeat(2)), Problem::Syntax(..)));
    }
}

#[test]
fn declared_entities_are_never_expanded() {
    let declared = r#"<!DOCTYPE l [<!ENTITY n "0">]><låsliste antallTotalt="&n;"/>"#;
    assert!(matches!(problem(declared), Problem::Entity(_)));
    assert_eq!(problem("<låsliste><x>&n;</x></låsliste>"), Problem::Entity("&n;".into()));
}

#[test]
fn a_wrong_encoding_is_named() {
    let error = Input::from_bytes(b"{\n\"l\xe5s\": []}").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2, column 3: the text is not valid UTF-8; save the file as UTF-8"
    );
    assert_eq!(
        problem(r#"[{"id": 1, "vegnettlÃ¥s": true, "vegobjekttyper": []}]"#),
        Problem::Garbled("vegnettlÃ¥s".into())
    );
}

#[test]
fn input_past_a_limit() {
    assert_eq!(problem("[".repeat(100_000)), Problem::TooDeep);
    assert_eq!(problem(format!("{{\"lukk\": {}", "{\"a\":".repeat(100_000))), Problem::TooDeep);
    assert_eq!(problem(format!("<låsliste>{}", "<a>".repeat(100_000))), Problem::TooDeep);
    assert_eq!(
        problem(format!("{{\"lås\": [{}{{}}]}}", "{\"id\":1},".repeat(limits::ENTRIES))),
        Problem::TooMany
    );
    assert_eq!(
        Input::from_bytes(&vec![0; limits::FILE_BYTES + 1]).unwrap_err().problem(),
        &Problem::TooLarge
    );
}

#[test]
fn a_part_of_a_lock_that_is_misplaced_or_misspelt() {
    let proposed = |members| problem(but(lock((), 5, "NORMAL", 0.0, 1.0), members));
    assert_eq!(
        proposed(json!({"veglenkesekvens": [{"id": 2}]})),
        Problem::Misplaced("veglenkesekvens", "lås")
    );
    assert_eq!(
        proposed(json!({"vegnettslås": true})),
        Problem::Misspelt("vegnettslås".into(), "vegnettlås")
    );
    assert_eq!(proposed(json!({"vegnettl├Ñs": true})), Problem::Garbled("vegnettl├Ñs".into()));
}

#[test]
fn a_null_in_a_bare_list_of_locks() {
    for list in [json!([lock(1, 5, "NORMAL", 0.0, 1.0), null]), json!([null])] {
        let error = Input::from_text(list.to_string()).unwrap().locks().unwrap_err();
        assert_eq!(
            (error.problem(), error.place().is_some()),
            (&Problem::NullAmong("locks"), true)
        );
    }
}

#[test]
fn a_syntax_error_names_its_cause() {
    let line = r#"linje veglenkesekvensNvdbId="1" fra="0" til="1""#;
    let nested =
        format!("<endringssett><registrer><vegobjekter><vegobjekt><stedfesting><{line}><{line}/>");
    for (text, cause) in [
        (r#"{"lukk": {"vegobjekter": ["#, "the file ends too early"),
        (r#"{"lukk":"#, "the file ends too early"),
        (r#"{"datakatalogversjon": "2", }"#, "a comma has nothing after it"),
        (r#"{"lukk": {"vegobjekter": [null, ]}}"#, "a comma has nothing after it"),
        (r#"{"datakatalogversjon": 2,41}"#, "a decimal comma"),
        ("<endringssett><lukk></fjern>", "expected </lukk>"),
        ("<endringssett><eksternRef>A & B</eksternRef>", "an & must be written &amp;"),
        ("<endringssett><lukk", "the file ends too early"),
        ("<endringssett><eksternRef a>b</eksternRef>", "XML: attribute key must be"),
        (&nested, "linje does not belong directly under linje"),
    ] {
        let error = Input::from_text(text).and_then(|input| input.document()).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}
