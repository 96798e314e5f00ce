use veglas_app::{
    overview::{LastLook, Overview, unlisted},
    parts::{Parent, SentPart, Whole, Wholes},
};
use veglas_nvdb::{ChangeSetSummary, Progress, Status};

fn set(id: &str, progress: Progress) -> ChangeSetSummary {
    ChangeSetSummary {
        id: id.into(),
        status: Status { progress, ..Status::default() },
        ..Default::default()
    }
}

fn whole(parent: &str, parts: &[(&str, usize)]) -> Whole {
    let parts: Vec<_> =
        parts.iter().map(|&(id, objects)| SentPart { id: id.into(), objects }).collect();
    Whole::new(Parent::Set(parent.into()), parts.iter().map(|it| it.objects).sum(), parts)
}

#[test]
fn parts_of_parts_count_towards_the_whole_but_a_dry_run_or_an_unknown_one_does_not() {
    let wholes =
        Wholes(vec![whole("a", &[("b", 10), ("c", 5)]), whole("c", &[("d", 3), ("e", 2)])]);
    let mut sets = vec![
        set("b", Progress::Done),
        set("c", Progress::Cancelled),
        set("d", Progress::Done),
        set("e", Progress::Done),
    ];
    let written = |sets: &[ChangeSetSummary]| {
        wholes.written(wholes.root_of("e").unwrap(), |id| {
            Some(&sets.iter().find(|it| it.id == id)?.status)
        })
    };
    assert_eq!(written(&sets), Some(15));
    sets[3].status.dry_run = true;
    assert_eq!(written(&sets), Some(13));
    assert_eq!(written(&sets[1..]), None);
}

#[test]
fn records_that_form_a_circle_list_each_part_once() {
    let wholes = Wholes(vec![whole("a", &[("b", 1)]), whole("b", &[("a", 1)])]);
    assert_eq!(wholes.members(wholes.root_of("a").unwrap()).len(), 2);
}

#[test]
fn an_old_set_that_has_stopped_waiting_is_asked_for_and_shown_as_moved() {
    let last =
        LastLook::default().seeing(&[set("old", Progress::Waiting), set("new", Progress::Done)]);
    let listed = set("new", Progress::PostProcessed);
    assert_eq!(
        unlisted(std::slice::from_ref(&listed), &Wholes::default(), &last),
        ["old".to_owned()].into()
    );
    let overview = Overview::of(&[listed, set("old", Progress::Done)], &Wholes::default(), &last);
    assert_eq!((overview.moved[0].key(), overview.earlier[0].key()), ("old", "new"));
}
