//! A verdict on the screen: the sentence, then the picture, then the tables.

mod blockers;
mod diagram;
mod findings;
mod strips;

use std::rc::Rc;

use veglas_core::{Checker, Footprint, Proposal, Report};
use veglas_nvdb::ProposalFile;
use veglas_words::{Against, Lang, Names};
use yew::prelude::*;

pub use self::diagram::Redraw;
use self::{blockers::Blockers, diagram::Diagram, findings::Findings};
use crate::{
    env::use_env,
    shared::Shared,
    ui::{self, Tone},
};

/// A report, with all that it was made from.
pub struct Judgement {
    pub checker: Shared<Checker>,
    pub proposal: Shared<ProposalFile>,
    pub footprint: Footprint,
    pub report: Report,
}

impl Judgement {
    pub fn new(checker: Shared<Checker>, proposal: Shared<ProposalFile>) -> Self {
        let footprint = checker.footprint(&*proposal);
        let report = checker.judge(Proposal::from(&*proposal), &footprint, &|_| false);
        Self { checker, proposal, footprint, report }
    }

    pub fn names(&self, lang: Lang) -> Names<'_> {
        Names { lang, catalogue: &self.checker.catalogue }
    }
}

#[derive(Properties, PartialEq)]
pub struct JudgementProps {
    pub judgement: Shared<Judgement>,
}

#[derive(Properties, PartialEq)]
pub struct ReportProps {
    pub judgement: Shared<Judgement>,
    pub against: Rc<Against>,
    /// Lets the user drag a proposed lock's stretches on the diagram.
    #[prop_or_default]
    pub on_redraw: Option<Callback<Redraw>>,
}

#[component]
pub fn ReportView(ReportProps { judgement, against, on_redraw }: &ReportProps) -> Html {
    let lang = use_env().lang;
    let report = &judgement.report;
    let tone = Tone::from(report.verdict);
    let status = match &*judgement.proposal {
        ProposalFile::ChangeSet(file) => file.status.as_ref(),
        ProposalFile::Lock(_) => None,
    };
    html! {
        <>
            { for status.map(|status| ui::note(Tone::Neutral, lang.file_status(status).into())) }
            <section class={classes!("verdict", tone.class())} part="verdict" role="status">
                { tone.icon() }
                <div>
                    <h2>{ lang.headline(report, against) }</h2>
                    <p>{ lang.grounds(report, against).join(" ") }</p>
                </div>
            </section>
            <Diagram {judgement} on_redraw={on_redraw.clone()} />
            <Findings {judgement} />
            <Blockers {judgement} />
        </>
    }
}
