//! Numbers of things, and lengths of time.

use veglas_core::Timestamp;

use crate::{Lang, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Lock,
    Object,
    Type,
    Stretch,
    Sequence,
    ChangeSet,
    File,
    Second,
    Minute,
    Hour,
    Day,
}

impl Lang {
    /// `1,218` or `1 218`.
    pub fn number(self, number: usize) -> String {
        match number {
            ..1000 => number.to_string(),
            _ => format!(
                "{}{}{:03}",
                self.number(number / 1000),
                self.pick(",", "\u{a0}"),
                number % 1000
            ),
        }
    }

    /// `1 lock`, `1,218 objects`.
    pub fn count(self, number: usize, noun: Noun) -> String {
        let (english, bokmal) = match noun {
            Noun::Lock => (["lock", "locks"], ["lås", "låser"]),
            Noun::Object => (["object", "objects"], ["objekt", "objekter"]),
            Noun::Type => (["type", "types"], ["type", "typer"]),
            Noun::Stretch => (["stretch", "stretches"], ["strekning", "strekninger"]),
            Noun::Sequence => {
                (["link sequence", "link sequences"], ["veglenkesekvens", "veglenkesekvenser"])
            }
            Noun::ChangeSet => (["change set", "change sets"], ["endringssett", "endringssett"]),
            Noun::File => (["file", "files"], ["fil", "filer"]),
            Noun::Second => (["second", "seconds"], ["sekund", "sekunder"]),
            Noun::Minute => (["minute", "minutes"], ["minutt", "minutter"]),
            Noun::Hour => (["hour", "hours"], ["time", "timer"]),
            Noun::Day => (["day", "days"], ["dag", "dager"]),
        };
        let form = usize::from(number != 1);
        format!("{} {}", self.number(number), self.pick(english[form], bokmal[form]))
    }

    /// In its largest whole unit: `3 hours`.
    pub fn duration(self, seconds: i64) -> String {
        let (size, unit) = match seconds {
            ..60 => (1, Noun::Second),
            60..3600 => (60, Noun::Minute),
            3600..86_400 => (3600, Noun::Hour),
            _ => (86_400, Noun::Day),
        };
        self.count((seconds.max(0) / size) as usize, unit)
    }

    pub fn ago(self, then: Timestamp, now: Timestamp) -> String {
        match now.seconds_since(then) {
            ..60 => self.pick("just now", "nå nettopp").into(),
            seconds => say!(self, "{} ago", "for {} siden", self.duration(seconds)),
        }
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
            _ => say!(self, "{named} and {} more", "{named} og {} til", self.number(more)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_follow_each_language() {
        assert_eq!(Lang::English.count(1_002_018, Noun::Object), "1,002,018 objects");
        assert_eq!(Lang::Bokmal.count(1_218, Noun::Lock), "1\u{a0}218 låser");
        assert_eq!(Lang::English.duration(86_400), "1 day");
        assert_eq!(Lang::Bokmal.some_of(1..6, 2), "1, 2 og 3 til");
    }
}
