//! What would move if some locks were released.

use veglas_core::{GapReason, LockId, Verdict};
use veglas_nvdb::ChangeSetSummary;
use veglas_words::{Noun, say};
use yew::prelude::*;

use crate::{
    change_sets::set_entry,
    env::use_env,
    nodes,
    source::{use_contents, use_waiting},
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct WhatIfProps {
    pub released: Vec<LockId>,
}

#[component]
pub fn WhatIf(WhatIfProps { released }: &WhatIfProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let waiting = use_waiting(true);
    let contents = use_contents(waiting.value.clone(), Some(released.clone()));
    contents.view(&env, |contents| {
        let is_concerned = |set: &&ChangeSetSummary| {
            set.status.blocking_locks.iter().any(|id| released.contains(id))
        };
        let sets: Vec<_> =
            waiting.value.iter().flat_map(|sets| sets.iter()).filter(is_concerned).rev().collect();
        let known: Vec<_> = sets.iter().filter_map(|set| contents.content(&set.id)).collect();
        let mut reports = contents.evidence(&env).what_if(released, &known).into_iter();
        let mut runs = 0;
        let entry = |set: &&ChangeSetSummary| {
            let report = contents.content(&set.id).and_then(|_| reports.next());
            // The source's own list counts too, whether or not our rules can explain it.
            let mut others: Vec<_> = set
                .status
                .blocking_locks
                .iter()
                .copied()
                .filter(|id| !released.contains(id))
                .collect();
            others.extend(
                report.iter().flat_map(|report| &report.conflicts).map(|conflict| conflict.lock_id),
            );
            others.sort_unstable();
            others.dedup();
            let (tone, outcome) = match report.map(|report| {
                if report.has_gap(GapReason::PreLockNotFound) {
                    Verdict::Rejected
                } else {
                    report.verdict
                }
            }) {
                Some(Verdict::Rejected) => {
                    (Tone::Failed, say!(lang, "Would be rejected", "Vil bli avvist"))
                }
                _ if !others.is_empty() => (
                    Tone::Blocked,
                    say!(lang, "Still waits for {}", "Venter fortsatt på {}", lang.locks(&others)),
                ),
                Some(Verdict::Clear(_)) => (Tone::Good, say!(lang, "Would run", "Vil kjøre")),
                _ => (
                    Tone::Doubt,
                    say!(
                        lang,
                        "May run; not everything could be checked",
                        "Kan kjøre; ikke alt kunne sjekkes"
                    ),
                ),
            };
            runs += usize::from(tone == Tone::Good);
            set_entry(&env, set, Some(ui::badge(tone, &outcome)))
        };
        let entries: Vec<_> = sets.iter().map(entry).collect();
        let summary = match entries.len() {
            0 => say!(
                lang,
                "No change set that you can see is waiting for this.",
                "Ingen endringssett som du kan se, venter på dette."
            ),
            all => say!(
                lang,
                "{runs} of {} would run.",
                "{runs} av {} vil kjøre.",
                lang.count(all, Noun::ChangeSet)
            ),
        };
        ui::all(nodes![ui::text(&summary), ui::entries(entries), crate::locks::partial_view(&env)])
    })
}
