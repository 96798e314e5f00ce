use js_sys::Object;
use serde::{Serialize, de::DeserializeOwned};
use web_sys::Storage;

/// What is kept across a reload.
#[derive(Clone, Copy)]
pub enum Kept<'a> {
    Session,
    /// What the user has been told of, while they want to be.
    Watch,
    /// By the set's id.
    Digest(&'a str),
    /// By the user's name.
    LastLook(&'a str),
    /// Whether the map shows tiles, by their address.
    Background(&'a str),
}

/// Memory for one source, where the page has given us any.
pub struct Memory {
    pub storage: Option<Storage>,
    pub source: String,
}

impl Memory {
    const FORMAT: u32 = 2;

    /// What there is no room for is just not kept.
    pub fn keep(&self, what: Kept, value: &impl Serialize) {
        if let Some(storage) = &self.storage {
            let _ = storage.set_item(&self.key(what), &veglas_api::to_json(value));
        }
    }

    pub fn recall<T: DeserializeOwned>(&self, what: Kept) -> Option<T> {
        serde_json::from_str(&self.storage.as_ref()?.get_item(&self.key(what)).ok()??).ok()
    }

    pub fn forget_digests(&self) {
        self.forget(&self.key(Kept::Digest("")));
    }

    pub fn forget_all(&self) {
        self.forget(&self.prefix());
    }

    fn forget(&self, prefix: &str) {
        let Some(storage) = &self.storage else { return };
        for key in Object::keys(storage)
            .iter()
            .filter_map(|key| key.as_string())
            .filter(|key| key.starts_with(prefix))
        {
            let _ = storage.remove_item(&key);
        }
    }

    fn prefix(&self) -> String {
        format!("veglas.{} {} ", Self::FORMAT, self.source)
    }

    fn key(&self, what: Kept) -> String {
        let (name, subject) = match what {
            Kept::Session => ("session", ""),
            Kept::Watch => ("watch", ""),
            Kept::Digest(id) => ("digest ", id),
            Kept::LastLook(user) => ("last-look ", user),
            Kept::Background(address) => ("background ", address),
        };
        format!("{}{name}{subject}", self.prefix())
    }
}
