//! Rejections and gaps, each with what to do about it.

use veglas_core::ObjectRef;
use veglas_words::{Finding, Lang, t};
use yew::prelude::*;

use super::JudgementProps;
use crate::{
    components::{Card, nothing},
    state::use_lang,
};

/// The rest are in the JSON report.
const MOST_NAMES: usize = 2000;

#[component]
pub fn Findings(JudgementProps { judgement }: &JudgementProps) -> Html {
    let (lang, report) = (use_lang(), judgement.report());
    html! {
        <>
            if !report.rejections.is_empty() {
                <Card title={t!(lang, "report-rejections")}>
                    for it in &report.rejections {
                        { finding(lang, lang.rejection(it.reason), it.code, &it.objects, &it.related) }
                    }
                </Card>
            }
            if !report.gaps.is_empty() {
                <Card title={t!(lang, "report-gaps")}>
                    for it in &report.gaps {
                        { finding(lang, lang.gap(it.reason), None, &it.objects, &it.missing) }
                    }
                </Card>
            }
            { nothing() }
        </>
    }
}

fn finding(
    lang: Lang,
    Finding { what, remedy }: Finding,
    code: Option<&str>,
    objects: &[ObjectRef],
    concerns: &[String],
) -> Html {
    let names = html! { <code>{ lang.some_of(objects.iter().map(|object| &object.name), MOST_NAMES) }</code> };
    html! {
        <article class="finding">
            <h3>{ what }{ " " } if let Some(code) = code { <code>{ code }</code> }</h3>
            <p>{ remedy }</p>
            if !concerns.is_empty() {
                <p class="hint">{ t!(lang, "report-concerns", ids = lang.some_of(concerns.iter(), 100)) }</p>
            }
            if objects.len() > 5 {
                <details><summary>{ t!(lang, "count-objects", objects = objects.len()) }</summary>{ names }</details>
            } else {
                { names }
            }
        </article>
    }
}
