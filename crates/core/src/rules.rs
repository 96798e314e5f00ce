//! The rule table: what each kind of meeting with a lock leads to.

use serde::{Deserialize, Serialize};

/// NVDB documents only [`Reason::SameType`]. The rule sets differ where its behaviour is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Rules {
    /// Predicts NVDB, and says "may block" for what it doesn't document.
    #[default]
    Nvdb,
    /// What the Veglås engine decides.
    Veglas,
}

/// Why a proposal and a held lock conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Reason {
    /// A known claim and a held one have the same type, clashing modes and overlapping stretches.
    SameType,
    /// The same, for an inferred claim.
    RelatedType,
    /// Either side is a network lock, and the stretches overlap.
    Network,
    /// One of the other reasons, but the stretches only touch.
    Touching,
    /// The object's relations are unknown, and another type, maybe its parent's, is locked here.
    UnknownRelation,
    /// The held lock doesn't say all of how, what and where it locks.
    UnknownLock,
    /// They would conflict on one link sequence, but lie on different levels of the same road.
    OtherLevel,
    /// The object is a turn, and the lock covers nodes, of which the turn's may be one.
    SharedNode,
}

/// Ordered from weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Certainty {
    MayBlock,
    Blocks,
}

impl Rules {
    /// `None` means no conflict.
    #[rustfmt::skip]
    pub fn outcome(self, reason: Reason) -> Option<Certainty> {
        const BLOCKS: Option<Certainty> = Some(Certainty::Blocks);
        const MAY_BLOCK: Option<Certainty> = Some(Certainty::MayBlock);

        let (nvdb, veglas) = match reason {
            Reason::SameType        => (BLOCKS,    BLOCKS),
            Reason::RelatedType     => (MAY_BLOCK, BLOCKS),
            Reason::Network         => (MAY_BLOCK, BLOCKS),
            Reason::Touching        => (MAY_BLOCK, None),
            Reason::UnknownRelation => (MAY_BLOCK, None),
            Reason::UnknownLock     => (MAY_BLOCK, MAY_BLOCK),
            Reason::OtherLevel      => (MAY_BLOCK, None),
            Reason::SharedNode      => (MAY_BLOCK, None),
        };
        match self {
            Self::Nvdb => nvdb,
            Self::Veglas => veglas,
        }
    }
}
