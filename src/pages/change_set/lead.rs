use veglas_api::History;
use veglas_app::waiting::waited;
use veglas_core::Lock;
use veglas_nvdb::{Progress, Status};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{Banner, Note},
    state::{Tone, use_lang, use_live},
};

#[derive(Properties, PartialEq)]
pub struct LeadProps {
    pub status: Status,
    pub history: Option<History>,
}

/// Progress and reason in words, with NVDB's codes beside them.
#[component]
pub fn Lead(LeadProps { status, history }: &LeadProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let headline = match status.blocking_locks.as_slice() {
        [] => lang.status(status),
        locks => t!(lang, "status-waiting", cause = lang.locks(locks)),
    };
    let retried = history.as_ref().filter(|history| history.attempts > 0);
    let sentences = [
        retried.map(|it| t!(lang, "set-attempts", attempts = it.attempts)),
        retried
            .and_then(|it| it.next_attempt)
            .map(|next| t!(lang, "set-next-attempt", time = browser::local_time(next))),
        status.dry_run.then(|| t!(lang, "set-is-dry-run")),
        status.cancel_requested.then(|| t!(lang, "set-cancelling")),
    ];
    let waited = waited(status, live.now);
    html! {
        <>
            <Banner tone={Tone::from(status)} {headline}>
                <p><code>{ status.codes(" · ") }</code>{ ". " }{ sentences.into_iter().flatten().collect::<Vec<_>>().join(" ") }</p>
            </Banner>
            if status.progress == Progress::Waiting && waited >= Lock::PATIENCE {
                <Note tone={Tone::Doubt}>
                    if status.waits_for_lock() {
                        { t!(lang, "set-long-wait-for-lock", duration = lang.duration(waited)) }
                    } else {
                        { t!(lang, "set-long-wait", duration = lang.duration(waited)) }
                    }
                </Note>
            }
            if history.as_ref().is_some_and(|history| history.mutual_wait) {
                <Note tone={Tone::Doubt}>{ t!(lang, "mutual-wait") }</Note>
            }
        </>
    }
}
