use serde::{Deserialize, Serialize};
use veglas_core::Rules;

use crate::User;

/// What a source can do. NVDB declares nothing, so whatever is left out is as it is there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Capabilities {
    /// Whose behaviour it has.
    pub rules: Rules,
    /// What to call it on the screen, such as NVDB's environment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<String>,
    /// It tells which locks have changed since a revision, and may be asked all the time.
    pub feed: bool,
    /// Locks can be taken, released and annotated.
    pub lock_actions: bool,
    /// A held lock can be changed and handed over. It tells who waits for one, and what a release would do.
    pub lock_changes: bool,
    /// It logs what happens to sets and locks, with the reasons that users give.
    pub history: bool,
    /// It counts sets by progress and reason in one answer.
    pub counts: bool,
    /// Its list of sets says which are dry runs. On NVDB only a set's own status does.
    pub lists_dry_runs: bool,
    /// It filters sets by owner and by client. NVDB has one filter for the two.
    pub exact_filters: bool,
    /// It serves road segments.
    pub road_references: bool,
    /// A user signs in to one of NVDB's realms.
    pub realms: bool,
    /// A sign-in can be ended before it expires.
    pub sign_out: bool,
    /// It keeps drafts and preferences.
    pub documents: bool,
    /// Its clock can be moved, and its whole content exported and replaced.
    pub sandbox: bool,
    /// What is done here is lost when the page closes. It holds the browser's reason for refusing
    /// storage, and is empty where the page has given none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_stored: Option<String>,
    /// The address of NVDB's own control panel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub official_panel: Option<String>,
    /// Users that anyone may act as, with the name as the token. Empty where signing in is needed.
    pub open_users: Vec<User>,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self::NVDB
    }
}

impl Capabilities {
    pub const NVDB: Self = Self {
        rules: Rules::Nvdb,
        environment: None,
        feed: false,
        lock_actions: false,
        lock_changes: false,
        history: false,
        counts: false,
        lists_dry_runs: false,
        exact_filters: false,
        road_references: true,
        realms: true,
        sign_out: false,
        documents: false,
        sandbox: false,
        not_stored: None,
        official_panel: None,
        open_users: Vec::new(),
    };

    pub fn of_engine() -> Self {
        Self {
            rules: Rules::Veglas,
            feed: true,
            lock_actions: true,
            lock_changes: true,
            history: true,
            counts: true,
            lists_dry_runs: true,
            exact_filters: true,
            realms: false,
            sign_out: true,
            documents: true,
            ..Self::NVDB
        }
    }
}
