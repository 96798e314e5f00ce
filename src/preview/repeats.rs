//! Warns before objects are submitted a second time.

use std::hash::{DefaultHasher, Hasher};

use veglas_core::Order;
use veglas_nvdb::{ChangeSetFile, Cut, Input, Progress};
use veglas_words::{Lang, say};
use yew::Html;

use crate::ui::{self, Tone};

/// A fingerprint of each object that has been submitted from here, rising.
#[derive(Clone, Default)]
pub struct SentObjects(Vec<u64>);

impl SentObjects {
    pub fn add(&mut self, text: &str) {
        if let Ok(file) = Input::from_text(text).and_then(|input| input.change_set()) {
            let cut = Cut::new(text, &file);
            self.0.extend((0..file.set.changes.len()).map(|nth| fingerprint(cut.object(nth))));
            self.0.order_distinct();
        }
    }

    /// For submitting these objects of a file, or all of them.
    pub fn warning(
        &self,
        lang: Lang,
        text: &str,
        file: &ChangeSetFile,
        objects: Option<&[usize]>,
    ) -> Option<Html> {
        let has_ended_unwritten =
            |progress: &Progress| matches!(progress, Progress::Rejected | Progress::Cancelled);
        let is_registered = file
            .status
            .as_ref()
            .is_some_and(|it| !it.dry_run && !has_ended_unwritten(&it.progress));
        let cut = Cut::new(text, file);
        let is_sent = |nth: usize| {
            objects.is_none_or(|objects| objects.binary_search(&nth).is_ok())
                && self.0.binary_search(&fingerprint(cut.object(nth))).is_ok()
        };
        let is_repeat =
            is_registered || !self.0.is_empty() && (0..file.set.changes.len()).any(is_sent);
        is_repeat.then(|| {
            let text = say!(
                lang,
                "This has objects that have been submitted before. Unless that set is cancelled or rejected, new objects will be registered twice.",
                "Dette har objekter som er sendt inn før. Med mindre det settet er kansellert eller avvist, blir nye objekter registrert to ganger."
            );
            ui::note(Tone::Doubt, text.into())
        })
    }
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}
