//! Sets that clash, and sets that need each other.

use veglas_app::{
    batch::{Batch, Clash, Dependency, Duplicate, Member},
    waiting::WaitingSet,
};

use crate::*;

/// Culvert 10 has manhole 11, which needs a parent. Manhole 12 has none.
fn weigh(sets: &[Value], waiting: &[Value]) -> Batch {
    let evidence = evidence(&[
        lock_list(&[]),
        json!([
            stored(10, 79, json!({"83": [11]})),
            stored(11, 83, json!({})),
            stored(12, 83, json!({}))
        ]),
        json!({"id": 83, "navn": "Kum", "må_ha_mor": true}),
    ]);
    let files: Vec<_> = sets.iter().map(proposal).collect();
    let assessments: Vec<_> = files.iter().map(|file| evidence.assess(file)).collect();
    let waiting = waiting.iter().map(|set| WaitingSet {
        id: "w".into(),
        digest: veglas_app::digest::Digest::of(proposal(set).change_set().unwrap()),
        set: proposal(set).change_set().unwrap().set.clone(),
    });
    Batch::of(&files.iter().zip(&assessments).collect::<Vec<_>>(), &waiting.collect::<Vec<_>>())
}

fn updating(version: u32) -> Value {
    set("delvisOppdater", json!({"typeId": 83, "nvdbId": 11, "versjon": version}))
}

fn clash(second: Member, object: u64) -> Clash {
    Clash { first: Member::File(0), second, objects: vec![ObjectId(object)] }
}

fn after(file: usize, earlier: usize) -> Dependency {
    Dependency { file, after: Member::File(earlier), objects: vec![ObjectId(11)] }
}

#[test]
fn sets_clash_over_an_object_that_both_change_or_adopt() {
    let cascading = weigh(&[closing(79, 10, "JA"), registering(5), updating(1)], &[]);
    assert_eq!(cascading.clashes, [clash(Member::File(2), 11)]);
    assert_eq!(weigh(&[adopting(12), adopting(12)], &[]).clashes, [clash(Member::File(1), 12)]);
}

#[test]
fn a_waiting_set_is_a_rival_unless_the_file_is_that_set() {
    let waiting = [updating(1)];
    assert_eq!(weigh(&waiting, &waiting).clashes, [clash(Member::Waiting("w".into()), 11)]);
    let mut downloaded = updating(1);
    downloaded["id"] = "w".into();
    assert_eq!(weigh(&[downloaded], &waiting), Batch::default());
}

#[test]
fn a_file_that_builds_on_anothers_version_comes_after_it_and_is_no_rival() {
    let batch = weigh(&[updating(2), updating(1)], &[]);
    assert_eq!(
        batch,
        Batch { duplicates: vec![], clashes: Vec::new(), dependencies: vec![after(0, 1)] }
    );
}

#[test]
fn a_new_parent_comes_after_the_old_ones_closing_and_that_after_the_childs() {
    let batch = weigh(&[closing(79, 10, "NEI"), adopting(11)], &[]);
    assert_eq!(batch.dependencies, [after(0, 1), after(1, 0)], "these two work only as one set");
    let batch = weigh(&[closing(79, 10, "NEI"), closing(83, 11, "JA"), registering(5)], &[]);
    assert_eq!(batch.dependencies, [after(0, 1)]);
}

#[test]
fn two_files_with_the_same_new_object_would_register_it_twice() {
    let batch = weigh(&[registering(83), registering(79), registering(83)], &[]);
    assert_eq!(batch.duplicates, [Duplicate { file: 0, other: Member::File(2), rows: vec![0] }]);
}
