//! Link sequences and segments as files, road references, and geometry.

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

fn read(file: &Value) -> RoadBatch {
    let Document::Roads(batch) = Input::from_text(file.to_string()).unwrap().document().unwrap()
    else {
        panic!("{file} is not taken for roads")
    };
    batch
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
    assert_eq!(read(&one).segments.len(), 1);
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
fn a_misspelt_direction_is_refused() {
    let text = segment("EV6 S1D1 m100-600").to_string().replace("MED", "MED.");
    let error = Input::from_text(text).unwrap().roads().unwrap_err();
    assert_eq!(error.problem(), &Problem::UnknownDirection("MED.".into()));
}

#[test]
fn what_is_written_reads_back() {
    let rest = json!({
        "startnode": "12", "sluttnode": "0.5@1", "detaljnivå": "Kjørefelt", "adresse": {"navn": "Ø\"vre <gate>"},
        "superstedfesting": {"veglenkesekvensid": 2, "startposisjon": 0.1, "sluttposisjon": 0.2, "retning": "MOT"},
        "geometri": {"wkt": NORTHWARDS, "srid": 5973},
    });
    let flawed =
        but(segment("EV6 S1D1 m72 KD1 m0-51"), json!({"geometri": {"wkt": "LINE", "srid": 1}}));
    let batch = read(
        &json!({"objekter": [but(segment("KV12 S1D1 m100-600"), rest), flawed], "searchedSequences": [1]}),
    );
    assert_eq!(
        (batch.segments[0].nodes, &batch.searched[..]),
        (Some([Some(NodeId(12)), None]), &[SequenceId(1)][..])
    );
    assert_eq!(Input::from_text(write::roads(&batch)).unwrap().roads().unwrap(), batch);
}

/// 1,000 m along UTM zone 33's own meridian, 15° east.
const NORTHWARDS: &str = "LINESTRING Z(500000 7000000 1, 500000 7000100 2, 500000 7001000 3)";

fn known(files: &[Value]) -> Roads {
    let mut roads = Roads::default();
    files.iter().for_each(|file| roads.add(read(file)));
    roads
}

fn stretch(text: &str) -> Stretch {
    read_stretches(text).unwrap()[0]
}

/// The northing of each corner of each line.
fn northings(roads: &Roads, place: &str) -> Vec<Vec<f64>> {
    let Some(placed) = veglas_geo::place(roads, stretch(place)) else { return Vec::new() };
    let northing =
        |at: &veglas_geo::Coord| (veglas_geo::to_utm33_point(*at).unwrap().y - 7e6).round();
    veglas_geo::lines_and_points(&placed.shape)
        .iter()
        .map(|line| line.iter().map(northing).collect())
        .collect()
}

/// Links in no order, of which the middle one has ended.
fn link_sequence() -> Value {
    let link = |ports: [u32; 2], from: u32, to: u32, end: Option<&str>| {
        let wkt =
            format!("LINESTRING Z (500000 {} 0, 500000 {} 0)", 7_000_000 + from, 7_000_000 + to);
        json!({"startport": ports[0], "sluttport": ports[1], "gyldighetsperiode": {"sluttdato": end}, "geometri": {"wkt": wkt, "srid": 5973}})
    };
    let ports: Vec<_> = [(4, 1.0), (1, 0.0), (3, 0.6), (2, 0.4)]
        .map(|(number, at)| json!({"nummer": number, "nodeId": number + 10, "posisjon": at}))
        .into();
    json!({"id": 1, "veglenker": [link([3, 4], 600, 1000, None), link([1, 2], 0, 400, None), link([2, 3], 400, 600, Some("2020-01-01"))], "porter": ports})
}

#[test]
fn a_link_runs_between_its_ports_and_nothing_is_drawn_across_one_that_has_ended() {
    let roads = known(&[json!({"veglenkesekvenser": [link_sequence()], "metadata": {}})]);
    assert_eq!(northings(&roads, "0.1-0.9@1"), [[100.0, 400.0], [600.0, 900.0]]);
    assert_eq!(northings(&roads, "0.7@1"), [[700.0]]);
    assert!(northings(&roads, "0.5@1").is_empty());
    assert!(!veglas_geo::place(&roads, stretch("0.1-0.9@1")).unwrap().is_whole);
    assert_eq!(roads.names(stretch("1")), [""; 0]);
}

#[test]
fn a_link_sequence_reads_the_same_in_either_apis_form_and_in_a_stream() {
    let mut enriched = link_sequence();
    let ports = enriched["porter"].as_array().unwrap().iter();
    enriched["porter"] = ports.map(|it| json!({"id": it["nummer"], "relativPosisjon": it["posisjon"], "tilkobling": {"nodeid": it["nodeId"]}})).collect();
    let enriched = but(enriched, json!({"id": null, "veglenkesekvensid": 1}));
    assert_eq!(read(&json!({"objekter": [enriched]})), read(&link_sequence()));
    let stream = format!("{}\n{}\n", link_sequence(), but(link_sequence(), json!({"id": 2})));
    assert_eq!(Input::from_text(stream).unwrap().roads().unwrap().segments.len(), 6);
}

#[test]
fn links_give_the_shape_and_segments_the_metres_in_either_order() {
    let files = [link_sequence(), segment("EV6 S1D1 m100-600")];
    for roads in [known(&files), known(&[files[1].clone(), files[0].clone(), files[1].clone()])] {
        assert_eq!(
            (roads.names(stretch("0.2@1")), northings(&roads, "0.2@1")),
            (vec!["EV6 S1D1 m300".into()], vec![vec![200.0]])
        );
    }
}

#[test]
fn a_newer_segment_takes_the_place_of_one_that_it_overlaps() {
    let newer = but(segment("FV9 S1D1 m100-600"), json!({"sluttposisjon": 1}));
    assert_eq!(
        known(&[segment("EV6 S1D1 m100-600"), newer]).names(stretch("0.2@1")),
        ["FV9 S1D1 m200"]
    );
}

/// The expected values are PROJ's.
#[test]
fn each_coordinate_system_lands_on_the_same_spot() {
    let at = |wkt: &str, srid| {
        veglas_geo::middle(&veglas_geo::read_shape(wkt, Some(srid)).unwrap()).unwrap()
    };
    for (wkt, srid, degrees) in [
        ("POINT Z(-13847.48 6934753.28 5)", 5973, "POINT (62.19 5.1)"),
        ("point (1097469.67 7886843.26 5)", 25833, "POINT (70.37 31.1)"),
        ("POINT (297230.22 6700510.18)", 5972, "POINT (60.39 5.32)"),
        ("POINT Z (617884.87 7738708.10 -999999)", 5975, "POINT (69.73 30.05)"),
        ("POINT (10.39 63.43)", 4326, "POINT (63.43 10.39)"),
    ] {
        assert!(
            veglas_geo::ground_metres(at(wkt, srid), at(degrees, 4326)).unwrap() < 0.1,
            "{wkt}"
        );
    }
}

#[test]
fn bad_geometry_costs_its_shape_and_nothing_else() {
    let deep =
        format!("{}POINT (1 1){}", "GEOMETRYCOLLECTION (".repeat(50_000), ")".repeat(50_000));
    for (geometry, flaw) in [
        (json!({"wkt": "LINESTRING (1 2", "srid": 5973}), Flaw::Unreadable),
        (json!({"wkt": "LINESTRING EMPTY", "srid": 5973}), Flaw::Unreadable),
        (json!({"wkt": "POINT (500000 7000000)", "srid": 5973}), Flaw::Unreadable),
        (json!({"wkt": deep, "srid": 5973}), Flaw::Unreadable),
        (json!({"wkt": {"x": 1}, "srid": 5973}), Flaw::Unreadable),
        (json!([1, 2]), Flaw::Unreadable),
        (json!({"wkt": NORTHWARDS, "srid": 9999}), Flaw::UnknownSrid(Some(9999))),
        (json!({"wkt": NORTHWARDS}), Flaw::UnknownSrid(None)),
        (json!({"wkt": NORTHWARDS, "srid": 4326}), Flaw::OutOfRange),
        (
            json!({"wkt": "LINESTRING (7000000 500000, 7000100 500000)", "srid": 5973}),
            Flaw::OutOfRange,
        ),
    ] {
        let road = but(segment("EV6 S1D1 m100-600"), json!({"geometri": geometry}));
        assert_eq!(read(&road).flaws().collect::<Vec<_>>(), [(stretch("0-0.5@1"), flaw)]);
        assert_eq!(roads_of_overlap(road, 0.1, 0.2), ["EV6 S1D1 m200–300"]);
    }
}

#[test]
fn a_reference_is_found_as_people_type_it() {
    let on = |sequence: u64, reference, municipality| {
        but(segment(reference), json!({"veglenkesekvensid": sequence, "kommune": municipality}))
    };
    let roads = known(&[json!([
        on(1, "EV39 S1D1 m100-600", 301),
        on(2, "EV39 S10D1 m100-600", 301),
        on(3, "EV390 S1D1 m100-600", 301),
        on(4, "EV39 S1D1 m250 KD1 m0-51", 301),
        on(5, "KV7 S1D1 m100-600", 301),
        on(6, "KV7 S1D1 m100-600", 5001),
    ])]);
    let locate = |text| {
        let found = roads.locate(&RoadQuery::parse(text).unwrap());
        found.map(|all| all.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    };
    for (text, found) in [
        ("e39", "0-0.5@1 0-0.5@2 0-0.5@4"),
        ("Ev 39 s1", "0-0.5@1 0-0.5@4"),
        ("EV39 S1D1 m400–300,0", "0.2-0.3@1"),
        ("EV39S1D1m200-300", "0.1-0.2@1 0-0.5@4"),
        ("0301 K7", "0-0.5@5"),
        ("EV3", ""),
    ] {
        assert_eq!(locate(text), Ok(found.into()), "{text}");
    }
    assert_eq!(locate("KV7 S1D1 m200"), Err(Shortfall::Ambiguous));
    assert_eq!(locate("EV39 S1D1 m500-700"), Err(Shortfall::Shorter(100, 600)));
    for text in ["", "39", "EV", "Storgata 1", "ÆV6"] {
        assert_eq!(RoadQuery::parse(text), None, "{text}");
    }
}
