//! Lock compatibility for NVDB, Norway's road database.
//!
//! [`Checker`] is the way in: it holds locks and look-ups, and judges a [`Proposal`] against them.
//! This crate knows no file format, clock or human language. It returns codes and data.
//! `docs/rules.md` describes the outcomes.

mod catalogue;
mod change_set;
mod checker;
mod conflicts;
mod cow;
mod footprint;
mod ids;
mod index;
mod lock;
mod lock_table;
mod lookups;
mod order;
mod place;
mod plan;
mod rejections;
mod report;
mod roads;
mod rules;
mod time;

pub use catalogue::{Catalogue, ObjectType};
pub use change_set::{
    Action, Association, Change, ChangeSet, Child, Edit, LocationEdit, Operation, PreLock, Target,
};
pub use checker::{Checker, Proposal};
pub use cow::CopyOnWrite;
pub use footprint::{Area, Basis, Claim, Footprint, Link, Needs, Step};
pub use ids::{LockId, ObjectId, SequenceId, TypeId, Version};
pub use lock::{Lock, LockedType, Mode, Owner, Scope};
pub use lock_table::{Extent, LockList, LockTable};
pub use lookups::{LookupBatch, Lookups, ObjectVersion, Period, Search};
pub use order::Order;
pub use place::{Contact, Position, PositionError, Stretch, merge_stretches};
pub use plan::{Clash, Part, Split, clashes};
pub use report::{
    Chain, Conflict, Coverage, Gap, GapReason, NamedPreLock, ObjectRef, Overlap, Rejection,
    RejectionReason, Report, Verdict,
};
pub use roads::{Reference, Roads, Segment};
pub use rules::{Certainty, Reason, Rules};
pub use time::{DAY, Date, HOUR, MINUTE, NotATime, Timestamp};
