use veglas_api::{Event, NvdbLock, Step};
use veglas_app::history;
use veglas_words::{Lang, Names, t};
use yew::prelude::*;

use super::Card;
use crate::{
    browser,
    state::{use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub events: Vec<Event>,
}

#[component]
pub fn Timeline(TimelineProps { events }: &TimelineProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let names = live.names(lang);
    html! {
        <Card class="plain" title={t!(lang, "event-log")}>
            <ol class="timeline">
                for run in history::runs(events) {
                    <li><p class="hint">{ browser::local_time(run[0].at) }</p>{ describe(lang, names, &run) }</li>
                }
            </ol>
        </Card>
    }
}

fn describe(lang: Lang, names: Names, run: &[&Event]) -> String {
    let event = run[0];
    let locks = match event.more_locks {
        0 => lang.locks(&event.locks),
        more => t!(lang, "count-locks", locks = event.locks.len() + more),
    };
    let mut text = match event.step {
        Step::Registered => t!(lang, "event-registered"),
        Step::Started => t!(lang, "event-started"),
        Step::Restarted => t!(lang, "event-restarted"),
        Step::Processing => t!(lang, "progress-processing"),
        Step::Blocked => t!(lang, "event-blocked", blockers = locks),
        Step::Released => t!(lang, "event-released", released = locks),
        Step::Done => t!(lang, "progress-done"),
        Step::PostProcessed => t!(lang, "event-published"),
        Step::Rejected => t!(lang, "progress-rejected"),
        Step::Cancelled => t!(lang, "progress-cancelled"),
        Step::Noted => t!(lang, "event-noted"),
        Step::Confirmed => t!(lang, "event-confirmed"),
        Step::Changed => t!(lang, "event-changed"),
        Step::HandedOver => t!(lang, "event-handed-over"),
        Step::Asked => t!(lang, "event-asked", blockers = locks),
        Step::Waited => {
            let duration =
                lang.duration(event.since.map_or(0, |since| event.at.seconds_since(since).max(0)));
            return t!(
                lang,
                "event-waited",
                owner = event.user.as_deref().unwrap_or("?"),
                duration = duration
            );
        }
        Step::Unknown => t!(lang, "event-unknown"),
    };
    if let Some(user) = &event.user {
        text = t!(lang, "event-by", event = text, user = user);
    }
    if let Some(reason) = &event.reason {
        text = format!("{text}: {}", t!(lang, "quoted", text = reason));
    }
    match (event.step, &event.before) {
        (Step::Changed, Some(NvdbLock(lock))) => {
            let (scope, places) =
                (names.scope(&lock.scope), names.places(&lock.scope.stretches, 3));
            text = t!(lang, "event-covered", event = text, scope = scope, places = places);
        }
        (Step::HandedOver, Some(NvdbLock(lock))) => {
            text = t!(lang, "event-was-held", event = text, owner = lang.owner(&lock.owner))
        }
        _ => {}
    }
    if let [_, .., last] = run {
        text = t!(
            lang,
            "event-repeated",
            event = text,
            times = run.len(),
            time = browser::local_time(last.at)
        );
    }
    text
}
