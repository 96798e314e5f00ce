//! Rejections and gaps, each with what to do about it.

use veglas_core::{Gap, ObjectRef, Rejection, Report};
use veglas_words::{Lang, Noun, say};
use yew::prelude::*;

use crate::{nodes, ui};

/// The rest are in the JSON report.
const MOST_NAMES: usize = 2000;

pub fn findings(lang: Lang, report: &Report) -> Html {
    let finding = |(what, remedy): (&str, &str),
                   code: Option<&str>,
                   objects: &[ObjectRef],
                   missing: &[String]| {
        let names = ui::code(&lang.some_of(objects.iter().map(|object| &object.name), MOST_NAMES));
        ui::tag(
            "article",
            "finding",
            nodes![
                ui::tag("h3", "", nodes![what, " ", code.map(ui::code)]),
                ui::text(remedy),
                (!missing.is_empty()).then(|| ui::hint(&say!(
                    lang,
                    "Concerns: {}",
                    "Gjelder: {}",
                    lang.some_of(missing.iter(), 100)
                ))),
                if objects.len() > 5 {
                    ui::details(&lang.count(objects.len(), Noun::Object), names)
                } else {
                    names
                },
            ],
        )
    };
    let rejection =
        |it: &Rejection| finding(lang.rejection(it.reason), it.code, &it.objects, &it.related);
    let gap = |it: &Gap| finding(lang.gap(it.reason), None, &it.objects, &it.missing);
    let card =
        |title, findings: Vec<Html>| (!findings.is_empty()).then(|| ui::card(title, findings));
    ui::all(nodes![
        card(
            lang.pick("Why it would be rejected", "Hvorfor det vil bli avvist"),
            report.rejections.iter().map(rejection).collect()
        ),
        card(
            lang.pick("What could not be checked", "Hva som ikke kunne sjekkes"),
            report.gaps.iter().map(gap).collect()
        ),
    ])
}
