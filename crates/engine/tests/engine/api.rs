//! An engine in memory, called as its administrator.

use veglas_api::Feed;
use veglas_nvdb::http::Request;

use crate::*;

pub struct Api(pub Session<MemoryStore>);

pub fn empty() -> Api {
    Api(Session::new(MemoryStore::default()))
}

pub fn example() -> Api {
    let mut api = empty();
    block_on(api.0.engine.start_with_example(api.0.clock)).unwrap();
    api
}

impl Api {
    pub fn json(&mut self, line: &str, body: &str) -> (u16, Value) {
        block_on(self.0.json("admin", line, body, &[]))
    }

    pub fn get(&mut self, path: &str) -> Value {
        block_on(self.0.get(path))
    }

    pub fn text(&mut self, path: &str, accept: &str) -> String {
        let request = Request::new("GET", path.into()).header("Accept", accept);
        String::from_utf8(block_on(self.0.send("admin", &request)).body).unwrap()
    }

    /// The new set's path.
    pub fn register(&mut self, body: &str) -> String {
        self.json("POST /rest/v3/endringssett", body).1[0]["src"]
            .as_str()
            .unwrap()
            .replace("http://test", "")
    }

    /// Registers and starts a set, written as in a scenario, and gives its path.
    pub fn submit(&mut self, changes: &str) -> String {
        let path = self.register(&change_set(changes).to_string());
        self.json(&format!("POST {path}/start"), "");
        path
    }

    pub fn take(&mut self, text: &str) -> (u16, Value) {
        self.json("POST /rest/v1/lås", &lock(text).to_string())
    }

    pub fn feed(&mut self, since: &str) -> Feed {
        serde_json::from_str(&self.text(&format!("/veglas/v1/changes?since={since}"), "")).unwrap()
    }
}

pub fn column(rows: &Value, pointer: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_version_has_the_properties_that_its_sets_left_it_with() {
    let mut api = example();
    let length = json!([{"typeId": 1298, "verdi": ["262"], "operasjon": "oppdater"}]);
    let stored = |api: &mut Api| {
        api.get("/uberiket/api/v1/vegobjekter?ider=9004&inkluder=egenskaper")["vegobjekter"]
            .as_array()
            .unwrap()
            .last()
            .unwrap()
            .clone()
    };
    let change = json!({"typeId": 5, "nvdbId": 9004, "versjon": stored(&mut api)["versjon"], "gyldighetsperiode": {"startdato": "2031-01-01"}, "egenskaper": length});
    let path = api.register(&json!({"delvisOppdater": {"vegobjekter": [change]}}).to_string());
    api.json(&format!("POST {path}/start"), "");
    let properties = stored(&mut api)["egenskaper"].to_string();
    assert!(
        properties.contains("262") && properties.contains("1998") && !properties.contains("240"),
        "{properties}"
    );
}
