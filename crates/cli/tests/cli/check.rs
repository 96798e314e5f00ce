use crate::*;

fn closing(id: u64, version: u32) -> Value {
    json!({"lukk": {"vegobjekter": [{"typeId": 79, "nvdbId": id, "versjon": version}]}})
}

#[test]
fn the_exit_code_is_the_worst_verdict_unless_a_file_was_bad() {
    let folder = folder(&[
        ("clear", closing(9003, 1)),
        ("uncertain", closing(1, 1)),
        ("rejected", closing(9001, 1)),
        ("bad", json!({})),
    ]);
    for (files, code, reports) in [
        ("clear", 0, 1),
        ("clear uncertain", 3, 2),
        ("uncertain proposed-lock.xml clear", 1, 3),
        ("proposed-lock.xml rejected", 4, 2),
        ("bad rejected", 2, 1),
        ("absent", 2, 0),
    ] {
        let outcome = veglas(&folder, &format!("check {EXAMPLE} --format json {files}"));
        assert_eq!((outcome.code, outcome.reports().len()), (code, reports), "{files}");
        assert!(
            outcome.reports().iter().all(|report| files.contains(report["file"].as_str().unwrap()))
        );
    }
}

#[test]
fn a_bad_source_is_named_and_gives_no_verdict() {
    let outcome = veglas(folder(&[]), "check --locks objects.json change-set.json");
    assert_eq!((outcome.code, outcome.out.as_str()), (2, ""));
    assert!(
        outcome.err.contains(
            "objects.json: this is a look-up of road objects, where a lock list is needed"
        )
    );
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let set = json!({"registrer": {"vegobjekter": [{"typeId": 5, "tempId": "a\u{1b}[2J\nClear"}]}});
    let outcome = veglas(folder(&[("set", set)]), "check --locks locks.xml set");
    assert!(outcome.out.contains(r"Objects: a\u{1b}[2J\nClear"), "{}", outcome.out);
}

#[test]
fn a_set_under_a_pre_lock_is_clear_only_if_its_owner_submits() {
    let mut set = closing(9001, 2);
    (set["lukk"]["vegobjekter"][0]["typeId"], set["låsing"]) = (83.into(), json!({"låsId": 101}));
    let folder = folder(&[("set", set)]);
    let check = |options| veglas(&folder, &format!("check {EXAMPLE} {options} set"));
    let unknown = check("--all");
    let headline = unknown.out.lines().next().unwrap();
    assert!(headline.ends_with("This holds only if the owner of pre-lock 101, anna, submits it."));
    assert_eq!(check("--format json").reports()[0]["unchecked"][0]["reason"], "submitter");
    assert!(!check("--user anna").out.contains("only if"));
    assert_eq!([unknown.code, check("--user bjorn").code], [0, 4]);
}
