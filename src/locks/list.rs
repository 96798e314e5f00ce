//! The Locks page. Every lock is in memory already, so the filter follows each key press.

use std::sync::Arc;

use veglas_core::{DAY, GapReason, HOUR, Lock, State, Stretch, Topic};
use veglas_nvdb::{http::Query, read_stretches, upper_case};
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{flags, link};
use crate::{
    env::{Env, use_env},
    load::{Follow, use_load},
    nodes,
    route::Route,
    ui::{self, Filter, FilterProps},
};

const PAGE: usize = 25;

#[component]
pub fn LocksPage(FilterProps { filter }: &FilterProps) -> Html {
    let env = use_env();
    let (lang, names, now) = (env.lang, env.names(), env.now());
    let table = ui::use_list_table();
    let fields = Filter { env: &env, query: filter, route: Route::Locks };

    // Oldest first, each with its owner's place among the names that are searched.
    let all = use_memo(env.live.clone(), |live| {
        let mut locks: Vec<_> =
            live.evidence.locks().iter().map(|lock| (Arc::clone(lock), 0)).collect();
        locks.sort_by(|(a, _), (b, _)| a.owner.cmp(&b.owner));
        let mut owners = Vec::new();
        for same in locks.chunk_by_mut(|(a, _), (b, _)| a.owner == b.owner) {
            same.iter_mut().for_each(|(_, owner)| *owner = owners.len());
            owners.push(upper_case(&lang.owner(&same[0].0.owner)));
        }
        locks.sort_by_key(|(lock, _)| (lock.created, lock.id));
        let mut origins = Vec::<String>::new();
        for origin in live.evidence.locks().iter().filter_map(|lock| lock.origin.as_ref()) {
            if origins.len() < 50 && !origins.contains(origin) {
                origins.push(origin.clone());
            }
        }
        (locks, origins, owners)
    });
    let place = fields.get("place").trim().to_owned();
    let typed = read_stretches(&place);
    let is_reference = typed.is_err() && env.live.has_roads() && place.len() >= 3;
    let located =
        use_load(is_reference.then(|| place.clone()), Follow::Nothing, async move |env: &Env| {
            // A pause, so that half a reference isn't asked for at each key press.
            gloo_timers::future::TimeoutFuture::new(400).await;
            env.source.client.locate(&place).await
        });
    let wanted: Option<Vec<Stretch>> = match typed {
        Ok(stretches) => (!stretches.is_empty()).then_some(stretches),
        Err(_) => Some(located.current().map(|found| found.to_vec()).unwrap_or_default()),
    };
    let here = wanted.map(|stretches| {
        let mut ids = Vec::new();
        env.live.evidence.locks().search(&stretches, |_, lock, _, _| ids.push(lock.id));
        ids.sort_unstable();
        ids.dedup();
        ids
    });
    let (owner, origin) = (upper_case(fields.get("owner").trim()), fields.get("origin"));
    let type_id = Some(fields.get("type").trim())
        .filter(|text| !text.is_empty())
        .map(|text| names.find_type(text));
    let age: i64 = fields.get("age").parse().unwrap_or(0);
    let owners: Vec<_> = all.2.iter().map(|name| name.contains(&owner)).collect();
    let admits = |(lock, owner): &&(Arc<Lock>, usize)| {
        owners[*owner]
            && type_id.is_none_or(|wanted| {
                lock.scope.types.iter().any(|locked| Some(locked.type_id) == wanted)
            })
            && (age == 0 || lock.created.is_some_and(|created| now.seconds_since(created) >= age))
            && (origin.is_empty() || lock.origin.as_deref() == Some(origin))
            && here.as_ref().is_none_or(|ids| ids.binary_search(&lock.id).is_ok())
    };
    let locks: Vec<_> = all.0.iter().filter(admits).map(|(lock, _)| lock).collect();

    let any = || (String::new(), lang.pick("Any", "Alle").to_owned());
    let ages = [HOUR, DAY, 7 * DAY, 30 * DAY]
        .map(|age| (age.to_string(), say!(lang, "At least {}", "Minst {}", lang.duration(age))));
    let place_label = if env.live.has_roads() {
        lang.pick("Link sequence or road reference", "Veglenkesekvens eller vegreferanse")
    } else {
        lang.pick("Link sequence", "Veglenkesekvens")
    };
    let filters = ui::row(nodes![
        fields.field("owner", lang.pick("Owner", "Eier"), "search"),
        fields.field("type", lang.pick("Type, by name or id", "Type, navn eller id"), "search"),
        fields.field("place", place_label, "search"),
        fields.select("age", lang.pick("Age", "Alder"), [any()].into_iter().chain(ages).collect()),
        fields.select(
            "origin",
            lang.pick("Origin", "Opphav"),
            [any()].into_iter().chain(all.1.iter().map(|it| (it.clone(), it.clone()))).collect()
        ),
    ]);

    let shown = locks.iter().skip(fields.first_on_page(PAGE)).take(PAGE);
    env.source.name_roads(
        shown.clone().flat_map(|lock| lock.scope.stretches.first()).map(|stretch| stretch.sequence),
    );
    let row = |lock: &&Arc<Lock>| {
        (
            lock.id.to_string(),
            nodes![
                link(&env, lock.id),
                lang.owner(&lock.owner),
                names.scope(&lock.scope),
                ui::code(&names.places(&lock.scope.stretches, 1)),
                nodes![
                    lock.created.map(|created| lang.duration(now.seconds_since(created))),
                    " ",
                    flags(&env, lock)
                ],
            ],
        )
    };
    let rows: Vec<_> = shown.map(row).collect();
    let headings = [
        lang.pick("Lock", "Lås"),
        lang.pick("Owner", "Eier"),
        lang.pick("Types", "Typer"),
        lang.pick("Where", "Hvor"),
        lang.pick("Age", "Alder"),
    ];
    let list = match rows.is_empty() {
        true if is_reference && located.current().is_none() => {
            located.view(&env, |_| Html::default())
        }
        true if env.live.evidence.state(Topic::Locks) != State::Complete => ui::hint(lang.pick(
            "None was found, but the list of locks is incomplete or out of date.",
            "Fant ingen, men listen over låser er ufullstendig eller utdatert.",
        )),
        true if *filter == Query::default() => ui::empty(
            lang.pick("Nothing is locked", "Ingenting er låst"),
            ui::link(&env, Route::Preview, lang.pick("Compose a lock", "Sett opp en lås")),
        ),
        true => fields.nothing_matches(),
        false => ui::all(nodes![
            table.show("locks", &headings, rows),
            fields.pager(PAGE, locks.len(), &lang.count(locks.len(), Noun::Lock))
        ]),
    };
    let doubt = match env.live.evidence.state(Topic::Locks) {
        State::Complete => None,
        State::Stale => Some(GapReason::LockListStale),
        State::Missing | State::Failed | State::Partial => Some(GapReason::LockListIncomplete),
    };
    let incomplete = doubt.map(|gap| ui::note(ui::Tone::Doubt, lang.gap(gap).0.into()));
    ui::page(
        Route::Locks(Query::default()).title(lang),
        nodes![incomplete, ui::card("", vec![filters]), ui::card("", vec![list])],
    )
}
