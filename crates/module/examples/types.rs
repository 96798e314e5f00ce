//! Prints the npm package's `types.d.ts`.

use ts_rs::{Config, TS};
use veglas_app::{
    contents::{RowVerdict, ShownNotice, ShownObject, ShownProperty},
    map::{GeoJson, GeoJsonFeature, GeoJsonProperties, Role, Unplaced},
    notices::Severity,
    selection::Selection,
};
use veglas_core::*;
use veglas_module::plans;

macro_rules! declare {
    ($config:expr; $($type:ty),*) => {$(
        println!("{}export {}\n", <$type>::docs().unwrap_or_default(), <$type>::decl($config));
    )*};
}

fn main() {
    println!("// Generated from the Rust.\n");
    declare!(&Config::new().with_large_int("number");
        Report, Verdict, Conflict, Certainty, Overlap, Reason, Chain, Step, Link, Gap, GapReason, Rejection,
        RejectionReason, Unchecked, UncheckedReason, TypedId, Coverage, NamedPreLock, Needs, Search, Stretch, Rules, plans::Split, plans::Part, plans::Trim,
        ShownObject, ShownNotice, ShownProperty, RowVerdict, Severity, PropertyId, Version,
        GeoJson, GeoJsonFeature, GeoJsonProperties, Role, Unplaced, Selection,
        ObjectRef, Position, Timestamp, LockId, ObjectId, SequenceId, TypeId);
}
