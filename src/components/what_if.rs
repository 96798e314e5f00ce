use veglas_app::waiting::Fate;
use veglas_core::LockId;
use veglas_words::{Lang, t};
use yew::prelude::*;

use super::{Badge, LoadStatus, PartialViewHint, WaitingEntry};
use crate::state::{Tone, use_lang, use_live, use_waiting, use_waiting_contents};

#[derive(Properties, PartialEq)]
pub struct WhatIfProps {
    pub released: Vec<LockId>,
}

/// What would move if some locks were released.
#[component]
pub fn WhatIf(WhatIfProps { released }: &WhatIfProps) -> Html {
    let (lang, live, waiting) = (use_lang(), use_live(), use_waiting(true));
    let contents = use_waiting_contents(&waiting, Some(released));
    let fates = (contents.shown().zip(waiting.value.as_ref()))
        .map(|(contents, waiting)| contents.what_if(&live, waiting, released));
    html! {
        <>
            <LoadStatus state={contents.state()} />
            if let Some(fates) = fates {
                if fates.is_empty() {
                    <p>{ t!(lang, "what-if-nothing") }</p>
                } else {
                    <p>{ t!(lang, "what-if-total", runs = fates.iter().filter(|(_, fate)| *fate == Fate::Runs).count(), sets = fates.len()) }</p>
                }
                <ul class="entries">
                    for (set, fate) in fates {
                        <WaitingEntry key={set.id.as_str()} set={set.clone()}>{ badge(lang, &fate) }</WaitingEntry>
                    }
                </ul>
                <PartialViewHint />
            }
        </>
    }
}

fn badge(lang: Lang, fate: &Fate) -> Html {
    let (tone, text) = match fate {
        Fate::Runs => (Tone::Good, t!(lang, "what-if-runs")),
        Fate::MayRun => (Tone::Doubt, t!(lang, "what-if-may-run")),
        Fate::Waits(locks) => {
            (Tone::Blocked, t!(lang, "what-if-waits", blockers = lang.locks(locks)))
        }
        Fate::Rejected => (Tone::Failed, t!(lang, "verdict-rejected")),
    };
    html! { <Badge {tone}>{ text }</Badge> }
}
