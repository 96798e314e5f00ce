//! Submitting a set under the user's own lock, which would otherwise block it.

use veglas_api::Fate;
use veglas_app::{judgement::Judgement, repeats::Outgoing, sending::Submission};
use veglas_core::LockId;
use veglas_words::t;
use yew::prelude::*;

use super::{Checkbox, Look, Note, SubmitButton, nothing};
use crate::{
    shared::Shared,
    state::{Tone, use_lang, use_live},
};

const MOST_OFFERED: usize = 3;

#[derive(Properties, PartialEq)]
pub struct UnderOwnLockProps {
    pub judgement: Shared<Judgement>,
    pub whole: Submission,
    /// What to compare with the user's other sets.
    pub outgoing: Outgoing,
    /// Is given the set with the lock named in it.
    pub onsubmit: Callback<Submission>,
}

/// A button for each of the user's locks that is in the set's way. A set can name only one.
#[component]
pub fn UnderOwnLock(
    UnderOwnLockProps { judgement, whole, outgoing, onsubmit }: &UnderOwnLockProps,
) -> Html {
    let (lang, live, is_released) = (use_lang(), use_live(), use_state(|| true));
    let report = judgement.report();
    let own = report.conflicts.iter().filter(|it| {
        report.pre_lock.is_none() && live.holds(&it.lock) && live.may_act_on(&it.lock)
    });
    let button = |id: LockId| {
        let label = t!(lang, "under-lock", id = id);
        let others: Vec<_> =
            report.conflicts.iter().map(|it| it.lock_id).filter(|other| *other != id).collect();
        let is_clear = others.is_empty() && report.gaps.is_empty() && report.rejections.is_empty();
        let (whole, keeps_lock) = (whole.clone(), !*is_released);
        let onconfirm = onsubmit.filter_reform(move |_: String| whole.under(id, keeps_lock));
        html! {
            <SubmitButton look={Look::primary_if(is_clear)} question={format!("{label}?")} {label} outgoing={outgoing.clone()} onconfirm={move |reason| { onconfirm.emit(reason); }}>
                <p>{ t!(lang, "under-lock-effect") }</p>
                if matches!(outgoing, Outgoing::Registered(_)) {
                    <p>{ t!(lang, "under-lock-replaces") }</p>
                }
                if !others.is_empty() {
                    <Note tone={Tone::Blocked}>{ lang.fate(&Fate::Waits(others)) }</Note>
                } else if !is_clear {
                    <Note tone={Tone::Doubt}>{ t!(lang, "submit-not-clear") }</Note>
                }
                <Checkbox label={t!(lang, "under-lock-release")} checked={*is_released} onchange={is_released.setter().to_callback()} />
            </SubmitButton>
        }
    };
    html! { <>{ for own.take(MOST_OFFERED).map(|it| button(it.lock_id)) }{ nothing() }</> }
}
