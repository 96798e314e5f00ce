//! Cases that are not clear, each for one reason alone, so that losing that reason shows. Each set
//! also has a street light that can go now. All data is composed, in the shapes that NVDB sends.

use serde_json::{Value, json};

#[derive(Clone)]
pub struct Case {
    pub name: &'static str,
    pub rules: &'static str,
    /// One file for each page.
    pub locks: Vec<Value>,
    pub objects: Vec<Value>,
    pub catalogue: Vec<Value>,
    pub proposal: Value,
}

pub fn all() -> Vec<Case> {
    let mut cases = [locks(), families(), neighbours(), versions(), proposed_locks()].concat();
    let cascade = cases.iter().find(|case| case.name == "a cascade").cloned();
    cases.extend(cascade.map(|case| Case { name: "the engine's rules", rules: "veglas", ..case }));
    cases
}

fn locks() -> Vec<Case> {
    let guardrail = || set("registrer", new(5, line(1, 0.2, 0.4)));
    let beside = lock(2, 87, &[(3, 0.0, 1.0)]);
    let on_second_stretch = lock(1, 5, &[(2, 0.0, 1.0), (1, 0.3, 0.5)]);
    let mut second_type = lock(1, 7, &[(1, 0.0, 1.0)]);
    push(&mut second_type["vegobjekttyper"], json!({"typeId": 5, "låstype": "SEKUNDÆR"}));
    let network = with(lock(1, 7, &[(1, 0.0, 1.0)]), json!({"vegnettlås": true}));
    let waiting = json!({"status": {
        "fremdrift": "VENTER", "venteårsak": "VENTER_PÅ_LÅS", "eier": "kari", "blokkerendeLåser": [1],
    }});
    let pages = [beside, on_second_stretch].map(|lock| json!({"antallTotalt": 2, "lås": [lock]}));
    vec![
        Case { locks: pages.into(), ..case("two pages of locks", &[], guardrail()) },
        case("a lock's second type", &[second_type], guardrail()),
        case("a network lock", &[network], guardrail()),
        case("a touching lock", &[lock(1, 5, &[(1, 0.4, 0.5)])], guardrail()),
        case("a waiting set", &[lock(1, 5, &[(1, 0.0, 1.0)])], with(guardrail(), waiting)),
    ]
}

fn families() -> Vec<Case> {
    let culvert = || with(stored(10, 1, 79, 0.1), json!({"barn": {"83": [11]}}));
    let manhole = || stored(11, 1, 83, 0.5);
    let on_manhole = || [lock(1, 83, &[(1, 0.45, 0.55)])];
    let adopting = || {
        let children = json!({"assosiasjoner": [{"typeId": 220116, "nvdbId": [{"verdi": 11}]}]});
        set("registrer", with(new(79, point(4, 0.5)), children))
    };
    let ending =
        |date| json!({"gyldighetsperiode": {"startdato": "2020-01-01", "sluttdato": date}});
    let superseded = with(stored(11, 1, 83, 0.9), ending("2021-01-01"));
    let closing = || set("lukk", close(79, 10, 1));
    vec![
        case("a cascade", &on_manhole(), closing()).knowing(&[culvert(), manhole()]),
        case("a child that ends in 2099", &on_manhole(), closing())
            .knowing(&[culvert(), with(manhole(), ending("2099-01-01"))]),
        case("a child's second version", &on_manhole(), closing()).knowing(&[
            culvert(),
            superseded,
            stored(11, 2, 83, 0.5),
        ]),
        case("an associated object", &on_manhole(), adopting()).knowing(&[manhole()]),
        case("a touching parent type", &[lock(1, 79, &[(1, 0.4, 0.5)])], {
            set("registrer", new(83, line(1, 0.2, 0.4)))
        }),
    ]
}

fn neighbours() -> Vec<Case> {
    let searching = |type_id: u32, case: Case| {
        let place = json!({"stedfesting": {"type": "StedfestingLinjer", "linjer": [
            {"id": 1, "startposisjon": 0.4, "sluttposisjon": 1},
            {"id": 2, "startposisjon": 0, "sluttposisjon": 1},
        ]}});
        let mut case = case.knowing(&[with(stored(20, 1, type_id, 0.0), place)]);
        case.objects[0]["searched"] =
            json!([{"typeId": type_id, "sequence": 1, "from": 0, "to": 1}]);
        case
    };
    let beyond = |type_id| [lock(1, type_id, &[(2, 0.5, 0.6)])];
    let asking = json!({"validering": {"overlappsautomatikk": "JA"}});
    vec![
        searching(105, {
            case("a trimmed neighbour", &beyond(105), set("registrer", new(105, line(1, 0.1, 0.5))))
        }),
        searching(5, {
            let object = with(new(5, line(1, 0.1, 0.5)), asking);
            case("trimming on request", &beyond(5), set("registrer", object))
        }),
    ]
}

fn versions() -> Vec<Case> {
    let first =
        json!({"gyldighetsperiode": {"startdato": "2020-01-01", "sluttdato": "2021-01-01"}});
    let both = [with(stored(10, 1, 5, 0.5), first), stored(10, 2, 5, 0.9)];
    let here = || [lock(1, 5, &[(1, 0.45, 0.55)])];
    let removal = json!({"typeId": 5, "nvdbId": 10, "kaskadefjerning": "JA"});
    let update = |members| {
        set("delvisOppdater", with(json!({"typeId": 5, "nvdbId": 10, "versjon": 2}), members))
    };
    let overwriting =
        json!({"overskriv": "JA", "validering": {"lestFraNvdb": "2025-01-01T12:00:00"}});
    let early = json!({"gyldighetsperiode": {"startdato": "2019-01-01"}});
    let moving = json!({"stedfesting": with(point(1, 0.5), json!({"operasjon": "oppdater"}))});
    let whole = |sequence| json!({"egenskapstype": "Stedfesting", "veglenkesekvensid": sequence, "startposisjon": 0, "sluttposisjon": 1});
    let clipped = json!({"objekter": [{
        "id": 10, "relasjoner": {}, "lokasjon": {"stedfestinger": [whole(2)]},
        "metadata": {"type": {"id": 5}, "versjon": 1, "startdato": "2020-01-01"},
        "egenskaper": [{"egenskapstype": "Liste", "innhold": [whole(2), whole(1)]}],
    }]});
    vec![
        case("a removal's first version", &here(), set("fjern", removal)).knowing(&both),
        case("an old version", &[], update(json!({"versjon": 1}))).knowing(&both),
        case("an overwrite", &[], update(overwriting)).knowing(&both),
        case("an early date", &[], update(early)).knowing(&both),
        case("a move", &here(), update(moving)).knowing(&both),
        Case {
            objects: vec![clipped],
            ..case("a clipped look-up", &here(), set("lukk", close(5, 10, 1)))
        },
    ]
}

fn proposed_locks() -> Vec<Case> {
    let wanted = || with(lock(0, 5, &[(1, 0.0, 1.0)]), json!({"id": null, "eier": null}));
    let network = with(wanted(), json!({"vegnettlås": true}));
    let held = |type_id| [lock(1, type_id, &[(1, 0.2, 0.3), (1, 0.6, 0.7)])];
    vec![case("a lock", &held(5), wanted()), case("a wanted network lock", &held(7), network)]
}

fn case(name: &'static str, locks: &[Value], proposal: Value) -> Case {
    let kind = |id: u32, parents: &[u32], location: Value| {
        let parent = |id| json!({"innhold": {"type": {"id": id}}});
        let parents: Vec<_> = parents.iter().map(parent).collect();
        json!({"id": id, "relasjonstyper": {"foreldre": parents}, "stedfesting": location})
    };
    let plain = || json!({"egenskapstype": "Stedfesting"});
    let mut types = vec![
        kind(5, &[], plain()),
        kind(79, &[], plain()),
        kind(83, &[79], plain()),
        kind(105, &[], json!({"egenskapstype": "Liste", "innhold": {"overlappsautomatikk": "x"}})),
    ];
    // Losing a type that the proposal has nothing to do with would only take time.
    types.retain(|kind| proposal.to_string().contains(&format!(r#""typeId":{}"#, kind["id"])));
    Case {
        name,
        rules: "nvdb",
        locks: vec![json!({"antallTotalt": locks.len(), "lås": locks})],
        objects: Vec::new(),
        catalogue: vec![types.into()],
        proposal,
    }
}

impl Case {
    fn knowing(self, objects: &[Value]) -> Self {
        let page = json!({"vegobjekter": objects, "metadata": {"returnert": objects.len()}});
        Self { objects: vec![page], ..self }
    }
}

fn lock(id: u64, type_id: u32, stretches: &[(u64, f64, f64)]) -> Value {
    let stretch = |(id, from, to): &(u64, f64, f64)| json!({"id": id, "fra": from, "til": to});
    json!({
        "id": id, "eier": {"brukernavn": "anna"}, "vegnettlås": false,
        "vegobjekttyper": [{"typeId": type_id, "låstype": "NORMAL"}],
        "lokasjon": {"veglenkesekvens": stretches.iter().map(stretch).collect::<Vec<_>>()},
    })
}

fn stored(id: u64, version: u32, type_id: u32, at: f64) -> Value {
    json!({
        "id": id, "versjon": version, "typeId": type_id, "barn": {},
        "gyldighetsperiode": {"startdato": "2021-01-01"}, "sistEndret": "2026-01-05T10:00:00Z",
        "stedfesting": {"type": "StedfestingPunkter", "punkter": [{"id": 1, "posisjon": at}]},
    })
}

fn set(operation: &str, object: Value) -> Value {
    let light = json!({"typeId": 87, "tempId": "light", "stedfesting": point(9, 0.5)});
    let mut set = json!({"datakatalogversjon": "2.41", "registrer": {"vegobjekter": [light]}});
    push(&mut set[operation]["vegobjekter"], object);
    set
}

fn new(type_id: u32, location: Value) -> Value {
    json!({
        "typeId": type_id, "tempId": "new", "stedfesting": location,
        "egenskaper": [{"typeId": 1, "verdi": ["a"]}],
    })
}

fn close(type_id: u32, id: u64, version: u32) -> Value {
    json!({
        "typeId": type_id, "nvdbId": id, "versjon": version,
        "lukkedato": "2027-02-01", "kaskadelukking": "JA",
    })
}

fn line(sequence: u64, from: f64, to: f64) -> Value {
    json!({"linje": [{"veglenkesekvensNvdbId": sequence, "fra": from, "til": to}]})
}

fn point(sequence: u64, at: f64) -> Value {
    json!({"punkt": [{"veglenkesekvensNvdbId": sequence, "posisjon": at}]})
}

fn with(mut base: Value, members: Value) -> Value {
    let all = base.as_object_mut().unwrap();
    all.extend(members.as_object().unwrap().clone());
    all.retain(|_, value| !value.is_null());
    base
}

fn push(list: &mut Value, entry: Value) {
    if list.is_null() {
        *list = json!([]);
    }
    list.as_array_mut().unwrap().push(entry);
}
