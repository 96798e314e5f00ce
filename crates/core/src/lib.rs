//! Lock compatibility for NVDB, Norway's road database.
//!
//! [`Evidence`] is the way in: it holds what is known, and gives an [`Assessment`] of a [`Proposal`].
//! This crate knows no file format, clock or human language. It returns codes and data.
//! `docs/rules.md` describes the outcomes.

mod assessment;
mod catalogue;
mod change_set;
mod children;
mod conflicts;
mod evidence;
mod fact;
mod footprint;
mod ids;
mod index;
mod lock;
mod lock_table;
mod lookups;
mod notes;
mod place;
mod plan;
mod rejections;
mod report;
mod roads;
mod rules;
mod time;
mod work;

pub use assessment::{Assessment, Premises, Proof, Proposal};
pub use catalogue::{Catalogue, ObjectType, PropertyType, Relation, RelationKind};
pub use change_set::{
    Action, Association, Change, ChangeSet, Child, Edit, LocationEdit, Operation, PreLock, Target,
    UnknownMember,
};
pub use conflicts::{Clash, TooMuchWork};
pub use evidence::{Evidence, Origin, State, Topic};
pub use fact::Fact;
pub use footprint::{Area, Basis, Claim, Footprint, Link, Needs, Step, TypedId};
pub use ids::{LockId, NodeId, ObjectId, PropertyId, SequenceId, TypeId, Version};
pub use lock::{Lock, LockedType, Mode, Owner, Scope, Unread, same_user};
pub use lock_table::{LockList, LockTable};
pub use lookups::{LookupBatch, Lookups, ObjectVersion, Period, Search};
pub use place::{Contact, Position, PositionError, Stretch, merge_stretches};
pub use plan::{Free, Part, Split};
pub use report::{
    Chain, Conflict, Coverage, Gap, GapReason, NamedPreLock, ObjectRef, Overlap, Rejection,
    RejectionReason, Report, Unchecked, UncheckedReason, Verdict,
};
pub use roads::{
    Course, Flaw, Geometry, Level, MainPlace, Metering, Reference, RoadBatch, RoadQuery, Roads,
    SLACK_METRES, Segment, Shortfall, read_metres,
};
pub use rules::{Certainty, Reason, Rules};
pub use time::{DAY, Date, HOUR, MINUTE, NotATime, Timestamp};
pub use work::Work;
