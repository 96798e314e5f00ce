//! The Blockers page: locks ranked by the waiting that they cause.

use std::cmp::Reverse;

use veglas_core::{Lock, LockId};
use veglas_nvdb::{ChangeSetSummary, http::encode};
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{heading, link, mutual_wait, partial_view};
use crate::{
    change_sets::{set_entry, waited},
    env::{Env, use_env},
    nodes,
    plan::WhatIf,
    route::Route,
    show,
    source::use_waiting,
    ui::{self, Tag, Tone},
};

/// The sets that are named under a lock. Its own page has them all.
const MOST_SETS: usize = 10;

#[component]
pub fn BlockersPage() -> Html {
    let env = use_env();
    let lang = env.lang;
    let (waiting, ticked) = (use_waiting(true), ui::use_text(""));
    let sets = waiting.value.iter().flat_map(|sets| sets.iter().rev());
    let mut pairs: Vec<(LockId, &ChangeSetSummary)> =
        sets.flat_map(|set| set.status.blocking_locks.iter().map(move |id| (*id, set))).collect();
    pairs.sort_by_key(|(id, _)| *id);
    let total = |sets: &[(LockId, &ChangeSetSummary)]| {
        sets.iter().map(|(_, set)| waited(&env, &set.status)).sum::<i64>()
    };
    let mut ranked: Vec<_> =
        pairs.chunk_by(|a, b| a.0 == b.0).map(|sets| (total(sets), sets)).collect();
    ranked.sort_by_key(|(total, sets)| Reverse((*total / 60, sets.len())));
    let (shown, more) = ui::use_more(ranked.len(), 10);

    let entry = |&(total, sets): &(i64, &[(LockId, &ChangeSetSummary)])| {
        let (id, sets) = (sets[0].0, sets.iter().map(|(_, set)| *set).collect::<Vec<_>>());
        let lock = env.live.evidence.locks().get(id);
        env.source.name_roads(
            lock.iter()
                .flat_map(|lock| lock.scope.stretches.iter().take(3))
                .map(|stretch| stretch.sequence),
        );
        let (count, total) = (lang.count(sets.len(), Noun::ChangeSet), lang.duration(total));
        let label = say!(lang, "What if lock {id} were released?", "Hva om lås {id} ble frigitt?");
        let body = nodes![
            ui::tag(
                "h2",
                "",
                nodes![lock.map_or_else(|| link(&env, id), |lock| heading(&env, lock))]
            ),
            ui::text(&say!(
                lang,
                "It holds up {count}, with {total} of waiting in all.",
                "Den holder igjen {count}, med en samlet ventetid på {total}."
            )),
            lock.map(|lock| ui::hint(&format!(
                "{} · {}",
                env.names().scope(&lock.scope),
                env.names().places(&lock.scope.stretches, 3)
            ))),
            env.live
                .note(id)
                .and_then(|note| note.text.as_ref())
                .map(|text| ui::text(&format!("“{text}”"))),
            ui::entries(
                sets.iter().take(MOST_SETS).map(|set| set_entry(&env, set, None)).collect()
            ),
            ui::checkbox(
                &label,
                false,
                ticked.has(&id.to_string()),
                ticked.on_tick(id.to_string())
            ),
            lock.map(|lock| message(&env, lock, &sets)),
        ];
        Tag::new("section", &[("class", "card"), ("part", "blocker")])
            .key(id.to_string())
            .around(body)
    };
    let released: Vec<LockId> =
        ticked.split_whitespace().filter_map(|id| id.parse().ok()).collect();
    let what_if = ui::card(
        lang.pick("What if", "Hva om"),
        nodes![match released.is_empty() {
            true => ui::hint(lang.pick(
                "Tick locks to see which sets would really run without them.",
                "Kryss av låser for å se hvilke sett som faktisk vil kjøre uten dem."
            )),
            false => show!(WhatIf { released }),
        }],
    );
    let body = waiting.view(&env, |_| match ranked.is_empty() {
        true => ui::card(
            "",
            nodes![ui::empty(
                match env.live.sees_all_sets() {
                    true =>
                        lang.pick("Nothing is waiting for a lock", "Ingenting venter på en lås"),
                    false => lang.pick(
                        "No set that you can see is waiting for a lock",
                        "Ingen sett som du kan se, venter på en lås"
                    ),
                },
                ui::link(
                    &env,
                    Route::Preview,
                    lang.pick(
                        "Check a file before you submit it",
                        "Sjekk en fil før du sender den inn"
                    )
                )
            )],
        ),
        false => ui::tag(
            "div",
            "aside",
            nodes![
                ui::tag(
                    "div",
                    "stack",
                    nodes![ranked[..shown].iter().map(entry).collect::<Vec<_>>(), more]
                ),
                what_if
            ],
        ),
    });
    let mutual = (!env.live.mutual_waits.is_empty()).then(|| {
        ui::note(
            Tone::Doubt,
            ui::all(nodes![super::links(&env, &env.live.mutual_waits), ": ", mutual_wait(lang)]),
        )
    });
    ui::page(Route::Blockers.title(lang), nodes![mutual, partial_view(&env), body])
}

fn message(env: &Env, lock: &Lock, sets: &[&ChangeSetSummary]) -> Html {
    let (lang, names, id) = (env.lang, env.names(), lock.id);
    let name =
        lock.owner.full_name.as_ref().or(lock.owner.user_name.as_ref()).map_or("", String::as_str);
    let (types, places) = (names.scope(&lock.scope), names.places(&lock.scope.stretches, 3));
    let taken = lock
        .created
        .map(|created| say!(lang, ", taken {}", ", opprettet {}", created.date()))
        .unwrap_or_default();
    let line = |set: &&ChangeSetSummary| {
        format!(
            "- {} ({}, {})\n",
            set.id,
            set.status.owner.as_deref().unwrap_or("?"),
            lang.duration(waited(env, &set.status))
        )
    };
    let waiting: String = sets.iter().take(MOST_SETS).map(line).collect();
    let text = say!(
        lang,
        "Hello {name},\n\nYour lock {id}{taken} covers {types} on {places}. These change sets are waiting for it:\n\n{waiting}\nIf you no longer need it, could you release it? If you do, when do you expect to be done?",
        "Hei {name},\n\nLåsen din ({id}{taken}) dekker {types} på {places}. Disse endringssettene venter på den:\n\n{waiting}\nKan du frigi den hvis du ikke trenger den lenger? Hvis du trenger den, når regner du med å være ferdig?"
    );
    let subject = say!(lang, "Do you still need lock {id}?", "Trenger du fortsatt lås {id}?");
    let mail = format!(
        "mailto:?subject={}&body={}",
        encode(&subject),
        encode(&text.replace('\n', "\r\n"))
    );
    ui::details(
        lang.pick("A message to its owner", "En melding til eieren"),
        ui::tag(
            "div",
            "stack",
            nodes![
                ui::tag("pre", "", nodes![&text]),
                ui::row(nodes![
                    ui::copy_button(env, lang.pick("Copy", "Kopier"), text.clone()),
                    ui::outside_link(&mail, lang.pick("Open as e-mail", "Åpne som e-post"))
                ]),
            ],
        ),
    )
}
