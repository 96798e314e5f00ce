//! Noticing that a source has gone silent.

use std::pin::pin;

use futures_util::future::{Either, select};
use veglas_api::Client;

/// How long NVDB may take over a reading before what was read earlier stops counting.
pub(crate) const NVDB_MS: u32 = 12_000;
/// An engine is asked more than twice a second, and answers from memory.
pub(crate) const ENGINE_MS: u32 = 3000;
const LAST_CHANCE_MS: u32 = 250;

/// The outcome of `work`, or `None` if `limit` comes first.
pub async fn until<T>(limit: impl Future<Output = ()>, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), pin!(limit)).await {
        Either::Left((outcome, _)) => Some(outcome),
        Either::Right(_) => None,
    }
}

/// Ends after `millis`. The wait has two parts, so that an answer which came while the host itself
/// was too busy to take it is not mistaken for silence.
pub(crate) async fn deadline(client: &Client, millis: u32) {
    client.nvdb.transport().pause(millis.saturating_sub(LAST_CHANCE_MS)).await;
    client.nvdb.transport().pause(LAST_CHANCE_MS).await;
}

/// Waits for `work` however long it takes, and calls `overdue` if that is longer than NVDB may take.
pub(crate) async fn patiently<T>(
    client: &Client,
    work: impl Future<Output = T>,
    overdue: impl FnOnce(),
) -> T {
    let mut work = pin!(work);
    match until(deadline(client, NVDB_MS), &mut work).await {
        Some(outcome) => outcome,
        None => {
            overdue();
            work.await
        }
    }
}
