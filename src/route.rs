//! The panel's pages, and their addresses. Filters are part of the address.

use std::fmt;

use veglas_app::lists::{LockFilter, RoadFilter, SetFilter};
use veglas_core::LockId;
use veglas_nvdb::http::{Query, decode, encode};
use veglas_words::{Lang, t};

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// No page in particular: the overview where there is a source to sign in to, and else Preview.
    Home,
    Overview(RoadFilter),
    Preview,
    ChangeSets(SetFilter),
    ChangeSet(String),
    Locks(LockFilter),
    Lock(LockId),
    Blockers,
    Drafts,
    Draft(String),
    Source,
    /// A new server's one-time link, with its secret.
    SetUp(String),
    NotFound(String),
}

impl Route {
    /// Takes a fragment or a whole link, the official panel's too.
    pub fn parse(address: &str) -> Self {
        let fragment = address.rsplit('#').next().unwrap_or_default();
        let path = fragment.split('?').next().unwrap_or_default().trim_matches('/');
        let segments: Vec<_> = path.split('/').collect();
        let is_id = |id: &str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let found = match segments[..] {
            [""] => Some(Self::Home),
            ["overview"] => Some(Self::Overview((&Query::of(fragment)).into())),
            ["preview"] => Some(Self::Preview),
            ["change-sets" | "jobs"] => Some(Self::ChangeSets((&Query::of(fragment)).into())),
            ["change-sets", id] | ["jobs", "view", id] if is_id(id) => {
                Some(Self::ChangeSet(id.to_ascii_lowercase()))
            }
            ["locks"] => Some(Self::Locks((&Query::of(fragment)).into())),
            ["locks", id] | ["locks", "view", id] => id.parse().ok().map(Self::Lock),
            ["blockers"] => Some(Self::Blockers),
            ["drafts"] => Some(Self::Drafts),
            ["drafts", id] if is_id(id) => Some(Self::Draft(id.into())),
            ["source"] => Some(Self::Source),
            ["setup", secret] => Some(Self::SetUp(decode(secret))),
            _ => None,
        };
        found.unwrap_or_else(|| Self::NotFound(path.into()))
    }

    /// The tab that it belongs under.
    pub fn section(&self) -> Self {
        match self {
            Self::ChangeSets(_) | Self::ChangeSet(_) => Self::ChangeSets(SetFilter::default()),
            Self::Locks(_) | Self::Lock(_) => Self::Locks(LockFilter::default()),
            Self::Overview(_) => Self::Overview(RoadFilter::default()),
            Self::Draft(_) => Self::Drafts,
            other => other.clone(),
        }
    }

    pub fn title(&self, lang: Lang) -> String {
        match self {
            Self::Home | Self::Overview(_) => t!(lang, "page-overview"),
            Self::Preview => t!(lang, "page-preview"),
            Self::ChangeSets(_) | Self::ChangeSet(_) => t!(lang, "page-change-sets"),
            Self::Locks(_) | Self::Lock(_) => t!(lang, "page-locks"),
            Self::Blockers => t!(lang, "page-blockers"),
            Self::Drafts | Self::Draft(_) => t!(lang, "page-drafts"),
            Self::Source => t!(lang, "page-source"),
            Self::SetUp(_) => t!(lang, "page-set-up"),
            Self::NotFound(_) => t!(lang, "page-not-found"),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (page, rest) = match self {
            Self::Home => ("", String::new()),
            Self::Overview(filter) => ("overview", filter.to_query().to_string()),
            Self::Preview => ("preview", String::new()),
            Self::ChangeSets(filter) => ("change-sets", filter.to_query().to_string()),
            Self::ChangeSet(id) => ("change-sets/", encode(id)),
            Self::Locks(filter) => ("locks", filter.to_query().to_string()),
            Self::Lock(id) => ("locks/", id.to_string()),
            Self::Blockers => ("blockers", String::new()),
            Self::Drafts => ("drafts", String::new()),
            Self::Draft(id) => ("drafts/", encode(id)),
            Self::Source => ("source", String::new()),
            Self::SetUp(secret) => ("setup/", encode(secret)),
            Self::NotFound(path) => ("", path.clone()),
        };
        write!(f, "#/{page}{rest}")
    }
}
