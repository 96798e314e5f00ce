//! A report in words.

use veglas_core::{
    Certainty, Coverage, Evidence, GapReason, NamedPreLock, Reason, Report, Timestamp, Topic,
    UncheckedReason, Verdict,
};

use crate::{Lang, Noun, say};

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
        let mut origin =
            say!(lang, "in {}", "i {}", lang.some_of(lists.iter().map(|it| &it.name), 3));
        if let Some(oldest) = lists.iter().filter_map(|list| list.time).min() {
            origin += &say!(lang, ", saved {}", ", lagret {}", lang.ago(oldest, now));
        }
        Self { is_example: evidence.is_example(), ..Self::new(evidence, origin) }
    }
}

impl Lang {
    pub fn verdict(self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Clear(_) => self.pick("Clear", "Klart"),
            Verdict::Uncertain => self.pick("Uncertain", "Usikkert"),
            Verdict::Blocked => self.pick("Blocked", "Blokkert"),
            Verdict::Rejected => self.pick("Would be rejected", "Vil bli avvist"),
        }
    }

    pub fn certainty(self, certainty: Certainty) -> &'static str {
        match certainty {
            Certainty::Blocks => self.pick("Blocks", "Blokkerer"),
            Certainty::MayBlock => self.pick("May block", "Kan blokkere"),
        }
    }

    /// The sentence that leads. A clear one says which locks it is clear of.
    pub fn headline(self, report: &Report, against: &Against) -> String {
        let mut headline = self.outcome(report, against);
        if let Some(NamedPreLock { lock_id, owner }) = &report.pre_lock
            && report.is_clear_only_for_owner()
        {
            let owner = owner.as_ref().map(|name| format!(", {name},")).unwrap_or_default();
            headline += &say!(
                self,
                " This holds only if the owner of pre-lock {lock_id}{owner} submits it.",
                " Dette gjelder bare hvis eieren av forhåndslås {lock_id}{owner} sender det inn."
            );
        }
        headline
    }

    fn outcome(self, report: &Report, against: &Against) -> String {
        let locks = |certainty| self.count(report.count(certainty), Noun::Lock);
        let may_block = report.count(Certainty::MayBlock);
        match report.verdict {
            Verdict::Clear(_) => say!(
                self,
                "Clear: no conflict with {}.",
                "Klart: ingen konflikt med {}.",
                self.against(against)
            ),
            Verdict::Uncertain if may_block > 0 => {
                say!(
                    self,
                    "Uncertain: {} may block.",
                    "Usikkert: {} kan blokkere.",
                    locks(Certainty::MayBlock)
                )
            }
            Verdict::Uncertain => say!(
                self,
                "Uncertain: no blocker was found, but not everything could be checked.",
                "Usikkert: fant ingen blokkering, men ikke alt kunne sjekkes."
            ),
            Verdict::Blocked if may_block > 0 => say!(
                self,
                "Blocked by {}, and {} more may block.",
                "Blokkert av {}, og {} til kan blokkere.",
                locks(Certainty::Blocks),
                self.number(may_block)
            ),
            Verdict::Blocked => {
                say!(self, "Blocked by {}.", "Blokkert av {}.", locks(Certainty::Blocks))
            }
            Verdict::Rejected => say!(
                self,
                "Would be rejected, whatever the locks do.",
                "Vil bli avvist, uansett låser."
            ),
        }
    }

    /// What the verdict rests on, as sentences to follow the headline.
    pub fn grounds(self, report: &Report, against: &Against) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Coverage { objects: objects @ 1.., located } = report.coverage {
            let (located, objects) = (self.number(located), self.count(objects, Noun::Object));
            sentences.push(say!(
                self,
                "{located} of {objects} located.",
                "{located} av {objects} er stedfestet."
            ));
        }
        if !report.verdict.is_clear() && !report.has_gap(GapReason::NoLockList) {
            sentences.push(say!(
                self,
                "Judged against {}.",
                "Vurdert mot {}.",
                self.against(against)
            ));
        }
        if let Some(NamedPreLock { lock_id, owner }) = &report.pre_lock {
            let owner = owner.as_deref().unwrap_or("?");
            sentences.push(say!(
                self,
                "It names the pre-lock {lock_id}, which {owner} holds, and has no conflict with that one.",
                "Det oppgir forhåndslåsen {lock_id}, som {owner} holder, og er ikke i konflikt med den."
            ));
        }
        sentences.extend(self.unchecked(report));
        sentences
    }

    /// Rights and properties matter only to a verdict that would otherwise promise too much.
    fn unchecked(self, report: &Report) -> Vec<String> {
        let has = |reason| report.unchecked(reason).is_some();
        let (is_clear, mut sentences) = (report.verdict.is_clear(), Vec::new());
        if has(UncheckedReason::Submitter) && !is_clear {
            sentences.push(say!(
                self,
                "Only its owner can submit the set.",
                "Bare låsens eier kan sende inn settet."
            ));
        }
        if let Some(parents) = report.unchecked(UncheckedReason::Parents) {
            sentences.push(say!(
                self,
                "For {}, it is not checked that each child ends up with one parent.",
                "For {} er det ikke sjekket at hver datter ender opp med én mor.",
                self.count(parents.objects.len(), Noun::Object)
            ));
        }
        match (is_clear, has(UncheckedReason::Properties)) {
            (true, true) => sentences.push(say!(
                self,
                "Rights and properties are not checked.",
                "Rettigheter og egenskaper er ikke sjekket."
            )),
            (true, false) => sentences.push(say!(
                self,
                "Rights are not checked.",
                "Rettigheter er ikke sjekket."
            )),
            (false, _) => {}
        }
        sentences
    }

    fn against(self, against: &Against) -> String {
        let mut locks = self.count(against.count, Noun::Lock);
        if against.is_example {
            locks =
                locks.replace(self.pick("lock", "lås"), self.pick("example lock", "eksempellås"));
        }
        say!(self, "the {locks} {}", "{locks} {}", against.origin)
    }

    pub fn reason(self, reason: Reason) -> &'static str {
        match reason {
            Reason::SameType => self.pick("The same type is locked here", "Samme type er låst her"),
            Reason::RelatedType => {
                self.pick("A related type is locked here", "En tilknyttet type er låst her")
            }
            Reason::Network => {
                self.pick("The road network itself is locked here", "Selve vegnettet er låst her")
            }
            Reason::Touching => {
                self.pick("The stretches only touch", "Strekningene bare berører hverandre")
            }
            Reason::UnknownRelation => self.pick(
                "Another type is locked here, and could be its parent. The catalogue would tell",
                "En annen type er låst her, og kan være moren. Datakatalogen vil gi svar",
            ),
            Reason::UnknownLock => self.pick(
                "The lock doesn't say all of how, what and where it locks",
                "Låsen sier ikke fullt ut hvordan, hva og hvor den låser",
            ),
        }
    }

    pub fn provisional(self) -> &'static str {
        self.pick(
            "Under someone's normal lock, and so provisional",
            "Under en normallås, og derfor foreløpige data",
        )
    }
}
