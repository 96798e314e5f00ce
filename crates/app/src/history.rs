//! What has been: an event log as a person would read it, and the locks that are released.

use veglas_api::{Client, Event, ReleasedLock, Step};
use veglas_core::{MINUTE, Mode};
use veglas_nvdb::client::Result;

use crate::csv::{Csv, joined};

pub const MOST_RELEASED: usize = 20_000;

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

/// The latest first, and no more than about [`MOST_RELEASED`].
pub async fn released_locks(client: &Client) -> Result<Vec<ReleasedLock>> {
    let (mut locks, mut start) = (Vec::new(), Some(String::new()));
    while let Some(key) = start.filter(|_| locks.len() < MOST_RELEASED) {
        let page = client.released_locks(&key).await?;
        start = page.next.filter(|_| !page.locks.is_empty());
        locks.extend(page.locks);
    }
    Ok(locks)
}

pub fn released_csv<'a>(locks: impl IntoIterator<Item = &'a ReleasedLock>) -> String {
    let mut csv = Csv::new(&[
        "id",
        "owner",
        "taken",
        "released",
        "releasedBy",
        "reason",
        "network",
        "types",
        "stretches",
        "setsHeldUp",
        "minutesWaited",
    ]);
    for ReleasedLock { lock, released, by, reason, held_up } in locks {
        let lock = &lock.0;
        let types = lock.scope.types.iter().map(|it| match it.judged_mode() {
            Mode::Normal => it.type_id.to_string(),
            Mode::Secondary => format!("{} SEKUNDÆR", it.type_id),
        });
        csv.row(&[
            lock.id.to_string(),
            lock.owner.user_name.clone().unwrap_or_default(),
            lock.created.map(|it| it.to_string()).unwrap_or_default(),
            released.to_string(),
            by.clone().unwrap_or_default(),
            reason.clone().unwrap_or_default(),
            lock.scope.network.to_string(),
            joined(types),
            joined(&lock.scope.stretches),
            held_up.sets.to_string(),
            (held_up.seconds / MINUTE).to_string(),
        ]);
    }
    csv.finish()
}
