use serde::{Serialize, de::DeserializeOwned};
use web_sys::Storage;

/// What is kept across a reload.
#[derive(Clone, Copy)]
pub enum Kept {
    Session,
    Watched,
    Sent,
}

/// Memory for this tab and one source, where the page has given us any.
pub struct Memory {
    pub storage: Option<Storage>,
    pub source: String,
}

impl Memory {
    const FORMAT: u32 = 2;

    pub fn keep(&self, what: Kept, value: &impl Serialize) {
        if let Some(storage) = &self.storage {
            let _ = storage.set_item(&self.key(what), &veglas_api::to_json(value));
        }
    }

    pub fn recall<T: DeserializeOwned>(&self, what: Kept) -> Option<T> {
        serde_json::from_str(&self.storage.as_ref()?.get_item(&self.key(what)).ok()??).ok()
    }

    pub fn forget_all(&self) {
        for what in [Kept::Session, Kept::Watched, Kept::Sent] {
            let _ = self.storage.as_ref().map(|storage| storage.remove_item(&self.key(what)));
        }
    }

    fn key(&self, what: Kept) -> String {
        let name = match what {
            Kept::Session => "session",
            Kept::Watched => "watched",
            Kept::Sent => "sent",
        };
        format!("veglas.{}.{name} {}", Self::FORMAT, self.source)
    }
}
