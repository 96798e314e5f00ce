//! Files as people drop them.

use veglas_app::{
    follow::{Connection, Snapshot},
    workbench::{Action, Arrival, Basis, Body, EmptyList, FileInfo, LockForm, Provider, Workbench},
};

use crate::*;

fn arrival(name: &str, text: impl ToString, provider: Provider) -> Vec<Arrival> {
    vec![Arrival::read(FileInfo::new(name, provider), None, Input::from_text(text.to_string()))]
}

fn dropped(files: &[(&str, &dyn ToString)]) -> Workbench {
    let mut workbench = Workbench::default();
    for (name, text) in files {
        workbench.apply(Action::Receive(arrival(name, text.to_string(), Provider::User)));
    }
    workbench
}

/// One for each proposal.
fn outcomes(workbench: &Workbench, source: Option<&Snapshot>) -> Vec<String> {
    let judge = |proposed| {
        let source = source.filter(|_| workbench.basis(proposed, source) == Basis::Source);
        let assessment =
            workbench.judge(proposed, source.map(|it| &it.evidence), None).unwrap().assessment;
        outcome(&assessment) + if assessment.report().example { " in the example" } else { "" }
    };
    workbench.proposals().iter().map(judge).collect()
}

fn example_source() -> Snapshot {
    let mut source = Snapshot::default();
    source.connection = Connection::Ready;
    let origin = Origin { is_example: true, ..Origin::default() };
    source.evidence.add_locks(origin.clone(), LockList::whole(Vec::new()));
    source.evidence.add_catalogue(origin, Vec::new());
    source
}

#[test]
fn an_empty_list_is_asked_about_whatever_its_name() {
    for name in ["nedlasting.json", "locks.json"] {
        for (list, expected) in
            [(EmptyList::Locks, "clear"), (EmptyList::Objects, "uncertain no-lock-list")]
        {
            let mut workbench = dropped(&[("set", &registering(5)), (name, &"[]")]);
            assert_eq!(outcomes(&workbench, None), ["uncertain no-lock-list file-not-read"]);
            workbench.apply(Action::Identify(workbench.unread()[0].id, list));
            assert_eq!(outcomes(&workbench, None), [expected]);
        }
    }
}

#[test]
fn a_broken_input_stays_a_gap_until_that_one_is_replaced_or_dismissed() {
    let (none, set) = (lock_list(&[]), registering(5));
    let workbench = dropped(&[("a", &r#"{"lås": [{"#), ("a", &none), ("a", &set)]);
    assert_eq!(outcomes(&workbench, None), ["uncertain file-not-read"]);
    let broken = workbench.unread()[0].id;
    for (action, expected) in [
        (Action::Remove(broken), "clear"),
        (Action::Replace(broken, arrival("b", json!([lock(1, 5)]), Provider::User)), "blocked"),
        (Action::Replace(broken, arrival("b", "{", Provider::User)), "uncertain file-not-read"),
        (Action::Replace(broken, Vec::new()), "uncertain file-not-read"),
    ] {
        let mut workbench = workbench.clone();
        workbench.apply(action);
        assert_eq!(outcomes(&workbench, None), [expected]);
    }
}

#[test]
fn two_files_of_one_name_are_both_kept_and_the_same_file_twice_is_one() {
    let page = |lock| json!({"antallTotalt": 2, "lås": [lock]});
    let mut far = lock(2, 7);
    far["lokasjon"]["veglenkesekvens"][0]["id"] = 2.into();
    let mut elsewhere = registering(5);
    elsewhere["registrer"]["vegobjekter"][0]["stedfesting"]["punkt"][0]["veglenkesekvensNvdbId"] =
        3.into();
    let workbench = dropped(&[
        ("page", &page(lock(1, 5))),
        ("page", &page(far.clone())),
        ("page", &page(far)),
        ("now-1", &registering(5)),
        ("now-1", &elsewhere),
        ("now-1", &elsewhere),
    ]);
    assert_eq!(outcomes(&workbench, None), ["blocked", "clear"]);
    assert_eq!(workbench.files().len(), 2);
}

#[test]
fn a_file_that_is_replaced_by_a_broken_one_stays() {
    let mut workbench = dropped(&[("locks", &lock_list(&[lock(1, 5)])), ("set", &registering(5))]);
    let list = workbench.files()[0].id;
    workbench.apply(Action::Replace(list, arrival("locks", "{", Provider::User)));
    assert_eq!(outcomes(&workbench, None), ["blocked file-not-read"]);
}

#[test]
fn an_own_file_meets_example_data_only_by_choice_and_the_next_file_must_choose_again() {
    let (source, mut workbench) = (example_source(), dropped(&[("set", &registering(5))]));
    assert_eq!(outcomes(&workbench, Some(&source)), ["uncertain no-lock-list"]);
    assert!(workbench.could_try_example(workbench.chosen().unwrap(), Some(&source)));

    workbench.apply(Action::TryExample(true));
    workbench.apply(Action::Receive(arrival("next", registering(7), Provider::User)));
    let locks = vec![(
        "pre-lock".into(),
        Input::from_text(lock(0, 7).to_string()).unwrap().proposed_lock().unwrap(),
    )];
    workbench.apply(Action::Derive { from: workbench.chosen().unwrap().id, locks });
    assert_eq!(
        outcomes(&workbench, Some(&source)),
        ["clear in the example", "uncertain no-lock-list", "uncertain no-lock-list"]
    );
}

#[test]
fn the_examples_files_never_vouch_for_a_real_set() {
    let text = registering(5).to_string();
    for real in [
        Action::Receive(arrival("set", &text, Provider::User)),
        Action::OpenSet { name: "set".into(), text: text.as_str().into() },
    ] {
        let mut workbench = Workbench::default();
        workbench.apply(Action::Receive(arrival("locks", lock_list(&[]), Provider::Example)));
        workbench.apply(real);
        assert_eq!(outcomes(&workbench, None), ["uncertain no-lock-list"]);
    }
}

#[test]
fn what_the_host_gave_and_could_not_be_read_cannot_be_dismissed() {
    let mut workbench = Workbench::default();
    let given = [lock_list(&[]).to_string(), "{".into(), registering(5).to_string()];
    workbench.apply(Action::Provide(
        given.iter().flat_map(|it| arrival("", it, Provider::Host)).collect(),
    ));
    workbench.apply(Action::Remove(workbench.unread()[0].id));
    assert_eq!(outcomes(&workbench, None), ["uncertain file-not-read"]);
}

#[test]
fn a_pre_lock_is_judged_by_who_is_said_to_submit() {
    let mut set = registering(5);
    set["låsing"] = json!({"låsId": 1});
    let mut workbench = dropped(&[("locks", &lock_list(&[lock(1, 5)])), ("set", &set)]);
    for (name, expected, is_assumed) in [
        ("", "clear", true),
        (" ANNA ", "clear", false),
        ("bjorn", "rejected foreign-pre-lock", false),
    ] {
        workbench.apply(Action::SetSubmitter(name.into()));
        let assessment =
            workbench.judge(workbench.chosen().unwrap(), None, None).unwrap().assessment;
        let assumed = assessment.report().unchecked(UncheckedReason::Submitter);
        assert_eq!((outcome(&assessment).as_str(), assumed.is_some()), (expected, is_assumed));
    }
}

#[test]
fn an_example_that_has_been_edited_is_the_users_own() {
    let mut workbench = Workbench::default();
    workbench.apply(Action::Receive(arrival("set", registering(5), Provider::Example)));
    assert!(!workbench.proposals()[0].is_users_own());
    let own = Body::Text(registering(83).to_string().into());
    workbench.apply(Action::SetBody(workbench.proposals()[0].id, own));
    assert!(workbench.proposals()[0].is_users_own());
}

#[test]
fn a_form_is_no_lock_while_it_has_a_type_that_was_not_found() {
    let mut form = LockForm { stretches: "700".into(), ..LockForm::default() };
    form.add_type(Ok(TypeId(5)));
    form.add_type(Err("Kumm".into()));
    assert!(form.scope().is_err());
    form.add_type(Err(String::new()));
    assert_eq!(form.scope().unwrap().types.len(), 1);
}

#[test]
fn an_edit_is_unsaved_work_until_it_exists_elsewhere_and_a_removal_can_be_undone() {
    let mut workbench = dropped(&[("locks", &lock_list(&[])), ("set", &registering(5))]);
    let (set, locks) = (workbench.proposals()[0].id, workbench.files()[0].id);
    assert!(!workbench.has_unsaved_work());
    workbench.apply(Action::SetBody(set, Body::Text(registering(83).to_string().into())));
    assert!(workbench.has_unsaved_work());

    let before = outcomes(&workbench, None);
    for (id, name) in [(set, "set"), (locks, "locks")] {
        workbench.apply(Action::Remove(id));
        assert!(outcomes(&workbench, None) != before && workbench.just_removed() == Some(name));
        workbench.apply(Action::UndoRemove);
        assert_eq!((outcomes(&workbench, None), workbench.just_removed()), (before.clone(), None));
    }
    workbench.apply(Action::Delivered(set));
    assert!(!workbench.has_unsaved_work());

    workbench.apply(Action::Remove(set));
    workbench.apply(Action::Clear);
    workbench.apply(Action::UndoRemove);
    assert!(workbench.proposals().is_empty() && workbench.files().is_empty());
}
