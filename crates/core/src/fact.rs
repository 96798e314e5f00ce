//! Something that decides a claim, and that the evidence may not have given.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// It has no default, and a rule can [read](Self::read) it only by saying what to do about a doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact<T>(Knowledge<T>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Knowledge<T> {
    Whole(T),
    /// This much is so, and there may be more.
    Part(T),
    Nothing,
}

impl<T> Fact<T> {
    pub const UNKNOWN: Self = Self(Knowledge::Nothing);

    pub fn known(value: T) -> Self {
        Self(Knowledge::Whole(value))
    }

    /// For a list of which only some entries could be read, or a value that readings disagree on.
    pub fn at_least(value: T) -> Self {
        Self(Knowledge::Part(value))
    }

    pub fn is_known(&self) -> bool {
        matches!(self.0, Knowledge::Whole(_))
    }

    /// As much as is known. Unless that is all of it, `doubt` is called first.
    pub(crate) fn read(&self, doubt: impl FnOnce()) -> Option<&T> {
        if !self.is_known() {
            doubt();
        }
        match &self.0 {
            Knowledge::Whole(value) | Knowledge::Part(value) => Some(value),
            Knowledge::Nothing => None,
        }
    }

    /// As much as is known, to store, index or show. Clippy keeps this crate's rules from using it.
    pub fn stated(&self) -> Option<&T> {
        self.read(|| ())
    }

    pub fn stated_mut(&mut self) -> Option<&mut T> {
        match &mut self.0 {
            Knowledge::Whole(value) | Knowledge::Part(value) => Some(value),
            Knowledge::Nothing => None,
        }
    }
}

impl<T: Ord> Fact<Vec<T>> {
    /// Adds a second reading of the same list. Where the two differ, all that either says counts.
    pub(crate) fn unite(&mut self, other: Self) {
        if *self == other {
            return;
        }
        let is_known = self.is_known() || other.is_known();
        let (Knowledge::Whole(mut all) | Knowledge::Part(mut all)) = other.0 else { return };
        all.extend(self.stated_mut().map(std::mem::take).into_iter().flatten());
        all.sort_unstable();
        all.dedup();
        *self = if is_known { Self::known(all) } else { Self::at_least(all) };
    }
}

impl<T> From<Option<T>> for Fact<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::UNKNOWN, Self::known)
    }
}

/// Null unless all of it is known, so that a part never comes back as the whole.
impl<T: Serialize> Serialize for Fact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Knowledge::Whole(value) => serializer.serialize_some(value),
            Knowledge::Part(_) | Knowledge::Nothing => serializer.serialize_none(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Fact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self::from)
    }
}
