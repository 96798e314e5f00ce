//! NVDB's numeric identifiers, each its own type.

use std::{fmt, num::ParseIntError, str::FromStr};

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($int:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub struct $name(pub $int);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

ids! {
    /// A held lock.
    LockId(u64);
    /// A road object (`nvdbId`).
    ObjectId(u64);
    /// A link sequence (*veglenkesekvens*).
    SequenceId(u64);
    /// Where link sequences meet.
    NodeId(u64);
    /// An object type in the catalogue, such as 105 for speed limits.
    TypeId(u32);
    /// A property type in the catalogue, such as 2021 for a speed limit's value.
    PropertyId(u32);
    /// The counter that each road object carries.
    Version(u32);
}
