//! The panel's pages, and their addresses.

use std::fmt;

use veglas_words::Lang;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Preview,
    NotFound(String),
}

impl Route {
    pub fn parse(address: &str) -> Self {
        match address.trim_start_matches('#').trim_matches('/') {
            "" | "preview" => Self::Preview,
            other => Self::NotFound(other.into()),
        }
    }

    pub fn title(&self, lang: Lang) -> &'static str {
        match self {
            Self::Preview => lang.pick("Preview", "Forhåndssjekk"),
            Self::NotFound(_) => lang.pick("No such page", "Siden finnes ikke"),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Preview => f.write_str("#/preview"),
            Self::NotFound(path) => write!(f, "#/{path}"),
        }
    }
}
