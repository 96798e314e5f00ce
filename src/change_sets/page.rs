//! One change set: where it stands, why, and what to do.

use std::{rc::Rc, sync::Arc};

use veglas_app::workbench::Action;
use veglas_core::{Lock, LockId};
use veglas_nvdb::{
    ChangeSetSummary, Format, Input, Progress, ProposalFile, Status, client::Result,
    extension::History,
};
use veglas_words::{Lang, Noun, say};
use yew::prelude::*;

use super::{actions::actions, objects::Objects, timeline, tone, waited};
use crate::{
    browser,
    element::Shell,
    env::{Env, use_env},
    load::{Follow, use_load},
    locks, nodes,
    plan::{Parts, Sender, replaced},
    preview::Bench,
    report::{self, Judgement, use_lookups, use_verdict_event},
    route::Route,
    shared::Shared,
    show,
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct ChangeSetProps {
    pub id: String,
    pub bench: Bench,
}

struct Standing {
    status: Status,
    history: Option<History>,
    /// The document of a replacement that was interrupted.
    replacement: Option<String>,
}

async fn standing(env: &Env, id: &str) -> Result<Standing> {
    let client = &env.source.client;
    let status = client.status(id).await?;
    let history =
        if env.live.capabilities.history { Some(client.set_history(id).await?) } else { None };
    let begun =
        async { env.source.documents().await?.replacements().await }.await.unwrap_or_default();
    Ok(Standing {
        status,
        history,
        replacement: begun.into_iter().find(|it| it.name == id).map(|it| it.id),
    })
}

struct Content {
    text: Shared<Rc<str>>,
    proposal: Shared<ProposalFile>,
}

#[component]
pub fn ChangeSetPage(ChangeSetProps { id, bench }: &ChangeSetProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let is_moving = use_mut_ref(|| false);
    let follow = if *is_moving.borrow() && !env.live.capabilities.history {
        Follow::Closely
    } else {
        Follow::Everything
    };
    let asked = id.clone();
    let standing =
        use_load(Some(id.clone()), follow, async move |env: &Env| standing(env, &asked).await);
    let asked = id.clone();
    let content = use_load(Some(id.clone()), Follow::Nothing, async move |env: &Env| {
        let text: Rc<str> = env.source.client.change_set(&asked).await?.into();
        Ok(Content {
            proposal: Shared::new(Input::from_text(&*text)?.proposal()?),
            text: Shared::new(text),
        })
    });

    let status = standing.value.as_ref().map(|it| &it.status);
    let moving = status.is_some_and(|it| {
        it.progress == Progress::Processing || it.reason.as_deref() == Some("I_KØ")
    });
    let redraw = use_force_update();
    if is_moving.replace(moving) != moving {
        redraw.force_update();
    }
    let is_open =
        status.is_some_and(|it| matches!(it.progress, Progress::NotStarted | Progress::Waiting));
    let proposal = content.value.as_ref().map(|it| it.proposal.clone());
    let set = proposal.as_deref().and_then(ProposalFile::change_set).filter(|_| is_open);
    let set = set.map(|file| Arc::clone(&file.set));
    let (evidence, looking_up) = use_lookups(id.clone(), set.clone().into_iter().collect());
    let named = status.and_then(Status::named_blockers);
    let judged = (evidence, proposal.clone().filter(|_| is_open), named);
    let judgement = use_memo(judged, |(evidence, proposal, named)| {
        let mut set = set?;
        // The content is read once, and the status that came with it grows old.
        if set.named_blockers != *named {
            Arc::make_mut(&mut set).named_blockers.clone_from(named);
        }
        let (assessment, proposal) = (evidence.as_ref()?.assess(&set), proposal.clone()?);
        Some(Shared::new(Judgement { assessment, proposal, is_live: true, is_trial: false }))
    });
    use_verdict_event((*judgement).clone().filter(|_| env.options.shell == Shell::ChangeSet));
    let file = proposal.as_deref().filter(|_| status.is_some()).and_then(ProposalFile::change_set);
    let title = file
        .and_then(|file| file.reference.clone())
        .unwrap_or_else(|| say!(lang, "Change set {id}", "Endringssett {id}"));
    let body = standing.view(&env, |standing| {
        let status = &standing.status;
        let summary = ChangeSetSummary {
            id: id.clone(),
            status: status.clone(),
            ..ChangeSetSummary::default()
        };
        let explanation = match (&*judgement, &content.value) {
            (Some(judgement), Some(content)) => explanation(&env, &summary, judgement, content),
            _ => blockers(&env, &status.blocking_locks),
        };
        let objects = match content.error.as_ref().and_then(|error| error.status()) {
            Some(403) => ui::hint(lang.pick(
                "You may see this set's status, but not its content.",
                "Du kan se statusen til dette settet, men ikke innholdet.",
            )),
            _ => content.view(&env, |_| Html::default()),
        };
        ui::all(nodes![
            lead(&env, standing),
            ui::row(nodes![
                actions(&env, &[&summary]),
                watch(&env, id, status),
                content.value.as_ref().map(|content| take_along(&env, bench, id, content))
            ]),
            looking_up,
            explanation,
            objects,
            show!(Objects { proposal: proposal.clone(), status: Shared::new(status.clone()) }),
            ui::tag(
                "div",
                "columns",
                nodes![
                    facts(lang, id, status, file),
                    standing.history.as_ref().map(|history| timeline(&env, &history.events))
                ]
            ),
        ])
    });
    ui::page(&title, vec![body])
}

/// Progress and reason in words, with NVDB's codes beside them.
fn lead(env: &Env, Standing { status, history, replacement }: &Standing) -> Html {
    let lang = env.lang;
    let codes = ui::code(&status.codes(" · "));
    let mut more = String::from(".");
    if let Some(History { attempts: attempts @ 1.., next_attempt, .. }) = history {
        more +=
            &say!(lang, " Attempts so far: {}.", " Forsøk så langt: {}.", lang.number(*attempts));
        more.extend(next_attempt.map(|next| {
            say!(
                lang,
                " The next comes at {}, or as soon as a blocker goes.",
                " Det neste kommer {}, eller så snart en blokkering forsvinner.",
                browser::local_time(next)
            )
        }));
    }
    more.extend(status.dry_run.then(|| {
        lang.pick(
            " It is a dry run, which writes nothing.",
            " Det er en prøvekjøring, som ikke skriver noe.",
        )
    }));
    more.extend(
        status
            .cancel_requested
            .then(|| lang.pick(" Cancelling has been asked for.", " Kansellering er bestilt.")),
    );
    let headline = match status.blocking_locks.as_slice() {
        [] => lang.status(status),
        locks => say!(lang, "Waiting on {}", "Venter på {}", lang.locks(locks)),
    };
    let long = (status.progress == Progress::Waiting && waited(env, status) >= Lock::PATIENCE).then(|| {
        let advice = match status.waits_for_lock() {
            true => lang.pick("Ask the locks' owners whether they still need them; the Blockers page has a message ready. Meanwhile, any free part can be sent on its own.", "Spør låseierne om de fortsatt trenger låsene; siden Blokkeringer har en ferdig melding. Imens kan en eventuell ledig del sendes for seg."),
            false => lang.pick("Restart it, and tell those who run the source if that doesn't help.", "Start det på nytt, og si fra til dem som drifter kilden om det ikke hjelper."),
        };
        ui::note(Tone::Doubt, say!(lang, "It has waited for {}. {advice}", "Det har ventet i {}. {advice}", lang.duration(waited(env, status))).into())
    });
    let mutual = history
        .as_ref()
        .filter(|history| history.mutual_wait)
        .map(|_| ui::note(Tone::Doubt, locks::mutual_wait(lang).into()));
    let interrupted = replacement.clone().map(|document| {
        let resume = env.command(async move |env| {
            Ok(replaced(
                env,
                env.source.client.resume(env.source.documents().await?, &document).await?,
            ))
        });
        let text = lang.pick(
            "Replacing this set with its parts has been begun, and not finished.",
            "Erstatningen av dette settet med delene er påbegynt, men ikke fullført.",
        );
        ui::note(
            Tone::Doubt,
            ui::tag(
                "div",
                "spread",
                nodes![text, ui::button("primary", lang.pick("Resume", "Fortsett"), resume)],
            ),
        )
    });
    ui::all(nodes![
        ui::banner(tone(status), &headline, nodes![ui::tag("p", "", nodes![codes, more])]),
        interrupted,
        long,
        mutual
    ])
}

/// The source's own list of blockers is the truth. Ours stands beside it, where it can.
fn explanation(
    env: &Env,
    set: &ChangeSetSummary,
    judgement: &Shared<Judgement>,
    content: &Content,
) -> Html {
    let (lang, status, report) = (env.lang, &set.status, judgement.report());
    let unexplained = report.unexplained(&status.blocking_locks);
    let is_explained =
        unexplained.is_empty() && !(status.waits_for_lock() && status.blocking_locks.is_empty());
    let may_replace = status.progress == Progress::Waiting
        && env.live.user.as_ref().is_none_or(|user| user.is(status.owner.as_deref()));
    let sender = if may_replace { Sender::Waiting(set.id.clone()) } else { Sender::Nobody };
    let ours = (is_explained && !status.waits_for_lock()).then(|| {
        let headline = lang.headline(report, &env.against());
        ui::note(
            report.verdict.into(),
            say!(lang, "Checked now. {headline}", "Sjekket nå. {headline}").into(),
        )
    });
    let parts = (is_explained && !report.conflicts.is_empty()).then(|| {
        show!(Parts {
            judgement: judgement.clone(),
            text: content.text.clone(),
            name: set.id.clone(),
            sender
        })
    });
    ui::all(nodes![
        (!unexplained.is_empty()).then(|| nodes![
            ui::note(Tone::Doubt, lang.unexplained(&unexplained).into()),
            blockers(env, &unexplained)
        ]),
        ours,
        report::findings(lang, report),
        report::diagram(judgement, None),
        (parts.is_some() && !may_replace).then(|| ui::hint(lang.pick(
            "Only its owner can replace a waiting set with its parts.",
            "Bare eieren kan erstatte et ventende sett med delene."
        ))),
        parts,
        report::blockers(judgement),
    ])
}

/// What the lock list says of blockers, when the set's content doesn't explain them.
fn blockers(env: &Env, ids: &[LockId]) -> Html {
    let lang = env.lang;
    let one = |id: &LockId| {
        let body = match env.live.evidence.locks().get(*id) {
            Some(lock) => nodes![
                ui::tag("h3", "", nodes![ui::tag("span", "", nodes![locks::heading(env, lock)])]),
                ui::hint(&env.names().scope(&lock.scope)),
                locks::strips(env, lock, 3)
            ],
            None => nodes![ui::text(&say!(
                lang,
                "Lock {id} is not in the latest list of locks.",
                "Lås {id} er ikke i den siste låslisten."
            ))],
        };
        ui::with("article", &[("class", "blocker"), ("part", "blocker")], body)
    };
    let title = say!(
        lang,
        "From the lock list: {}",
        "Fra låslisten: {}",
        lang.count(ids.len(), Noun::Lock)
    );
    if ids.is_empty() { Html::default() } else { ui::card(&title, ids.iter().map(one).collect()) }
}

fn watch(env: &Env, id: &str, status: &Status) -> Option<Html> {
    let (watcher, watched) = (env.clone(), id.to_owned());
    let change = Callback::from(move |on| {
        if on {
            browser::ask_to_notify();
        }
        watcher.source.watch(&watched, on);
        watcher.request.emit(crate::commands::Request::Dismiss);
    });
    let label =
        env.lang.pick("Notify me when it stops waiting", "Varsle meg når det ikke venter lenger");
    (status.progress == Progress::Waiting)
        .then(|| ui::checkbox(label, false, env.source.is_watched(id), change))
}

fn take_along(env: &Env, bench: &Bench, id: &str, content: &Content) -> Html {
    let name = format!("{id}.{}", Format::of(&content.text).extension());
    let download = ui::action((name.clone(), content.text.clone()), |(name, text)| {
        browser::download(name, text)
    });
    let (text, bench) = (content.text.clone(), bench.clone());
    let preview = env.action(move |env| {
        bench.dispatch(Action::OpenSet { name: name.clone(), text: Rc::clone(&text) });
        env.go(Route::Preview);
    });
    ui::all(nodes![
        ui::button("", env.lang.pick("Download", "Last ned"), download),
        (env.options.shell == crate::element::Shell::Panel).then(|| ui::button(
            "",
            env.lang.pick("Open in Preview", "Åpne i forhåndssjekken"),
            preview
        )),
    ])
}

fn facts(lang: Lang, id: &str, status: &Status, file: Option<&veglas_nvdb::ChangeSetFile>) -> Html {
    ui::card(
        lang.pick("Details", "Detaljer"),
        nodes![ui::facts(vec![
            ("Id", Some(id.to_owned())),
            (lang.pick("Owner", "Eier"), status.owner.clone()),
            (lang.pick("Client", "Klient"), status.client.clone()),
            (lang.pick("Received", "Mottatt"), status.received.map(browser::local_time)),
            (lang.pick("Last change", "Sist endret"), status.updated.map(browser::local_time)),
            (
                lang.pick("Catalogue version", "Datakatalogversjon"),
                file.and_then(|file| file.catalogue_version.clone())
            ),
            (
                lang.pick("Pre-lock", "Forhåndslås"),
                file.and_then(|file| file.set.pre_lock.as_ref()).map(|lock| lock.id.to_string())
            ),
        ])],
    )
}
