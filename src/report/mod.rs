//! A verdict on the screen: the sentence, then the picture, then the tables.

mod blockers;
mod diagram;
mod findings;
mod lookups;
mod strips;
mod track;

use veglas_core::{ChangeSet, Checker, Footprint, Proposal, Report, Rules, Split, Verdict};
use veglas_nvdb::{ChangeSetFile, ProposalFile};
use veglas_words::{Against, Lang, Names};
use yew::prelude::*;

use self::{blockers::Blockers, diagram::Diagram};
pub use self::{diagram::Redraw, lookups::use_lookups, track::lock_strips};
use crate::{env::Env, nodes, shared::Shared, show, ui};

/// A report, with all that it was made from.
pub struct Judgement {
    pub checker: Checker,
    pub proposal: Shared<ProposalFile>,
    pub footprint: Footprint,
    pub report: Report,
    /// The locks are the source's, so they have pages to link to.
    pub is_live: bool,
}

impl Judgement {
    pub fn new(
        checker: Checker,
        proposal: Shared<ProposalFile>,
        is_live: bool,
        submitter: Option<&str>,
    ) -> Self {
        // Only a pre-lock makes the submitter matter.
        let proposal = match (&*proposal, submitter) {
            (ProposalFile::ChangeSet(file), Some(name)) if file.set.pre_lock.is_some() => {
                let mut file = file.clone();
                file.set.submitter = Some(name.into());
                Shared::new(ProposalFile::ChangeSet(file))
            }
            _ => proposal,
        };
        let footprint = checker.footprint(&*proposal);
        let report = checker.judge(Proposal::from(&*proposal), &footprint, &|_| false);
        Self { checker, proposal, footprint, report, is_live }
    }

    pub fn names(&self, lang: Lang) -> Names<'_> {
        Names::new(lang, &self.checker)
    }

    pub fn file(&self) -> Option<&ChangeSetFile> {
        self.proposal.change_set()
    }

    pub fn set(&self) -> Option<&ChangeSet> {
        self.file().map(|file| &file.set)
    }

    pub fn split(&self, most_objects: Option<usize>) -> Option<Split> {
        Some(self.checker.split_judged(self.set()?, &self.footprint, &self.report, most_objects))
    }
}

#[derive(Properties, PartialEq)]
pub struct JudgementProps {
    pub judgement: Shared<Judgement>,
}

/// `subject` names what was judged, and `more` goes on after the headline. `is_pretence` says that a
/// real file is judged against invented locks.
pub fn verdict(
    env: &Env,
    judgement: &Judgement,
    against: &Against,
    subject: &str,
    more: &str,
    is_pretence: bool,
) -> Html {
    let (lang, report) = (env.lang, &judgement.report);
    let status = judgement.file().and_then(|file| file.status.as_ref());
    let mut grounds = lang.grounds(report, against);
    if judgement.is_live
        && judgement.checker.rules == Rules::Veglas
        && judgement.file().is_some()
        && !report.gaps.is_empty()
    {
        grounds.push(lang.pick(
            "The engine knows only what has been imported or registered in it, and rejects a set with a gap.",
            "Motoren kjenner bare det som er importert eller registrert i den, og avviser et sett som ikke kan sjekkes fullt ut.",
        ).into());
    }
    grounds.extend(is_pretence.then(|| {
        lang.pick(
            "These locks are invented. To know about NVDB, add its lock list.",
            "Disse låsene er oppdiktet. Legg til låslisten fra NVDB for å få svar som gjelder der.",
        )
        .into()
    }));
    let tone = match report.verdict {
        Verdict::Clear if is_pretence => ui::Tone::Neutral,
        verdict => verdict.into(),
    };
    ui::all(nodes![
        status.map(|status| ui::note(ui::Tone::Neutral, lang.file_status(status).into())),
        ui::banner(
            tone,
            format!("{} {more}", lang.headline(report, against)).trim_end(),
            nodes![ui::tag(
                "p",
                "",
                nodes![ui::tag("b", "", nodes![subject]), ": ", grounds.join(" ")]
            ),]
        ),
    ])
}

pub fn diagram(judgement: &Shared<Judgement>, on_redraw: Option<Callback<Redraw>>) -> Html {
    show!(Diagram { judgement: judgement.clone(), on_redraw })
}

/// Rejections, gaps and blockers.
pub fn details(env: &Env, judgement: &Shared<Judgement>) -> Html {
    ui::all(nodes![
        findings::findings(env.lang, &judgement.report),
        show!(Blockers { judgement: judgement.clone() })
    ])
}
