use std::rc::Rc;

use veglas_api::History;
use veglas_app::{
    judgement::Judgement,
    parts::Wholes,
    waiting::{Holdup, waited},
};
use veglas_core::{Lock, Split};
use veglas_nvdb::{ChangeSetSummary, Progress};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{Banner, Note, PartOf, WholeProgress},
    shared::Shared,
    state::{Tone, use_lang, use_live, use_road_names},
};

#[derive(Properties, PartialEq)]
pub struct LeadProps {
    pub set: ChangeSetSummary,
    pub history: Option<History>,
    /// These two are for a set that may yet run.
    pub judgement: Option<Shared<Judgement>>,
    pub split: Option<Shared<Split>>,
    pub wholes: Rc<Wholes>,
}

/// How it stands in words, with NVDB's codes beside them.
#[component]
pub fn Lead(LeadProps { set, history, judgement, split, wholes }: &LeadProps) -> Html {
    let (lang, live, status) = (use_lang(), use_live(), &set.status);
    let holdup = Holdup::of(status, judgement.as_deref(), &live.evidence);
    use_road_names(holdup.sequences.iter().take(3).copied().collect());
    let headline = match status.blocking_locks.as_slice() {
        [] if wholes.is_replaced(set) => t!(lang, "set-replaced"),
        [] => lang.status(status),
        locks if holdup.blockers.is_empty() => {
            t!(lang, "status-waiting", cause = lang.locks(locks))
        }
        _ => live.names(lang).waiting(&holdup, split.as_deref()),
    };
    let retried =
        history.as_ref().filter(|history| history.attempts > 0 && !status.progress.has_ended());
    let waited = waited(status, live.now);
    let sentences = [
        lang.waiting_since(status, live.now).filter(|_| status.progress == Progress::Waiting),
        retried.map(|it| t!(lang, "set-attempts", attempts = it.attempts)),
        retried
            .and_then(|it| it.next_attempt)
            .map(|next| t!(lang, "set-next-attempt", time = browser::local_time(next))),
        (status.progress == Progress::Rejected).then(|| t!(lang, "set-nothing-written")),
        status.dry_run.then(|| t!(lang, "set-is-dry-run")),
        status.cancel_requested.then(|| t!(lang, "set-cancelling")),
    ];
    html! {
        <>
            <Banner tone={Tone::from(status)} {headline}>
                <p><code>{ status.codes(" · ") }</code>{ ". " }{ sentences.into_iter().flatten().collect::<Vec<_>>().join(" ") }</p>
                if let Some((whole, number)) = wholes.with_part(&set.id) {
                    <p><PartOf whole={whole.clone()} {number} /></p>
                    <WholeProgress whole={whole.clone()} />
                }
            </Banner>
            if status.progress == Progress::Waiting && waited >= Lock::PATIENCE {
                <Note tone={Tone::Doubt}>
                    if status.waits_for_lock() {
                        { t!(lang, "set-long-wait-for-lock") }
                    } else {
                        { t!(lang, "set-long-wait") }
                    }
                </Note>
            }
            if history.as_ref().is_some_and(|history| history.mutual_wait) {
                <Note tone={Tone::Doubt}>{ t!(lang, "mutual-wait") }</Note>
            }
        </>
    }
}
