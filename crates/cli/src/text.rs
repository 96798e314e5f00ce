//! A report as lines for a person to read.

use veglas_app::standing::{ObjectError, Standing, State};
use veglas_core::{Assessment, ChangeSet, Conflict, ObjectRef};
use veglas_words::{Finding, Lang, Names, t};

use crate::source::Source;

pub const LANG: Lang = Lang::English;

/// Where a set stands, with its errors.
pub fn standing(Standing { id, status, errors, state, .. }: &Standing) -> Vec<String> {
    let received = status
        .received
        .map(|it| format!(" It was received {}.", LANG.ago(it, veglas_server::now())));
    let what =
        if *state == State::Replaced { t!(LANG, "set-replaced") } else { LANG.status(status) };
    let headline =
        format!("{id}: {what} ({}).{}", status.codes(", "), received.unwrap_or_default());
    let error = |ObjectError { object, notice }: &ObjectError| match object {
        Some(name) => format!("  {name}: {}", LANG.notice(notice)),
        None => format!("  {}", LANG.notice(notice)),
    };
    [headline].into_iter().chain(errors.iter().map(error)).collect()
}

pub struct Page<'a> {
    pub source: &'a Source,
    pub user: Option<&'a str>,
    /// Leave nothing out of the long lists.
    pub all: bool,
}

impl Page<'_> {
    pub fn report(&self, file: &str, assessment: &Assessment) -> Vec<String> {
        let (report, mut lines) = (assessment.report(), Vec::new());
        lines.push(format!("{file}: {}", LANG.headline(report, &self.source.against)));
        lines.push(format!("  {}", LANG.grounds(report, &self.source.against).join(" ")));
        lines.extend(self.advice(assessment).iter().map(|advice| format!("  {advice}")));

        for rejection in &report.rejections {
            let Finding { what, remedy } = LANG.rejection(rejection.reason);
            let code = rejection.code.map(|code| format!(" ({code})")).unwrap_or_default();
            lines.extend([
                String::new(),
                format!("  Rejection: {what}{code}."),
                format!("    {remedy}"),
            ]);
            lines.extend(self.objects("    ", &rejection.objects));
            lines.extend(self.concerns(&rejection.related));
        }
        for conflict in &report.conflicts {
            lines.push(String::new());
            self.conflict(conflict, assessment.set(), &mut lines);
        }
        for gap in &report.gaps {
            let Finding { what, remedy } = LANG.gap(gap.reason);
            lines.extend([String::new(), format!("  Gap: {what}."), format!("    {remedy}")]);
            lines.extend(self.objects("    ", &gap.objects));
            lines.extend(self.concerns(&gap.missing));
        }
        if !report.provisional.is_empty() {
            let ids = LANG.some_of(report.provisional.iter(), self.most(5));
            lines.extend([String::new(), format!("  {}", LANG.provisional(&ids))]);
        }
        lines.push(String::new());
        lines
    }

    /// What can be done about it.
    fn advice(&self, assessment: &Assessment) -> Vec<String> {
        let (names, mut advice) = (Names::new(LANG, &self.source.evidence), Vec::new());
        if assessment.verdict().is_clear() {
            return advice;
        }
        if let Some(split) = assessment.split(None) {
            let how = if split.now().is_empty() { "" } else { " `veglas split` writes the parts." };
            advice.push(format!("{}{how}", LANG.can_go_now(&split)));
        }
        if let Some(free) = assessment.free().filter(|_| !assessment.report().conflicts.is_empty())
        {
            let places = names.places(&free.scope().stretches, self.most(8));
            advice.push(format!("This much is free: {places}."));
        }
        if assessment.free_as_secondary().is_some() {
            advice.push("A secondary lock would meet no lock here.".into());
        }
        if let Some(scope) = assessment.lock().filter(|scope| scope.has_too_many_sequences()) {
            let count = scope.sequences().len();
            advice.push(format!("{} `veglas split` cuts it.", LANG.too_many_sequences(count)));
        }
        advice
    }

    fn conflict(&self, conflict: &Conflict, set: Option<&ChangeSet>, lines: &mut Vec<String>) {
        let names = Names::new(LANG, &self.source.evidence);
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
            if let Some(set) = set {
                let chains = overlap.chains.iter().take(self.most(2));
                lines.extend(
                    chains.map(|c| {
                        format!("      {}.", names.chain(&set.changes[c.object.index], c))
                    }),
                );
            }
        }
        if let more @ 1.. = conflict.overlaps.len() - shown.len() {
            lines.push(format!("    and {} more (--all lists them)", LANG.number(more)));
        }
        lines.extend(LANG.omitted(conflict).map(|text| format!("    {text}")));
    }

    fn objects(&self, indent: &str, objects: &[ObjectRef]) -> Option<String> {
        let names = LANG.some_of(objects.iter().map(|object| &object.name), self.most(5));
        (!objects.is_empty()).then(|| format!("{indent}Objects: {names}"))
    }

    fn concerns(&self, names: &[String]) -> Option<String> {
        let listed = LANG.some_of(names.iter(), self.most(5));
        (!names.is_empty()).then(|| format!("    Concerns: {listed}"))
    }

    fn most(&self, usually: usize) -> usize {
        if self.all { usize::MAX } else { usually }
    }
}
