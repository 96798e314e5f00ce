//! A report in words.

use veglas_core::{
    Certainty, Coverage, Evidence, GapReason, NamedPreLock, Reason, Report, Timestamp, Topic,
    UncheckedReason, Verdict,
};

use crate::{Lang, t};

/// The locks that a verdict was judged against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Against {
    count: usize,
    /// Ends a sentence: `in locks.xml, saved 2 hours ago`.
    origin: String,
    /// They are to be called example locks, since `origin` doesn't say so.
    is_example: bool,
}

impl Against {
    pub fn new(evidence: &Evidence, origin: String) -> Self {
        Self { count: evidence.locks().len(), origin, is_example: false }
    }

    pub fn files(lang: Lang, evidence: &Evidence, now: Timestamp) -> Self {
        let lists = evidence.origins(Topic::Locks);
        let files = lang.some_of(lists.iter().map(|list| &list.name), 3);
        let origin = match lists.iter().filter_map(|list| list.time).min() {
            Some(oldest) => {
                t!(lang, "origin-saved-files", names = files, ago = lang.ago(oldest, now))
            }
            None => t!(lang, "origin-files", names = files),
        };
        Self { is_example: evidence.is_example(), ..Self::new(evidence, origin) }
    }

    fn text(&self, lang: Lang) -> String {
        if self.is_example {
            t!(lang, "against-example", locks = self.count, origin = self.origin)
        } else {
            t!(lang, "against", locks = self.count, origin = self.origin)
        }
    }
}

impl Lang {
    pub fn verdict(self, verdict: Verdict) -> String {
        match verdict {
            Verdict::Clear(_) => t!(self, "verdict-clear"),
            Verdict::Uncertain => t!(self, "verdict-uncertain"),
            Verdict::Blocked => t!(self, "verdict-blocked"),
            Verdict::Rejected => t!(self, "verdict-rejected"),
        }
    }

    pub fn certainty(self, certainty: Certainty) -> String {
        match certainty {
            Certainty::Blocks => t!(self, "certainty-blocks"),
            Certainty::MayBlock => t!(self, "certainty-may-block"),
        }
    }

    /// The sentence that leads. A clear one says which locks it is clear of.
    pub fn headline(self, report: &Report, against: &Against) -> String {
        let outcome = self.outcome(report, against);
        let condition = match report.pre_lock.as_ref().filter(|_| report.is_clear_only_for_owner())
        {
            Some(NamedPreLock { lock_id, owner: Some(owner) }) => {
                t!(self, "headline-only-for-named-owner", id = lock_id, owner = owner)
            }
            Some(NamedPreLock { lock_id, owner: None }) => {
                t!(self, "headline-only-for-owner", id = lock_id)
            }
            None => return outcome,
        };
        format!("{outcome} {condition}")
    }

    fn outcome(self, report: &Report, against: &Against) -> String {
        let (blocks, may_block) =
            (report.count(Certainty::Blocks), report.count(Certainty::MayBlock));
        match report.verdict {
            Verdict::Clear(_) => t!(self, "headline-clear", against = against.text(self)),
            Verdict::Uncertain if may_block > 0 => {
                t!(self, "headline-may-block", locks = may_block)
            }
            Verdict::Uncertain => t!(self, "headline-gap"),
            Verdict::Blocked if may_block > 0 => {
                t!(self, "headline-blocked-and-more", locks = blocks, more = may_block)
            }
            Verdict::Blocked => t!(self, "headline-blocked", locks = blocks),
            Verdict::Rejected => t!(self, "headline-rejected"),
        }
    }

    /// What the verdict rests on, as sentences to follow the headline.
    pub fn grounds(self, report: &Report, against: &Against) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Coverage { objects: objects @ 1.., located } = report.coverage {
            sentences.push(t!(self, "grounds-located", located = located, objects = objects));
        }
        if !report.verdict.is_clear() && !report.has_gap(GapReason::NoLockList) {
            sentences.push(t!(self, "grounds-against", against = against.text(self)));
        }
        if let Some(NamedPreLock { lock_id, owner }) = &report.pre_lock {
            let owner = owner.as_deref().unwrap_or("?");
            sentences.push(t!(self, "grounds-pre-lock", id = lock_id, owner = owner));
        }
        sentences.extend(self.unchecked(report));
        sentences
    }

    /// Rights and properties matter only to a verdict that would otherwise promise too much.
    fn unchecked(self, report: &Report) -> Vec<String> {
        let has = |reason| report.unchecked(reason).is_some();
        let (is_clear, mut sentences) = (report.verdict.is_clear(), Vec::new());
        if has(UncheckedReason::Submitter) && !is_clear {
            sentences.push(t!(self, "unchecked-submitter"));
        }
        if let Some(parents) = report.unchecked(UncheckedReason::Parents) {
            sentences.push(t!(self, "unchecked-parents", objects = parents.objects.len()));
        }
        if is_clear && has(UncheckedReason::Properties) {
            sentences.push(t!(self, "unchecked-rights-and-properties"));
        } else if is_clear {
            sentences.push(t!(self, "unchecked-rights"));
        }
        if is_clear && has(UncheckedReason::Lanes) {
            sentences.push(t!(self, "unchecked-lanes"));
        }
        sentences
    }

    pub fn reason(self, reason: Reason) -> String {
        match reason {
            Reason::SameType => t!(self, "reason-same-type"),
            Reason::RelatedType => t!(self, "reason-related-type"),
            Reason::Network => t!(self, "reason-network"),
            Reason::Touching => t!(self, "reason-touching"),
            Reason::UnknownRelation => t!(self, "reason-unknown-relation"),
            Reason::UnknownLock => t!(self, "reason-unknown-lock"),
            Reason::OtherLevel => t!(self, "reason-other-level"),
            Reason::SharedNode => t!(self, "reason-shared-node"),
        }
    }

    /// For objects that lie under a lock, whether or not it blocks.
    pub fn provisional(self, ids: &str) -> String {
        t!(self, "provisional", ids = ids)
    }
}
