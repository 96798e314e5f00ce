//! Every way for a case to lose one thing.

use std::fmt;

use serde_json::Value;

use crate::cases::Case;

/// Absences that say something in NVDB's own answers, so that a loss can't be told from the truth.
/// Each is the end of a path, in which `*` stands for any one step.
const MEANINGFUL: [(&str, &str); 3] = [
    ("gyldighetsperiode/sluttdato", "a version with no end date is still valid"),
    (
        "innhold/overlappsautomatikk",
        "the catalogue marks only the types that trim their neighbours",
    ),
    ("barn/*", "an object lists only the types of child that it has"),
];

/// Lists whose entries are locks, objects or types.
const MAIN_LISTS: [&str; 4] = ["", "/lås", "/vegobjekter", "/objekter"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Dropped,
    Nulled,
    Misspelt,
}

pub struct Loss {
    pub case: Case,
    kind: Kind,
    path: String,
}

impl Loss {
    /// What the absence means, if it has a meaning of its own.
    pub fn meaning(&self) -> Option<&'static str> {
        let ends_with = |end: &str| {
            let mut steps = end.rsplit('/').zip(self.path.rsplit('/'));
            steps.all(|(wanted, step)| wanted == "*" || wanted == step)
        };
        let found = MEANINGFUL.iter().find(|(end, _)| self.kind == Kind::Dropped && ends_with(end));
        found.map(|(_, meaning)| *meaning)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.kind, self.path)
    }
}

type Files = fn(&mut Case) -> &mut Vec<Value>;

pub fn of(case: &Case) -> Vec<Loss> {
    let evidence: [(&str, Files); 3] = [
        ("locks", |case| &mut case.locks),
        ("objects", |case| &mut case.objects),
        ("catalogue", |case| &mut case.catalogue),
    ];
    let mut losses = Vec::new();
    let mut lose = |kind, path: String, edit: &dyn Fn(&mut Case)| {
        let mut case = case.clone();
        edit(&mut case);
        losses.push(Loss { case, kind, path });
    };
    for (name, files) in evidence {
        for (nth, file) in files(&mut case.clone()).iter().enumerate() {
            lose(Kind::Dropped, format!("{name}/{nth}"), &|case| drop(files(case).remove(nth)));
            for (parent, step) in places(file, "") {
                let (path, pointer) =
                    (format!("{name}/{nth}{parent}/{step}"), format!("{parent}/{step}"));
                let is_entry = file.pointer(&parent).unwrap().is_array();
                if is_entry {
                    lose(Kind::Nulled, path.clone(), &|case| {
                        drop(files(case)[nth].pointer_mut(&pointer).unwrap().take())
                    });
                }
                if !is_entry || MAIN_LISTS.contains(&parent.as_str()) {
                    lose(Kind::Dropped, path, &|case| {
                        drop(remove(files(case)[nth].pointer_mut(&parent).unwrap(), &step))
                    });
                }
            }
        }
    }
    for (parent, name) in places(&case.proposal, "") {
        if case.proposal.pointer(&parent).unwrap().is_array() || parent.contains("/egenskaper") {
            continue;
        }
        let last = name.chars().next_back().unwrap();
        for misspelt in [format!("{name}{last}"), name.chars().skip(1).collect()] {
            lose(Kind::Misspelt, format!("proposal{parent}/{name} as {misspelt}"), &|case| {
                let members = case.proposal.pointer_mut(&parent).unwrap();
                members[&misspelt] = remove(members, &name);
            });
        }
    }
    losses
}

/// Every member and entry under `value`, as its parent's pointer and its own name or index.
fn places(value: &Value, pointer: &str) -> Vec<(String, String)> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(name, it)| (name.clone(), it)).collect(),
        Value::Array(entries) => (0..).map(|nth: u32| nth.to_string()).zip(entries).collect(),
        _ => Vec::new(),
    };
    let with_descendants = |(step, child): (String, &Value)| {
        let below = places(child, &format!("{pointer}/{step}"));
        [(pointer.to_owned(), step)].into_iter().chain(below)
    };
    children.into_iter().flat_map(with_descendants).collect()
}

fn remove(parent: &mut Value, step: &str) -> Value {
    match parent {
        Value::Array(entries) => entries.remove(step.parse().unwrap()),
        members => members.as_object_mut().unwrap().remove(step).unwrap(),
    }
}
