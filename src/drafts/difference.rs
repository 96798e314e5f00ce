//! What differs between two versions of a draft, by object, type and stretch.

use veglas_core::Order;
use veglas_nvdb::{Input, ProposalFile};
use veglas_words::{Lang, say};
use yew::prelude::*;

use crate::{nodes, ui};

const MOST_SHOWN: usize = 30;

/// A draft's parts, each with what it is about and its text without white space.
fn parts(lang: Lang, (name, text): (&str, &str)) -> Vec<(String, String)> {
    let compact = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut parts = vec![(lang.pick("Name", "Navn").to_owned(), name.to_owned())];
    let rest = lang.pick("The rest of the file", "Resten av filen").to_owned();
    match Input::from_text(text).and_then(|input| input.proposal()) {
        Ok(ProposalFile::Lock(scope)) => {
            parts.extend(scope.network.then(|| {
                (lang.pick("Network lock", "Vegnettlås").into(), lang.pick("yes", "ja").into())
            }));
            parts.extend(
                scope
                    .types
                    .iter()
                    .map(|it| (format!("Type {}", it.type_id), lang.mode(it.judged_mode()).into())),
            );
            parts.extend(scope.stretches.iter().map(|it| {
                (say!(lang, "Link sequence {}", "Veglenkesekvens {}", it.sequence), it.to_string())
            }));
        }
        Ok(ProposalFile::ChangeSet(file)) => {
            let objects = file.set.changes.iter().zip(&file.layout.objects);
            parts.extend(objects.map(|(change, span)| {
                (
                    format!("{} {}", lang.operation(change.operation), change.target),
                    compact(&text[span.clone()]),
                )
            }));
            parts.push((rest, compact(&veglas_nvdb::Cut::new(text, &file).without_objects())));
        }
        Err(_) => parts.push((rest, compact(text))),
    }
    parts.order_distinct();
    parts
}

/// Each is a name and a text.
pub fn difference(lang: Lang, mine: (&str, &str), theirs: (&str, &str)) -> Html {
    let (mine, theirs) = (parts(lang, mine), parts(lang, theirs));
    let only = |these: &[(String, String)], those: &[(String, String)], is_mine| {
        these
            .iter()
            .filter(|part| those.binary_search(part).is_err())
            .map(|(about, text)| (about.clone(), is_mine, text.clone()))
            .collect::<Vec<_>>()
    };
    let mut differing = [only(&mine, &theirs, true), only(&theirs, &mine, false)].concat();
    differing.order_with(|a, b| a.0.cmp(&b.0));
    let entry = |same: &[(String, bool, String)]| {
        let side = |is_mine| {
            same.iter()
                .filter(|part| part.1 == is_mine)
                .map(|part| part.2.as_str())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (mine, theirs) = (side(true), side(false));
        let line = |label: &str, text: &str, other: &str| {
            ui::tag("p", "", nodes![label, ui::code(&around_difference(text, other))])
        };
        (
            nodes![
                ui::tag("b", "", nodes![&same[0].0]),
                line(lang.pick("Mine: ", "Mitt: "), &mine, &theirs),
                line(lang.pick("Theirs: ", "Deres: "), &theirs, &mine)
            ],
            Vec::new(),
        )
    };
    let by_part: Vec<_> = differing.chunk_by(|a, b| a.0 == b.0).collect();
    let more = by_part.len().saturating_sub(MOST_SHOWN);
    ui::all(nodes![
        by_part
            .is_empty()
            .then(|| ui::text(lang.pick("The two say the same.", "De to sier det samme."))),
        ui::entries(by_part.into_iter().take(MOST_SHOWN).map(entry).collect()),
        (more > 0).then(|| ui::hint(&say!(
            lang,
            "And {more} more differences.",
            "Og {more} forskjeller til."
        ))),
    ])
}

/// The part of `text` from a little before it parts from `other`.
fn around_difference(text: &str, other: &str) -> String {
    let same =
        text.chars().zip(other.chars()).take_while(|(a, b)| a == b).count().saturating_sub(30);
    let shown: String = text.chars().skip(same).take(140).collect();
    let dots = |cut: bool| if cut { "…" } else { "" };
    if text.is_empty() {
        "–".into()
    } else {
        format!("{}{shown}{}", dots(same > 0), dots(text.chars().count() > same + 140))
    }
}
