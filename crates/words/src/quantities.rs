//! Lengths of time, and lists of things.

use veglas_core::{DAY, HOUR, MINUTE, Timestamp};

use crate::{Lang, t};

impl Lang {
    /// In its largest whole unit: `3 hours`.
    pub fn duration(self, seconds: i64) -> String {
        let whole = |unit: i64| usize::try_from(seconds / unit).unwrap_or(0);
        match seconds {
            ..MINUTE => t!(self, "count-seconds", seconds = whole(1)),
            MINUTE..HOUR => t!(self, "count-minutes", minutes = whole(MINUTE)),
            HOUR..DAY => t!(self, "count-hours", hours = whole(HOUR)),
            _ => t!(self, "count-days", days = whole(DAY)),
        }
    }

    pub fn ago(self, then: Timestamp, now: Timestamp) -> String {
        match now.seconds_since(then) {
            ..MINUTE => t!(self, "just-now"),
            seconds => t!(self, "ago", duration = self.duration(seconds)),
        }
    }

    /// `a, b and c`, or with more than `most` as [`some_of`](Self::some_of).
    pub fn listed(self, mut items: Vec<String>, most: usize) -> String {
        if items.len() < 2 || items.len() > most {
            return self.some_of(items.iter(), most);
        }
        let last = items.pop().unwrap_or_default();
        t!(self, "and-last", named = items.join(", "), last = last)
    }

    /// `a, b, c and 12 more`, naming at most `most`.
    pub fn some_of(
        self,
        items: impl ExactSizeIterator<Item = impl ToString>,
        most: usize,
    ) -> String {
        let more = items.len().saturating_sub(most);
        let named = items.take(most).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
        match more {
            0 => named,
            _ => t!(self, "and-more", named = named, more = more),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_follow_each_language() {
        assert_eq!(
            t!(Lang::English, "count-objects", objects = 1_002_018_usize),
            "1,002,018 objects"
        );
        assert_eq!(t!(Lang::Bokmal, "count-locks", locks = 1_218_usize), "1\u{a0}218 låser");
        assert_eq!(Lang::English.duration(DAY), "1 day");
        assert_eq!(Lang::Bokmal.duration(HOUR), "1 time");
        assert_eq!(Lang::Bokmal.some_of(1..6, 2), "1, 2 og 3 til");
    }
}
