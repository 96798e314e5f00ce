//! Days and instants, as plain values. Nothing here reads a clock.

use std::{fmt, str::FromStr};

use jiff::{
    SignedDuration, civil,
    fmt::temporal::Pieces,
    tz::{self, AmbiguousOffset, Offset, TimeZone},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
const MICROS: i64 = 1_000_000;
const UNIX_EPOCH: civil::DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
static NORWAY: TimeZone = tz::get!("Europe/Oslo");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotATime;

impl fmt::Display for NotATime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a date or time in ISO 8601")
    }
}

/// A calendar day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(civil::Date);

impl Date {
    pub const LAST: Self = Self(civil::Date::MAX);
}

/// `2026-03-02`. XML allows a zone after it, and some writers add a time. Both are ignored.
impl FromStr for Date {
    type Err = NotATime;

    fn from_str(text: &str) -> Result<Self, NotATime> {
        let day = text
            .split_at_checked(10)
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with(['T', ' ', 'Z', '+']));
        day.and_then(|(day, _)| day.parse().ok()).map(Self).ok_or(NotATime)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An instant, to the microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Timestamp(i64);

impl Timestamp {
    pub fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(1000))
    }

    pub fn millis(self) -> i64 {
        self.0.div_euclid(1000)
    }

    pub fn plus_millis(self, millis: i64) -> Self {
        Self(self.0.saturating_add(millis.saturating_mul(1000)))
    }

    pub fn plus_seconds(self, seconds: i64) -> Self {
        self.plus_millis(seconds.saturating_mul(1000))
    }

    pub fn seconds_since(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0) / MICROS
    }

    /// The day in Norway.
    pub fn date(self) -> Date {
        self.civil(self.norwegian_offset()).map_or(Date::LAST, |time| Date(time.date()))
    }

    /// As NVDB writes a status's times: Norwegian time, with no zone.
    pub fn in_norway(self) -> String {
        let offset = self.norwegian_offset();
        let Some(time) = self.civil(offset) else { return String::new() };
        // The hour that comes twice in October needs its zone the second time round.
        let zone = if first_norwegian_offset(time) == offset { "" } else { "+01:00" };
        format!("{}{zone}", to_the_microsecond(time))
    }

    fn civil(self, offset: Offset) -> Option<civil::DateTime> {
        let since = SignedDuration::from_micros(self.0) + offset.duration_since(Offset::UTC);
        UNIX_EPOCH.checked_add(since).ok()
    }

    fn norwegian_offset(self) -> Offset {
        NORWAY.to_offset(jiff::Timestamp::from_microsecond(self.0).unwrap_or(jiff::Timestamp::MAX))
    }
}

fn first_norwegian_offset(time: civil::DateTime) -> Offset {
    match NORWAY.to_ambiguous_timestamp(time).offset() {
        AmbiguousOffset::Unambiguous { offset } => offset,
        AmbiguousOffset::Gap { before, .. } | AmbiguousOffset::Fold { before, .. } => before,
    }
}

/// With six decimals or none.
fn to_the_microsecond(time: civil::DateTime) -> String {
    format!("{time:.*}", if time.subsec_nanosecond() == 0 { 0 } else { 6 })
}

impl From<std::time::SystemTime> for Timestamp {
    fn from(time: std::time::SystemTime) -> Self {
        Self::from_millis(
            time.duration_since(std::time::UNIX_EPOCH).unwrap_or_default().as_millis() as i64,
        )
    }
}

/// A time with no zone is Norwegian. Where that comes twice, it is the first.
impl FromStr for Timestamp {
    type Err = NotATime;

    fn from_str(text: &str) -> Result<Self, NotATime> {
        let pieces = Pieces::parse(text).map_err(|_| NotATime)?;
        let time = pieces.date().to_datetime(pieces.time().ok_or(NotATime)?);
        let offset = pieces.to_numeric_offset().unwrap_or_else(|| first_norwegian_offset(time));
        let since = time.duration_since(UNIX_EPOCH) - offset.duration_since(Offset::UTC);
        since.as_micros().try_into().map(Self).map_err(|_| NotATime)
    }
}

/// In UTC: `2026-03-02T09:15:00Z`.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.civil(Offset::UTC).map_or(Ok(()), |time| write!(f, "{}Z", to_the_microsecond(time)))
    }
}

macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Date, Timestamp);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_with_no_zone_is_norwegian_on_both_sides_of_each_change() {
        for (norwegian, utc) in [
            ("2026-01-05T11:00:00", "2026-01-05T10:00:00Z"),
            ("2026-03-29T01:59:59", "2026-03-29T00:59:59Z"),
            ("2026-03-29T03:00:00", "2026-03-29T01:00:00Z"),
            ("2026-10-25T02:30:00", "2026-10-25T00:30:00Z"),
            ("2026-10-25T02:30:00+01:00", "2026-10-25T01:30:00Z"),
            ("2026-10-25T03:00:00", "2026-10-25T02:00:00Z"),
            ("1995-10-10T12:00:00", "1995-10-10T11:00:00Z"),
            ("2024-03-31T03:00:00.250000", "2024-03-31T01:00:00.250000Z"),
        ] {
            let time: Timestamp = norwegian.parse().unwrap();
            assert_eq!((time.to_string().as_str(), time.in_norway().as_str()), (utc, norwegian));
        }
    }

    #[test]
    fn a_day_alone_is_no_time_but_a_time_names_a_day() {
        assert_eq!("2026-03-02".parse::<Timestamp>(), Err(NotATime));
        assert_eq!("2026-03-02T00:00:00".parse(), Ok(Date(civil::date(2026, 3, 2))));
        assert_eq!("2026-02-30".parse::<Date>(), Err(NotATime));
    }
}
