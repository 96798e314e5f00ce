//! An assessment, with what the screen needs to show it.

use std::rc::Rc;

use veglas_app::workbench::Proposed;
use veglas_core::{Assessment, ChangeSet, Evidence, Report};
use veglas_nvdb::{ChangeSetFile, ProposalFile};
use veglas_words::{Lang, Names};

use crate::{env::Env, preview::Bench, shared::Shared};

pub struct Judgement {
    pub assessment: Assessment,
    pub proposal: Shared<ProposalFile>,
    /// The locks are the source's, so they have pages to link to.
    pub is_live: bool,
    /// A real file is judged against invented locks.
    pub is_trial: bool,
}

/// All that a proposal's judgement depends on, cheap to compare.
#[derive(PartialEq)]
pub struct Inputs {
    revision: u32,
    files: Shared<Evidence>,
    is_live: bool,
    /// `None` while it is on its way, or isn't used.
    source: Option<Shared<Evidence>>,
    user: Option<String>,
    typed_user: String,
}

impl Judgement {
    pub fn inputs(
        env: &Env,
        bench: &Bench,
        proposed: &Proposed,
        source: Option<&Shared<Evidence>>,
    ) -> Inputs {
        let is_live = bench.is_live(env, proposed);
        Inputs {
            revision: proposed.revision,
            files: Rc::clone(bench.evidence()).into(),
            is_live,
            source: source.filter(|_| is_live).cloned(),
            user: env.submitter(is_live).map(str::to_owned),
            typed_user: bench.submitter().to_owned(),
        }
    }

    /// `None` while the source's evidence is on its way, and for a proposal that can't be read.
    pub fn of(bench: &Bench, proposed: &Proposed, inputs: &Inputs) -> Option<Self> {
        let source = if inputs.is_live { Some(inputs.source.as_deref()?) } else { None };
        let assessment = bench.assess(proposed, source, inputs.user.as_deref())?;
        Some(Self {
            is_trial: assessment.report().example && proposed.is_users_own(),
            assessment,
            proposal: proposed.content.clone().ok()?.into(),
            is_live: inputs.is_live,
        })
    }

    pub fn report(&self) -> &Report {
        self.assessment.report()
    }

    pub fn evidence(&self) -> &Evidence {
        self.assessment.evidence()
    }

    pub fn names(&self, lang: Lang) -> Names<'_> {
        Names::new(lang, self.evidence())
    }

    pub fn file(&self) -> Option<&ChangeSetFile> {
        self.proposal.change_set()
    }

    pub fn set(&self) -> Option<&ChangeSet> {
        self.assessment.set()
    }
}
