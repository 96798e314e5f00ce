//! Ways to get a proposed lock granted, and whom it would hold up.

use veglas_app::{
    waiting::outline,
    workbench::{Action, Body},
};
use veglas_core::Scope;
use veglas_words::{Names, t};
use yew::prelude::*;

use super::outcome::JudgedProps;
use crate::{components::*, state::*};

#[component]
pub fn LockAdvice(props: &JudgedProps) -> Html {
    let JudgedProps { proposed, judgement } = props;
    let (lang, workbench, assessment, id) =
        (use_lang(), use_workbench(), &judgement.assessment, proposed.id);
    let Some(scope) = assessment.lock() else { return nothing() };

    let has_conflicts = !judgement.report().conflicts.is_empty();
    let free = has_conflicts.then(|| assessment.free()).flatten();
    let secondary = has_conflicts.then(|| assessment.free_as_secondary()).flatten();
    let pieces = scope.has_too_many_sequences().then(|| scope.within_limit());
    let take = |scope: &Scope| {
        let body = Body::Form(scope.into());
        dispatch(&workbench, move |()| Action::SetBody(id, body.clone()))
    };
    let cut = |pieces: &[Scope]| {
        let name = |nth: usize| t!(lang, "lock-piece", number = nth, total = pieces.len());
        let locks: Vec<_> = (1..).map(name).zip(pieces.iter().cloned()).collect();
        dispatch(&workbench, move |()| Action::Derive { from: id, locks: locks.clone() })
    };
    html! {
        <>
            if free.is_some() || secondary.is_some() || pieces.is_some() {
                <Card title={t!(lang, "advice-title")}>
                    if judgement.is_trial {
                        <TrialMark />
                    }
                    <ul class="entries">
                        if let Some(free) = free {
                            <li>
                                <div>{ t!(lang, "advice-free", places = Names::new(lang, judgement.evidence()).places(&free.scope().stretches, 4)) }</div>
                                <Button label={t!(lang, "advice-trim")} onclick={take(free.scope())} />
                            </li>
                        }
                        if let Some(secondary) = secondary {
                            <li>
                                <div>{ t!(lang, "advice-secondary") }</div>
                                <Button label={t!(lang, "advice-make-secondary")} onclick={take(secondary.scope())} />
                            </li>
                        }
                        if let Some(pieces) = pieces {
                            <li>
                                <div><Note tone={Tone::Doubt}>{ lang.too_many_sequences(scope.sequences().len()) }</Note></div>
                                <Button label={t!(lang, "advice-cut", locks = pieces.len())} onclick={cut(&pieces)} />
                            </li>
                        }
                    </ul>
                </Card>
            }
            <HeldUp ..props.clone() />
        </>
    }
}

#[component]
fn HeldUp(JudgedProps { judgement, .. }: &JudgedProps) -> Html {
    let (lang, live, waiting) = (use_lang(), use_live(), use_waiting(judgement.is_live));
    let contents =
        use_waiting_contents(&waiting, &[]).value.filter(|contents| !contents.sets.is_empty());
    let (Some(scope), Some(contents), Some(waiting)) =
        (judgement.assessment.lock(), contents, waiting.value)
    else {
        return nothing();
    };
    let ids = contents.held_up_by(&live.evidence, scope);
    html! {
        <Card title={t!(lang, "held-up-title")}>
            <p class="hint">{ t!(lang, "held-up-count", found = ids.len(), sets = contents.sets.len()) }</p>
            <ul class="entries">
                for set in waiting.iter().filter(|set| ids.contains(&set.id.as_str())) {
                    <WaitingEntry key={set.id.as_str()} set={outline(set)} />
                }
            </ul>
        </Card>
    }
}
