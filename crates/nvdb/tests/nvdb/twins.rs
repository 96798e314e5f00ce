//! XML and JSON of the same thing give the same report.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::*;

/// The XML that NVDB's JSON stands for.
pub fn xml(name: &str, value: &Value) -> String {
    const ATTRIBUTES: &str = "id typeId nvdbId tempId versjon overskriv operasjon fra til posisjon veglenkesekvensNvdbId antallTotalt";
    let scalar =
        |value: &Value| value.as_str().map_or(value.to_string(), |text| text.replace('&', "&amp;"));
    let item = match name {
        "vegobjekter" => "vegobjekt",
        "vegobjekttyper" => "vegobjekttype",
        "assosiasjoner" => "assosiasjon",
        _ => name,
    };
    let (mut attributes, mut content) = (String::new(), String::new());
    match value {
        Value::Null => return String::new(),
        Value::Array(items) if item == name => {
            return items.iter().map(|value| xml(name, value)).collect();
        }
        Value::Array(items) => content.extend(items.iter().map(|value| xml(item, value))),
        Value::Object(members) => {
            for (key, value) in members {
                let is_scalar = value.is_string() || value.is_number();
                match key.as_str() {
                    "verdi" if is_scalar => content += &scalar(value),
                    key if is_scalar && ATTRIBUTES.split(' ').any(|known| known == key) => {
                        attributes += &format!(" {key}=\"{}\"", scalar(value));
                    }
                    key => content += &xml(key, value),
                }
            }
        }
        _ => content = scalar(value),
    }
    if content.is_empty() {
        format!("<{name}{attributes}/>")
    } else {
        format!("<{name}{attributes}>{content}</{name}>")
    }
}

pub fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(4242),
        failure_persistence: None,
        ..Config::default()
    }
}

fn range() -> impl Strategy<Value = (f64, f64)> {
    (0..=10u32, 0..=3u32).prop_map(|(from, length)| {
        (f64::from(from) / 10.0, f64::from((from + length).min(10)) / 10.0)
    })
}

fn location() -> impl Strategy<Value = Value> {
    let point = |at| json!({"veglenkesekvensNvdbId": 1, "posisjon": at});
    (0..12, range()).prop_map(move |(shape, (from, to))| match shape {
        0 => Value::Null,
        1 => json!({"sving": [{"fra": point(from), "til": point(to)}]}),
        2 => json!({"linjer": [{"fra": from}]}),
        3..8 => json!({"punkt": [point(from)]}),
        _ => line(from, to),
    })
}

/// Objects 0..12 are stored in [`stocked`]. Ids from the index keep most sets free of rejections.
pub fn change_sets() -> impl Strategy<Value = Value> {
    let operations = &[
        "registrer",
        "registrer",
        "registrer",
        "oppdater",
        "delvisOppdater",
        "korriger",
        "delvisKorriger",
        "lukk",
        "fjern",
        "gjenopprett",
    ];
    let object = (select(operations), location(), select(&["JA", "NEI"]), 0..40usize);
    (vec(object, 1..14), prop::bool::weighted(0.1)).prop_map(|(objects, unknown)| {
        let mut set = json!({"id": "abc", "datakatalogversjon": "2.41", "status": {"fremdrift": "VENTER"}, "kontekst": "a & b"});
        set["vegnett"] = json!(unknown.then(|| json!({"node": [{"id": 1}]})));
        for (id, (operation, location, cascade, child)) in objects.into_iter().enumerate() {
            let association = match child {
                0..3 => json!([{"typeId": 220_000, "tempId": [{"verdi": format!("new & {child}"), "operasjon": "ny"}]}]),
                3..8 => json!([{"typeId": 220_000, "nvdbId": [{"verdi": child}]}]),
                _ => Value::Null,
            };
            let name = match operation {
                "registrer" => json!({"tempId": format!("new & {id}")}),
                _ => json!({"nvdbId": id, "versjon": 1, "kaskadelukking": cascade, "validering": {"lestFraNvdb": "2026-06-01T00:00:00"}}),
            };
            let rest = json!({"typeId": type_of(id), "stedfesting": location, "assosiasjoner": association, "ukjent": {"dyp": [id]}});
            let mut list = set[operation]["vegobjekter"].as_array().cloned().unwrap_or_default();
            list.push(but(name, rest));
            set[operation] = json!({"vegobjekter": list});
        }
        set
    })
}

fn type_of(id: usize) -> u32 {
    [79, 83, 5][id % 3]
}

pub fn lock_lists() -> impl Strategy<Value = Value> {
    vec(
        (0..3usize, select(&["NORMAL", "SEKUNDÆR", "NY"]), range(), prop::bool::weighted(0.1)),
        0..4,
    )
    .prop_map(|locks| {
        let held = |(id, (kind, mode, (from, to), network)): (u64, (usize, &str, _, bool))| {
            but(lock(id, type_of(kind), mode, from, to), json!({"vegnettlås": network}))
        };
        json!({"antallTotalt": locks.len(), "lås": (1..).zip(locks).map(held).collect::<Vec<_>>()})
    })
}

/// Every second culvert has the next object, a manhole, as its child.
pub fn stocked() -> World {
    let object = |id: usize| {
        let children = if id.is_multiple_of(6) { json!({"83": [id + 1]}) } else { json!({}) };
        but(stored(id as u64, 1, type_of(id), id as f64 / 12.0), json!({"barn": children}))
    };
    world().with((0..12).map(object).collect())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn xml_and_json_give_the_same_report(set in change_sets(), locks in lock_lists()) {
        let report = |set: String, locks: String| {
            let World(mut evidence) = stocked();
            evidence.add_locks(Origin::default(), Input::from_text(locks).unwrap().locks().unwrap());
            let file = Input::from_text(set).unwrap().change_set().unwrap();
            (evidence.assess(&file.set).into_report(), file.set, file.status)
        };
        let from_xml = report(xml("endringssett", &set), xml("låsliste", &locks));
        prop_assert_eq!(from_xml, report(set.to_string(), locks.to_string()));
    }
}
