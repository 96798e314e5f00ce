//! An assessment, with the file that it is of and where its locks came from.

use std::{rc::Rc, sync::Arc};

use veglas_core::{Assessment, ChangeSet, Evidence, LockId, LockList, Origin, Report, Topic};
use veglas_nvdb::{ChangeSetFile, ProposalFile};

pub struct Judgement {
    pub assessment: Assessment,
    pub proposal: Rc<ProposalFile>,
    /// The locks are the source's, so the proposal can be sent there.
    pub is_live: bool,
    /// A real file is judged against invented locks.
    pub is_trial: bool,
    /// The example has been written to the source already, so it is judged against its own files.
    pub is_spent_example: bool,
}

impl Judgement {
    /// For a set that the source holds. Its content is read once, and the status that came with
    /// that grows old, so `named_blockers` are those of the latest status.
    pub fn of_registered(
        proposal: Rc<ProposalFile>,
        named_blockers: Option<Vec<LockId>>,
        evidence: &Evidence,
    ) -> Option<Self> {
        let mut set = Arc::clone(&proposal.change_set()?.set);
        if set.named_blockers != named_blockers {
            Arc::make_mut(&mut set).named_blockers = named_blockers;
        }
        let assessment = evidence.assess(&set);
        Some(Self { assessment, proposal, is_live: true, is_trial: false, is_spent_example: false })
    }

    /// For showing where a set lies when today's locks have no bearing on it. It is never clear.
    pub fn without_locks(&self) -> Self {
        let mut evidence = self.evidence().clone();
        evidence.forget(Topic::Locks);
        let origin = Origin { is_example: self.evidence().is_example(), ..Origin::default() };
        evidence.add_locks(origin, LockList::page(Vec::new(), None));
        Self {
            assessment: evidence.assess(&*self.proposal),
            proposal: Rc::clone(&self.proposal),
            ..*self
        }
    }

    pub fn report(&self) -> &Report {
        self.assessment.report()
    }

    pub fn evidence(&self) -> &Evidence {
        self.assessment.evidence()
    }

    pub fn file(&self) -> Option<&ChangeSetFile> {
        self.proposal.change_set()
    }

    pub fn set(&self) -> Option<&ChangeSet> {
        self.assessment.set()
    }
}
