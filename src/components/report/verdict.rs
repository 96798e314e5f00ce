use veglas_app::judgement::Judgement;
use veglas_core::Rules;
use veglas_words::{Against, Lang, t};
use yew::prelude::*;

use crate::{
    components::{Badge, Banner, Note},
    shared::Shared,
    state::{Tone, use_lang},
};

#[derive(Properties, PartialEq)]
pub struct VerdictBannerProps {
    pub judgement: Shared<Judgement>,
    pub against: Against,
    /// The name of what was judged.
    pub subject: AttrValue,
    /// Goes on after the headline.
    pub advice: Option<String>,
}

#[component]
pub fn VerdictBanner(
    VerdictBannerProps { judgement, against, subject, advice }: &VerdictBannerProps,
) -> Html {
    let (lang, report) = (use_lang(), judgement.report());
    let trial = judgement.is_trial.then(|| t!(lang, "trial-only"));
    let headline: Vec<_> = [trial, Some(lang.headline(report, against)), advice.clone()]
        .into_iter()
        .flatten()
        .collect();
    let grounds = [lang.grounds(report, against), caveats(lang, judgement)].concat();
    // Green would promise something about the real road.
    let tone = if judgement.is_trial && report.verdict.is_clear() {
        Tone::Neutral
    } else {
        report.verdict.into()
    };
    html! {
        <>
            if let Some(status) = judgement.file().and_then(|file| file.status.as_ref()) {
                <Note>{ lang.file_status(status) }</Note>
            }
            <Banner {tone} headline={headline.join(" ")}>
                <p><b>{ subject }</b>{ ": " }{ grounds.join(" ") }</p>
            </Banner>
        </>
    }
}

fn caveats(lang: Lang, judgement: &Judgement) -> Vec<String> {
    let (report, mut sentences) = (judgement.report(), Vec::new());
    let has_own_rules = judgement.evidence().rules() == Rules::Veglas;
    if has_own_rules && judgement.is_live && report.gaps.iter().any(|gap| !gap.objects.is_empty()) {
        sentences.push(t!(lang, "caveat-engine-gap"));
    }
    if has_own_rules && report.example && !report.conflicts.is_empty() {
        sentences.push(t!(lang, "caveat-own-rules"));
    }
    if judgement.is_trial {
        sentences.push(t!(lang, "caveat-invented"));
    }
    sentences
}

/// For each result of a trial against the example.
#[component]
pub fn TrialMark() -> Html {
    let lang = use_lang();
    html! { <p><Badge>{ t!(lang, "trial-mark") }</Badge></p> }
}
