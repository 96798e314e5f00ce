use serde_json::{Value, json};
use veglas_api::User;
use veglas_core::Timestamp;
use veglas_nvdb::{
    http::{Request, Response},
    read_stretches,
};

use crate::{Call, Engine, Store};

/// An engine with a clock that only the test moves. The user `admin` is the administrator.
pub struct Session<S> {
    pub engine: Engine<S>,
    pub clock: Timestamp,
}

impl<S: Store> Session<S> {
    pub fn new(store: S) -> Self {
        Self {
            engine: Engine::new(store, "test".into()),
            clock: "2027-01-04T08:00:00Z".parse().unwrap(),
        }
    }

    pub async fn send(&mut self, user: &str, request: &Request) -> Response {
        let user = User { name: user.into(), full_name: None, admin: user == "admin" };
        match Call::parse(request, user, "http://test", true) {
            Ok(call) => self.engine.call(call, self.clock).await,
            Err(response) => response,
        }
    }

    /// Sends `METHOD path` and asks for JSON. Gives the status, and the body or null.
    pub async fn json(
        &mut self,
        user: &str,
        line: &str,
        body: &str,
        headers: &[(&str, &str)],
    ) -> (u16, Value) {
        let (method, path) = line.split_once(' ').unwrap();
        let request =
            Request::new(method, path.into()).text(body).header("Accept", "application/json");
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = self.send(user, &request).await;
        (response.status, serde_json::from_slice(&response.body).unwrap_or_default())
    }

    pub async fn get(&mut self, path: &str) -> Value {
        self.json("admin", &format!("GET {path}"), "", &[]).await.1
    }
}

/// The word after `keyword`.
pub(super) fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.split(' ').skip_while(|word| *word != keyword).nth(1)
}

pub(super) fn has(text: &str, word: &str) -> bool {
    text.split(' ').any(|found| found == word)
}

/// From `105 and 5 secondary on 0.1-0.4@1,0.5@2`, or `network on …`.
pub fn lock(text: &str) -> Value {
    let locked = |text: &str| {
        let type_id: u32 = text.split(' ').find_map(|word| word.parse().ok())?;
        Some(
            json!({"typeId": type_id, "låstype": if has(text, "secondary") { "SEKUNDÆR" } else { "NORMAL" }}),
        )
    };
    let (types, stretches) = text.split_once("on ").unwrap();
    let stretches = read_stretches(stretches)
        .unwrap()
        .into_iter()
        .map(|s| json!({"id": s.sequence, "fra": s.from, "til": s.to}));
    json!({
        "vegnettlås": has(text, "network"),
        "vegobjekttyper": types.split(" and ").filter_map(locked).collect::<Vec<_>>(),
        "lokasjon": stretches.collect::<Vec<_>>(),
    })
}

/// From changes with `;` between: `register 105 on 0.1-0.4@1`, `close 79 object 10 version 1 cascade`.
pub fn change_set(text: &str) -> Value {
    let mut set = json!({"datakatalogversjon": "2.41"});
    for (nth, change) in text.split(';').map(str::trim).enumerate() {
        let (verb, _) = change.split_once(' ').unwrap();
        let operations = [
            ("register", "registrer"),
            ("update", "delvisOppdater"),
            ("replace", "oppdater"),
            ("correct", "delvisKorriger"),
            ("close", "lukk"),
            ("remove", "fjern"),
            ("restore", "gjenopprett"),
        ];
        let operation = operations.iter().find(|(known, _)| *known == verb).unwrap().1;
        let cascade = has(change, "cascade");
        let line = |s: veglas_core::Stretch| json!({"veglenkesekvensNvdbId": s.sequence, "fra": s.from, "til": s.to});
        let lines = after(change, "on")
            .map(|text| read_stretches(text).unwrap().into_iter().map(line).collect::<Vec<_>>());
        let association = match (after(change, "child"), after(change, "without")) {
            (Some(temp_id), _) if temp_id.starts_with("new") => {
                json!([{"typeId": 220_001, "tempId": [temp_id]}])
            }
            (Some(id), _) => json!([{"typeId": 220_001, "nvdbId": [id]}]),
            (_, Some("children")) => json!([{"typeId": 200_001, "operasjon": "slett"}]),
            _ => Value::Null,
        };
        let object = json!({
            "typeId": after(change, verb), "tempId": format!("new{}", nth + 1), "nvdbId": after(change, "object"),
            "versjon": after(change, "version"), "validering": {"lestFraNvdb": after(change, "read")},
            "kaskadelukking": cascade, "kaskadefjerning": cascade, "kaskadegjenoppretting": cascade,
            "stedfesting": {"linje": lines}, "assosiasjoner": association,
        });
        let mut objects = set[operation]["vegobjekter"].as_array().cloned().unwrap_or_default();
        objects.push(object);
        set[operation] = json!({"vegobjekter": objects});
    }
    set
}
