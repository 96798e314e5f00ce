//! What a release or a change would do to the sets that wait.

use veglas_api::{Fate, Forecast};
use veglas_core::LockId;
use veglas_words::t;
use yew::prelude::*;

use super::{Badge, LoadStatus, Note, ShowMore, WaitingEntry, use_more};
use crate::{
    shared::Shared,
    state::{Follow, Tone, use_lang, use_live, use_load, use_waiting, use_waiting_contents},
};

/// So that a dialog's buttons stay in view.
const AT_FIRST: usize = 5;

#[derive(Properties, PartialEq)]
pub struct WhatIfProps {
    pub released: Vec<LockId>,
}

#[component]
pub fn WhatIf(WhatIfProps { released }: &WhatIfProps) -> Html {
    let live = use_live();
    let can_ask = live.capabilities.lock_changes;
    let asked =
        use_load(can_ask.then(|| released.clone()), Follow::Everything, async |source, locks| {
            source.client.forecast_release(locks).await
        });
    let waiting = use_waiting(!can_ask);
    let contents = use_waiting_contents(&waiting, released);
    let estimated = use_memo(
        (contents.current().cloned().zip(waiting.value), released.clone(), live.revision),
        |(read, released, _)| {
            read.as_ref().map(|(contents, waiting)| {
                Shared::new(contents.forecast(&live.evidence, waiting, released))
            })
        },
    );
    html! {
        <>
            <LoadStatus state={if can_ask { asked.current_state() } else { contents.current_state() }} />
            if let Some(forecast) = asked.current().or((*estimated).as_ref()) {
                <ForecastView {forecast} />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ForecastProps {
    pub forecast: Shared<Forecast>,
}

/// Harm comes first.
#[component]
pub fn ForecastView(ForecastProps { forecast }: &ForecastProps) -> Html {
    let lang = use_lang();
    let (shown, more) = use_more(forecast.sets.len(), AT_FIRST);
    let mut sets: Vec<_> = forecast.sets.iter().collect();
    sets.sort_by_key(|it| &it.fate);
    let count = |is_it: fn(&Fate) -> bool| sets.iter().filter(|it| is_it(&it.fate)).count();
    let (rejected, held_up) = (
        count(|it| matches!(it, Fate::Rejected | Fate::RejectedWhenStarted)),
        count(|it| matches!(it, Fate::HeldUp(_))),
    );
    let tone = |fate: &Fate| match fate {
        Fate::Runs => Tone::Good,
        Fate::MayRun => Tone::Doubt,
        Fate::Waits(_) | Fate::HeldUp(_) => Tone::Blocked,
        Fate::Rejected | Fate::RejectedWhenStarted => Tone::Failed,
    };
    html! {
        <>
            if rejected > 0 {
                <Note tone={Tone::Failed}>{ t!(lang, "what-if-warning", sets = rejected) }</Note>
            }
            if held_up > 0 {
                <Note tone={Tone::Doubt}>{ t!(lang, "what-if-holds-up", sets = held_up) }</Note>
            }
            <p>
                if !sets.is_empty() {
                    { t!(lang, "what-if-total", runs = count(|it| *it == Fate::Runs), sets = sets.len()) }
                } else if forecast.sees_all {
                    { t!(lang, "what-if-none") }
                } else {
                    { t!(lang, "what-if-nothing") }
                }
            </p>
            <ul class="entries">
                for it in &sets[..shown] {
                    <WaitingEntry key={it.set.change_set.as_str()} set={it.set.clone()}>
                        <Badge tone={tone(&it.fate)}>{ lang.fate(&it.fate) }</Badge>
                    </WaitingEntry>
                }
            </ul>
            <ShowMore ..more />
            if let Some(limit) = lang.forecast_limit(forecast) {
                <p class="hint">{ limit }</p>
            }
        </>
    }
}
