//! Recorded answers that others made, which are not in this repository.

use crate::*;

fn sample(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", std::env::var("VEGLAS_SAMPLES").unwrap())).unwrap()
}

fn input(path: &str) -> Input<'static> {
    Input::from_text(sample(path)).unwrap()
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn the_read_apis_recorded_answers_are_read() {
    for (name, stretches) in
        [("105-85283803", 2), ("105-323113504", 0), ("591-83657807", 1), ("821-568168206", 0)]
    {
        let object = input(&format!("real/read/vegobjekt-{name}.json"))
            .lookups()
            .unwrap()
            .versions
            .remove(0);
        assert_eq!(format!("{}-{}", object.type_id, object.id), name);
        assert!(
            object.period.is_known() && object.children.is_known() && object.changed_at.is_known()
        );
        assert!(object.known_stretches().len() >= stretches.max(1));
    }
    let guardrail_end = input("real/read/v3-vegobjekttype-14.json").catalogue().unwrap().remove(0);
    assert_eq!(
        (parent_types(&guardrail_end), guardrail_end.trims_neighbours, guardrail_end.needs_parent),
        (Some(vec![TypeId(5)]), Fact::known(false), Fact::known(true))
    );
    let roads = Input::from_text(sample("real/read/v3-segmentert.json")).unwrap().roads().unwrap();
    let Metering { road, metres, .. } = roads.segments[0].metering.clone().unwrap();
    assert_eq!((road.as_str(), metres), ("PV4490 S2D1", (87.067, 193.285)));
    assert_eq!(
        (roads.segments[1].street.as_deref(), roads.flaws().count()),
        (Some("Holkestadvegen"), 0)
    );
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn the_write_apis_documented_answers_are_read() {
    let rejected = input("documented/status-rejected.xml").status().unwrap();
    assert_eq!(rejected.objects[0].notices.errors[0].code.as_deref(), Some("UKJENT_EGENSKAPSTYPE"));
    assert_eq!(
        input("documented/status-done.xml").status().unwrap().objects[0].nvdb_id,
        Some(ObjectId(4_587_234_667))
    );
    let page = input("documented/change-set-list.xml").change_set_page().unwrap();
    assert_eq!((page.total, &page.sets[0].status.progress), (Some(4), &Progress::Done));
    assert_eq!(
        input("documented/lock.xml").locks().unwrap().locks(),
        input("documented/lock-list-page.xml").locks().unwrap().locks()
    );
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn the_real_set_keeps_every_object_through_xml_and_back() {
    let (text, links) = (sample("real/change-set-1218.json"), write::Links { base: "", id: "a" });
    let bare = |text: &str| {
        Cut::new(text, &Input::from_text(text).unwrap().change_set().unwrap()).without_receipt()
    };
    let xml = write::change_set(Format::Xml, bare(&text), &Status::default(), links).unwrap();
    let back: Value = serde_json::from_str(
        &write::change_set(Format::Json, bare(&xml), &Status::default(), links).unwrap(),
    )
    .unwrap();
    // XML has no way to say that an association's unused list is there but empty.
    let without_empty =
        |text: String| text.replace(r#""nvdbId":[],"#, "").replace(r#""tempId":[],"#, "");
    let original: Value = serde_json::from_str(&text).unwrap();
    for operation in ["registrer", "lukk", "delvisOppdater"] {
        for (back, original) in back[operation]["vegobjekter"]
            .as_array()
            .unwrap()
            .iter()
            .zip(original[operation]["vegobjekter"].as_array().unwrap())
        {
            assert_eq!(back.to_string(), without_empty(original.to_string()));
        }
    }
}

#[test]
#[ignore = "needs VEGLAS_SAMPLES"]
fn positions_on_a_recorded_link_sequence_land_where_they_are_known_to_lie() {
    let mut roads = Roads::default();
    for name in ["veglenkesekvens-41423", "veglenkesekvens-8967", "veglenkesekvenser-41437-41438"] {
        let text = sample(&format!("real/read/{name}.json"));
        let Document::Roads(batch) = Input::from_text(text).unwrap().document().unwrap() else {
            panic!("{name}")
        };
        assert_eq!(batch.flaws().count(), 0);
        roads.add(batch);
    }
    for (at, known) in
        [("0.25", "POINT (63.428444 10.456416)"), ("0.5", "POINT (63.427269 10.460074)")]
    {
        let placed = veglas_geo::place(&roads, read_stretches(&format!("{at}@41423")).unwrap()[0])
            .unwrap()
            .shape;
        let [placed, known] = [placed, veglas_geo::read_shape(known, Some(4326)).unwrap()]
            .map(|it| veglas_geo::middle(&it).unwrap());
        assert!(veglas_geo::ground_metres(placed, known).unwrap() < 0.5, "{at}");
    }
}
