use veglas_api::{Event, Step};
use veglas_app::history;
use veglas_words::{Lang, t};
use yew::prelude::*;

use super::Card;
use crate::{browser, state::use_lang};

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub events: Vec<Event>,
}

#[component]
pub fn Timeline(TimelineProps { events }: &TimelineProps) -> Html {
    let lang = use_lang();
    html! {
        <Card class="plain" title={t!(lang, "event-log")}>
            <ol class="timeline">
                for run in history::runs(events) {
                    <li><p class="hint">{ browser::local_time(run[0].at) }</p>{ describe(lang, &run) }</li>
                }
            </ol>
        </Card>
    }
}

fn describe(lang: Lang, run: &[&Event]) -> String {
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
        Step::Unknown => t!(lang, "event-unknown"),
    };
    if let Some(user) = &event.user {
        text = t!(lang, "event-by", event = text, user = user);
    }
    if let Some(reason) = &event.reason {
        text = format!("{text}: {}", t!(lang, "quoted", text = reason));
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
