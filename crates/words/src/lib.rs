//! Sentences for the codes and data that the other crates return, shared by the panel and the
//! command. Every text is written beside its translation, so neither language can lack one.

mod errors;
mod findings;
mod names;
mod plans;
mod quantities;
mod status;
mod verdict;

pub use names::Names;
pub use quantities::Noun;
pub use status::{gap_code, rejection_code};
pub use verdict::Against;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    English,
    Bokmal,
}

impl Lang {
    /// From a language tag such as `nb-NO`. Nynorsk readers get bokmål.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_']).next()?.to_ascii_lowercase().as_str() {
            "nb" | "nn" | "no" => Some(Self::Bokmal),
            "en" => Some(Self::English),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        self.pick("en", "nb")
    }

    pub fn pick(self, english: &'static str, bokmal: &'static str) -> &'static str {
        match self {
            Self::English => english,
            Self::Bokmal => bokmal,
        }
    }
}

/// `format!` with one text for each language: `say!(lang, "Lock {id}", "Lås {id}")`.
#[macro_export]
macro_rules! say {
    // Names the arguments one by one, so that each is compiled once and not once a language.
    (@ $lang:expr, $english:literal, $bokmal:literal, [$($named:ident)*] $next:expr $(, $rest:expr)*) => {
        match &$next {
            argument => $crate::say!(@ $lang, $english, $bokmal, [$($named)* argument] $($rest),*),
        }
    };
    (@ $lang:expr, $english:literal, $bokmal:literal, [$($named:ident)*]) => {
        match $lang {
            $crate::Lang::English => format!($english $(, $named)*),
            $crate::Lang::Bokmal => format!($bokmal $(, $named)*),
        }
    };
    ($lang:expr, $english:literal, $bokmal:literal $(, $argument:expr)* $(,)?) => {
        $crate::say!(@ $lang, $english, $bokmal, [] $($argument),*)
    };
}
