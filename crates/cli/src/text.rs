//! A report as lines for a person to read.

use veglas_core::{Conflict, ObjectRef, Proposal, Report};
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
        if let ProposalFile::ChangeSet(content) = proposal {
            lines.extend(
                content.status.iter().map(|status| format!("{file}: {}", LANG.file_status(status))),
            );
        }
        lines.push(format!("{file}: {}", LANG.headline(report, &self.source.against)));
        lines.push(format!("  {}", LANG.grounds(report, &self.source.against).join(" ")));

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

    fn conflict(&self, conflict: &Conflict, proposal: Proposal, lines: &mut Vec<String>) {
        let names = Names::new(LANG, &self.source.checker);
        let holder = LANG.holder(&conflict.lock, self.user, crate::now());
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
