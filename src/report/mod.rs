//! A verdict on the screen: the sentence, what is wrong or unknown, the picture, then the tables.

mod blockers;
mod diagram;
mod event;
mod findings;
mod judgement;
mod lookups;
mod strips;
mod track;

use veglas_core::Rules;
use veglas_words::{Against, Lang, say};
use yew::prelude::*;

use self::{blockers::Blockers, diagram::Diagram};
pub use self::{
    diagram::Redraw, event::use_verdict_event, findings::findings, judgement::Judgement,
    lookups::use_lookups, track::lock_strips,
};
use crate::{env::Env, nodes, shared::Shared, show, ui};

#[derive(Properties, PartialEq)]
pub struct JudgementProps {
    pub judgement: Shared<Judgement>,
}

/// `subject` names what was judged, and `more` goes on after the headline.
pub fn verdict(
    env: &Env,
    judgement: &Judgement,
    against: &Against,
    subject: &str,
    more: &str,
) -> Html {
    let (lang, report) = (env.lang, judgement.report());
    let status = judgement.file().and_then(|file| file.status.as_ref());
    let mut grounds = lang.grounds(report, against);
    if judgement.is_live
        && judgement.evidence().rules() == Rules::Veglas
        && judgement.file().is_some()
        && report.gaps.iter().any(|gap| !gap.objects.is_empty())
    {
        grounds.push(lang.pick(
            "The engine knows only what has been imported or registered in it, and rejects a set with a gap.",
            "Motoren kjenner bare det som er importert eller registrert i den, og avviser et sett som ikke kan sjekkes fullt ut.",
        ).into());
    }
    if report.example
        && judgement.evidence().rules() == Rules::Veglas
        && !report.conflicts.is_empty()
    {
        grounds.push(lang.pick(
            "This follows Veglås's own rules. Dropped files follow NVDB's, where it can be unknown whether a lock blocks.",
            "Dette følger Veglås' egne regler. Filer du slipper inn, følger NVDBs, der det kan være uvisst om en lås blokkerer.",
        ).into());
    }
    grounds.extend(judgement.is_trial.then(|| {
        lang.pick(
            "These locks are invented. To know about NVDB, add its lock list.",
            "Disse låsene er oppdiktet. Legg til låslisten fra NVDB for å få svar som gjelder der.",
        )
        .into()
    }));
    let mut headline = format!("{} {more}", lang.headline(report, against));
    if judgement.is_trial {
        headline = say!(lang, "In the example only. {headline}", "Bare i eksempelet. {headline}");
    }
    let is_promise = judgement.is_trial && report.verdict.is_clear();
    let tone = if is_promise { ui::Tone::Neutral } else { report.verdict.into() };
    ui::all(nodes![
        status.map(|status| ui::note(ui::Tone::Neutral, lang.file_status(status).into())),
        ui::banner(
            tone,
            headline.trim_end(),
            nodes![ui::tag(
                "p",
                "",
                nodes![ui::tag("b", "", nodes![subject]), ": ", grounds.join(" ")]
            ),]
        ),
    ])
}

/// For each result of a [trial](Judgement::is_trial).
pub fn example_mark(lang: Lang) -> Html {
    let text = lang.pick("Judged against invented locks", "Vurdert mot oppdiktede låser");
    ui::tag("p", "", nodes![ui::badge(ui::Tone::Neutral, text)])
}

pub fn diagram(judgement: &Shared<Judgement>, on_redraw: Option<Callback<Redraw>>) -> Html {
    show!(Diagram { judgement: judgement.clone(), on_redraw })
}

pub fn blockers(judgement: &Shared<Judgement>) -> Html {
    show!(Blockers { judgement: judgement.clone() })
}
