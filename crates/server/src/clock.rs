//! The system's time, except that a leap is believed only once it has lasted.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use veglas_core::{MINUTE, Timestamp};

const LEAP_SECONDS: i64 = MINUTE;
const DOUBT: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Clock {
    /// The latest reading that was believed.
    believed: Option<(Timestamp, Instant)>,
    doubted_since: Option<Instant>,
}

impl Clock {
    fn read(&mut self, system: Timestamp, at: Instant) -> Timestamp {
        let expected = self.believed.and_then(|(time, then)| {
            Some(time.plus_millis(at.checked_duration_since(then)?.as_millis() as i64))
        });
        if let Some(expected) = expected
            && let seconds = system.seconds_since(expected)
            && seconds.abs() > LEAP_SECONDS
        {
            let since = *self.doubted_since.get_or_insert_with(|| {
                tracing::warn!(seconds, "the system's clock has leapt, and is not believed yet");
                at
            });
            if at - since < DOUBT {
                return expected;
            }
            tracing::warn!(
                seconds,
                "the system's clock has stayed where it leapt, and is followed"
            );
        }
        *self = Self { believed: Some((system, at)), doubted_since: None };
        system
    }
}

pub fn now() -> Timestamp {
    static CLOCK: Mutex<Clock> = Mutex::new(Clock { believed: None, doubted_since: None });
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    clock.read(SystemTime::now().into(), Instant::now())
}

#[cfg(test)]
mod tests {
    use veglas_core::DAY;

    use super::*;

    #[test]
    fn a_leap_is_followed_only_if_it_lasts() {
        let (mut clock, start) = (Clock::default(), Instant::now());
        let mut error_at = |second: i64, leap: i64| {
            let right = Timestamp::from_millis(1_800_000_000_000).plus_seconds(second);
            let at = start + Duration::from_secs(second as u64);
            clock.read(right.plus_seconds(leap), at).seconds_since(right)
        };
        assert_eq!([error_at(0, 0), error_at(1, 365 * DAY), error_at(2, 0)], [0, 0, 0]);
        assert_eq!([error_at(50, -DAY), error_at(79, -DAY), error_at(80, -DAY)], [0, 0, -DAY]);
    }
}
