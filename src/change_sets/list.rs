//! The Change sets page. The source filters, counts and pages.

use veglas_nvdb::{ChangeSetSummary, Progress, WAITING_FOR_LOCK, extension::Tally, http::Query};
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{actions::actions, csv::csv, set_link, status_badge};
use crate::{
    browser,
    env::{Env, use_env},
    load::{Follow, use_load},
    locks, nodes,
    route::Route,
    ui::{self, Filter, FilterProps},
};

const PAGE: usize = 25;
const REASONS: [&str; 7] = [
    WAITING_FOR_LOCK,
    "I_KØ",
    "VENTER_PÅ_DATAKATALOG",
    "SYSTEMFEIL",
    "SYSTEMFEIL_VED_OPPLÅSING",
    "VALIDERINGSFEIL",
    "IKKE_AUTORISERT",
];

/// The address's filter, in the source's parameters. NVDB has one for owner and client together.
fn parameters(filter: &Query, is_exact: bool) -> Query {
    let get = |name| filter.get(name).unwrap_or_default().trim();
    let day = |name, time| {
        browser::on_day(get(name), time)
            .filter(|_| !get(name).is_empty())
            .map(|at| at.millis().to_string())
            .unwrap_or_default()
    };
    let query = Query::default()
        .with("fraEpochMs", &day("from", "00:00:00"))
        .with("tilEpochMs", &day("to", "23:59:59.999"));
    if is_exact {
        query.with("eier", get("owner")).with("klient", get("client"))
    } else {
        query.with("brukernavnEllerKlient", get("owner"))
    }
}

#[component]
pub fn ChangeSetsPage(FilterProps { filter }: &FilterProps) -> Html {
    let env = use_env();
    let (lang, is_exact) = (env.lang, env.live.capabilities.history);
    let table = ui::use_list_table();
    let fields = Filter { env: &env, query: filter, route: Route::ChangeSets };
    let (ticked, pasted) = (ui::use_text(""), ui::use_text(""));

    let broad = parameters(filter, is_exact);
    let query =
        broad.clone().with("status", fields.get("progress")).with("årsak", fields.get("reason"));
    let (first, asked) = (fields.first_on_page(PAGE), query.clone());
    let page =
        use_load(Some(format!("{query} {first}")), Follow::Everything, async move |env: &Env| {
            env.source.client.change_sets(&asked, first + 1, PAGE).await
        });
    let untick = ticked.clone();
    use_effect_with((query.to_string(), first), move |_| untick.set(String::new()));
    let tallies = use_load(Some(broad.to_string()), Follow::Everything, async move |env: &Env| {
        env.source.client.tallies(&broad).await
    })
    .value;

    let counted = |label: &str, has_count: bool, is_counted: &dyn Fn(&Tally) -> bool| match tallies
        .as_ref()
        .filter(|_| has_count)
    {
        Some(tallies) => format!(
            "{label} ({})",
            lang.number(
                tallies.iter().filter(|tally| is_counted(tally)).map(|tally| tally.count).sum()
            )
        ),
        None => label.to_owned(),
    };
    let mut progresses = vec![(String::new(), counted(lang.pick("Any", "Alle"), true, &|_| true))];
    progresses.extend(Progress::KNOWN.map(|it| {
        (it.code().to_owned(), counted(lang.progress(&it), true, &|tally| tally.progress == it))
    }));
    let mut reasons = vec![(String::new(), lang.pick("Any", "Alle").to_owned())];
    reasons.extend(REASONS.map(|code| {
        (
            code.to_owned(),
            counted(lang.cause(code), is_exact, &|tally| tally.reason.as_deref() == Some(code)),
        )
    }));
    let filters = ui::row(nodes![
        fields.field(
            "owner",
            if is_exact {
                lang.pick("Owner", "Eier")
            } else {
                lang.pick("Owner or client", "Eier eller klient")
            },
            "search"
        ),
        is_exact.then(|| fields.field("client", lang.pick("Client", "Klient"), "search")),
        fields.field("from", lang.pick("Received from", "Mottatt fra"), "date"),
        fields.field("to", lang.pick("Received until", "Mottatt til"), "date"),
        fields.select("progress", lang.pick("Progress", "Fremdrift"), progresses),
        fields.select("reason", lang.pick("Reason", "Årsak"), reasons),
    ]);

    let is_current = page.is_current;
    let list = page.view(&env, |page| {
        // The sets of the last page may all have left the filter.
        if let (true, Some(total @ 1..)) = (page.sets.is_empty(), page.total) {
            let sets = lang.count(total, Noun::ChangeSet);
            let start = ["owner", "client", "from", "to", "progress", "reason"]
                .iter()
                .fold(Query::default(), |query, name| query.with(name, fields.get(name)));
            return ui::empty(
                &say!(
                    lang,
                    "None of the {sets} is on this page",
                    "Ingen av {sets} er på denne siden"
                ),
                ui::link(
                    &env,
                    Route::ChangeSets(start),
                    lang.pick("Go to the first page", "Gå til første side"),
                ),
            );
        }
        if page.sets.is_empty() {
            return match is_current && *filter == Query::default() {
                true => ui::empty(
                    lang.pick("No change sets yet", "Ingen endringssett ennå"),
                    ui::link(
                        &env,
                        Route::Preview,
                        lang.pick("Check and submit one", "Sjekk og send inn ett"),
                    ),
                ),
                false => fields.nothing_matches(),
            };
        }
        let row = |set: &ChangeSetSummary| {
            let (status, label) = (&set.status, say!(lang, "Select {}", "Velg {}", set.id));
            let tick = status.progress.can_be_cancelled().then(|| {
                ui::checkbox(&label, true, ticked.has(&set.id), ticked.on_tick(set.id.clone()))
            });
            (
                set.id.clone(),
                nodes![
                    ui::tag(
                        "div",
                        "ticked",
                        nodes![ui::tag("span", "", nodes![tick]), set_link(&env, set)]
                    ),
                    nodes![
                        status_badge(lang, status),
                        " ",
                        locks::links(&env, &status.blocking_locks)
                    ],
                    status.owner.as_ref(),
                    status.client.as_ref(),
                    status.received.map(|received| ui::with(
                        "span",
                        &[("title", &browser::local_time(received))],
                        nodes![lang.ago(received, env.now())]
                    )),
                ],
            )
        };
        let headings = [
            lang.pick("Change set", "Endringssett"),
            "Status",
            lang.pick("Owner", "Eier"),
            lang.pick("Client", "Klient"),
            lang.pick("Received", "Mottatt"),
        ];
        let chosen: Vec<_> = page.sets.iter().filter(|set| ticked.has(&set.id)).collect();
        let open: Vec<_> = page
            .sets
            .iter()
            .filter(|set| set.status.progress.can_be_cancelled())
            .map(|set| set.id.as_str())
            .collect();
        let (all, total) = (open.join(" "), page.total.unwrap_or(page.sets.len()));
        let tick_all =
            ticked.on_change().reform(move |on: bool| if on { all.clone() } else { String::new() });
        let export = env.command(async move |env| {
            browser::download(
                "change-sets.csv",
                &csv(&env.source.client.all_change_sets(&query).await?, lang),
            );
            Ok(String::new())
        });
        ui::all(nodes![
            ui::tag(
                "div",
                "spread",
                nodes![
                    ui::row(nodes![
                        (!open.is_empty()).then(|| ui::checkbox(
                            lang.pick("Select all on this page", "Velg alle på siden"),
                            false,
                            open.iter().all(|id| ticked.has(id)),
                            tick_all
                        )),
                        actions(&env, &chosen),
                    ]),
                    ui::button("", lang.pick("Export CSV", "Eksporter CSV"), export),
                ]
            ),
            table.show("sets", &headings, page.sets.iter().map(row).collect()),
            fields.pager(PAGE, total, &lang.count(total, Noun::ChangeSet)),
        ])
    });
    let address = pasted.trim().to_owned();
    let open = env.action(move |env| {
        env.go(Route::parse(&if address.contains('#') {
            address.clone()
        } else {
            format!("change-sets/{address}")
        }))
    });
    let open = ui::form(
        open,
        nodes![ui::row(nodes![
            ui::field(
                lang.pick(
                    "Open by id, or by a link to the official panel",
                    "Åpne med id, eller med en lenke til kontrollpanelet"
                ),
                "text",
                &pasted,
                pasted.on_change()
            ),
            ui::submit_button("", lang.pick("Open", "Åpne")),
        ])],
    );
    ui::page(
        Route::ChangeSets(Query::default()).title(lang),
        nodes![
            ui::card("", nodes![filters]),
            ui::card("", nodes![list, locks::partial_view(&env)]),
            ui::tag("div", "short wide", vec![open])
        ],
    )
}
