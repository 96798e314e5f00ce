//! Two edits of one draft.

use veglas_app::drafts::{Subject, differences, merge};

use crate::*;

fn object(name: &str, value: &str, date: &str) -> Value {
    json!({
        "typeId": 5, "tempId": name, "gyldighetsperiode": {"startdato": date},
        "egenskaper": [{"typeId": 1, "verdi": [value]}, {"typeId": 2, "verdi": ["same"]}],
    })
}

fn set(objects: &[&Value]) -> String {
    format!("{:#}", json!({"registrer": {"vegobjekter": objects}}))
}

#[test]
fn a_value_and_a_date_in_one_object_are_both_shown_and_both_kept() {
    let [base, mine, theirs, both] = [("60", "01"), ("70", "01"), ("60", "02"), ("70", "02")]
        .map(|(value, day)| set(&[&object("a", value, &format!("2026-03-{day}"))]));
    let [value, date] = &differences(&mine, &theirs)[..] else { panic!("two differences") };
    assert!(value.mine.contains("70") && value.theirs.contains("60"), "{value:?}");
    assert!(date.mine.contains("03-01") && date.theirs.contains("03-02"), "{date:?}");
    assert_eq!(date.subject, Subject::Object(Operation::Register, "a".into()));
    assert_eq!(merge(&base, &mine, &theirs), Some(both));
}

#[test]
fn an_edit_stays_with_its_object_when_others_come_and_go() {
    let [a, b, c] = ["a", "b", "c"].map(|name| object(name, "60", "2026-03-01"));
    let (base, edited) = (set(&[&a, &b]), object("b", "70", "2026-03-01"));
    let mine = set(&[&a, &edited]);
    assert_eq!(merge(&base, &mine, &set(&[&b])), Some(set(&[&edited])));
    assert_eq!(merge(&base, &mine, &set(&[&c, &a, &b])), Some(set(&[&c, &a, &edited])));
    assert_eq!(merge(&base, &mine, &set(&[&a])), None, "they removed what I edited");
    assert_eq!(merge(&base, &mine, &set(&[&a, &object("b", "80", "2026-03-01")])), None);
    assert_eq!(merge(&base, &mine, "{ broken"), None);
}

#[test]
fn locks_merge_by_type_and_link_sequence() {
    let lock = |types: &[u32], to: f64| {
        let types: Vec<_> =
            types.iter().map(|id| json!({"typeId": id, "låstype": "NORMAL"})).collect();
        json!({"vegobjekttyper": types, "lokasjon": [{"id": 1, "fra": 0, "til": to}]}).to_string()
    };
    let base = lock(&[5], 0.5);
    let merged = merge(&base, &lock(&[5, 83], 0.5), &lock(&[5], 0.9)).unwrap();
    assert_eq!(differences(&merged, &lock(&[83, 5], 0.9)), []);
    assert_eq!(merge(&base, &lock(&[5], 0.7), &lock(&[5], 0.9)), None);
}
