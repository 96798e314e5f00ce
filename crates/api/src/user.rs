use serde::{Deserialize, Serialize};
use veglas_core::Lock;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct User {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_name: Option<String>,
    pub admin: bool,
}

impl User {
    /// Whether the user may act on what `owner` owns.
    pub fn may_act_for(&self, owner: Option<&str>) -> bool {
        self.admin || self.is(owner)
    }

    /// For sets and drafts, which carry an account's own name. A store may have both `Øystein` and
    /// `øystein` from before names were folded, and they must not see each other's.
    pub fn is(&self, owner: Option<&str>) -> bool {
        owner.is_some_and(|owner| owner.eq_ignore_ascii_case(&self.name))
    }

    /// The name to list their own sets by, where the source would otherwise list everyone's.
    pub fn own_sets(&self) -> Option<&str> {
        self.admin.then_some(&self.name)
    }

    /// An imported lock has its owner's name in NVDB's letter case.
    pub fn holds(&self, lock: &Lock) -> bool {
        lock.owner.is(&self.name) == Some(true)
    }
}
