//! The geometry that a change set's objects bring with them.

use std::collections::BTreeMap;

use veglas_core::Flaw;
use veglas_geo::{Shape, read_shape};
use veglas_nvdb::{ChangeSetFile, Cut, Value};

/// By the object's index in the set.
#[derive(Default)]
pub struct OwnShapes(BTreeMap<usize, Vec<Result<Shape, Flaw>>>);

impl OwnShapes {
    /// `text` is what the file was read from. A proposed lock has no file.
    pub fn read(file: Option<&ChangeSetFile>, text: &str) -> Self {
        let Some(file) = file else { return Self::default() };
        let of_object = |nth| {
            let values =
                Cut::new(text, file).properties(nth).ok()?.into_iter().flat_map(|it| it.values);
            let shapes = values.filter_map(|value| match value {
                Value::Geometry { wkt, srid } => Some(read_shape(&wkt, srid)),
                _ => None,
            });
            Some((nth, shapes.collect::<Vec<_>>())).filter(|(_, shapes)| !shapes.is_empty())
        };
        Self((0..file.set.changes.len()).filter_map(of_object).collect())
    }

    pub(super) fn shapes(&self, object: usize) -> impl Iterator<Item = &Shape> {
        self.0.get(&object).into_iter().flatten().flatten()
    }

    pub(super) fn flaws(&self, object: usize) -> impl Iterator<Item = Flaw> {
        self.0.get(&object).into_iter().flatten().filter_map(|it| it.as_ref().err().copied())
    }
}
