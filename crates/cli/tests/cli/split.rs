use crate::*;

#[test]
fn the_parts_are_written_and_say_what_they_wait_for() {
    let folder = folder(&[]);
    let outcome = veglas(&folder, &format!("split {EXAMPLE} --out parts change-set.json"));
    assert!(
        outcome.out.contains("wait-1.json: 2 objects, waits for lock 101")
            && outcome.out.contains("5 of 8 objects can go now."),
        "{}",
        outcome.out
    );
    let verdicts = veglas(
        &folder,
        &format!("check {EXAMPLE} parts/now-1.json parts/wait-1.json parts/wait-2.json"),
    );
    assert!(verdicts.out.ends_with("3 files: 1 blocked, 1 uncertain, 1 clear.\n"));

    let again = veglas(&folder, &format!("split {EXAMPLE} --out parts change-set.json"));
    assert!(again.code == 2 && again.err.contains("must be new or empty"));
}

#[test]
fn a_lock_is_trimmed_and_a_set_gives_its_pre_lock() {
    let folder = folder(&[]);
    assert!(
        veglas(&folder, &format!("check {EXAMPLE} proposed-lock.xml"))
            .out
            .contains("This much is free: 0.60000001-0.85@4242.")
    );
    veglas(&folder, &format!("split {EXAMPLE} --out free proposed-lock.xml"));
    assert_eq!(veglas(&folder, &format!("check {EXAMPLE} free/now-1.xml")).code, 0);
    veglas(&folder, &format!("split {EXAMPLE} --pre-lock --out lock change-set.json"));
    assert_eq!(veglas(&folder, &format!("check {EXAMPLE} lock/pre-lock-1.json")).code, 1);
}

#[test]
fn a_batch_warns_of_files_that_change_the_same_object() {
    let folder = folder(&[(
        "comment.json",
        json!({"lukk": {"vegobjekter": [{"typeId": 297, "nvdbId": 9002, "versjon": 1}]}}),
    )]);
    let check = |format| {
        veglas(&folder, &format!("check {EXAMPLE} --format {format} change-set.json comment.json"))
    };
    assert!(
        check("text").out.contains("Warning: change-set.json and comment.json both change 9002.")
    );
    assert_eq!(
        check("json").reports()[1]["clashes"],
        json!([{"with": "change-set.json", "objects": [9002]}])
    );
}
