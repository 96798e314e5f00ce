use veglas_app::{
    contents::{Contents, RowVerdict},
    digest::Digest,
    properties::{Effect, PropertyNames, compare},
};
use veglas_nvdb::{Property, Value as PropertyValue};

use crate::*;

const AS_JSON: &str = r#"{"registrer": {"vegobjekter": [{"typeId": 83, "tempId": "a",
    "stedfesting": {"punkt": [{"veglenkesekvensNvdbId": 1, "posisjon": 0.5}]},
    "egenskaper": [{"typeId": 1, "verdi": ["1.8"]}, {"typeId": 2, "enum": [7]}, {"typeId": 3, "verdi": ["A & B"]},
        {"typeId": 4, "geometri": [{"srid": 5973, "wkt": "POINT (1 2)"}]}]}]}}"#;

const AS_XML: &str = r#"<endringssett><registrer><vegobjekter><vegobjekt typeId="83" tempId="a">
    <stedfesting><punkt veglenkesekvensNvdbId="1" posisjon="0.50"/></stedfesting>
    <egenskaper><egenskap typeId="1"><verdi>1.8</verdi></egenskap><egenskap typeId="2"><enum>7</enum></egenskap>
    <egenskap typeId="3"><verdi>A &amp; B</verdi></egenskap>
    <egenskap typeId="4"><geometri><srid>5973</srid><wkt>POINT (1 2)</wkt></geometri></egenskap></egenskaper>
    </vegobjekt></vegobjekter></registrer></endringssett>"#;

fn contents(text: &str, evidence: &Evidence) -> Contents {
    let proposal = Input::from_text(text).unwrap().proposal().unwrap();
    let assessment = evidence.assess(&proposal);
    let split = assessment.split(None).unwrap();
    Contents::new(proposal.into(), evidence, Some((&assessment, &split)), None)
}

#[test]
fn properties_have_names_units_and_enum_values_from_either_format() {
    let evidence = evidence(&[json!({"id": 83, "navn": "Kum", "egenskapstyper": [
        {"id": 1, "navn": "Dybde", "enhet": {"kortnavn": "m"}},
        {"id": 2, "navn": "Materiale", "tillatte_verdier": [{"id": 7, "verdi": "Betong"}]},
    ]})]);
    for text in [AS_JSON, AS_XML] {
        let csv = contents(text, &evidence).csv(text, [0]);
        assert!(
            csv.contains("\"Dybde: 1.8 m | Materiale: Betong | 3: A & B | 4: POINT\""),
            "{csv}"
        );
    }
}

#[test]
fn an_object_is_recognised_in_another_format_but_not_at_another_place() {
    let file = |text: &str| Input::from_text(text).unwrap().change_set().unwrap();
    let sent = Digest::of(&file(AS_JSON));
    assert!(sent.has(&file(AS_XML).set.changes[0]));
    assert!(!sent.has(&file(&AS_XML.replace("0.50", "0.6")).set.changes[0]));
}

#[test]
fn a_row_is_clear_only_when_its_set_could_be() {
    let catalogue = json!({"id": 83, "navn": "Kum", "relasjonstyper": {"foreldre": []}});
    let verdict = |locks: Option<Value>| {
        let files: Vec<_> = locks.into_iter().chain([catalogue.clone()]).collect();
        contents(AS_JSON, &evidence(&files)).rows[0].verdict
    };
    assert_eq!(verdict(Some(lock_list(&[]))), Some(RowVerdict::Clear));
    assert_eq!(verdict(Some(lock_list(&[lock(1, 83)]))), Some(RowVerdict::Blocked));
    assert_eq!(verdict(Some(json!({"antallTotalt": 9, "lås": []}))), Some(RowVerdict::Uncertain));
    assert_eq!(verdict(None), Some(RowVerdict::Uncertain));
}

#[test]
fn a_whole_update_removes_what_a_partial_one_keeps() {
    let property = |id, text: &str| Property {
        id: PropertyId(id),
        values: vec![PropertyValue::Text(text.into())],
    };
    let old = [property(1, "1.2"), property(2, "0.3"), property(3, "Betong")];
    let effects = |operation| {
        let compared = compare(
            operation,
            Some(&old),
            &[property(1, "1.8"), property(2, "0.30")],
            PropertyNames(&[]),
        );
        compared.iter().map(|it| (it.id.0, it.effect)).collect::<Vec<_>>()
    };
    assert_eq!(
        effects(Operation::PartialUpdate),
        [(1, Effect::Changed), (2, Effect::Kept), (3, Effect::Kept)]
    );
    assert_eq!(
        effects(Operation::Update),
        [(1, Effect::Changed), (3, Effect::Removed), (2, Effect::Kept)]
    );
}
