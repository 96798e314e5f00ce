//! Positions and stretches along link sequences.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::SequenceId;

/// A fraction 0..=1 along a link sequence, in whole steps of 10⁻⁸ so that comparing is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct Position(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionError {
    NotANumber,
    OutOfRange,
}

const DECIMALS: i32 = 8;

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

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::plain(text).map_or_else(|| Self::rounded(text), Ok)
    }
}

impl Position {
    /// `0.` and at most eight decimals, as NVDB writes nearly every position.
    fn plain(text: &str) -> Option<Self> {
        const STEPS_OF_LAST: [u32; 9] =
            [0, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1];
        let [b'0', b'.', decimals @ ..] = text.as_bytes() else { return None };
        let (steps_of_last, mut number) = (STEPS_OF_LAST.get(decimals.len())?, 0);
        for digit in decimals {
            let digit @ ..=9 = digit.wrapping_sub(b'0') else { return None };
            number = number * 10 + u32::from(digit);
        }
        Some(Self(number * steps_of_last))
    }

    /// Rounds on the decimal digits, half up. Going through a float would round twice.
    fn rounded(text: &str) -> Result<Self, PositionError> {
        let bytes = text.as_bytes();
        let negative = bytes.first() == Some(&b'-');
        let mut at = usize::from(negative || bytes.first() == Some(&b'+'));
        // The number is `digits` times ten to the `power`, in tenths of a step.
        let (mut digits, mut power) = (0_u64, DECIMALS + 1);
        let (mut has_digit, mut has_point) = (false, false);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'0'..=b'9' if digits < 1 << 60 => {
                    digits = digits * 10 + u64::from(byte - b'0');
                    (has_digit, power) = (true, power - i32::from(has_point));
                }
                // A digit this far down can't change the rounding.
                b'0'..=b'9' => power += i32::from(!has_point),
                b'.' | b',' if !has_point => has_point = true,
                _ => break,
            }
            at += 1;
        }
        power += i32::from(match bytes.get(at) {
            None if has_digit => 0,
            Some(b'e' | b'E') if has_digit => {
                text[at + 1..].parse::<i16>().map_err(|_| PositionError::NotANumber)?
            }
            _ => return Err(PositionError::NotANumber),
        });
        while power < 0 && digits > 0 {
            (digits, power) = (digits / 10, power + 1);
        }
        while power > 0 && (1..1 << 32).contains(&digits) {
            (digits, power) = (digits * 10, power - 1);
        }
        let steps = (digits.min(1 << 31) as u32 + 5) / 10;
        Self::from_steps(steps).filter(|_| !negative || steps == 0).ok_or(PositionError::OutOfRange)
    }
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

    /// With its ends in any order.
    pub fn between(sequence: SequenceId, a: Position, b: Position) -> Self {
        Self { sequence, from: a.min(b), to: a.max(b) }
    }

    pub fn whole(sequence: SequenceId) -> Self {
        Self { sequence, from: Position::START, to: Position::END }
    }

    pub fn point(sequence: SequenceId, at: Position) -> Self {
        Self { sequence, from: at, to: at }
    }

    pub fn is_point(self) -> bool {
        self.from == self.to
    }

    /// The part that both have, and how they meet there.
    pub fn meet(self, other: Self) -> Option<(Self, Contact)> {
        let (from, to) = (self.from.0.max(other.from.0), self.to.0.min(other.to.0));
        if self.sequence != other.sequence || from > to {
            return None;
        }
        let shared = Self { from: Position(from), to: Position(to), ..self };
        let only_an_end = shared.is_point() && !self.is_point() && !other.is_point();
        Some((shared, if only_an_end { Contact::Touch } else { Contact::Overlap }))
    }

    /// One step longer at each end, where there is room.
    pub fn widened(self) -> Self {
        self.widened_by(1)
    }

    pub(crate) fn widened_by(self, steps: u32) -> Self {
        Self {
            from: Position(self.from.0.saturating_sub(steps)),
            to: Position(self.to.0 + steps).min(Position::END),
            ..self
        }
    }

    /// How much of it lies before a position, from 0 to 1. A point has no such share.
    pub fn share_before(self, at: Position) -> Option<f64> {
        let before = at.clamp(self.from, self.to).0 - self.from.0;
        (!self.is_point()).then(|| f64::from(before) / f64::from(self.to.0 - self.from.0))
    }

    /// The position that has this share of it before it.
    pub fn at_share(self, share: f64) -> Position {
        Position(
            self.from.0
                + (f64::from(self.to.0 - self.from.0) * share.clamp(0.0, 1.0)).round() as u32,
        )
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
    stretches.sort_unstable();
    stretches.dedup();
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
    stretches.sort_unstable();
    stretches.dedup();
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
    fn the_short_way_and_the_long_way_agree() {
        for text in ["0.", "0.0", "0.5", "0.00000001", "0.1234567", "0.99999999"] {
            assert_eq!(Position::plain(text).map(Ok), Some(Position::rounded(text)), "{text}");
            assert_eq!(steps(&Position::rounded(text).unwrap().to_string()), steps(text));
        }
        assert_eq!(steps("0.12345678499999999999999999999"), Ok(12_345_678));
        assert_eq!(steps("500000000000000000000000e-24"), Ok(50_000_000));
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
