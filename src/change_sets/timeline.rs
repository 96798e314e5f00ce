//! An event log as a timeline.

use veglas_nvdb::extension::{Event, Step};
use veglas_words::say;
use yew::prelude::*;

use crate::{browser, env::Env, nodes, ui};

pub fn timeline(env: &Env, events: &[Event]) -> Html {
    let lang = env.lang;
    // A week of retries against the same locks is one entry.
    let is_outcome_next =
        |nth: usize| events.get(nth + 1).is_some_and(|next| next.step == Step::Blocked);
    let telling: Vec<_> = events
        .iter()
        .enumerate()
        .filter(|(nth, event)| event.step != Step::Processing || !is_outcome_next(*nth))
        .map(|(_, event)| event)
        .collect();
    let entry = |same: &[&Event]| {
        let event = same[0];
        let locks = match event.more_locks {
            0 => lang.locks(&event.locks),
            more => lang.count(event.locks.len() + more, veglas_words::Noun::Lock),
        };
        let mut text = match event.step {
            Step::Registered => say!(lang, "Registered", "Registrert"),
            Step::Started => say!(lang, "Started and queued", "Startet og lagt i kø"),
            Step::Restarted => say!(lang, "Restarted", "Startet på nytt"),
            Step::Processing => say!(lang, "Processing", "Behandles"),
            Step::Blocked => say!(lang, "Blocked by {locks}", "Blokkert av {locks}"),
            Step::Released => say!(lang, "Released: {locks}", "Frigitt: {locks}"),
            Step::Done => say!(lang, "Done", "Utført"),
            Step::PostProcessed => say!(lang, "Published", "Etterbehandlet"),
            Step::Rejected => say!(lang, "Rejected", "Avvist"),
            Step::Cancelled => say!(lang, "Cancelled", "Kansellert"),
            Step::Noted => say!(lang, "Note changed", "Notat endret"),
            Step::Confirmed => say!(lang, "Marked as still in use", "Merket som fortsatt i bruk"),
            Step::Unknown => say!(lang, "Something else happened", "Noe annet skjedde"),
        };
        text.extend(event.user.as_ref().map(|user| say!(lang, ", by {user}", ", av {user}")));
        text.extend(event.reason.as_ref().map(|reason| format!(": “{reason}”")));
        if let [_, .., last] = same {
            text += &say!(
                lang,
                " ({} times, the last at {})",
                " ({} ganger, sist {})",
                lang.number(same.len()),
                browser::local_time(last.at)
            );
        }
        ui::tag("li", "", nodes![ui::hint(&browser::local_time(event.at)), text])
    };
    let entries = telling
        .chunk_by(|a, b| a.step == Step::Blocked && (a.step, &a.locks) == (b.step, &b.locks))
        .map(entry);
    ui::card(
        lang.pick("Event log", "Hendelseslogg"),
        nodes![ui::tag("ol", "timeline", entries.collect())],
    )
}
