//! Road segments as files.

use crate::*;

/// The first half of link sequence 1.
fn segment(reference: &str) -> Value {
    json!({
        "metadata": {"startdato": "2020-01-01"}, "veglenkesekvensid": 1, "startposisjon": 0, "sluttposisjon": 0.5, "kommune": 301,
        "vegsystemreferanse": {
            "kortform": reference,
            "strekning": {"fra_meter": 100, "til_meter": 600, "retning": "MED"},
            "kryssystem": {"fra_meter": 0, "til_meter": 50.5, "retning": "MOT"},
        },
    })
}

fn read(file: &Value) -> Vec<Segment> {
    let Document::Roads(segments) = Input::from_text(file.to_string()).unwrap().document().unwrap()
    else {
        panic!("{file} is not taken for roads")
    };
    segments
}

fn roads_of_overlap(segment: Value, from: f64, to: f64) -> Vec<String> {
    let scope = json!({"vegnettlås": false, "vegobjekttyper": [{"typeId": 5, "låstype": "NORMAL"}], "lokasjon": {"veglenkesekvens": [{"id": 1, "fra": from, "til": to}]}});
    let mut held = scope.clone();
    held["id"] = json!(1);
    world().with(json!([held])).with(segment).check(&scope).conflicts[0].overlaps[0].roads.clone()
}

#[test]
fn every_form_is_recognised_and_gives_the_same() {
    let one = segment("EV6 S1D1 m100-600");
    let page = json!({"metadata": {"returnert": 1}, "objekter": [one]});
    assert_eq!(read(&one).len(), 1);
    for file in [json!([one]), json!([page, {"objekter": []}]), page] {
        assert_eq!(read(&file), read(&one));
    }
}

#[test]
fn an_overlap_has_its_road_and_a_municipality_where_that_is_needed() {
    assert_eq!(roads_of_overlap(segment("EV6 S1D1 m100-600"), 0.1, 0.2), ["EV6 S1D1 m200–300"]);
    assert_eq!(
        roads_of_overlap(segment("KV12 S1D1 m100-600"), 0.1, 0.2),
        ["0301 KV12 S1D1 m200–300"]
    );
}

#[test]
fn metres_are_not_invented_beyond_a_segment_or_from_one_that_has_ended() {
    let mut road = segment("EV6 S1D1 m100-600");
    assert_eq!(roads_of_overlap(road.clone(), 0.6, 0.7), [""; 0]);
    road["metadata"]["sluttdato"] = json!("2024-01-01");
    assert_eq!(roads_of_overlap(road, 0.1, 0.2), [""; 0]);
}

#[test]
fn what_is_written_reads_back() {
    let segments = read(&json!([segment("KV12 S1D1 m100-600"), segment("EV6 S1D1 m72 KD1 m0-51")]));
    assert_eq!(Input::from_text(write::segments(&segments)).unwrap().roads().unwrap(), segments);
}
