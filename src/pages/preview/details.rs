//! What stands under a verdict: where it is held up, what to do about it, and what is in it.

use std::{path::Path, rc::Rc};

use veglas_app::{
    contents::Contents,
    diagram::Redraw,
    judgement::Judgement,
    workbench::{Action, Body, Proposed},
};
use veglas_nvdb::read_stretches;
use veglas_words::t;
use yew::prelude::*;

use super::{
    lock_advice::LockAdvice, name_of, outcome::JudgedProps, sending::SubmitPart,
    validation::Validation,
};
use crate::{components::*, element::Shell, shared::Shared, state::*};

#[derive(Properties, PartialEq)]
pub struct DetailsProps {
    pub proposed: Proposed,
    /// `None` while there is no verdict. A lock form keeps its map then, to be drawn on.
    pub judgement: Option<Shared<Judgement>>,
    pub validation: Option<Validation>,
}

#[component]
pub fn Details(DetailsProps { proposed, judgement, validation }: &DetailsProps) -> Html {
    let (live, options, workbench) = (use_live(), use_options(), use_workbench());
    let text = Shared::from(use_memo(proposed.revision, |_| proposed.text().unwrap_or_default()));
    let (id, form) = (proposed.id, proposed.form());
    let onredraw = form.map(|_| {
        dispatch(&workbench, move |Redraw { old, new }| Action::Redraw { form: id, old, new })
    });
    let ondraw = form.map(|form| {
        let onchange = dispatch(&workbench, move |form| Action::SetBody(id, Body::Form(form)));
        editing(form, &onchange, |form, more: Vec<_>| form.add_stretches(&more))
    });
    let unjudged = form
        .filter(|_| judgement.is_none())
        .and_then(|it| read_stretches(&it.stretches).ok())
        .unwrap_or_default();
    let is_live =
        judgement.as_ref().map_or_else(|| live.judges(&workbench, proposed), |it| it.is_live);
    html! {
        <>
            <Whereabouts judgement={judgement.clone()} text={&text} subject={id.0.to_string()} {is_live} {onredraw} {ondraw} {unjudged} />
            if let Some(judgement) = judgement {
                if options.shell != Shell::ChangeSet {
                    if judgement.set().is_none() {
                        <LockAdvice proposed={proposed.clone()} {judgement} />
                    } else {
                        <SetAdvice proposed={proposed.clone()} {judgement} />
                    }
                }
                <Conflicts {judgement} />
                if judgement.set().is_some() {
                    <Objects proposed={proposed.clone()} {judgement} {text} validation={validation.clone()} />
                }
            }
        </>
    }
}

#[component]
fn SetAdvice(JudgedProps { proposed, judgement }: &JudgedProps) -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let Some(whole) = proposed.submission() else { return nothing() };
    let part_action = (judgement.is_live && live.is_ready()).then(|| {
        let proposed = proposed.clone();
        Callback::from(move |NumberedPart { number, part }| {
            html! {
                if !part.needs_attention {
                    <SubmitPart proposed={proposed.clone()} {number} {part} />
                }
            }
        })
    });
    let (is_known, name) = (judgement.report().gaps.is_empty(), name_of(proposed, lang));
    let name = if is_known {
        t!(lang, "pre-lock-name", name = name)
    } else {
        t!(lang, "pre-lock-partial-name", name = name)
    };
    let derive = dispatch(&workbench, {
        let (from, judgement) = (proposed.id, judgement.clone());
        move |()| Action::Derive {
            from,
            locks: judgement
                .assessment
                .pre_lock()
                .map(|lock| (name.clone(), lock))
                .into_iter()
                .collect(),
        }
    });
    html! {
        <Parts {judgement} {whole} {part_action}>
            if judgement.report().coverage.located > 0 {
                <p class="hint">
                    <Button look={Look::Quiet} label={t!(lang, "pre-lock-preview")} onclick={derive} />
                    if !is_known {
                        { " " }{ t!(lang, "pre-lock-partial") }
                    }
                </p>
            }
        </Parts>
    }
}

#[derive(Properties, PartialEq)]
struct ObjectsProps {
    proposed: Proposed,
    judgement: Shared<Judgement>,
    text: Shared<Rc<str>>,
    validation: Option<Validation>,
}

#[component]
fn Objects(ObjectsProps { proposed, judgement, text, validation }: &ObjectsProps) -> Html {
    let (lang, most) = (use_lang(), use_contents_state().most_objects());
    let contents =
        use_memo((judgement.clone(), most, validation.clone()), |(judgement, most, validation)| {
            let split = judgement.assessment.split(*most);
            let judged = split.as_ref().map(|split| (&judgement.assessment, split));
            let mut contents =
                Contents::new(Rc::clone(&judgement.proposal), judgement.evidence(), judged, None);
            validation.iter().for_each(|it| contents.add_notices(&it.status));
            contents
        });
    let name =
        Path::new(&name_of(proposed, lang)).with_extension("").to_string_lossy().into_owned();
    html! { <ContentsView key={proposed.id.0} contents={Shared::from(contents)} {text} is_live={judgement.is_live} is_trial={judgement.is_trial} {name} /> }
}
