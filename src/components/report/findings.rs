//! Rejections and gaps, each with what to do about it.

use veglas_core::ObjectRef;
use veglas_words::{Finding, t};
use yew::prelude::*;

use super::JudgementProps;
use crate::{
    components::{Card, IdList, ShowRows, nothing},
    shared::Shared,
    state::use_lang,
};

#[component]
pub fn Findings(JudgementProps { judgement }: &JudgementProps) -> Html {
    let (lang, report) = (use_lang(), judgement.report());
    let finding = |Finding { what, remedy },
                   code: Option<&str>,
                   objects: &[ObjectRef],
                   concerns: &[String]| {
        html! {
            <article class="finding">
                <h3>{ &what }{ " " } if let Some(code) = code { <code>{ code }</code> }</h3>
                <p>{ remedy }</p>
                if !concerns.is_empty() {
                    <div class="hint">{ t!(lang, "report-concerns") }{ " " }<IdList ids={concerns.to_vec()} /></div>
                }
                if !objects.is_empty() {
                    <p><ShowRows of={Shared::from(judgement.proposal.clone())} rows={objects.iter().map(|it| it.index).collect::<Vec<_>>()} about={what} /></p>
                }
            </article>
        }
    };
    html! {
        <>
            if !report.rejections.is_empty() {
                <Card title={t!(lang, "report-rejections")}>
                    for it in &report.rejections {
                        { finding(lang.rejection(it.reason), it.code, &it.objects, &it.related) }
                    }
                </Card>
            }
            if !report.gaps.is_empty() {
                <Card title={t!(lang, "report-gaps")}>
                    for it in &report.gaps {
                        { finding(lang.gap(it.reason), None, &it.objects, &it.missing) }
                    }
                </Card>
            }
            { nothing() }
        </>
    }
}
