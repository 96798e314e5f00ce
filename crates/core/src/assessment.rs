//! One proposal, held against the evidence. "Clear", "can go now" and "free" come only from here.

use std::sync::Arc;

use crate::{
    Certainty, ChangeSet, Conflict, Coverage, Evidence, Footprint, Gap, GapReason, Lock, LockId,
    NamedPreLock, Reason, Rejection, RejectionReason, Report, Rules, Scope, SequenceId, State,
    Topic, UncheckedReason, Verdict,
    conflicts::{Search, sequences_near_turns},
    notes::Notes,
    rejections::{self, Findings, Tie},
};

/// What someone is about to ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proposal {
    ChangeSet(Arc<ChangeSet>),
    Lock(Arc<Scope>),
}

impl From<&Arc<ChangeSet>> for Proposal {
    fn from(set: &Arc<ChangeSet>) -> Self {
        Self::ChangeSet(Arc::clone(set))
    }
}

impl From<&Scope> for Proposal {
    fn from(scope: &Scope) -> Self {
        Self::Lock(Arc::new(scope.clone()))
    }
}

/// What to take for granted, beside the evidence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Premises<'a> {
    /// Who will submit, in place of the owner in the set's own status.
    pub submitter: Option<&'a str>,
    /// Locks to judge as if they were gone.
    pub released: &'a [LockId],
}

/// Shows that an assessment found nothing in the way and nothing unknown. Only this module can make
/// one, so no host can say [`Verdict::Clear`] on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Proof(());

#[derive(Clone, Debug)]
pub struct Assessment {
    evidence: Evidence,
    proposal: Proposal,
    footprint: Footprint,
    report: Report,
    /// Stored parents that stand in the way of the set's new ones.
    pub(crate) old_ties: Vec<Tie>,
}

impl Evidence {
    pub fn assess(&self, proposal: impl Into<Proposal>) -> Assessment {
        self.assess_given(proposal, Premises::default())
    }

    pub fn assess_given(&self, proposal: impl Into<Proposal>, premises: Premises) -> Assessment {
        let proposal = proposal.into();
        let (set, footprint, mut findings) = match &proposal {
            Proposal::ChangeSet(set) => {
                let footprint = Footprint::of_change_set(set, self);
                let findings = rejections::find(set, &footprint, self);
                (&**set, footprint, findings)
            }
            Proposal::Lock(scope) => {
                (&ChangeSet::default(), Footprint::of_lock(scope, self), rejections::of_lock(scope))
            }
        };
        let mut gaps = footprint.gaps.clone();
        self.note_troubles(set, &mut gaps);

        let named = set.pre_lock.as_ref().map(|pre_lock| pre_lock.id);
        let is_held = |lock: &Lock| !premises.released.contains(&lock.id);
        let pre_lock = named.and_then(|id| self.locks().get(id)).filter(|lock| is_held(lock));
        match (named, pre_lock) {
            (Some(id), None) => gaps.on_whole(GapReason::PreLockNotFound, Some(id.to_string())),
            (_, Some(lock)) => {
                let given = premises.submitter.map(str::trim).filter(|name| !name.is_empty());
                let submitter = given.or(set.submitter.as_deref());
                check_owner(lock, submitter, &mut gaps, &mut findings);
            }
            (None, None) => {}
        }

        let counts = |lock: &Lock| Some(lock.id) != named && is_held(lock);
        let (table, rules, work) = (self.locks(), self.rules(), &footprint.work);
        let search = Search {
            footprint: &footprint,
            table,
            rules,
            roads: self.roads(),
            counts: &counts,
            work,
        };
        let (conflicts, provisional) = search.run(set);
        if work.is_exhausted() {
            gaps.on_whole(GapReason::TooMuchWork, None);
        }
        self.note_unexplained(set, &conflicts, &counts, &mut gaps);

        if rules.outcome(Reason::OtherLevel).is_some() && !search.has_checked_levels() {
            findings.unchecked.on_whole(UncheckedReason::Lanes, None);
            let has_failed = matches!(self.state(Topic::Roads), State::Failed | State::Partial);
            if has_failed && search.locks_that_matter().next().is_some() {
                gaps.on_whole(GapReason::RoadsFailed, None);
            }
        }

        let (gaps, rejections) = (gaps.into_groups(set), findings.rejections.into_groups(set));
        let report = Report {
            verdict: verdict(&conflicts, &gaps, &rejections),
            conflicts,
            gaps,
            rejections,
            unchecked: findings.unchecked.into_groups(set),
            coverage: Coverage { objects: set.changes.len(), located: footprint.located },
            pre_lock: pre_lock
                .map(|lock| NamedPreLock { lock_id: lock.id, owner: lock.owner.user_name.clone() }),
            provisional,
            example: self.is_example(),
        };
        let old_ties = findings.old_ties;
        Assessment { evidence: self.clone(), proposal, footprint, report, old_ties }
    }

    /// The link sequences whose roads bear on a proposal, rising.
    pub fn sequences_of(&self, proposal: &Proposal) -> Vec<SequenceId> {
        let mut sequences = match proposal {
            Proposal::Lock(scope) => return scope.sequences(),
            Proposal::ChangeSet(set) => {
                let footprint = Footprint::of_change_set(set, self);
                let claimed = footprint.areas.iter().flat_map(|area| &area.stretches);
                let near_turns = sequences_near_turns(&footprint, set, self.locks());
                claimed.map(|it| it.sequence).chain(near_turns).collect::<Vec<_>>()
            }
        };
        sequences.sort_unstable();
        sequences.dedup();
        sequences
    }

    /// The gaps that follow from how the evidence came. An object or a type that is missing is a
    /// gap where the footprint needs it.
    fn note_troubles(&self, set: &ChangeSet, gaps: &mut Notes<GapReason>) {
        let locks = match self.state(Topic::Locks) {
            State::Missing | State::Failed => Some(GapReason::NoLockList),
            State::Partial => Some(GapReason::LockListIncomplete),
            State::Stale => Some(GapReason::LockListStale),
            State::Complete => None,
        };
        let objects = match self.state(Topic::Objects) {
            State::Stale => Some(GapReason::LookupsStale),
            State::Missing | State::Failed | State::Partial | State::Complete => None,
        };
        let catalogue = match self.state(Topic::Catalogue) {
            State::Failed | State::Partial | State::Stale => Some(GapReason::CatalogueNotRead),
            State::Missing | State::Complete => None,
        };
        let for_objects = [objects, catalogue].into_iter().filter(|_| !set.changes.is_empty());
        for reason in for_objects.chain([locks]).flatten() {
            gaps.on_whole(reason, None);
        }
        for name in self.unread() {
            gaps.on_whole(GapReason::FileNotRead, Some(name.clone()));
        }
    }

    /// NVDB knows its own rules better than we do. An engine's are these.
    fn note_unexplained(
        &self,
        set: &ChangeSet,
        conflicts: &[Conflict],
        counts: &dyn Fn(&Lock) -> bool,
        gaps: &mut Notes<GapReason>,
    ) {
        let (Rules::Nvdb, Some(blockers)) = (self.rules(), &set.named_blockers) else { return };
        if blockers.is_empty() && conflicts.is_empty() {
            gaps.on_whole(GapReason::UnexplainedBlocker, None);
        }
        for id in blockers {
            // One that the list lacks may have been released, or the list may be older than the lock.
            if self.locks().get(*id).is_none_or(|lock| counts(lock))
                && conflicts.binary_search_by_key(id, |conflict| conflict.lock_id).is_err()
            {
                gaps.on_whole(GapReason::UnexplainedBlocker, Some(id.to_string()));
            }
        }
    }
}

/// A set has no conflict with its pre-lock only if the lock's owner submits it.
fn check_owner(
    pre_lock: &Lock,
    submitter: Option<&str>,
    gaps: &mut Notes<GapReason>,
    findings: &mut Findings,
) {
    match submitter.map(|name| pre_lock.owner.is(name)) {
        Some(Some(true)) => {}
        Some(Some(false)) => findings.rejections.on_whole(RejectionReason::ForeignPreLock, None),
        Some(None) => gaps.on_whole(GapReason::PreLockOwnerUnknown, Some(pre_lock.id.to_string())),
        None => findings.unchecked.on_whole(UncheckedReason::Submitter, None),
    }
}

fn verdict(conflicts: &[Conflict], gaps: &[Gap], rejections: &[Rejection]) -> Verdict {
    let strongest = conflicts.iter().map(|conflict| conflict.certainty).max();
    match (rejections, strongest, gaps) {
        ([_, ..], _, _) => Verdict::Rejected,
        ([], Some(Certainty::Blocks), _) => Verdict::Blocked,
        ([], Some(Certainty::MayBlock), _) | ([], None, [_, ..]) => Verdict::Uncertain,
        ([], None, []) => Verdict::Clear(Proof(())),
    }
}

impl Assessment {
    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub fn proposal(&self) -> &Proposal {
        &self.proposal
    }

    pub fn set(&self) -> Option<&ChangeSet> {
        match &self.proposal {
            Proposal::ChangeSet(set) => Some(set),
            Proposal::Lock(_) => None,
        }
    }

    pub fn lock(&self) -> Option<&Scope> {
        match &self.proposal {
            Proposal::Lock(scope) => Some(scope),
            Proposal::ChangeSet(_) => None,
        }
    }

    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn verdict(&self) -> Verdict {
        self.report.verdict
    }

    /// The steps that it took, of [`Work::BUDGET`](crate::Work::BUDGET).
    pub fn steps(&self) -> u64 {
        self.footprint.work.spent()
    }

    pub fn into_report(self) -> Report {
        self.report
    }

    /// Lets go of the evidence, so that its owner can change it without copying it.
    pub fn into_parts(self) -> (Report, Footprint) {
        (self.report, self.footprint)
    }
}
