//! Days and instants, as plain values. Nothing here reads a clock.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use speedate::{DateTime, MicrosecondsPrecisionOverflowBehavior, TimeConfig};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
const MICROS: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotATime;

impl fmt::Display for NotATime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a date or time in ISO 8601")
    }
}

/// A calendar day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(u16, u8, u8);

impl Date {
    pub const LAST: Self = Self(9999, 12, 31);
}

/// `2026-03-02`. XML allows a zone after it, and some writers add a time. Both are ignored.
impl FromStr for Date {
    type Err = NotATime;

    fn from_str(text: &str) -> Result<Self, NotATime> {
        let day = text
            .split_at_checked(10)
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with(['T', ' ', 'Z', '+']));
        let day =
            speedate::Date::parse_str_rfc3339(day.ok_or(NotATime)?.0).map_err(|_| NotATime)?;
        Ok(Self(day.year, day.month, day.day))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0, self.1, self.2)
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
        let day = self.civil(self.norwegian_offset()).map(|time| time.date);
        day.map_or(Date::LAST, |day| Date(day.year, day.month, day.day))
    }

    /// As NVDB writes a status's times: Norwegian time, with no zone.
    pub fn in_norway(self) -> String {
        let offset = self.norwegian_offset();
        // The hour that comes twice in October needs its zone the second time round.
        let zone = if self.plus_seconds(-HOUR).norwegian_offset() > offset { "+01:00" } else { "" };
        self.civil(offset).map(|time| format!("{time}{zone}")).unwrap_or_default()
    }

    fn civil(self, offset: i64) -> Option<DateTime> {
        let micros = self.0.rem_euclid(MICROS) as u32;
        DateTime::from_timestamp(self.0.div_euclid(MICROS) + offset, micros).ok()
    }

    /// Summer time runs between the last Sundays of March and October, from and to 01:00 UTC.
    fn norwegian_offset(self) -> i64 {
        let year = self.civil(0).map_or(1970, |time| time.date.year);
        let change = |month| {
            let last_day = speedate::Date { year, month, day: 31 }.timestamp() / DAY;
            // Day 0 was a Thursday.
            Self(((last_day - (last_day + 4).rem_euclid(7)) * DAY + HOUR) * MICROS)
        };
        if (change(3)..change(10)).contains(&self) { 2 * HOUR } else { HOUR }
    }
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
        let truncate = MicrosecondsPrecisionOverflowBehavior::Truncate;
        let config =
            TimeConfig::builder().microseconds_precision_overflow_behavior(truncate).build();
        let time = DateTime::parse_bytes_rfc3339_with_config(text.as_bytes(), &config)
            .map_err(|_| NotATime)?;
        let as_if_utc = Self(time.timestamp() * MICROS + i64::from(time.time.microsecond));
        let norwegian = || as_if_utc.plus_seconds(-2 * HOUR).norwegian_offset();
        Ok(as_if_utc.plus_seconds(-time.time.tz_offset.map_or_else(norwegian, i64::from)))
    }
}

/// In UTC: `2026-03-02T09:15:00Z`.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.civil(0).map_or(Ok(()), |time| write!(f, "{time}Z"))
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
            ("2024-03-31T03:00:00.250000", "2024-03-31T01:00:00.250000Z"),
        ] {
            let time: Timestamp = norwegian.parse().unwrap();
            assert_eq!((time.to_string().as_str(), time.in_norway().as_str()), (utc, norwegian));
        }
    }

    #[test]
    fn a_day_alone_is_no_time_but_a_time_names_a_day() {
        assert_eq!("2026-03-02".parse::<Timestamp>(), Err(NotATime));
        assert_eq!("2026-03-02T00:00:00".parse(), Ok(Date(2026, 3, 2)));
        assert_eq!("2026-02-30".parse::<Date>(), Err(NotATime));
    }
}
