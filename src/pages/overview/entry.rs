//! One set, or a whole with its parts under it.

use std::{collections::BTreeMap, rc::Rc};

use veglas_app::{
    overview::{Entry, LastLook},
    parts::{Member, Parent, Wholes},
    waiting::waited,
};
use veglas_nvdb::{ChangeSetSummary, Progress};
use veglas_words::t;
use yew::prelude::*;

use super::action::{Errors, NextStep};
use crate::{browser, components::*, shared::Shared, state::*};

/// What every row of the overview needs to know.
#[derive(Clone, PartialEq)]
pub struct Surroundings {
    pub wholes: Rc<Wholes>,
    pub last: Rc<LastLook>,
    /// From each part of an unfinished replacement to its set. `None` until that has been read.
    pub pending_parts: Option<Shared<BTreeMap<String, String>>>,
    /// Is given a set's id, and whether it is to be dismissed.
    pub ondismiss: Callback<(String, bool)>,
}

#[derive(Properties, PartialEq)]
pub struct EntryProps {
    pub entry: Entry,
    pub around: Surroundings,
}

#[component]
pub fn EntryView(EntryProps { entry, around }: &EntryProps) -> Html {
    let lang = use_lang();
    let Some(whole) = &entry.whole else {
        return html! { <li><SetRow set={entry.sets[0].clone()} around={around.clone()} /></li> };
    };
    let part = |member: Member| {
        let label = t!(lang, "part-of", number = member.number, total = member.siblings);
        html! {
            <li key={member.id} class={(member.depth > 0).then_some("deeper")}>
                if let Some(set) = entry.set(member.id) {
                    <SetRow set={set.clone()} part={label} around={around.clone()} />
                } else {
                    <div class="set"><div>{ label }{ ": " }<SetLink id={member.id.to_owned()} /></div></div>
                }
            </li>
        }
    };
    let parent = match &whole.parent {
        Parent::Set(id) => match entry.set(id) {
            Some(set) => html! { <SetRow set={set.clone()} around={around.clone()} /> },
            None => html! { <div class="set"><div><SetLink id={id.clone()} /></div></div> },
        },
        Parent::File(name) => html! {
            <div class="set"><div><b>{ name }</b><p class="hint">{ t!(lang, "whole-file") }</p></div></div>
        },
    };
    html! {
        <li>
            { parent }
            <WholeProgress whole={whole.clone()} />
            <ul class="sets parts">{ for around.wholes.members(whole).into_iter().map(part) }</ul>
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct SetRowProps {
    set: ChangeSetSummary,
    /// Which part it is.
    #[prop_or_default]
    part: Option<AttrValue>,
    around: Surroundings,
}

/// What it is, how it stands, and the one thing to do.
#[component]
fn SetRow(SetRowProps { set, part, around }: &SetRowProps) -> Html {
    let (lang, live, status) = (use_lang(), use_live(), use_full_status(set));
    let Registered { content, judgement, split, .. } =
        use_registered(&set.id, status.as_ref().filter(|it| it.waits_for_lock()));
    let shown = status.as_ref().unwrap_or(&set.status);
    let blockers: Vec<_> = shown
        .blocking_locks
        .iter()
        .filter_map(|id| live.evidence.locks().get(*id))
        .map(|lock| &**lock)
        .collect();
    let is_replaced = around.wholes.is_replaced(set);

    let dry_run = shown.dry_run.then(|| html! { <Badge>{ t!(lang, "dry-run") }</Badge> });
    let time = match shown.progress {
        Progress::Waiting => shown.received.map(|_| {
            t!(lang, "overview-waited", duration = lang.duration(waited(shown, live.now)))
        }),
        _ => shown
            .updated
            .or(shown.received)
            .map(|at| veglas_words::capitalised(&lang.ago(at, live.now)) + "."),
    };
    html! {
        <div class="set">
            <div>
                if let Some(part) = part {
                    <b>{ part }{ ": " }</b>
                }
                <SetLink id={set.id.clone()} reference={set.reference.clone()} />
                <p class="hint"><SetSummary id={set.id.clone()} /></p>
            </div>
            <div>
                if is_replaced {
                    <Badge>{ t!(lang, "set-replaced") }</Badge>
                    { dry_run }
                } else if !blockers.is_empty() {
                    <Badge tone={Tone::Blocked}>{ t!(lang, "part-label-waits", people = lang.people(blockers)) }</Badge>
                    { dry_run }
                } else {
                    <ListedStatus set={set.clone()} />
                }
                <p class="hint">
                    <span title={shown.received.map(browser::local_time)}>{ time }</span>{ " " }
                    { split.as_ref().map(|split| lang.can_go_now(split)) }
                    if shown.progress == Progress::Rejected && !around.last.is_dismissed(&set.id) {
                        <Errors id={set.id.clone()} />
                    }
                </p>
            </div>
            <div class="row">
                if let Some(status) = status.clone() {
                    <NextStep set={ChangeSetSummary { status, ..set.clone() }} {judgement} {split} whole={content.value.and_then(|it| it.submission())} around={around.clone()} />
                }
            </div>
        </div>
    }
}
