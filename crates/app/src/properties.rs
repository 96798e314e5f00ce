//! What a change does to an object's properties, and how they read.

use veglas_core::{Operation, PropertyId, PropertyType};
use veglas_nvdb::{Property, Value};

/// The properties after a change that gives these. `None` is unknown.
pub fn after(
    operation: Operation,
    before: Option<Vec<Property>>,
    given: Vec<Property>,
) -> Option<Vec<Property>> {
    let mut properties = match operation {
        Operation::Register | Operation::Update | Operation::Correct => Vec::new(),
        Operation::PartialUpdate | Operation::PartialCorrect => before?,
        Operation::Close | Operation::Remove | Operation::Restore => return before,
    };
    properties.retain(|old| given.iter().all(|new| new.id != old.id));
    properties.extend(given.into_iter().filter(|new| !new.values.is_empty()));
    Some(properties)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Changed,
    /// It is new, or what it was is not known.
    Set,
    Removed,
    Kept,
}

/// One property, before and after a change. A side is empty where it has no such property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compared {
    pub id: PropertyId,
    pub old: Vec<Value>,
    pub new: Vec<Value>,
    pub effect: Effect,
}

/// What a change does to each property, with those that it keeps last.
pub fn compare(
    operation: Operation,
    old: Option<&[Property]>,
    given: &[Property],
    names: PropertyNames,
) -> Vec<Compared> {
    let old = old.unwrap_or_default();
    let new = after(operation, Some(old.to_vec()), given.to_vec()).unwrap_or_default();
    let values = |all: &[Property], id| {
        all.iter().filter(|it| it.id == id).flat_map(|it| it.values.clone()).collect::<Vec<_>>()
    };
    let mut compared = Vec::<Compared>::new();
    for &Property { id, .. } in given.iter().chain(old) {
        let (old, new) = (values(old, id), values(&new, id));
        let effect = match (old.is_empty(), new.is_empty()) {
            (_, true) => Effect::Removed,
            (true, false) => Effect::Set,
            _ if old.len() == new.len()
                && old.iter().zip(&new).all(|(a, b)| names.are_same(id, a, b)) =>
            {
                Effect::Kept
            }
            _ => Effect::Changed,
        };
        if compared.iter().all(|it| it.id != id) {
            compared.push(Compared { id, old, new, effect });
        }
    }
    compared.sort_by_key(|it| it.effect == Effect::Kept);
    compared
}

/// One type's part of the catalogue.
#[derive(Clone, Copy)]
pub struct PropertyNames<'a>(pub &'a [PropertyType]);

impl<'a> PropertyNames<'a> {
    pub fn name(self, id: PropertyId) -> Option<&'a str> {
        self.get(id)?.name.as_deref()
    }

    pub fn unit(self, id: PropertyId) -> Option<&'a str> {
        self.get(id)?.unit.as_deref()
    }

    /// Without its unit. An enum that the catalogue lacks reads `enum 2730`.
    pub fn text(self, id: PropertyId, value: &Value) -> String {
        match value {
            Value::Text(text) | Value::Geometry { wkt: text, .. } => text.clone(),
            Value::Enum(wanted) => {
                let known =
                    self.get(id).and_then(|it| it.values.iter().find(|(id, _)| id == wanted));
                known.map_or_else(|| format!("enum {wanted}"), |(_, text)| text.clone())
            }
            Value::Structure(members) => format!(
                "({})",
                members.iter().map(|it| self.line(it)).collect::<Vec<_>>().join(", ")
            ),
            Value::Attachment => "binaer".into(),
        }
    }

    /// `600 mm`. A geometry is named by its kind alone.
    pub fn brief(self, id: PropertyId, values: &[Value]) -> String {
        let one = |value: &Value| match (value, self.unit(id)) {
            (Value::Geometry { wkt, .. }, _) => {
                wkt.split('(').next().unwrap_or_default().trim().to_owned()
            }
            (_, Some(unit)) => format!("{} {unit}", self.text(id, value)),
            (_, None) => self.text(id, value),
        };
        values.iter().map(one).collect::<Vec<_>>().join(", ")
    }

    /// `Diameter: 600 mm`, or `3113: 600` where the catalogue doesn't say.
    pub fn line(self, Property { id, values }: &Property) -> String {
        let name = self.name(*id).map_or_else(|| id.to_string(), str::to_owned);
        format!("{name}: {}", if values.is_empty() { "–".into() } else { self.brief(*id, values) })
    }

    /// A change set gives `0.30` or an enum's text, where the read API gives `0.3` or its id.
    fn are_same(self, id: PropertyId, a: &Value, b: &Value) -> bool {
        let (a, b) = (self.text(id, a), self.text(id, b));
        let is_quantity = self.unit(id).is_some() || a.contains('.') || b.contains('.');
        a == b || is_quantity && a.parse::<f64>().is_ok_and(|a| b.parse() == Ok(a))
    }

    fn get(self, id: PropertyId) -> Option<&'a PropertyType> {
        self.0.iter().find(|known| known.id == id)
    }
}
