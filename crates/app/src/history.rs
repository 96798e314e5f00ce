//! An event log as a person would read it.

use veglas_api::{Event, Step};

/// The events in runs. A week of retries against the same locks is one run.
pub fn runs(events: &[Event]) -> Vec<Vec<&Event>> {
    let ends_blocked =
        |nth: usize| events.get(nth + 1).is_some_and(|next| next.step == Step::Blocked);
    let telling: Vec<_> = (events.iter().enumerate())
        .filter(|(nth, event)| event.step != Step::Processing || !ends_blocked(*nth))
        .map(|(_, event)| event)
        .collect();
    let is_retry = |a: &&Event, b: &&Event| {
        a.step == Step::Blocked && (a.step, &a.locks) == (b.step, &b.locks)
    };
    telling.chunk_by(is_retry).map(<[_]>::to_vec).collect()
}
