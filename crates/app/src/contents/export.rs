//! The rows as JSON and as CSV. They use codes, so that every host gives the same in any language.

use serde::Serialize;
use veglas_core::{
    Date, GapReason, LockId, ObjectId, PropertyId, RejectionReason, Stretch, Target, TypeId,
    Version,
};
use veglas_nvdb::{Cut, Property, ReadError, operation_name};

use super::{Contents, RowVerdict};
use crate::{
    csv::{Csv, joined},
    notices::{self, Severity},
    properties::PropertyNames,
};

/// One object of a change set.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownObject {
    /// NVDB's name for it, such as "registrer".
    pub operation: &'static str,
    pub type_id: TypeId,
    pub type_name: Option<String>,
    /// Its tempId or nvdbId.
    pub id: String,
    pub version: Option<Version>,
    pub start: Option<String>,
    pub end: Option<String>,
    pub stretches: Vec<Stretch>,
    /// Road references, where they are known.
    pub roads: Vec<String>,
    /// From 1, if the set splits into several.
    pub part: Option<usize>,
    pub verdict: Option<RowVerdict>,
    pub locks: Vec<LockId>,
    pub gaps: Vec<GapReason>,
    pub rejections: Vec<RejectionReason>,
    /// What the source has said of it.
    pub notices: Vec<ShownNotice>,
    /// The id that a new object has been given.
    pub new_id: Option<ObjectId>,
    pub dry_run: bool,
    /// Null if they can't be read.
    pub properties: Option<Vec<ShownProperty>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownNotice {
    pub severity: Severity,
    pub code: Option<String>,
    pub message: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownProperty {
    pub id: PropertyId,
    pub name: Option<String>,
    pub unit: Option<String>,
    /// Empty where the change deletes it.
    pub values: Vec<String>,
}

const HEADINGS: [&str; 16] = [
    "operation",
    "typeId",
    "type",
    "id",
    "version",
    "start",
    "end",
    "place",
    "road",
    "part",
    "verdict",
    "locks",
    "notices",
    "newId",
    "dryRun",
    "properties",
];

impl Contents {
    /// `text` is what the set was read from, here and below.
    pub fn properties(&self, text: &str, nth: usize) -> Result<Vec<Property>, ReadError> {
        self.file().map_or(Ok(Vec::new()), |file| Cut::new(text, file).properties(nth))
    }

    pub fn property_names(&self, nth: usize) -> PropertyNames<'_> {
        PropertyNames(self.evidence.catalogue().properties(self.changes()[nth].type_id))
    }

    pub fn object(&self, text: &str, nth: usize) -> ShownObject {
        let names = self.property_names(nth);
        let shown = |Property { id, values }: Property| ShownProperty {
            id,
            name: names.name(id).map(str::to_owned),
            unit: names.unit(id).map(str::to_owned),
            values: values.iter().map(|value| names.text(id, value)).collect(),
        };
        let properties =
            self.properties(text, nth).ok().map(|all| all.into_iter().map(shown).collect());
        ShownObject { properties, ..self.without_properties(nth) }
    }

    pub fn objects(&self, text: &str) -> Vec<ShownObject> {
        (0..self.rows.len()).map(|nth| self.object(text, nth)).collect()
    }

    pub fn csv(&self, text: &str, rows: impl IntoIterator<Item = usize>) -> String {
        let mut csv = Csv::new(&HEADINGS);
        for nth in rows {
            let (object, names) = (self.without_properties(nth), self.property_names(nth));
            let reasons = object
                .rejections
                .iter()
                .map(|it| it.name())
                .chain(object.gaps.iter().map(|it| it.name()));
            let said = object.notices.iter().map(|it| {
                it.code.iter().chain(&it.message).cloned().collect::<Vec<_>>().join(": ")
            });
            let properties = self.properties(text, nth).map_or_else(
                |error| error.to_string(),
                |all| joined(all.iter().map(|it| names.line(it))),
            );
            let cells = [
                object.operation.into(),
                object.type_id.to_string(),
                joined(&object.type_name),
                object.id,
                joined(object.version),
                joined(&object.start),
                joined(&object.end),
                joined(&object.stretches),
                joined(&object.roads),
                joined(object.part),
                joined(object.verdict),
                joined(&object.locks),
                joined(reasons.map(str::to_owned).chain(said)),
                joined(object.new_id),
                object.dry_run.to_string(),
                properties,
            ];
            csv.row(&cells);
        }
        csv.finish()
    }

    fn without_properties(&self, nth: usize) -> ShownObject {
        let (change, row) = (&self.changes()[nth], &self.rows[nth]);
        let notice = |(severity, it): (_, &veglas_nvdb::Notice)| ShownNotice {
            severity,
            code: it.code.clone(),
            message: it.message.clone(),
        };
        let roads = row.places.iter().flat_map(|place| self.evidence.roads().full_names(*place));
        ShownObject {
            operation: operation_name(change.operation),
            type_id: change.type_id,
            type_name: self.evidence.catalogue().name(change.type_id).map(str::to_owned),
            id: change.target.to_string(),
            version: match change.target {
                Target::Stored { version, .. } => version,
                Target::New(_) => None,
            },
            start: change.start.as_ref().map(Date::to_string),
            end: change.end.as_ref().map(Date::to_string),
            stretches: row.places.clone(),
            roads: roads.collect(),
            part: row.part,
            verdict: row.verdict,
            locks: row.locks.clone(),
            gaps: row.gaps.clone(),
            rejections: row.rejections.clone(),
            notices: notices::each(&row.notices).map(notice).collect(),
            new_id: row.new_id,
            dry_run: self.is_dry_run,
            properties: None,
        }
    }
}

/// Its code, as in JSON.
impl std::fmt::Display for RowVerdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
