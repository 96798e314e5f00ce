//! The DOM events that an element sends. `docs/embedding.md` lists those that a host can rely on.

use serde::{Deserialize, Serialize};
use veglas_app::selection::Selection;
use veglas_core::{LockId, Report};

use super::Host;

/// Each variant's content is the event's `detail`.
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum HostEvent<'a> {
    /// `None` withdraws the last one.
    Verdict(Option<&'a Report>),
    Select(Option<&'a Selection>),
    /// With `replace`, the host need not add to its history.
    Navigate {
        route: String,
        replace: bool,
    },
    LockTaken {
        lock_id: LockId,
    },
    LockReleased {
        lock_id: LockId,
    },
    Error {
        code: &'a str,
        message: &'a str,
    },

    // The rest are for the standalone page.
    Page {
        title: &'a str,
        unsaved: bool,
    },
    /// The user has chosen these.
    Preferences(&'a Preferences),
    /// The source has kept these for the user.
    SavedPreferences(&'a Preferences),
}

/// A member that is left out stays as it is.
#[derive(Default, Serialize, Deserialize)]
pub struct Preferences {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// What the source has kept must not lead to another source.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub source: Option<String>,
}

impl Host {
    pub fn emit(&self, event: HostEvent) {
        let name = match event {
            HostEvent::Verdict(_) => "verdict",
            HostEvent::Select(_) => "select",
            HostEvent::Navigate { .. } => "navigate",
            HostEvent::LockTaken { .. } => "lock-taken",
            HostEvent::LockReleased { .. } => "lock-released",
            HostEvent::Error { .. } => "error",
            HostEvent::Page { .. } => "page",
            HostEvent::Preferences(_) => "preferences",
            HostEvent::SavedPreferences(_) => "saved-preferences",
        };
        if let Ok(detail) = event.serialize(&serde_wasm_bindgen::Serializer::json_compatible()) {
            self.emit_value(name, detail);
        }
    }
}
