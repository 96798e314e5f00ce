//! When to believe a host's clock that is behind the engine's own.

use veglas_core::{MINUTE, Timestamp};

/// 2026-01-01. A clock that shows an earlier time has not been set.
pub const EPOCH_MILLIS: i64 = 1_767_225_600_000;
/// Up to this many seconds behind, the engine's time just stands still until the host catches up.
const TOLERANCE: i64 = MINUTE;

#[derive(Default)]
pub struct ClockWatch {
    /// How many seconds the host's clock was behind at the latest turn, if too far.
    behind: Option<i64>,
    turned_back: Option<Timestamp>,
}

impl ClockWatch {
    /// It takes two turns in a row, since a turn that waited for the store has an old reading. And
    /// it is not done at every turn, since instances whose clocks differ would do nothing else.
    pub fn should_turn_back(&self, engine: Timestamp, host: Timestamp) -> bool {
        self.behind.is_some()
            && engine.seconds_since(host) > TOLERANCE
            && host.millis() >= EPOCH_MILLIS
            && self.turned_back.is_none_or(|last| host.seconds_since(last).abs() >= TOLERANCE)
    }

    /// After each turn. `engine` is the engine's time before any turning back.
    pub fn note(&mut self, engine: Timestamp, host: Timestamp, has_turned_back: bool) {
        let behind = engine.seconds_since(host);
        self.behind = Some(behind).filter(|_| behind > TOLERANCE && !has_turned_back);
        if has_turned_back {
            self.turned_back = Some(host);
        }
    }

    pub fn seconds_behind(&self) -> Option<i64> {
        self.behind
    }
}
