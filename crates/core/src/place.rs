//! Positions and stretches along link sequences.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::{Order, SequenceId};

/// A fraction 0..=1 along a link sequence, in whole steps of 10⁻⁸ so that comparing is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct Position(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionError {
    NotANumber,
    OutOfRange,
}

const DECIMALS: i64 = 8;

impl Position {
    pub const START: Self = Self(0);
    pub const END: Self = Self(100_000_000);

    pub fn from_steps(steps: u32) -> Option<Self> {
        (steps <= Self::END.0).then_some(Self(steps))
    }

    /// The nearest position, for a fraction that was measured rather than typed.
    pub fn nearest(fraction: f64) -> Self {
        Self((fraction.clamp(0.0, 1.0) * f64::from(Self::END.0) + 0.5) as u32)
    }

    pub fn steps(self) -> u32 {
        self.0
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::END.0)
    }
}

/// Rounds on the decimal digits, half up. Going through a float would round twice.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (negative, unsigned) = match text.as_bytes() {
            [b'-', rest @ ..] => (true, rest),
            [b'+', rest @ ..] | rest => (false, rest),
        };
        let (whole, rest) = split_digits(unsigned);
        let (decimals, rest) = match rest {
            [b'.' | b',', rest @ ..] => split_digits(rest),
            _ => (&[][..], rest),
        };
        let exponent = match rest {
            _ if whole.is_empty() && decimals.is_empty() => None,
            [] => Some(0),
            [b'e' | b'E', digits @ ..] => text[text.len() - digits.len()..].parse::<i16>().ok(),
            _ => None,
        };
        let exponent = i64::from(exponent.ok_or(PositionError::NotANumber)?);

        // Counts in tenths of a step: the last digit decides the rounding.
        let kept = usize::try_from(whole.len() as i64 + exponent + DECIMALS + 1).unwrap_or(0);
        let mut tenths = 0_u64;
        for nth in 0..kept {
            let digit = whole.get(nth).or_else(|| decimals.get(nth - whole.len())).unwrap_or(&b'0');
            tenths = (tenths * 10 + u64::from(digit - b'0')).min(u32::MAX.into());
        }
        Self::from_steps(((tenths + 5) / 10) as u32)
            .filter(|position| !negative || *position == Self::START)
            .ok_or(PositionError::OutOfRange)
    }
}

fn split_digits(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::START => f.write_str("0"),
            Self::END => f.write_str("1"),
            Self(steps) => f.write_str(format!("0.{steps:08}").trim_end_matches('0')),
        }
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.fraction())
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fraction = f64::deserialize(deserializer)?;
        if !(0.0..=1.0).contains(&fraction) {
            return Err(D::Error::custom("position outside 0..1"));
        }
        Ok(Self::nearest(fraction))
    }
}

/// Part of a link sequence, with `from <= to`. It is a point when they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stretch {
    pub sequence: SequenceId,
    pub from: Position,
    pub to: Position,
}

/// How two stretches meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// They share more than one position, or one is a point in the other, ends included.
    Overlap,
    /// Neither is a point, and they share only an end.
    Touch,
}

impl Stretch {
    /// `None` when `from > to`.
    pub fn new(sequence: SequenceId, from: Position, to: Position) -> Option<Self> {
        (from <= to).then_some(Self { sequence, from, to })
    }

    pub fn point(sequence: SequenceId, at: Position) -> Self {
        Self { sequence, from: at, to: at }
    }

    pub fn is_point(self) -> bool {
        self.from == self.to
    }

    /// The part that both have, and how they meet there.
    pub fn meet(self, other: Self) -> Option<(Self, Contact)> {
        if self.sequence != other.sequence {
            return None;
        }
        let shared = Self::new(self.sequence, self.from.max(other.from), self.to.min(other.to))?;
        let only_an_end = shared.is_point() && !self.is_point() && !other.is_point();
        Some((shared, if only_an_end { Contact::Touch } else { Contact::Overlap }))
    }

    /// One step longer at each end, where there is room.
    pub fn widened(self) -> Self {
        Self {
            from: Position(self.from.0.saturating_sub(1)),
            to: Position(self.to.0 + 1).min(Position::END),
            ..self
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.sequence == other.sequence && self.from <= other.from && other.to <= self.to
    }
}

/// NVDB's short form: `0.1-0.4@4242`, or `0.25@4242` for a point.
impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_point() {
            write!(f, "{}@{}", self.from, self.sequence)
        } else {
            write!(f, "{}-{}@{}", self.from, self.to, self.sequence)
        }
    }
}

/// Sorts the stretches and joins those that meet. The result meets whatever they met, in the same
/// way: a point on the end of a line stays, because it overlaps what the line only touches.
pub fn merge_stretches(stretches: &mut Vec<Stretch>) {
    stretches.order_distinct();
    let mut points: Vec<_> = stretches.extract_if(.., |stretch| stretch.is_point()).collect();
    stretches.dedup_by(|next, last| {
        let joins = next.sequence == last.sequence && next.from <= last.to;
        if joins {
            last.to = last.to.max(next.to);
        }
        joins
    });
    points.retain(|point| {
        let before = stretches
            .partition_point(|line| (line.sequence, line.from) < (point.sequence, point.from));
        !stretches[..before]
            .last()
            .is_some_and(|line| line.sequence == point.sequence && point.to < line.to)
    });
    stretches.append(&mut points);
    stretches.order_distinct();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str) -> Result<u32, PositionError> {
        text.parse().map(Position::steps)
    }

    #[test]
    fn a_position_is_read_in_every_way_that_numbers_are_written() {
        for text in ["0.25", "0,25", ".25", "+0.250", "25e-2", "2.5E-1", "0.0025e+2", "00.25"] {
            assert_eq!(steps(text), Ok(25_000_000), "{text}");
        }
        assert_eq!(steps("1"), Ok(100_000_000));
        assert_eq!(steps("1e-05"), Ok(1_000));
        assert_eq!(steps("1e-300"), Ok(0));
    }

    #[test]
    fn a_position_is_rounded_before_its_range_is_checked() {
        assert_eq!(steps("0.123456785"), Ok(12_345_679));
        assert_eq!(steps("0.1234567849999"), Ok(12_345_678));
        assert_eq!(steps("1.000000004"), Ok(100_000_000));
        assert_eq!(steps("-0.000000004"), Ok(0));
        for text in ["1.000000005", "-0.00000001", "25", "1e300", "99999999999999999999999"] {
            assert_eq!(steps(text), Err(PositionError::OutOfRange), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_position() {
        for text in ["", ".", "-", "NaN", "inf", "0.1.2", "0.5m", "1e", "e1", "0 5", "½"] {
            assert_eq!(steps(text), Err(PositionError::NotANumber), "{text}");
        }
    }

    #[test]
    fn lines_that_share_an_end_touch_but_a_point_there_overlaps() {
        let on =
            |from, to| Stretch { sequence: SequenceId(1), from: Position(from), to: Position(to) };
        assert_eq!(on(1, 5).meet(on(3, 9)), Some((on(3, 5), Contact::Overlap)));
        assert_eq!(on(1, 5).meet(on(5, 9)), Some((on(5, 5), Contact::Touch)));
        assert_eq!(on(1, 5).meet(on(5, 5)), Some((on(5, 5), Contact::Overlap)));
        assert_eq!(on(1, 5).meet(on(6, 9)), None);
        assert_eq!(on(1, 5).meet(Stretch { sequence: SequenceId(2), ..on(1, 5) }), None);
    }
}
