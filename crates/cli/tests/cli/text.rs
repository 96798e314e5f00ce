//! What the command prints for people. `cargo insta review` takes in a change that is meant.

use crate::*;

fn assert_text(name: &str, arguments: &str) {
    let Outcome { code, out, err } = veglas(folder(&[]), arguments);
    let filters = vec![
        (r"for \d+ (second|minute|hour|day)s?", "for [a while]"),
        (r", saved [^.]+", ""),
        (r"\\", "/"),
    ];
    insta::with_settings!({filters => filters, description => arguments, omit_expression => true}, {
        insta::assert_snapshot!(name, format!("{out}{err}exit code {code}"));
    });
}

#[test]
fn a_blocked_set_says_who_blocks_where_and_through_what() {
    assert_text("blocked-set", &format!("check {EXAMPLE} --user bjorn change-set.json"));
}

#[test]
fn each_gap_says_what_to_supply() {
    assert_text("gaps", "check --locks locks.xml change-set.json");
}

#[test]
fn a_blocked_lock() {
    assert_text("blocked-lock", &format!("check {EXAMPLE} proposed-lock.xml"));
}

#[test]
fn a_split_says_what_each_part_waits_for() {
    assert_text("split", &format!("split {EXAMPLE} --out parts change-set.json"));
}

#[test]
fn a_set_is_shown_with_its_properties() {
    assert_text("show", &format!("show {EXAMPLE} change-set.json"));
}
