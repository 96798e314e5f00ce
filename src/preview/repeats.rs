//! Warns before objects are submitted a second time.

use std::{
    hash::{DefaultHasher, Hasher},
    rc::Rc,
};

use veglas_nvdb::{Cut, Progress};
use yew::prelude::*;

use crate::{
    env::{Env, use_env},
    report::Judgement,
    shared::Shared,
    ui::{self, Tone},
};

/// Some or all of the objects of a change set.
#[derive(Clone, Properties, PartialEq)]
pub struct Consignment {
    pub judgement: Shared<Judgement>,
    /// The text that the set was read from.
    pub text: Shared<Rc<str>>,
    /// Rising. `None` is the whole set, as it is.
    pub objects: Option<Rc<Vec<usize>>>,
}

impl Consignment {
    /// What to submit.
    pub fn text(&self) -> String {
        let Some(file) = self.judgement.file() else { return String::new() };
        let cut = Cut::new(&self.text, file);
        self.objects.as_ref().map_or_else(|| cut.without_receipt(), |objects| cut.part(objects))
    }

    pub fn note_as_sent(&self, env: &Env) {
        let sent = &mut *env.source.sent_objects.borrow_mut();
        sent.extend(self.fingerprints());
        sent.sort_unstable();
        sent.dedup();
        env.source.remember_sent(sent);
    }

    fn fingerprints(&self) -> Vec<u64> {
        let Some(file) = self.judgement.file() else { return Vec::new() };
        let is_in =
            |nth: &usize| self.objects.as_ref().is_none_or(|some| some.binary_search(nth).is_ok());
        let fingerprint = |nth| {
            let mut hasher = DefaultHasher::new();
            hasher.write(Cut::new(&self.text, file).object(nth).as_bytes());
            hasher.finish()
        };
        (0..file.set.changes.len()).filter(is_in).map(fingerprint).collect()
    }
}

#[component]
pub fn Repeats(consignment: &Consignment) -> Html {
    let env = use_env();
    let status = consignment.judgement.file().and_then(|file| file.status.as_ref());
    let is_registered = status.is_some_and(|it| {
        !it.dry_run && !matches!(it.progress, Progress::Rejected | Progress::Cancelled)
    });
    let sent = env.source.sent_objects.borrow();
    let is_sent = |print: &u64| sent.binary_search(print).is_ok();
    if !is_registered && (sent.is_empty() || !consignment.fingerprints().iter().any(is_sent)) {
        return Html::default();
    }
    let text = env.lang.pick(
        "This has objects that have been submitted before. Unless that set is cancelled or rejected, new objects will be registered twice.",
        "Dette har objekter som er sendt inn før. Med mindre det settet er kansellert eller avvist, blir nye objekter registrert to ganger.",
    );
    ui::note(Tone::Doubt, text.into())
}
