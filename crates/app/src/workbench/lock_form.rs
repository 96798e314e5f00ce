//! A lock that is being composed by hand.

use veglas_core::{LockedType, Mode, Scope, Stretch, TypeId};
use veglas_nvdb::{Problem, ReadError, read_stretches};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LockForm {
    pub types: Vec<LockedType>,
    /// A name that was entered and is no type's. While there is one, the lock isn't what was meant.
    pub unknown_type: String,
    pub network: bool,
    /// As typed, so that a half-written one is never lost.
    pub stretches: String,
}

impl From<&Scope> for LockForm {
    fn from(scope: &Scope) -> Self {
        Self {
            types: scope.types.clone(),
            unknown_type: String::new(),
            network: scope.network,
            stretches: as_typed(&scope.stretches),
        }
    }
}

fn as_typed(stretches: &[Stretch]) -> String {
    stretches.iter().map(Stretch::to_string).collect::<Vec<_>>().join("\n")
}

impl LockForm {
    pub fn scope(&self) -> Result<Scope, ReadError> {
        let scope = Scope {
            network: self.network,
            types: self.types.clone(),
            stretches: read_stretches(&self.stretches)?,
        };
        match scope {
            _ if scope.stretches.is_empty() => Err(Problem::NoStretch.into()),
            _ if scope.lacks_types() || !self.unknown_type.is_empty() => {
                Err(Problem::NoTypes.into())
            }
            _ => Ok(scope),
        }
    }

    /// `Err` is a name that no single type has. An empty one takes back the last.
    pub fn add_type(&mut self, found: Result<TypeId, String>) {
        self.unknown_type = found.clone().err().unwrap_or_default().trim().into();
        if let Ok(id) = found
            && self.types.iter().all(|locked| locked.type_id != id)
        {
            self.types.push(LockedType::new(id, Mode::Normal));
        }
    }

    pub fn add_stretches(&mut self, more: &[Stretch]) {
        self.stretches = format!("{}\n{}", self.stretches, as_typed(more)).trim().into();
    }

    /// Puts `new` in the place of `old`, or adds it. A text that can't be read is left as it is.
    pub fn redraw(&mut self, old: &[Stretch], new: Vec<Stretch>) {
        let Ok(mut stretches) = read_stretches(&self.stretches) else { return };
        let at = stretches.iter().position(|it| old.contains(it)).unwrap_or(stretches.len());
        stretches.retain(|it| !old.contains(it));
        stretches.splice(at..at, new);
        self.stretches = as_typed(&stretches);
    }
}
