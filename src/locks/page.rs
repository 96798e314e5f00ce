//! One lock: what it covers, what it blocks, and what its owner can do.

use veglas_core::{Lock, LockId, LockedType, State, Topic};
use veglas_nvdb::http::Query;
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{flags, mutual_wait, strips};
use crate::{
    browser,
    change_sets::timeline,
    commands::{Command, Confirmation},
    env::{Env, use_env},
    load::{Follow, use_load},
    nodes,
    plan::WhatIf,
    preview::LockEvent,
    route::Route,
    show,
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct LockProps {
    pub id: LockId,
}

#[component]
pub fn LockPage(&LockProps { id }: &LockProps) -> Html {
    let env = use_env();
    let (lang, live, names) = (env.lang, &env.live, env.names());
    let lock = live.evidence.locks().get(id);
    let history = use_load(
        live.capabilities.history.then(|| id.to_string()),
        Follow::Everything,
        async move |env: &Env| env.source.client.lock_history(id).await,
    );
    // `None` until the user types, so that someone else's note shows but never overwrites theirs.
    let typed = use_state(|| None::<String>);
    let (shown, more) = ui::use_more(lock.map_or(0, |lock| lock.scope.sequences().len()), 6);

    let title = say!(lang, "Lock {id}", "Lås {id}");
    let log = history
        .value
        .filter(|history| !history.events.is_empty())
        .map(|history| timeline(&env, &history.events));
    let Some(lock) = lock else {
        let all = ui::link(
            &env,
            Route::Locks(Query::default()),
            lang.pick("See the locks that are held", "Se låsene som holdes"),
        );
        let absence = match live.evidence.state(Topic::Locks) {
            State::Complete => lang.pick("Nobody holds this lock", "Ingen holder denne låsen"),
            _ => lang.pick(
                "It is not known whether this lock is held",
                "Det er ukjent om noen holder denne låsen",
            ),
        };
        return ui::page(&title, nodes![ui::card("", nodes![ui::empty(absence, all)]), log]);
    };
    let note = live.note(id).cloned().unwrap_or_default();
    let may_act = live.capabilities.lock_actions
        && note.change_set.is_none()
        && live.user.as_ref().is_some_and(|user| user.admin || user.holds(lock));

    let mut holder = lang.holder(lock, live.user_name(), env.now());
    holder[..1].make_ascii_uppercase();
    let lead = ui::banner(
        if live.may_be_forgotten(lock, env.now()) { Tone::Doubt } else { Tone::Neutral },
        &holder,
        nodes![
            ui::tag("p", "", nodes![names.scope(&lock.scope), " ", flags(&env, lock)]),
            note.text.as_ref().map(|text| ui::text(&format!("“{text}”"))),
            live.mutual_waits.contains(&id).then(|| ui::text(mutual_wait(lang))),
            note.change_set.clone().map(|set| ui::link(
                &env,
                Route::ChangeSet(set),
                lang.pick("The change set that holds it", "Endringssettet som holder den")
            )),
        ],
    );
    let note_form = may_act.then(|| {
        let text = (*typed).clone().or(note.text.clone()).unwrap_or_default();
        let field = ui::field(
            lang.pick("A note for those who wait", "Et notat til dem som venter"),
            "text",
            &text,
            typed.setter().to_callback().reform(Some),
        );
        let save = env.command(async move |env| {
            env.source
                .client
                .note_lock(id, &text)
                .await
                .map(|()| say!(lang, "The note is saved.", "Notatet er lagret."))
        });
        ui::form(
            save,
            nodes![ui::row(nodes![
                field,
                ui::submit_button("", lang.pick("Save the note", "Lagre notatet"))
            ])],
        )
    });
    let locked_type = |locked: &LockedType| {
        nodes![
            names.object_type(locked.type_id),
            locked.mode.as_ref().map_or_else(String::as_str, |mode| lang.mode(*mode)),
            locked.relevance.as_deref().map_or("–".into(), ui::code)
        ]
    };
    let types = (!lock.scope.types.is_empty()).then(|| {
        ui::table(
            &[
                "Type",
                lang.pick("Mode", "Låstype"),
                lang.pick("Location relevance", "Lokasjonsrelevans"),
            ],
            lock.scope.types.iter().map(locked_type).collect(),
        )
    });
    let facts = ui::facts(vec![
        (lang.pick("Owner", "Eier"), Some(lang.owner(&lock.owner))),
        (lang.pick("Taken", "Opprettet"), lock.created.map(browser::local_time)),
        (
            lang.pick("Last said to be in use", "Sist meldt i bruk"),
            note.confirmed.map(browser::local_time),
        ),
        (lang.pick("Origin", "Opphav"), lock.origin.clone()),
        (lang.pick("Task", "Oppdrag"), lock.task_id.map(|id| id.to_string())),
        (
            lang.pick("Extent", "Omfang"),
            Some(lang.count(lock.scope.stretches.len(), Noun::Stretch)),
        ),
    ]);
    ui::page(
        &title,
        nodes![
            lead,
            ui::row(nodes![may_act.then(|| actions(&env, lock)), official(&env, id)]),
            ui::card(
                lang.pick(
                    "What it blocks, and what would move without it",
                    "Hva den blokkerer, og hva som vil skje uten den"
                ),
                nodes![show!(WhatIf { released: vec![id] })]
            ),
            ui::card(
                lang.pick("What it covers", "Hva den dekker"),
                nodes![types, strips(&env, lock, shown), more]
            ),
            ui::tag(
                "div",
                "columns",
                nodes![ui::card(lang.pick("Details", "Detaljer"), nodes![facts, note_form]), log]
            ),
        ],
    )
}

fn actions(env: &Env, lock: &Lock) -> Html {
    let (lang, id) = (env.lang, lock.id);
    let verb = lang.pick("Release", "Frigi");
    let release = Confirmation {
        question: say!(lang, "Release lock {id}?", "Frigi lås {id}?"),
        consequences: show!(WhatIf { released: vec![id] }),
        verb,
        needs_reason: !env.live.user.as_ref().is_some_and(|user| user.holds(lock)),
        command: Command::with_reason(async move |env, reason| {
            env.source.client.release_lock(id, reason).await?;
            env.host.emit("lock-released", &LockEvent { lock_id: id });
            Ok(say!(lang, "Lock {id} is released.", "Lås {id} er frigitt."))
        }),
    };
    let still_working = env.command(async move |env| {
        env.source.client.still_working(id).await?;
        Ok(say!(
            lang,
            "It will not be flagged as forgotten for 7 days.",
            "Den blir ikke merket som glemt på 7 dager."
        ))
    });
    ui::all(nodes![
        ui::button("", verb, env.confirm(release)),
        ui::button("", lang.pick("Still working", "Jobber fortsatt"), still_working)
    ])
}

/// NVDB doesn't document how to take or release a lock, so that is left to its own panel.
fn official(env: &Env, id: LockId) -> Option<Html> {
    let capabilities = &env.live.capabilities;
    let panel = capabilities
        .official_panel
        .clone()
        .unwrap_or_else(|| format!("{}/kontrollpanel/", env.source.client.base()));
    let label = env.lang.pick(
        "Open it in NVDB's control panel, where it can be released",
        "Åpne den i NVDBs kontrollpanel, der den kan frigis",
    );
    (!capabilities.lock_actions && panel.starts_with("http"))
        .then(|| ui::outside_link(&format!("{panel}#/locks/view/{id}"), label))
}
