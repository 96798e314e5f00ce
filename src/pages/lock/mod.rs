//! One lock: what it covers, what it blocks, and what its owner can do.

mod actions;
mod change;

use std::sync::Arc;

use veglas_api::{Event, LockNote, NvdbLock, Step};
use veglas_app::workbench::LockForm;
use veglas_core::{Lock, LockId, LockedType, Scope, State, Topic};
use veglas_words::t;
use yew::prelude::*;

use self::{
    actions::{Actions, NoteForm},
    change::{Edit, Editor, Typed},
};
use crate::{
    browser,
    components::*,
    route::Route,
    shared::Shared,
    state::{Follow, Tone, use_lang, use_live, use_load},
};

#[derive(Properties, PartialEq)]
pub struct LockPageProps {
    pub id: LockId,
}

#[component]
pub fn LockPage(&LockPageProps { id }: &LockPageProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let history = use_load(
        live.capabilities.history.then_some(id),
        Follow::Everything,
        async |source, id| source.client.lock_history(*id).await,
    );
    let released = history.current().and_then(|it| {
        Some((
            it.lock.clone()?,
            it.events.iter().rfind(|event| event.step == Step::Released)?.clone(),
        ))
    });
    let log = html! {
        if let Some(history) = history.current().filter(|history| !history.events.is_empty()) {
            <Timeline events={history.events.clone()} />
        }
    };
    let absence = match live.evidence.state(Topic::Locks) {
        State::Complete => t!(lang, "lock-absent"),
        _ => t!(lang, "lock-unknown"),
    };
    html! {
        <>
            <h1>{ t!(lang, "lock-name", id = id) }</h1>
            if let Some(lock) = live.evidence.locks().get(id) {
                <Lead lock={Arc::clone(lock)} />
                <Remedies key={id.0} lock={Arc::clone(lock)} />
                <Coverage lock={Arc::clone(lock)} />
                <div class="columns"><Details lock={Arc::clone(lock)} />{ log }</div>
            } else if let Some((NvdbLock(lock), event)) = released {
                <Released lock={Arc::clone(&lock)} {event} />
                <Coverage {lock} />
                { log }
            } else {
                <Card>
                    <Empty why={absence}>
                        <Link to={Route::Locks(Default::default())}>{ t!(lang, "lock-see-all") }</Link>
                    </Empty>
                </Card>
                { log }
            }
        </>
    }
}

#[component]
fn Lead(LockProps { lock }: &LockProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let note = live.note(lock.id).cloned().unwrap_or_default();
    let tone = if live.may_be_forgotten(lock, live.now) { Tone::Doubt } else { Tone::Neutral };
    html! {
        <Banner {tone} headline={veglas_words::capitalised(&lang.holder(lock, live.user_name(), live.now))}>
            <p>{ live.names(lang).scope(&lock.scope) }{ " " }<LockFlags lock={Arc::clone(lock)} /></p>
            <LockNoteView id={lock.id} />
            if live.mutual_waits.contains(&lock.id) {
                <p>{ t!(lang, "mutual-wait") }</p>
            }
            if let Some(set) = note.change_set {
                <Link to={Route::ChangeSet(set)}>{ t!(lang, "lock-its-set") }</Link>
            }
        </Banner>
    }
}

/// Whom it holds up, and what can be done about that.
#[component]
fn Remedies(LockProps { lock }: &LockProps) -> Html {
    let (lang, live, edit) = (use_lang(), use_live(), use_state(|| None::<Edit>));
    let version = live.note(lock.id).unwrap_or(&LockNote::default()).version().to_owned();
    let onchange = edit.setter().to_callback();
    let onedit = onchange.reform({
        let version = version.clone();
        move |typed| Some(Edit { typed, version: version.clone() })
    });
    let oncut = onedit.reform(|rest: Scope| Typed::Scope(LockForm::from(&rest)));
    html! {
        <div class="stack">
            <Actions lock={Arc::clone(lock)} {onedit} />
            if let Some(edit) = (*edit).clone().filter(|_| live.may_change(lock)) {
                <Editor lock={Arc::clone(lock)} {edit} {version} {onchange} />
            } else {
                <div class="columns">
                    if live.may_change(lock) {
                        <Card class="lead" title={t!(lang, "lock-waiters")}><Waiters lock={Arc::clone(lock)} {oncut} /></Card>
                    }
                    <Card title={t!(lang, "lock-blocks")}><WhatIf released={vec![lock.id]} /></Card>
                </div>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct ReleasedProps {
    lock: Arc<Lock>,
    event: Event,
}

#[component]
fn Released(ReleasedProps { lock, event }: &ReleasedProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    html! {
        <Banner tone={Tone::Neutral} headline={t!(lang, "lock-absent")}>
            <p>{ t!(lang, "lock-was-held", owner = lang.owner(&lock.owner), time = browser::local_time(event.at)) }</p>
            <p>{ live.names(lang).scope(&lock.scope) }</p>
        </Banner>
    }
}

#[component]
fn Coverage(LockProps { lock }: &LockProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let locks = Shared::from(use_memo(Arc::clone(lock), |lock| vec![Arc::clone(lock)]));
    let columns = [
        Column::new(t!(lang, "column-type"), |it: &LockedType| {
            live.names(lang).object_type(it.type_id)
        }),
        Column::new(t!(lang, "column-mode"), |it: &LockedType| {
            it.mode.as_ref().map_or_else(String::clone, |mode| lang.mode(*mode))
        }),
        Column::new(
            t!(lang, "column-relevance"),
            |it: &LockedType| html! { <code>{ it.relevance.as_deref().unwrap_or("–") }</code> },
        ),
    ];
    let is_held = live.evidence.locks().get(lock.id).is_some();
    html! {
        <Card title={if is_held { t!(lang, "lock-covers") } else { t!(lang, "lock-covered") }}>
            if !lock.scope.types.is_empty() {
                { table("", &columns, lock.scope.types.iter().enumerate()) }
            }
            <div class="where">
                <LocksMap {locks} subject={lock.id.to_string()} />
                <LockStrips lock={Arc::clone(lock)} most=6 />
            </div>
        </Card>
    }
}

#[component]
fn Details(LockProps { lock }: &LockProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let confirmed = live.note(lock.id).and_then(|note| note.confirmed);
    let facts = vec![
        (t!(lang, "owner"), Some(lang.owner(&lock.owner))),
        (t!(lang, "lock-taken-at"), lock.created.map(browser::local_time)),
        (t!(lang, "lock-confirmed-at"), confirmed.map(browser::local_time)),
        (t!(lang, "origin"), lock.origin.clone()),
        (t!(lang, "lock-task"), lock.task_id.map(|id| id.to_string())),
        (
            t!(lang, "lock-extent"),
            Some(t!(lang, "count-stretches", stretches = lock.scope.stretches.len())),
        ),
    ];
    html! {
        <Card class="plain" title={t!(lang, "details")}>
            <Facts {facts} />
            if live.may_act_on(lock) {
                <NoteForm lock={Arc::clone(lock)} />
            }
        </Card>
    }
}
