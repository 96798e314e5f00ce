//! Judging what lies on the workbench, and telling the host the verdict.

use std::rc::Rc;

use veglas_app::{
    judgement::Judgement,
    workbench::{Basis, Proposed, Workbench},
};
use veglas_core::Evidence;
use yew::prelude::*;

use super::{Live, use_host, use_options};
use crate::{
    element::{HostEvent, Options},
    shared::Shared,
};

impl Live {
    /// Whether a proposal is judged against the source, and not against files.
    pub fn judges(&self, workbench: &Workbench, proposed: &Proposed) -> bool {
        workbench.basis(proposed, self.if_any()) == Basis::Source
    }

    /// Who will submit: whoever is signed in to the source, or else the user that the host names.
    pub fn submitter<'a>(&'a self, is_live: bool, options: &'a Options) -> Option<&'a str> {
        self.user_name().filter(|_| is_live).or(options.user.as_deref())
    }
}

/// All that a proposal's judgement depends on. It is cheap to compare, so a memo can hang on it.
#[derive(PartialEq)]
pub struct Grounds {
    revision: u32,
    files: Shared<Evidence>,
    is_live: bool,
    /// `None` while it is on its way, or isn't used.
    source: Option<Shared<Evidence>>,
    user: Option<String>,
    typed_user: String,
}

impl Grounds {
    pub fn of(
        proposed: &Proposed,
        workbench: &Workbench,
        live: &Live,
        options: &Options,
        source: Option<&Shared<Evidence>>,
    ) -> Self {
        let is_live = live.judges(workbench, proposed);
        Self {
            revision: proposed.revision,
            files: Rc::clone(workbench.evidence()).into(),
            is_live,
            source: source.filter(|_| is_live).cloned(),
            user: live.submitter(is_live, options).map(str::to_owned),
            typed_user: workbench.submitter().to_owned(),
        }
    }

    /// `None` while the source's evidence is on its way, and for a proposal that can't be read.
    pub fn judge(&self, proposed: &Proposed, workbench: &Workbench) -> Option<Judgement> {
        let source = if self.is_live { Some(self.source.as_deref()?) } else { None };
        workbench.judge(proposed, source, self.user.as_deref())
    }
}

/// The verdict is withdrawn when the view goes, since nothing keeps it true after that.
#[hook]
pub fn use_verdict_event(judgement: Option<Shared<Judgement>>) {
    let (host, options) = (use_host(), use_options());
    let host = (!options.standalone).then_some(host);
    use_effect_with((host.clone(), judgement), |(host, judgement)| {
        let report = judgement.as_deref().map(Judgement::report);
        host.iter().for_each(|host| host.emit(HostEvent::Verdict(report)));
    });
    use_effect_with((), |()| {
        move || host.iter().for_each(|host| host.emit(HostEvent::Verdict(None)))
    });
}
