//! The overview: which of my sets need me, and what has moved.

mod action;
mod entry;
mod filter;
mod locks;

use std::rc::Rc;

use veglas_app::{
    lists::RoadFilter,
    overview::{self, Entry, LastLook, Need, Overview},
};
use veglas_nvdb::{ChangeSetSummary, Progress};
use veglas_words::{Lang, t};
use yew::prelude::*;

use self::{
    entry::{EntryView, Surroundings},
    filter::{Filter, use_narrowing},
    locks::MyLocks,
};
use crate::{components::*, route::Route, state::*};

#[derive(Properties, PartialEq)]
pub struct OverviewProps {
    pub filter: RoadFilter,
}

#[component]
pub fn OverviewPage(OverviewProps { filter }: &OverviewProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let user = live.user_name().unwrap_or_default().to_owned();
    html! {
        <>
            <div class="spread"><h1>{ t!(lang, "page-overview") }</h1><NotifyMe /></div>
            <OwnSets key={user.as_str()} user={user.clone()} filter={filter.clone()} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct OwnSetsProps {
    user: AttrValue,
    filter: RoadFilter,
}

#[component]
fn OwnSets(OwnSetsProps { user, filter }: &OwnSetsProps) -> Html {
    let (lang, live, source, wholes) = (use_lang(), use_live(), use_source(), use_wholes());
    let last = use_state_eq(|| source.last_look(user));
    let follow = Follow::CloselyWhile(|sets: &Vec<ChangeSetSummary>| {
        sets.iter().any(|set| set.status.progress == Progress::Processing)
    });
    let listed = use_load(Some(live.own_sets()), follow, async |source, owner| {
        overview::list(&source.client, owner.as_deref()).await
    });
    let pending = use_load(Some(()), Follow::Everything, async |source, ()| {
        source.replacer().await?.pending_parts().await
    });
    let unlisted = use_statuses(
        listed
            .shown()
            .map(|sets| overview::unlisted(sets, &wholes, &last))
            .into_iter()
            .flatten()
            .collect(),
    );

    let sets = use_memo((listed.shown().cloned(), unlisted.value), |(listed, unlisted)| {
        let mut sets = listed.as_deref()?.clone();
        let others = unlisted
            .iter()
            .flat_map(|statuses| statuses.iter())
            .filter(|(id, _)| sets.iter().all(|set| set.id != **id));
        let others: Vec<_> = others
            .map(|(id, status)| ChangeSetSummary {
                id: id.clone(),
                status: status.clone(),
                ..Default::default()
            })
            .collect();
        sets.extend(others);
        Some(sets)
    });
    // This visit goes on comparing with the last, and the next will compare with this.
    use_effect_with((Rc::clone(&sets), last.clone()), {
        let user = user.clone();
        move |(sets, last)| {
            let Some(look) = sets.as_deref().map(|sets| last.seeing(sets)) else { return };
            source.keep_look(&user, look.clone());
            if last.is_first() {
                last.set(look);
            }
        }
    });
    let narrowing = use_narrowing(filter, sets.as_deref().unwrap_or_default());
    let Some(sets) = &*sets else { return html! { <LoadStatus state={listed.state()} /> } };

    let (overview, set_last) = (Overview::of(sets, &wholes, &last), last.setter().to_callback());
    let around = Surroundings {
        wholes: Rc::clone(&wholes),
        last: Rc::new((*last).clone()),
        pending_parts: pending.value,
        ondismiss: editing(&*last, &set_last, |last, (id, is_dismissed)| {
            last.dismiss(id, is_dismissed)
        }),
    };
    let seen = last.seeing(sets);
    let Overview { needs_me, moved, earlier } = overview.without(&narrowing.hidden);
    let (tone, headline) = headline(lang, &overview, &last);
    html! {
        <>
            <LoadStatus state={listed.state()} />
            if sets.is_empty() {
                <Card>
                    <Empty why={t!(lang, "overview-none")}>
                        <Link to={Route::Preview}>{ t!(lang, "sets-begin") }</Link>
                    </Empty>
                </Card>
                <MyLocks />
            } else {
                <Banner {tone} {headline}>
                    <p>{ t!(lang, "overview-about", name = live.source_name(lang)) }{ " " }<DryRuns ids={overview.needing(&last).map(|set| set.id.clone()).collect::<Vec<_>>()} /></p>
                </Banner>
                <Filter filter={filter.clone()} {narrowing} />
                if !needs_me.is_empty() {
                    <Section class="lead" title={t!(lang, "overview-needs")} entries={needs_me} around={around.clone()} />
                }
                <MyLocks />
                if !moved.is_empty() {
                    <Section title={t!(lang, "overview-moved")} entries={moved} around={around.clone()}>
                        if *filter == RoadFilter::default() {
                            <Button look={Look::Quiet} label={t!(lang, "overview-seen")} onclick={set_last.reform(move |()| seen.clone())} />
                        }
                    </Section>
                }
                if !earlier.is_empty() {
                    <Section class="plain" title={t!(lang, "overview-earlier")} entries={earlier} {around}>
                        <Link to={Route::ChangeSets(Default::default())}>{ t!(lang, "overview-all") }</Link>
                    </Section>
                }
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DryRunsProps {
    ids: Vec<String>,
}

/// How many of the sets are dry runs, which NVDB's list doesn't say.
#[component]
fn DryRuns(DryRunsProps { ids }: &DryRunsProps) -> Html {
    let (lang, statuses) = (use_lang(), use_statuses(ids.clone()));
    match statuses.current().map(|all| all.values().filter(|status| status.dry_run).count()) {
        None | Some(0) => nothing(),
        Some(sets) => t!(lang, "needs-dry-runs", sets = sets).into(),
    }
}

fn headline(lang: Lang, overview: &Overview, last: &LastLook) -> (Tone, String) {
    let needs = [Need::Rejected, Need::Waiting, Need::NotStarted]
        .map(|need| (need, overview.count(need, last)));
    let present = || needs.into_iter().filter(|(_, sets)| *sets > 0);
    let phrase = |(need, sets)| match need {
        Need::Rejected => t!(lang, "needs-rejected", sets = sets),
        Need::Waiting => t!(lang, "needs-waiting", sets = sets),
        Need::NotStarted => t!(lang, "needs-start", sets = sets),
    };
    let tone = match present().next() {
        None => return (Tone::Good, t!(lang, "needs-nothing")),
        Some((Need::Rejected, _)) => Tone::Failed,
        Some((Need::Waiting, _)) => Tone::Blocked,
        Some((Need::NotStarted, _)) => Tone::Doubt,
    };
    let (sets, which) = (
        present().map(|(_, sets)| sets).sum::<usize>(),
        lang.listed(present().map(phrase).collect(), 3),
    );
    (tone, t!(lang, "needs-total", sets = sets, which = which))
}

#[derive(Properties, PartialEq)]
struct SectionProps {
    title: AttrValue,
    #[prop_or_default]
    class: Classes,
    entries: Vec<Entry>,
    around: Surroundings,
    /// Stands beside the title.
    #[prop_or_default]
    children: Html,
}

#[component]
fn Section(SectionProps { title, class, entries, around, children }: &SectionProps) -> Html {
    let (shown, more) = use_more(entries.len(), 25);
    html! {
        <section class={classes!("card", class.clone())} part="card" aria-label={title}>
            <div class="spread"><h2>{ title }</h2>{ children.clone() }</div>
            <ul class="sets">
                for entry in &entries[..shown] {
                    <EntryView key={entry.key()} entry={entry.clone()} around={around.clone()} />
                }
            </ul>
            <ShowMore ..more />
        </section>
    }
}
