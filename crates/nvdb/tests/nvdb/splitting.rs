//! Splitting change sets, and weighing several together.

use proptest::prelude::*;

use crate::{twins::*, *};

fn read(text: &str) -> ChangeSetFile {
    Input::from_text(text).unwrap().change_set().unwrap()
}

/// Each object's operation and exact text, sorted.
fn objects(text: &str) -> Vec<(Operation, String)> {
    let file = read(text);
    let mut objects: Vec<_> = file
        .set
        .changes
        .iter()
        .zip(file.layout.objects)
        .map(|(change, span)| (change.operation, text[span].to_owned()))
        .collect();
    objects.sort();
    objects
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_parts_add_up_to_the_set_and_now_is_clear(set in change_sets(), locks in lock_lists(), most in prop::option::of(1..4usize)) {
        let World(evidence) = stocked().with(locks);
        for text in [set.to_string(), format!("{set:#}"), xml("endringssett", &set)] {
            let file = read(&text);
            let split = evidence.assess(&file.set).split(most).unwrap();
            let mut together = Vec::new();
            for (name, part) in split.named() {
                let text = Cut::new(&text, &file).part(&part.objects);
                let part_file = read(&text);
                let report = evidence.assess(&part_file.set).into_report();
                prop_assert_eq!(report.verdict.is_clear(), name.starts_with("now"), "{}: {}", name, text);
                prop_assert_eq!(&report.conflicts.iter().map(|conflict| conflict.lock_id).collect::<Vec<_>>(), &part.locks);
                prop_assert_eq!((part_file.id, part_file.status, part_file.catalogue_version.as_deref()), (None, None, Some("2.41")));
                prop_assert_eq!(&part_file.set.unknown_members, &file.set.unknown_members);
                prop_assert!(text.contains("kontekst"));
                together.extend(objects(&text));
            }
            together.sort();
            prop_assert_eq!(together, objects(&text));
        }
    }

    #[test]
    fn a_pre_lock_covers_the_footprint(set in change_sets()) {
        let assessment = stocked().assess(&set);
        let footprint = assessment.footprint();
        let lock = assessment.pre_lock().unwrap_or_default();
        for area in footprint.areas.iter().filter(|area| !area.stretches.is_empty()) {
            prop_assert!(area.stretches.iter().all(|wanted| lock.stretches.iter().any(|held| held.contains(*wanted))));
            prop_assert!(area.claims.iter().all(|claim| lock.types.iter().any(|held| held.type_id == claim.type_id && held.judged_mode() <= claim.mode)));
        }
    }
}

fn new(temp_id: &str, type_id: u32, from: f64, to: f64) -> Value {
    json!({"typeId": type_id, "tempId": temp_id, "stedfesting": line(from, to)})
}

/// The names in each part of `[registered]` and `[closed]`, with a cap of one so that each part is a family.
fn families(registered: Value, closed: &[(u64, u32)]) -> Vec<String> {
    let world = world().with(json!([
        but(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}})),
        but(stored(11, 1, 83, 0.2), json!({"barn": {"5": [12]}})),
        stored(12, 1, 5, 0.3),
    ]));
    let closed: Vec<_> = closed.iter().map(|(id, type_id)| json!({"typeId": type_id, "nvdbId": id, "versjon": 1, "kaskadelukking": "JA"})).collect();
    let set = read(
        &json!({"registrer": {"vegobjekter": registered}, "lukk": {"vegobjekter": closed}})
            .to_string(),
    )
    .set;
    let names = |part: &Part| {
        part.objects
            .iter()
            .map(|nth| set.changes[*nth].target.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    world.0.assess(&set).split(Some(1)).unwrap().now().iter().map(names).collect()
}

#[test]
fn objects_that_depend_on_each_other_stay_together() {
    let parent_of =
        |child: Value| but(new("parent", 79, 0.9, 0.9), json!({"assosiasjoner": [child]}));
    assert_eq!(
        families(
            json!([
                parent_of(json!({"tempId": ["b"]})),
                new("a", 83, 0.5, 0.5),
                new("b", 83, 0.6, 0.6)
            ]),
            &[]
        ),
        ["parent b", "a"]
    );
    assert_eq!(
        families(json!([parent_of(json!({"nvdbId": [11]}))]), &[(10, 79)]),
        ["parent 10"],
        "a child's old and new parent"
    );
    assert_eq!(
        families(json!([]), &[(10, 79), (12, 5)]),
        ["10 12"],
        "by a cascade, two steps down"
    );
    assert_eq!(
        families(json!([new("same", 5, 0.25, 0.35), new("other", 79, 0.3, 0.3)]), &[(12, 5)]),
        ["same 12", "other"],
        "a replacement"
    );
    assert_eq!(
        families(json!([new("a", 5, 0.4, 0.5), new("b", 5, 0.5, 0.6)]), &[]),
        ["a", "b"],
        "touching is not overlapping"
    );
    assert_eq!(
        families(
            json!([new("a", 5, 0.4, 0.5), new("b", 5, 0.5, 0.6), new("point", 5, 0.5, 0.5)]),
            &[]
        ),
        ["a b point"]
    );
}

#[test]
fn nothing_goes_now_when_a_gap_concerns_the_whole_file() {
    let split = world()
        .with(lock(1, 7, "NORMAL", 0.0, 0.1))
        .assess(&register(5, 0.5, 0.6))
        .split(None)
        .unwrap();
    assert_eq!((split.now().len(), split.wait()[0].needs_attention), (0, true));
}

#[test]
fn a_part_keeps_its_pre_lock_without_releasing_it_and_is_utf_8() {
    let set = but(
        register(5, 0.5, 0.6),
        json!({"låsing": {"låsId": 7, "slettLåsAutomatiskNår": "UTFØRT"}}),
    );
    for text in [
        set.to_string(),
        format!("<?xml version='1.0' encoding='ISO-8859-1'?>{}", xml("endringssett", &set)),
    ] {
        let part = Cut::new(&text, &read(&text)).part(&[0]);
        let pre_lock =
            Input::from_bytes(part.as_bytes()).unwrap().change_set().unwrap().set.pre_lock.clone();
        assert_eq!(pre_lock, Some(PreLock { id: LockId(7), release_when: None }));
    }
}

#[test]
fn a_set_is_put_under_a_lock_in_either_format_and_in_place_of_another() {
    let json =
        r#"{"låsing": {"låsId": 3}, "fjern": {"vegobjekter": [{"typeId": 5, "nvdbId": 1}]}}"#;
    let xml = "<e:endringssett xmlns:e='x'><e:fjern><vegobjekter><vegobjekt typeId='5' nvdbId='1'/></vegobjekter></e:fjern></e:endringssett><!-- </a> -->";
    let lock = PreLock { id: LockId(7), release_when: Some("UTFØRT".into()) };
    for text in [json, xml] {
        let named = read(&Cut::new(text, &read(text)).under(&lock).unwrap()).set;
        assert_eq!(
            (named.pre_lock.as_ref(), &named.changes),
            (Some(&lock), &read(text).set.changes)
        );
    }
}

#[test]
fn a_part_declares_the_encoding_that_it_has() {
    let bytes = b"<?xml\nversion='1.0' encoding='ISO-8859-1'?><endringssett><eksternRef>bl\xe5</eksternRef>\
        <fjern><vegobjekter><vegobjekt typeId='5' nvdbId='1'/></vegobjekter></fjern></endringssett>";
    let input = Input::from_bytes(bytes).unwrap();
    let part = Cut::new(input.text(), &input.change_set().unwrap()).part(&[0]);
    let reread = Input::from_bytes(part.as_bytes()).unwrap().change_set().unwrap();
    assert_eq!(reread.reference.as_deref(), Some("blå"));
}
