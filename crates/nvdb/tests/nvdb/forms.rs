//! The forms that NVDB's data comes in, and the ways that people save it.

use crate::*;

fn read(bytes: impl AsRef<[u8]>) -> Document {
    Input::from_bytes(bytes.as_ref()).unwrap().document().unwrap()
}

const LIST: &str = r#"<låsliste antallTotalt="1"><lås id="7"><eier><fulltNavn>Bjørn &amp; Co</fulltNavn></eier>
<vegnettlås>true</vegnettlås>
<vegobjekttyper><vegobjekttype typeId="5"><låstype>SEKUNDÆR</låstype></vegobjekttype></vegobjekttyper>
<lokasjon><veglenkesekvens id="1" fra="0.25" til="1"/></lokasjon></lås></låsliste>"#;

#[test]
fn a_lock_list_is_read_in_full() {
    let scope = Scope {
        network: true,
        types: vec![LockedType::new(TypeId(5), Mode::Secondary)],
        stretches: read_stretches("0.25-1@1").unwrap(),
    };
    let owner = Owner { user_name: None, full_name: Some("Bjørn & Co".into()) };
    let locks = vec![Lock { owner, ..Lock::new(LockId(7), scope) }.into()];
    assert_eq!(read(LIST), Document::Locks(LockList::page(locks, Some(1))));
}

#[test]
fn every_encoding_gives_the_same_list() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{LIST}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let declared = |label| format!("<?xml version='1.0' encoding='{label}'?>{LIST}");
    for bytes in [
        format!("\u{feff}{LIST}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        declared("ISO-8859-1").chars().map(|letter| letter as u8).collect(),
        declared("utf-16").into_bytes(),
    ] {
        assert_eq!(read(bytes), read(LIST));
    }
}

#[test]
fn every_spelling_gives_the_same_list() {
    let prefixed =
        LIST.replace('<', "<n:").replace("<n:/", "</n:").replacen(' ', " xmlns:n='urn:x' ", 1);
    let json_lock = json!({
        "id": "7", "opphav": null, "eier": {"fulltNavn": " Bjørn & Co "}, "vegnettlås": "ja",
        "vegobjekttyper": [{"typeId": 5.0, "låstype": "sekundær"}],
        "lokasjon": [{"id": 1, "fra": "0,25", "til": 1}],
    });
    for text in [
        prefixed,
        LIST.replace('\n', "\r\n").replace(">true<", ">\n TRUE <!-- yes --><"),
        LIST.replace("SEKUNDÆR", "<![CDATA[Sekund]]>&#230;r").replace("lokasjon", "Lokasjon"),
        LIST.replace('å', "a\u{30a}"),
        LIST.replace('å', "a"),
        LIST.replace("låsliste antallTotalt", "låser totaltAntall").replace("låsliste", "låser"),
        json!({"antallTotalt": 1, "lås": [json_lock]}).to_string().replace('å', "\\u00e5"),
        json!({"antallTotalt": "1", "låser": [json_lock]}).to_string(),
        json!({"antallTotalt": 1, "lås": json_lock}).to_string(),
    ] {
        assert_eq!(read(&text), read(LIST), "{text}");
    }
}

#[test]
fn each_object_keeps_its_span() {
    let object = json!({"nvdbId": 1, "typeId": 5, "versjon": 1, "ø": {"x": "}]"}});
    let value = json!({"lukk": {"vegobjekter": [object, object]}});
    for (text, expected) in [
        (value.to_string(), object.to_string()),
        (twins::xml("endringssett", &value), twins::xml("vegobjekt", &object)),
    ] {
        let input = Input::from_text(format!("\u{feff} {text}")).unwrap();
        let spans = input.change_set().unwrap().layout.objects;
        assert_eq!(
            spans.into_iter().map(|span| &input.text()[span]).collect::<Vec<_>>(),
            [&expected; 2]
        );
    }
}

#[test]
fn a_status_gives_its_reason_its_blockers_and_norwegian_time() {
    for blockers in
        [json!([501, 502]), json!({"låsId": [501, 502]}), json!([{"låsId": 501}, {"låsId": 502}])]
    {
        let text = json!({"fremdrift": "VENTER", "venteårsak": "VENTER_PÅ_LÅS", "mottatt": "2026-07-01T12:00:00.5", "blokkerendeLåser": blockers});
        let status = Input::from_text(text.to_string()).unwrap().status().unwrap();
        assert!(status.waits_for_lock());
        assert_eq!(status.blocking_locks, [LockId(501), LockId(502)]);
        assert_eq!(status.received.unwrap().to_string(), "2026-07-01T10:00:00.500000Z");
    }
}

#[test]
fn the_enriched_read_api_says_the_same_as_the_plain_one() {
    let turn =
        |id: &str, at: &str| json!({"startpunkt": {id: 1, at: 1}, "sluttpunkt": {id: 2, at: 0}});
    let plain = but(
        stored(10, 2, 79, 0.0),
        json!({"barn": {"83": [11]}, "foreldre": {}, "stedfesting": turn("id", "posisjon")}),
    );
    let enriched = json!({"objekter": [{
        "id": 10,
        "metadata": {"type": {"id": 79}, "versjon": 2, "startdato": "2020-01-01", "sist_modifisert": "2026-01-05T11:00:00"},
        "lokasjon": {"stedfestinger": [turn("veglenkesekvensid", "relativPosisjon")]},
        "egenskaper": [{"id": 1, "verdi": "a"}, turn("veglenkesekvensid", "relativPosisjon")],
        "relasjoner": {"barn": [{"type": {"id": 83}, "vegobjekter": [11]}]},
    }]});
    assert_eq!(read(enriched.to_string()), read(plain.to_string()));
}

#[test]
fn objects_may_come_as_a_stream_or_as_a_list_of_pages() {
    let objects = [stored(10, 1, 79, 0.1), stored(11, 1, 83, 0.2)];
    let pages =
        objects.clone().map(|it| json!({"vegobjekter": [it], "metadata": {"returnert": 1}}));
    for text in [
        format!("{}\r\n{}\r\n", objects[0], objects[1]),
        format!("{}\n{}", pages[0], pages[1]),
        json!(pages).to_string(),
    ] {
        assert_eq!(read(&text), read(json!(objects).to_string()), "{text}");
    }
}

#[test]
fn the_location_among_the_properties_is_the_whole_one() {
    let on =
        |sequence| json!({"veglenkesekvensid": sequence, "startposisjon": 0, "sluttposisjon": 1});
    let location = |properties: Value| {
        let members = json!({"stedfesting": null, "lokasjon": {"stedfestinger": [on(1)]}, "egenskaper": properties});
        let Document::Lookups(mut batch) = read(but(stored(10, 1, 5, 0.0), members).to_string())
        else {
            panic!()
        };
        batch.versions.remove(0).location
    };
    let children = json!({"innhold": [{"egenskapstype": "Assosiasjon", "verdi": 11}]});
    let whole = location(json!([children, {"egenskapstype": "Liste", "innhold": [on(1), on(2)]}]));
    assert_eq!(whole, Fact::known(read_stretches("0-1@1, 0-1@2").unwrap()));
    assert_eq!(location(json!([children])), Fact::at_least(read_stretches("0-1@1").unwrap()));
}

#[test]
fn a_relation_in_the_catalogue_may_be_direct_or_a_list() {
    let parents =
        json!([{"type": {"id": 79}}, {"egenskapstype": "Liste", "innhold": {"type": {"id": 5}}}]);
    let text = json!([{"id": 83, "navn": "Kum", "relasjonstyper": {"foreldre": parents}}, {"id": 7, "navn": "Gjerde"}]);
    let Document::Catalogue(types) = read(text.to_string()) else { panic!() };
    assert_eq!(
        types.iter().map(parent_types).collect::<Vec<_>>(),
        [Some(vec![TypeId(5), TypeId(79)]), None]
    );
}

#[test]
fn stretches_are_read_as_people_type_them() {
    let typed = read_stretches("0.1-0.4@4242, 0,5 – 0,6 @ 7;0.25@8\r\n4243, 9,0-1@3").unwrap();
    let typed: Vec<_> = typed.iter().map(ToString::to_string).collect();
    assert_eq!(typed, ["0.1-0.4@4242", "0.5-0.6@7", "0.25@8", "0-1@4243", "0-1@9", "0-1@3"]);
    for bad in [
        "0.4-0.1@1",
        "0.1-0.4",
        "0.1-0.4@",
        "EV6",
        "0.1 0.4@1",
        "0,5",
        "0-1@4 242",
        "0.6-0.7@72,817",
        "72,817",
    ] {
        assert!(read_stretches(bad).is_err(), "{bad}");
    }
}
