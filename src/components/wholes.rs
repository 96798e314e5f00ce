//! A set or a file that has been sent in parts.

use veglas_app::parts::{Parent, Whole};
use veglas_words::t;
use yew::prelude::*;

use super::{SetLink, nothing};
use crate::state::{use_lang, use_statuses, use_wholes};

#[derive(Properties, PartialEq)]
pub struct WholeProgressProps {
    pub whole: Whole,
}

/// `1,132 of 1,218 written`.
#[component]
pub fn WholeProgress(WholeProgressProps { whole }: &WholeProgressProps) -> Html {
    let (lang, wholes) = (use_lang(), use_wholes());
    let statuses =
        use_statuses(wholes.members(whole).iter().map(|member| member.id.to_owned()).collect());
    let Some(statuses) = statuses.current() else { return nothing() };
    if statuses.values().all(|status| status.dry_run) {
        return nothing();
    }
    let Some(written) = wholes.written(whole, |id| statuses.get(id)) else { return nothing() };
    html! {
        <p class="whole">
            <progress max={whole.objects.to_string()} value={written.to_string()} aria-hidden="true" />
            <b>{ t!(lang, "whole-written", written = written, total = whole.objects) }</b>
        </p>
    }
}

#[derive(Properties, PartialEq)]
pub struct PartOfProps {
    pub whole: Whole,
    /// From 1.
    pub number: usize,
}

/// `Part 2 of 3, from` and the set or the file.
#[component]
pub fn PartOf(PartOfProps { whole, number }: &PartOfProps) -> Html {
    let lang = use_lang();
    html! {
        <>
            { t!(lang, "part-from", number = number, total = whole.parts.len()) }{ " " }
            if let Parent::Set(id) = &whole.parent {
                <SetLink id={id.clone()} />
            } else if let Parent::File(name) = &whole.parent {
                { name }
            }
        </>
    }
}
