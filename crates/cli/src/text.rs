//! A report as lines for a person to read.

use veglas_core::{Conflict, ObjectRef, Proposal, Report, Scope, Verdict};
use veglas_nvdb::ProposalFile;
use veglas_words::{Lang, Names};

use crate::source::Source;

pub const LANG: Lang = Lang::English;

pub struct Page<'a> {
    pub source: &'a Source,
    pub user: Option<&'a str>,
    /// Leave nothing out of the long lists.
    pub all: bool,
}

impl Page<'_> {
    pub fn report(&self, file: &str, proposal: &ProposalFile, report: &Report) -> Vec<String> {
        let mut lines = Vec::new();
        let status = proposal.change_set().and_then(|content| content.status.as_ref());
        lines.extend(status.map(|status| format!("{file}: {}", LANG.file_status(status))));
        lines.push(format!("{file}: {}", LANG.headline(report, &self.source.against)));
        lines.push(format!("  {}", LANG.grounds(report, &self.source.against).join(" ")));
        lines.extend(
            self.advice(proposal.into(), report).iter().map(|advice| format!("  {advice}")),
        );

        for rejection in &report.rejections {
            let (what, remedy) = LANG.rejection(rejection.reason);
            let code = rejection.code.map(|code| format!(" ({code})")).unwrap_or_default();
            lines.extend([
                String::new(),
                format!("  Rejection: {what}{code}."),
                format!("    {remedy}"),
            ]);
            lines.extend(self.objects("    ", &rejection.objects));
        }
        for conflict in &report.conflicts {
            lines.push(String::new());
            self.conflict(conflict, proposal.into(), &mut lines);
        }
        for gap in &report.gaps {
            let (what, remedy) = LANG.gap(gap.reason);
            lines.extend([String::new(), format!("  Gap: {what}."), format!("    {remedy}")]);
            lines.extend(self.objects("    ", &gap.objects));
            if !gap.missing.is_empty() {
                lines.push(format!(
                    "    Concerns: {}",
                    LANG.some_of(gap.missing.iter(), self.most(5))
                ));
            }
        }
        if !report.provisional.is_empty() {
            let ids = LANG.some_of(report.provisional.iter(), self.most(5));
            lines.extend([String::new(), format!("  {}: {ids}", LANG.provisional())]);
        }
        lines.push(String::new());
        lines
    }

    /// What can be done about it.
    fn advice(&self, proposal: Proposal, report: &Report) -> Vec<String> {
        let checker = &self.source.checker;
        let mut advice = Vec::new();
        match proposal {
            Proposal::ChangeSet(set) if report.verdict != Verdict::Clear => {
                let split = checker.split_judged(set, &checker.footprint(set), report, None);
                let how =
                    if split.now.is_empty() { "" } else { " `veglas split` writes the parts." };
                advice.push(format!("{}{how}", LANG.can_go_now(&split, set)));
            }
            Proposal::ChangeSet(_) => {}
            Proposal::Lock(scope) => {
                let names = Names::new(LANG, checker);
                let free = checker.trim(scope).filter(|_| !report.conflicts.is_empty());
                advice.extend(free.map(|free| {
                    format!("This much is free: {}.", names.places(&free.stretches, self.most(8)))
                }));
                advice.extend(
                    checker
                        .as_secondary(scope)
                        .map(|_| "A secondary lock would meet no lock here.".to_owned()),
                );
                let sequences = scope.sequences().len();
                advice.extend((sequences > Scope::MOST_SEQUENCES).then(|| {
                    format!("{} `veglas split` cuts it.", LANG.too_many_sequences(sequences))
                }));
            }
        }
        advice
    }

    fn conflict(&self, conflict: &Conflict, proposal: Proposal, lines: &mut Vec<String>) {
        let names = Names::new(LANG, &self.source.checker);
        let holder = LANG.holder(&conflict.lock, self.user, veglas_server::now());
        lines.push(format!(
            "  {}: lock {}, {holder}",
            LANG.certainty(conflict.certainty),
            conflict.lock_id
        ));
        lines.push(format!("    {}", names.scope(&conflict.lock.scope)));

        let shown = &conflict.overlaps[..conflict.overlaps.len().min(self.most(3))];
        for overlap in shown {
            let claimed = overlap
                .type_id
                .map(|id| format!(", {}", names.object_type(id)))
                .unwrap_or_default();
            lines.push(format!(
                "    at {}{claimed}: {}.",
                names.place(overlap.stretch),
                LANG.reason(overlap.reason)
            ));
            lines.extend(self.objects("      ", &overlap.objects));
            if let Proposal::ChangeSet(set) = proposal {
                let chains = overlap.chains.iter().take(self.most(2));
                lines.extend(chains.map(|c| {
                    format!("      {}.", names.chain(&set.changes[c.object.index], &c.steps))
                }));
            }
        }
        if let more @ 1.. = conflict.overlaps.len() - shown.len() {
            lines.push(format!("    and {} more (--all lists them)", LANG.number(more)));
        }
    }

    fn objects(&self, indent: &str, objects: &[ObjectRef]) -> Option<String> {
        let names = LANG.some_of(objects.iter().map(|object| &object.name), self.most(5));
        (!objects.is_empty()).then(|| format!("{indent}Objects: {names}"))
    }

    fn most(&self, usually: usize) -> usize {
        if self.all { usize::MAX } else { usually }
    }
}
