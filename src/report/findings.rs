//! Rejections and gaps, each with what to do about it.

use veglas_core::{Gap, ObjectRef, Rejection};
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::JudgementProps;
use crate::{
    env::use_env,
    ui::{self, use_more},
};

#[component]
pub fn Findings(JudgementProps { judgement }: &JudgementProps) -> Html {
    let lang = use_env().lang;
    let report = &judgement.report;
    let names = |objects: &[ObjectRef]| {
        objects.iter().map(|object| object.name.clone()).collect::<Vec<_>>()
    };
    let rejection = |rejection: &Rejection| html!(<Finding text={lang.rejection(rejection.reason)} code={rejection.code} objects={names(&rejection.objects)} />);
    let gap = |gap: &Gap| html!(<Finding text={lang.gap(gap.reason)} objects={names(&gap.objects)} missing={gap.missing.clone()} />);
    html! {
        <>
            if !report.rejections.is_empty() {
                { ui::card(lang.pick("Why it would be rejected", "Hvorfor det vil bli avvist"), report.rejections.iter().map(rejection).collect()) }
            }
            if !report.gaps.is_empty() {
                { ui::card(lang.pick("What could not be checked", "Hva som ikke kunne sjekkes"), report.gaps.iter().map(gap).collect()) }
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct FindingProps {
    /// What it is, and the remedy.
    text: (&'static str, &'static str),
    #[prop_or_default]
    code: Option<&'static str>,
    objects: Vec<String>,
    #[prop_or_default]
    missing: Vec<String>,
}

#[component]
fn Finding(FindingProps { text: (what, remedy), code, objects, missing }: &FindingProps) -> Html {
    let lang = use_env().lang;
    let (shown, more) = use_more(objects.len(), 1000);
    html! {
        <article class="finding">
            <h3>{ *what }{ " " }{ for code.map(|code| html!(<code>{ code }</code>)) }</h3>
            <p>{ *remedy }</p>
            if !missing.is_empty() {
                { ui::hint(&say!(lang, "Concerns: {}", "Gjelder: {}", lang.some_of(missing.iter(), 100))) }
            }
            if !objects.is_empty() {
                <details open={objects.len() <= 5}>
                    <summary>{ lang.count(objects.len(), Noun::Object) }</summary>
                    <code>{ objects[..shown].join(", ") }</code>
                    { more }
                </details>
            }
        </article>
    }
}
