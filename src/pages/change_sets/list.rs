//! One page of sets, and what can be done with those that are ticked.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;
use veglas_app::lists::sets_csv;
use veglas_nvdb::{ChangeSetPage, ChangeSetSummary, http::Query};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::*,
    shared::Shared,
    state::{use_commands, use_lang, use_live, use_wholes},
};

#[derive(Properties, PartialEq)]
pub struct SetListProps {
    pub page: Shared<ChangeSetPage>,
    /// What the source was asked for, on all pages.
    pub query: Query,
}

#[component]
pub fn SetList(SetListProps { page, query }: &SetListProps) -> Html {
    let (lang, live, query) = (use_lang(), use_live(), query.clone());
    let wholes = use_wholes();
    let ticked = use_state_eq(BTreeSet::<String>::new);
    let is_open = |set: &ChangeSetSummary| set.status.progress.can_be_cancelled();
    let open: BTreeSet<_> =
        page.sets.iter().filter(|set| is_open(set)).map(|set| set.id.clone()).collect();
    // A tick that can't be seen must not count later.
    use_effect_with(open.clone(), {
        let ticked = ticked.clone();
        move |open| ticked.set(&*ticked & open)
    });
    let set_ticked = ticked.setter().to_callback();
    let ontick = |id: String| {
        editing(&*ticked, &set_ticked, move |ticked, on| {
            if on {
                ticked.insert(id.clone())
            } else {
                ticked.remove(&id)
            };
        })
    };
    let export = use_commands().callback(async move |source, ()| {
        let mut sets = source.client.nvdb.all_change_sets(&query).await?;
        if !source.client.capabilities().lists_dry_runs {
            let statuses =
                try_join_all(sets.iter().map(|set| source.sets.status(&source.client, &set.id)))
                    .await?;
            sets.iter_mut().zip(statuses).for_each(|(set, status)| set.status = status);
        }
        browser::download("change-sets.csv", &sets_csv(&sets));
        Ok(None)
    });

    let columns = [
        Column::new(t!(lang, "change-set"), |set: &ChangeSetSummary| {
            html! {
                <div class="ticked">
                    <span>
                        if is_open(set) {
                            <Checkbox label={t!(lang, "select-set", name = set.id)} hides_label=true checked={ticked.contains(&set.id)} onchange={ontick(set.id.clone())} />
                        }
                    </span>
                    <div>
                    <SetLink id={set.id.clone()} reference={set.reference.clone()} />
                    <p class="hint"><SetSummary id={set.id.clone()} /></p>
                    if let Some((whole, number)) = wholes.with_part(&set.id) {
                        <p class="hint"><PartOf whole={whole.clone()} {number} /></p>
                    }
                </div>
                </div>
            }
        }),
        Column::new(t!(lang, "status"), |set: &ChangeSetSummary| {
            html! {
                if wholes.is_replaced(set) {
                    <Badge>{ t!(lang, "set-replaced") }</Badge>
                } else {
                    <ListedStatus set={set.clone()} />
                }
            }
        }),
        Column::new(t!(lang, "owner"), |set: &ChangeSetSummary| {
            set.status.owner.clone().unwrap_or_default()
        }),
        Column::new(t!(lang, "client"), |set: &ChangeSetSummary| {
            set.status.client.clone().unwrap_or_default()
        }),
        Column::new(t!(lang, "received"), |set: &ChangeSetSummary| {
            html! {
                if let Some(received) = set.status.received {
                    <span title={browser::local_time(received)}>{ lang.ago(received, live.now) }</span>
                }
            }
        }),
    ];
    html! {
        <>
            <div class="spread">
                <div class="row">
                    if !open.is_empty() {
                        <Checkbox
                            label={t!(lang, "select-all")}
                            checked={open.is_subset(&ticked)}
                            onchange={set_ticked.reform(move |on| if on { open.clone() } else { BTreeSet::new() })}
                        />
                    }
                    <SetActions sets={page.sets.iter().filter(|set| ticked.contains(&set.id)).cloned().collect::<Vec<_>>()} />
                </div>
                <Button label={t!(lang, "export-csv")} onclick={export} />
            </div>
            { table("sets", &columns, page.sets.iter().map(|set| (set.id.as_str(), set))) }
        </>
    }
}
