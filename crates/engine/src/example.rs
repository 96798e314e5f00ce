//! The example data: a few weeks on an invented road, played through the engine's own routes.

use serde_json::{Value, json};
use veglas_api::User;
use veglas_core::{DAY, HOUR, LockedType, Mode, Scope, Timestamp, TypeId};
use veglas_nvdb::{Fault, Format, Input, http::Request, read_stretches, write};

use crate::{
    Call, Engine, Store,
    records::{FORMAT, META_KEY, Meta, encode},
    store::{MemoryStore, Row, Table, Write},
    turn::fault,
};

const LOCKS: &str = include_str!("../../../examples/locks.xml");
const OBJECTS: &str = include_str!("../../../examples/objects.json");
const CATALOGUE: &str = include_str!("../../../examples/catalogue.json");
const ROADS: &str = include_str!("../../../examples/roads.json");

/// The first is the administrator.
pub fn example_users() -> Vec<User> {
    let user = |(name, first): (&str, &str)| User {
        name: name.into(),
        full_name: Some(format!("{first} Example")),
        admin: name == "dag",
    };
    [("dag", "Dag"), ("anna", "Anna"), ("bjorn", "Bjørn"), ("cecilie", "Cecilie")].map(user).into()
}

struct Story {
    engine: Engine<MemoryStore>,
    clock: Timestamp,
    end: Timestamp,
}

pub async fn play(mut store: MemoryStore, seed: &str, end: Timestamp) -> Result<(), Fault> {
    // So that the locks get the ids that they have in the example files.
    let meta = Meta { format: FORMAT, example: true, last_lock: 100, ..Meta::default() };
    let row = Row { table: Table::Meta, key: META_KEY.into(), value: encode(&meta), listing: None };
    store.commit(0, &[Write::Put(row)]).await.map_err(|error| fault(&error))?;
    let mut story =
        Story { engine: Engine::new(store, seed.into()), clock: end.plus_seconds(-24 * DAY), end };
    let locks = Input::from_text(LOCKS)
        .and_then(|input| input.locks())
        .map_err(|error| Fault::new(500, error))?
        .into_locks();
    let [forgotten, others @ ..] = locks.as_slice() else { return Ok(()) };

    story.post("dag", "/veglas/v1/import", CATALOGUE).await?;
    story.post("dag", "/veglas/v1/import", OBJECTS).await?;
    story.post("dag", "/veglas/v1/import", ROADS).await?;
    story.until(23 * DAY).await?;
    story.take("anna", &forgotten.scope).await?;

    story.until(12 * DAY + 3 * HOUR).await?;
    story
        .submit("bjorn", "a lower speed limit past the school", register(&[(105, 4242, 0.3, 0.5)]))
        .await?;
    story.until(8 * DAY + HOUR).await?;
    story
        .submit("cecilie", "a comment on a blocked drain", register(&[(297, 4242, 0.42, 0.42)]))
        .await?;

    // Two secondary locks side by side, a network lock, and one that is in nobody's way.
    story.until(5 * DAY).await?;
    for lock in others {
        story.take(lock.owner.user_name.as_deref().unwrap_or_default(), &lock.scope).await?;
    }
    story.until(2 * DAY + 5 * HOUR).await?;
    story
        .submit(
            "dag",
            "new speed limits and a sign post",
            register(&[(105, 4242, 0.55, 1.0), (105, 4244, 0.0, 0.6), (95, 4245, 0.3, 0.3)]),
        )
        .await?;

    // Both read version 2 of the guardrail, so the second to write is too late.
    story.until(DAY + 2 * HOUR).await?;
    let length = json!([{"typeId": 1298, "verdi": ["262"], "operasjon": "oppdater"}]);
    let repair = json!({"delvisOppdater": {"vegobjekter": [{"typeId": 5, "nvdbId": 9004, "versjon": 2, "egenskaper": length}]}});
    story.submit("bjorn", "a repaired guardrail", repair.clone()).await?;
    story.until(DAY).await?;
    story.submit("cecilie", "the guardrail's length, from a stale copy", repair).await?;

    // Each locks half of a road and then needs a little of the other's.
    story.until(4 * HOUR).await?;
    let halves = [("anna", "0-0.5@4246", 0.0, 0.6), ("cecilie", "0.5-1@4246", 0.4, 1.0)];
    let mut pre_locks = Vec::new();
    for (user, half, ..) in halves {
        let types = vec![LockedType::new(TypeId(87), Mode::Normal)];
        pre_locks.push(
            story
                .take(
                    user,
                    &Scope {
                        network: false,
                        types,
                        stretches: read_stretches(half).unwrap_or_default(),
                    },
                )
                .await?,
        );
    }
    for ((user, _, from, to), pre_lock) in halves.into_iter().zip(pre_locks) {
        let mut lights = register(&[(87, 4246, from, from), (87, 4246, to, to)]);
        lights["låsing"] = json!({"låsId": pre_lock["id"], "slettLåsAutomatiskNår": "UTFØRT"});
        story.submit(user, "new street lights", lights).await?;
    }
    story.until(0).await
}

fn register(objects: &[(u32, u64, f64, f64)]) -> Value {
    let object = |(nth, &(type_id, sequence, from, to)): (usize, &(u32, u64, f64, f64))| {
        let location = match from == to {
            true => json!({"punkt": [{"veglenkesekvensNvdbId": sequence, "posisjon": from}]}),
            false => {
                json!({"linje": [{"veglenkesekvensNvdbId": sequence, "fra": from, "til": to}]})
            }
        };
        json!({"typeId": type_id, "tempId": format!("new-{}", nth + 1), "stedfesting": location})
    };
    json!({"registrer": {"vegobjekter": objects.iter().enumerate().map(object).collect::<Vec<_>>()}})
}

impl Story {
    /// Lives on to `seconds` before the end, with every retry on the way.
    async fn until(&mut self, seconds: i64) -> Result<(), Fault> {
        let stop = self.end.plus_seconds(-seconds);
        while self.clock < stop {
            self.clock = self
                .engine
                .idle_for(self.clock)
                .map_or(stop, |idle| self.clock.plus_millis(idle).min(stop));
            self.engine.tick(self.clock).await.map_err(|error| fault(&error))?;
        }
        Ok(())
    }

    async fn take(&mut self, user: &str, scope: &Scope) -> Result<Value, Fault> {
        self.post(user, "/rest/v1/lås", &write::proposed_lock(Format::Json, scope)).await
    }

    async fn submit(&mut self, user: &str, what: &str, mut set: Value) -> Result<(), Fault> {
        set["datakatalogversjon"] = "2.41".into();
        set["eksternRef"] = format!("Example: {what}").into();
        let links = self.post(user, "/rest/v3/endringssett", &set.to_string()).await?;
        self.post(user, &format!("{}/start", links[0]["src"].as_str().unwrap_or_default()), "")
            .await
            .map(drop)
    }

    async fn post(&mut self, user: &str, path: &str, body: &str) -> Result<Value, Fault> {
        let client = if user == "cecilie" { "Example field app" } else { "Example editor" };
        let request = Request::new("POST", path.into())
            .text(body)
            .header("Accept", "application/json")
            .header("X-Client", client);
        let user = example_users().into_iter().find(|known| known.name == user).unwrap_or_default();
        let response = match Call::parse(&request, user, "", false) {
            Ok(call) => self.engine.call(call, self.clock).await,
            Err(response) => response,
        };
        if response.status >= 300 {
            return Err(Fault::read(&response));
        }
        Ok(serde_json::from_slice(&response.body).unwrap_or_default())
    }
}
