//! The diagram's axes, the map's scenes and the filters, on the example's roads.

use veglas_app::{
    diagram::{Axis, Drag, Redraw},
    lists::RoadFilter,
    map::{GeoJson, OwnShapes, Role, Scene, between},
    selection::Selection,
    workbench::LockForm,
};
use veglas_nvdb::read_stretches;

use crate::*;

fn example_roads() -> Value {
    serde_json::from_str(include_str!("../../../../examples/roads.json")).unwrap()
}

fn places(text: &str) -> Vec<Stretch> {
    read_stretches(text).unwrap()
}

fn axes(roads: Value, wanted: &str) -> Vec<Axis> {
    Axis::covering(places(wanted), evidence(&[roads]).roads())
}

fn captions(axes: &[Axis]) -> Vec<String> {
    axes.iter()
        .map(|it| it.reference().map_or(it.sequences()[0].to_string(), |road| road.to_string()))
        .collect()
}

#[test]
fn link_sequences_that_follow_each_other_share_an_axis_in_metres() {
    let axes = axes(example_roads(), "0.5@4243; 0.1-0.2@4242; 4245; 77");
    assert_eq!(captions(&axes), ["FV9990 S1D1 m0–2000", "9901 KV1020 S1D1 m0–600", "77"]);
    assert_eq!(axes[0].shares(places("0-0.25@4243")[0]), [(0.5, 0.625)]);
    assert_eq!(axes[0].point(0.75), Some(places("0.5@4243")[0]));
}

#[test]
fn an_axis_stays_in_fractions_where_a_metre_would_have_to_be_invented() {
    let (mut holed, mut undirected) = (example_roads(), example_roads());
    holed["objekter"].as_array_mut().unwrap().remove(1);
    undirected["objekter"][0]["vegsystemreferanse"]["strekning"]["retning"].take();
    assert_eq!(captions(&axes(holed.clone(), "0.5-0.7@4242")), ["4242"]);
    assert_eq!(
        captions(&axes(holed, "0.5@4242; 4243")),
        ["FV9990 S1D1 m0–600", "FV9990 S1D1 m1000–2000"]
    );
    assert_eq!(captions(&axes(undirected, "0.5@4242")), ["4242"]);
}

#[test]
fn a_drag_follows_the_metres_when_they_fall_and_crosses_from_one_link_sequence_to_the_next() {
    let mut roads = example_roads();
    roads["objekter"][4]["vegsystemreferanse"]["strekning"]["retning"] = json!("MOT");
    let (falling, shared) = (&axes(roads, "4244")[0], &axes(example_roads(), "4242; 4243")[0]);
    let drag = |axis, had: &str, from, to| {
        let Redraw { old, new } =
            Drag::begin(axis, &places(had), from, 0.01).unwrap().move_to(axis, to).unwrap();
        let mut form = LockForm { stretches: had.into(), ..LockForm::default() };
        form.redraw(&old, new);
        form.stretches.replace('\n', "; ")
    };
    assert_eq!(drag(falling, "0.5-0.75@4244", 0.255, 0.0), "0.5-1@4244");
    assert_eq!(drag(shared, "0.9@4243", 0.25, 0.75), "0.9@4243; 0.5-1@4242; 0-0.5@4243");
    assert_eq!(drag(shared, "4242; 4243", 0.25, 0.75), "0.5-1@4242; 0-0.5@4243");
    assert_eq!(drag(shared, "0.1234-1@4242; 0-0.5@4243", 0.75, 0.25), "0.1234-0.5@4242");
}

#[test]
fn two_points_give_the_stretches_between_them_along_one_road() {
    let known = evidence(&[example_roads()]);
    let between = |a, b| between(places(a)[0], places(b)[0], known.roads());
    assert_eq!(between("0.25@4243", "0.8@4242"), Some(places("0.8-1@4242; 0-0.25@4243")));
    assert_eq!(between("0.5@4244", "0.8@4242"), None);
}

#[test]
fn a_filter_tells_what_matches_from_what_is_unknown() {
    let known = evidence(&[example_roads()]);
    let admits = |road: &str, municipality: &str| {
        let criteria = RoadFilter { road: road.into(), municipality: municipality.into() }
            .criteria()
            .unwrap()
            .unwrap();
        let ids = [4242, 4245, 77].map(SequenceId);
        let found = criteria.among(&ids, known.roads());
        ids.map(|id| found.admits(&[id]))
    };
    assert_eq!(admits("fv 9990", ""), [Some(true), Some(false), None]);
    assert_eq!(admits("", "9901"), [Some(true), Some(true), None]);
    assert_eq!(admits("K1020", "301"), [Some(false), Some(false), None]);
}

fn scene(files: &[Value], wkt: &str) -> (Scene, Value) {
    let mut set = registering(5);
    set["registrer"]["vegobjekter"][0]["egenskaper"] =
        json!([{"typeId": 4714, "geometri": [{"srid": 25833, "wkt": wkt}]}]);
    let (file, evidence) = (proposal(&set), evidence(files));
    let assessment = evidence.assess(&file);
    let scene = Scene::of(&assessment, &OwnShapes::read(file.change_set(), &set.to_string()));
    let collection = json!(GeoJson::of(&scene, &evidence, Some(&assessment)));
    (scene, collection)
}

#[test]
fn an_object_and_its_overlap_show_without_roads_and_the_lock_is_counted() {
    let (scene, collection) = scene(&[lock_list(&[lock(1, 5)])], "POINT (500000 7000000 12)");
    assert_eq!(
        scene.features.iter().map(|it| it.role).collect::<Vec<_>>(),
        [Role::Proposal, Role::Overlap]
    );
    assert_eq!(
        (&collection["verdict"], &collection["unplaced"]),
        (&json!("blocked"), &json!({"objects": 0, "stretches": 0, "locks": 1, "overlaps": 0}))
    );
    assert_eq!(
        collection["features"][1]["geometry"],
        json!({"type": "Point", "coordinates": [15.0, 63.1293397]})
    );

    let overlap = Selection::overlap(LockId(1), places("0.5@1")[0]);
    assert_eq!(scene.at(scene.features[0].bounds.center(), 1.0).unwrap().selection, overlap);
    assert_eq!(
        [scene.step(&Selection::default(), true), scene.step(&overlap, true)],
        [Some(&overlap), Some(&Selection::object("new"))]
    );
}

#[test]
fn an_object_with_bad_geometry_is_named_and_falls_back_on_its_road() {
    let mut road = example_roads()["objekter"][4].take();
    road["veglenkesekvensid"] = json!(1);
    let (scene, collection) = scene(&[lock_list(&[lock(1, 5)]), road], "POINT (north)");
    assert_eq!(
        (scene.features.len(), &collection["badGeometry"], &collection["verdict"]),
        (3, &json!(["new"]), &json!("blocked"))
    );
    assert_eq!(collection["features"][1]["properties"]["road"], "FV9992 S1D1 m400");
}

#[test]
fn a_hole_in_the_roads_is_neither_drawn_as_road_nor_left_out_of_a_name() {
    let segment = |from: f64, to: f64, road: &str| {
        let (low, high) = (from * 1000.0, to * 1000.0);
        let reference = json!({"kortform": format!("{road} S1D1 m{low}-{high}"), "strekning": {"fra_meter": low, "til_meter": high, "retning": "MED"}});
        json!({"veglenkesekvensid": 1, "startposisjon": from, "sluttposisjon": to, "vegsystemreferanse": reference})
    };
    let holed = json!([segment(0.0, 0.4, "EV6"), segment(0.6, 1.0, "EV6")]);
    let axes = axes(holed.clone(), "0.1-0.2@1");
    assert_eq!(
        (captions(&axes), axes[0].shares(places("1")[0])),
        (vec!["EV6 S1D1 m0–400".into()], vec![(0.0, 1.0)])
    );
    let names = |files: &[Value]| evidence(files).roads().full_names(places("0.3-0.5@1")[0]);
    assert_eq!(names(&[holed]), ["EV6 S1D1 m300–400", "0.4-0.5@1"]);

    let mut older = segment(0.0, 1.0, "EV6");
    older["detaljnivå"] = json!("Vegtrase");
    assert_eq!(names(&[older, segment(0.0, 1.0, "FV30")]), ["FV30 S1D1 m300–500"]);
}
