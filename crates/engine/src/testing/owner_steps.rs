//! The scenarios' steps for changing a lock, for those who wait for it, and for its history.

use serde_json::{Value, json};
use veglas_api::{HeldLock, ReleasedPage, Waiter};
use veglas_core::HOUR;

use super::{
    scenario::{Run, items, joined, outcome, text},
    session::lock,
};
use crate::{Call, Store};

impl<S: Store> Run<S> {
    pub(super) async fn owners_step(
        &mut self,
        words: &[&str],
        details: &str,
        reason: &str,
    ) -> String {
        let change = |what: &[&str]| match what {
            ["to", owner] => json!({"owner": owner}),
            ["until", date] => json!({"expectedUntil": date}),
            _ => json!({"lock": lock(details)}),
        };
        match words {
            [user, "changes", id, what @ ..] => {
                let path = format!("/veglas/v1/locks/{id}");
                let version = match what {
                    ["from", version] => (*version).to_owned(),
                    _ => text(&self.session.get(&path).await["version"]),
                };
                let line = format!("PATCH {path}{reason}&optimistic-locking-version={version}");
                outcome(&self.session.json(user, &line, &change(what).to_string(), &[]).await)
            }
            [user, "foresees", "changing", id, what @ ..] => {
                self.foresee(
                    user,
                    &format!("POST /veglas/v1/locks/{id}/forecast"),
                    &change(what).to_string(),
                )
                .await
            }
            [user, "foresees", "releasing", ids] => {
                self.foresee(user, &format!("GET /veglas/v1/forecast?release={ids}"), "").await
            }
            [user, "asks", "for", "room", "in", id] => outcome(
                &self.session.json(user, &format!("POST /veglas/v1/locks/{id}/ask"), "", &[]).await,
            ),
            [user, "sees", "who", "waits", "for", id] => {
                let held =
                    self.session.json(user, &format!("GET /veglas/v1/locks/{id}"), "", &[]).await.1;
                let now =
                    text(&self.session.get("/veglas/v1/changes").await["now"]).parse().unwrap();
                let line = |it: Waiter| {
                    let (hours, asked) =
                        (it.waited(now) / HOUR, if it.asked.is_some() { ", asking" } else { "" });
                    format!(
                        "{} {hours} h on {}{asked}",
                        it.set.owner.unwrap(),
                        joined(it.overlaps.unwrap().iter().map(ToString::to_string), ",")
                    )
                };
                let waiting = serde_json::from_str::<HeldLock>(&held.to_string()).unwrap().waiting;
                waiting.map_or("hidden".into(), |all| joined(all.into_iter().map(line), "; "))
            }
            [user, "reads", "the", "history", "of", id] => {
                let history = self
                    .session
                    .json(user, &format!("GET /veglas/v1/locks/{id}/history"), "", &[])
                    .await
                    .1;
                let event = |event: &Value| {
                    let end = event["before"]["lokasjon"]["veglenkesekvens"][0]
                        .get("til")
                        .map(|it| format!("(to {it})"));
                    joined(
                        ["step", "user", "reason"]
                            .iter()
                            .filter_map(|key| event.get(key).map(text))
                            .chain(end),
                        " ",
                    )
                };
                joined(items(&history["events"]).map(event), ", ")
            }
            [user, "lists", "released", "locks"] => {
                let page = self
                    .session
                    .json(user, "GET /veglas/v1/released-locks", "", &[])
                    .await
                    .1
                    .to_string();
                let locks = serde_json::from_str::<ReleasedPage>(&page).unwrap().locks.into_iter();
                joined(
                    locks.map(|it| {
                        format!(
                            "{} held up {} for {} h",
                            it.lock.0.id,
                            it.held_up.sets,
                            it.held_up.seconds / HOUR
                        )
                    }),
                    "; ",
                )
            }
            ["keep", days, "days"] => {
                let response = self
                    .session
                    .engine
                    .call(Call::expire(days.parse().unwrap()), self.session.clock)
                    .await;
                outcome(&(response.status, Value::Null))
            }
            _ => panic!("no such step: {words:?}"),
        }
    }

    /// `A runs; B waits 2`.
    async fn foresee(&mut self, user: &str, line: &str, body: &str) -> String {
        let answer = self.session.json(user, line, body, &[]).await;
        let line = |it: &Value| {
            let name = self.names.iter().find(|(_, id)| **id == it["changeSet"]).unwrap().0;
            joined(
                [name.clone(), text(&it["fate"])].into_iter().chain(items(&it["locks"]).map(text)),
                " ",
            )
        };
        if answer.0 == 200 {
            joined(items(&answer.1["sets"]).map(line), "; ")
        } else {
            outcome(&answer)
        }
    }
}
