//! Runs the text files in `scenarios/`. Their README describes the language.

use std::collections::HashMap;

use serde_json::{Value, json};
use veglas_core::{DAY, HOUR, MINUTE, Timestamp};
use veglas_nvdb::Input;

use super::session::{Session, after, change_set, has, lock};
use crate::{Engine, Store};

macro_rules! scenarios {
    ($($name:literal),* $(,)?) => {
        /// Each scenario's name and text.
        pub const SCENARIOS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../scenarios/", $name, ".txt")))),*];
    };
}

scenarios![
    "01-exclusion",
    "02-agreement",
    "03-pre-locks",
    "04-processing-locks",
    "05-life",
    "06-retries",
    "07-waiting-reserves-nothing",
    "08-fencing",
    "09-atomicity",
    "10-rights",
    "11-import",
    "11-import-pages",
    "12-changes",
    "13-forecasts",
    "14-history",
    "objects",
    "versions",
];

/// `connect` opens the same store each time, and the first time it is new.
pub async fn run_scenario<S: Store>(
    (name, text): (&str, &str),
    mut connect: impl AsyncFnMut() -> S,
) {
    let mut run = Run { session: Session::new(connect().await), names: HashMap::new() };
    let lines =
        text.lines().enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    for (nth, line) in lines {
        let (step, expected) = line.split_once(" → ").unwrap_or((line, "ok"));
        let found = match step.trim() {
            "crash" => {
                run.session.engine = Engine::new(connect().await, "another".into());
                "ok".into()
            }
            step => run.step(step).await,
        };
        assert_eq!(found, expected.trim(), "{name}, line {}: {step}", nth + 1);
    }
}

pub(super) struct Run<S> {
    pub session: Session<S>,
    /// The ids and versions that the scenario's own names stand for.
    pub names: HashMap<String, String>,
}

pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(super) fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn joined(parts: impl Iterator<Item = String>, between: &str) -> String {
    Some(parts.collect::<Vec<_>>().join(between))
        .filter(|all| !all.is_empty())
        .unwrap_or("none".into())
}

/// `ok`, or the refusal's status with the locks that it names.
pub(super) fn outcome((status, body): &(u16, Value)) -> String {
    match (status, body.get("blokkerendeLåser")) {
        (..300, _) => "ok".into(),
        (_, Some(blockers)) => format!("{status} by {}", joined(items(blockers).map(text), ", ")),
        _ => status.to_string(),
    }
}

impl<S: Store> Run<S> {
    async fn step(&mut self, step: &str) -> String {
        let (head, details) = step.split_once(": ").unwrap_or((step, ""));
        let (head, reason) = head.split_once(" because ").unwrap_or((head, ""));
        let words: Vec<_> = head.split(' ').collect();
        let reason = format!("?reason={}", veglas_nvdb::http::encode(reason));
        let headers = [("X-Request-ID", after(head, "request").unwrap_or_default())];
        let session = &mut self.session;
        match words[..] {
            ["wait", count, unit] => {
                let unit = [("s", 1), ("min", MINUTE), ("h", HOUR), ("days", DAY)]
                    .iter()
                    .find(|known| known.0 == unit)
                    .unwrap()
                    .1;
                outcome(
                    &session
                        .json(
                            "admin",
                            &format!(
                                "POST /veglas/v1/clock?seconds={}",
                                count.parse::<i64>().unwrap() * unit
                            ),
                            "",
                            &[],
                        )
                        .await,
                )
            }
            ["the", "machine's", "clock", "jumps", "back"] => {
                session.clock = session.clock.plus_seconds(-DAY);
                "ok".into()
            }
            ["show", ..] => self.show(&words[1..]).await,
            [user, "imports", what, "of", total] => {
                self.import(user, what, Some(total), details).await
            }
            [user, "imports", what] => self.import(user, what, None, details).await,
            [user, "ends", "the", "import"] => {
                outcome(&session.json(user, "DELETE /veglas/v1/import", "", &[]).await)
            }
            [user, "takes", ..] => match session
                .json(user, "POST /rest/v1/lås", &lock(details).to_string(), &headers)
                .await
            {
                (201, lock) => format!("lock {}", lock["id"]),
                refusal => outcome(&refusal),
            },
            [user, "releases", id, ..] => outcome(
                &session
                    .json(user, &format!("DELETE /rest/v1/lås/{id}{reason}"), "", &headers)
                    .await,
            ),
            [user, "confirms", id] => outcome(
                &session
                    .json(user, &format!("POST /veglas/v1/locks/{id}/still-working"), "", &[])
                    .await,
            ),
            [user, "lists", "locks"] => joined(
                items(&session.json(user, "GET /rest/v1/lås", "", &[]).await.1["lås"])
                    .map(|lock| text(&lock["id"])),
                ", ",
            ),
            [user, "lists", "sets"] => {
                let page = session.json(user, "GET /rest/v3/endringssett", "", &[]).await.1;
                let name = |set: &Value| {
                    self.names.iter().find(|(_, id)| **id == set["id"]).unwrap().0.clone()
                };
                joined(items(&page["endringssett"]).map(name), ", ")
            }
            [user, verb @ ("registers" | "submits"), name, ..] => {
                let mut set = change_set(details);
                set["låsing"] = json!({"låsId": after(head, "under"), "slettLåsAutomatiskNår": after(head, "until")});
                let dry_run = if has(head, "dry") { "true" } else { "false" };
                let headers = [
                    headers[0],
                    ("X-NVDB-DryRun", dry_run),
                    ("X-NVDB-Delay", after(head, "delay").unwrap_or("0")),
                ];
                let answer = session
                    .json(user, "POST /rest/v3/endringssett", &set.to_string(), &headers)
                    .await;
                let Some(link) = answer.1[0]["src"].as_str() else { return outcome(&answer) };
                self.names.insert(name.into(), link.rsplit('/').next().unwrap().into());
                if verb == "submits" {
                    self.act(user, "start", name, "").await
                } else {
                    self.standing(user, name).await
                }
            }
            [user, "starts", name] => self.act(user, "start", name, "").await,
            [user, "restarts", name] => self.act(user, "restart", name, "").await,
            [user, "cancels", name, ..] => self.act(user, "kanseller", name, &reason).await,
            [user, "reads", name] => self.standing(user, name).await,
            [user, verb @ ("creates" | "saves" | "deletes" | "opens"), "draft", name, ..] => {
                let version = after(head, "from")
                    .map(|label| format!("?optimistic-locking-version={}", self.names[label]));
                let method = [
                    ("creates", "POST"),
                    ("saves", "PUT"),
                    ("deletes", "DELETE"),
                    ("opens", "GET"),
                ]
                .iter()
                .find(|known| known.0 == verb)
                .unwrap()
                .1;
                let id =
                    self.names.get(name).filter(|_| verb != "creates").map(|id| format!("/{id}"));
                let line = format!(
                    "{method} /documents{}{}",
                    id.unwrap_or_default(),
                    version.unwrap_or_default()
                );
                let (status, body) = session
                    .json(
                        user,
                        &line,
                        &json!({"name": name, "type": "note", "content": details}).to_string(),
                        &[],
                    )
                    .await;
                if status >= 300 {
                    assert_eq!(body["error"]["code"], status);
                } else if verb == "opens" {
                    return text(&body["content"]);
                } else if let Some(label) = after(head, "as") {
                    assert!(
                        self.names.values().all(|earlier| *earlier != body["version"]),
                        "a version was repeated"
                    );
                    self.names.extend([
                        (name.into(), text(&body["id"])),
                        (label.into(), text(&body["version"])),
                    ]);
                }
                status.to_string()
            }
            [user, "prefers", theme] => outcome(
                &session
                    .json(user, "PUT /preferences", &json!({"theme": theme}).to_string(), &[])
                    .await,
            ),
            [user, "gets", "preferences"] => {
                text(&session.json(user, "GET /preferences", "", &[]).await.1["theme"])
            }
            _ => self.owners_step(&words, details, &reason).await,
        }
    }

    async fn act(&mut self, user: &str, action: &str, name: &str, reason: &str) -> String {
        match self
            .session
            .json(
                user,
                &format!("POST /rest/v3/endringssett/{}/{action}{reason}", self.names[name]),
                "",
                &[],
            )
            .await
        {
            (202, _) => self.standing(user, name).await,
            refusal => outcome(&refusal),
        }
    }

    /// `VENTER VENTER_PÅ_LÅS by 1, 2`, or `AVVIST VALIDERINGSFEIL: CODE on object`.
    async fn standing(&mut self, user: &str, name: &str) -> String {
        let answer = self
            .session
            .json(user, &format!("GET /rest/v3/endringssett/{}/status", self.names[name]), "", &[])
            .await;
        let Ok(status) = Input::from_text(answer.1.to_string()).and_then(|input| input.status())
        else {
            return outcome(&answer);
        };
        let mut words = vec![status.progress.code().to_owned()];
        words.extend(status.reason);
        if !status.blocking_locks.is_empty() {
            words.push(format!(
                "by {}",
                joined(status.blocking_locks.iter().map(ToString::to_string), ", ")
            ));
        }
        words.extend(status.notices.errors.into_iter().filter_map(|error| error.code));
        for object in status.objects {
            let name = object.temp_id.or(object.nvdb_id.map(|id| id.to_string())).unwrap();
            words.extend(
                object
                    .notices
                    .errors
                    .into_iter()
                    .map(|error| format!("{} on {name}", error.code.unwrap())),
            );
        }
        words.join(" ")
    }

    /// With a `total`, the locks are a page of a list that has so many.
    async fn import(
        &mut self,
        user: &str,
        what: &str,
        total: Option<&str>,
        details: &str,
    ) -> String {
        let entry = |entry: &str| {
            let (id, rest) = entry.trim().split_once(' ').unwrap();
            if what == "locks" {
                let mut lock = lock(rest.split_once(", ").unwrap().1);
                (lock["id"], lock["eier"], lock["opprettet"]) = (
                    id.into(),
                    rest.split([' ', ',']).nth(1).into(),
                    "2026-12-01T08:00:00Z".into(),
                );
                if has(rest, "unknown") {
                    lock["vegobjekttyper"][0]["låstype"] = "?".into();
                }
                return lock;
            }
            let (at, sequence) = after(rest, "at").unwrap().split_once('@').unwrap();
            json!({
                "id": id, "versjon": after(rest, "version").unwrap_or("1"), "typeId": after(rest, "type"), "barn": {"83": Vec::from_iter(after(rest, "child"))},
                "gyldighetsperiode": {"startdato": "2020-01-01"}, "sistEndret": "2026-01-01T00:00:00Z",
                "stedfesting": {"punkter": [{"id": sequence, "posisjon": at}]},
            })
        };
        let entries = Value::from_iter(details.split(';').map(entry));
        let page = total.map(|total| json!({"antallTotalt": total, "lås": entries}));
        let body = page.unwrap_or(entries).to_string();
        match self.session.json(user, "POST /veglas/v1/import", &body, &[]).await {
            (status @ (409 | 422), fault) => format!("{status} {}", text(&fault["messages"][0])),
            answer => outcome(&answer),
        }
    }

    async fn show(&mut self, what: &[&str]) -> String {
        let feed: veglas_api::Feed =
            serde_json::from_str(&self.session.get("/veglas/v1/changes").await.to_string())
                .unwrap();
        let history = |name: &str| match self.names.get(name) {
            Some(id) => format!("/veglas/v1/change-sets/{id}/history"),
            None => format!("/veglas/v1/locks/{name}/history"),
        };
        match what {
            ["locks"] => joined(
                feed.locks.iter().map(|lock| {
                    let types = lock.scope.types.iter().map(|t| {
                        format!(
                            "{}{}",
                            t.type_id,
                            if t.judged_mode() == veglas_core::Mode::Secondary {
                                " secondary"
                            } else {
                                ""
                            }
                        )
                    });
                    let stretches =
                        joined(lock.scope.stretches.iter().map(ToString::to_string), ",");
                    format!(
                        "{} of {}, {} on {stretches}",
                        lock.id,
                        lock.owner.user_name.as_ref().unwrap(),
                        joined(types, " and ")
                    )
                }),
                "; ",
            ),
            ["forgotten", "locks"] => {
                let is_forgotten = |lock: &&std::sync::Arc<veglas_core::Lock>| {
                    let note = feed
                        .notes
                        .iter()
                        .find(|it| it.lock_id == lock.id)
                        .map(|it| it.note.clone())
                        .unwrap_or_default();
                    lock.may_be_forgotten(note.confirmed, note.expected_until, feed.now)
                };
                joined(feed.locks.iter().filter(is_forgotten).map(|lock| lock.id.to_string()), ", ")
            }
            ["mutual", "waits"] => joined(feed.mutual_waits.iter().map(ToString::to_string), ", "),
            ["whether", name, "waits", "mutually"] => {
                text(&self.session.get(&history(name)).await["mutualWait"])
            }
            ["the", "date"] => feed.now.date().to_string(),
            ["log", name] => {
                let event = |event: &Value| {
                    ["step", "user", "reason"]
                        .iter()
                        .filter_map(|key| event[key].as_str())
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                joined(items(&self.session.get(&history(name)).await["events"]).map(event), ", ")
            }
            // Rounded up to a power of two, which takes the jitter away again.
            ["pauses", name] => {
                let history = self.session.get(&history(name)).await;
                let blocked = items(&history["events"])
                    .filter(|event| event["step"] == "blocked")
                    .map(|event| &event["at"]);
                let times: Vec<Timestamp> = blocked
                    .chain([&history["nextAttempt"]])
                    .map(|at| text(at).parse().unwrap())
                    .collect();
                let pauses: Vec<_> = times
                    .windows(2)
                    .map(|pair| (pair[1].millis() - pair[0].millis()) as u64)
                    .collect();
                assert!(pauses.iter().all(|pause| *pause <= 3_600_000));
                assert!(
                    pauses.len() < 8 || pauses.iter().any(|pause| pause % 1000 != 0),
                    "there is no jitter"
                );
                joined(
                    pauses.iter().map(|pause| {
                        pause.div_ceil(1000).next_power_of_two().min(3600).to_string()
                    }),
                    " ",
                )
            }
            ["object", id] => {
                let found = self
                    .session
                    .get(&format!("/uberiket/api/v1/vegobjekter?ider={id}"))
                    .await
                    .to_string();
                let version = |stored: veglas_core::ObjectVersion| {
                    let children = stored
                        .children
                        .stated()
                        .into_iter()
                        .flatten()
                        .map(|(_, id)| format!(" child {id}"))
                        .collect::<String>();
                    let places =
                        joined(stored.known_stretches().iter().map(ToString::to_string), ",");
                    format!(
                        "v{} {places}{children}{}",
                        stored.version,
                        if stored.has_ended_by(veglas_core::Date::LAST) { " ended" } else { "" }
                    )
                };
                joined(
                    Input::from_text(found)
                        .unwrap()
                        .lookups()
                        .unwrap()
                        .versions
                        .into_iter()
                        .map(version),
                    "; ",
                )
            }
            _ => panic!("there is no showing {what:?}"),
        }
    }
}
