//! A change set's parts: what can go now, and what waits for whom.

use veglas_app::{judgement::Judgement, sending::Submission};
use veglas_core::{Certainty, Part};
use veglas_words::t;
use yew::prelude::*;

use super::TrialMark;
use crate::{
    browser,
    components::{Badge, Button, Card, Field, Note, ShowMore, ShowRows, nothing, use_more},
    shared::Shared,
    state::{ContentsAction, Tone, use_contents_state, use_lang},
};

/// A part, as the one who shows [`Parts`] gets it.
pub struct NumberedPart {
    /// From 1.
    pub number: usize,
    pub part: Part,
}

#[derive(Properties, PartialEq)]
pub struct PartsProps {
    pub judgement: Shared<Judgement>,
    pub whole: Submission,
    /// Draws what can be done with a part, beside downloading it.
    #[prop_or_default]
    pub part_action: Option<Callback<NumberedPart, Html>>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Parts(PartsProps { judgement, whole, part_action, children }: &PartsProps) -> Html {
    let lang = use_lang();
    let state = use_contents_state();
    let (cap, most) = (&state.cap, state.most_objects());
    let split = use_memo((judgement.clone(), most), |(judgement, most)| {
        judgement.assessment.split(*most).map(Shared::new)
    });
    let (shown, more) = use_more(split.iter().flat_map(|split| split.named()).count(), 12);
    let (Some(set), Some(split)) = (judgement.set(), &*split) else { return nothing() };

    let entry = |(number, (name, part)): (usize, (String, &Part))| {
        let prefix = if judgement.is_trial { "example-" } else { "" };
        let file = format!("{prefix}{name}.{}", whole.extension());
        let download = Callback::from({
            let (file, submission) = (file.clone(), whole.part(&part.objects));
            move |()| browser::download(&file, &submission.text())
        });
        html! {
            <li key={name}>
                <div>
                    <Badge tone={tone(judgement, part)}>{ lang.part_label(part, judgement.report()) }</Badge>
                    { " " }
                    <ShowRows
                        of={Shared::from(judgement.proposal.clone())}
                        rows={part.objects.clone()}
                        label={t!(lang, "part-size", number = number, objects = part.objects.len())}
                        about={t!(lang, "part-number", number = number)}
                    />
                    if part.needs_attention || !part.locks.is_empty() {
                        <p class="hint">{ t!(lang, "part-state", state = lang.part(part)) }</p>
                    }
                </div>
                <div class="row">
                    <Button label={t!(lang, "download")} about={file} onclick={download} />
                    { part_action.as_ref().map(|draw| draw.emit(NumberedPart { number, part: part.clone() })) }
                </div>
            </li>
        }
    };
    html! {
        <Card title={t!(lang, "parts-title")}>
            if judgement.is_trial {
                <TrialMark />
            }
            if judgement.report().verdict.is_clear() && split.now().len() == 1 {
                <p>{ t!(lang, "parts-all") }</p>
            } else {
                <ul class="entries">{ for (1..).zip(split.named()).take(shown).map(entry) }</ul>
                <ShowMore ..more />
                for warning in lang.split_warnings(set) {
                    <p class="hint">{ warning }</p>
                }
            }
            <details>
                <summary>{ t!(lang, "parts-limit") }</summary>
                <div class="short">
                    <Field label={t!(lang, "parts-cap")} value={cap} oninput={state.dispatcher().to_callback().reform(ContentsAction::SetCap)} />
                </div>
            </details>
            if most.is_none() && !cap.trim().is_empty() {
                <Note tone={Tone::Failed}>{ t!(lang, "parts-bad-cap") }</Note>
            }
            { children.clone() }
        </Card>
    }
}

fn tone(judgement: &Judgement, part: &Part) -> Tone {
    let blocks = |id: &_| {
        judgement.report().conflict(*id).is_some_and(|it| it.certainty == Certainty::Blocks)
    };
    match part.locks.as_slice() {
        _ if part.needs_attention => Tone::Doubt,
        [] if judgement.is_trial => Tone::Neutral,
        [] => Tone::Good,
        locks if locks.iter().any(blocks) => Tone::Blocked,
        _ => Tone::Doubt,
    }
}
