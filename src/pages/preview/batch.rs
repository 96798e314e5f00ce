//! Several files at once: a verdict for each, and where they get in each other's way.

use std::cmp::Reverse;

use veglas_app::{
    batch::{Batch, Member, Outlook, could_clash},
    contents::rows_touching,
    judgement::Judgement,
    workbench::{Action, Proposed},
};
use veglas_core::{Evidence, ObjectId};
use veglas_words::t;
use yew::prelude::*;

use super::name_of;
use crate::{components::*, shared::Shared, state::*};

#[derive(Properties, PartialEq)]
pub struct BatchProps {
    /// The source's evidence, unless that is on its way.
    pub source: Option<Shared<Evidence>>,
}

struct Weighed {
    judged: Vec<Judgement>,
    batch: Batch,
    /// One for each file.
    outlooks: Vec<Outlook>,
    is_trial: bool,
}

#[component]
pub fn BatchView(BatchProps { source }: &BatchProps) -> Html {
    let (lang, live, options, workbench) = (use_lang(), use_live(), use_options(), use_workbench());
    let files: Vec<&Proposed> =
        workbench.proposals().iter().filter(|it| !it.is_form() && it.content.is_ok()).collect();
    let may_meet_waiting = |it: &&Proposed| {
        live.judges(&workbench, it)
            && it.content.iter().filter_map(|it| it.change_set()).any(|file| could_clash(&file.set))
    };
    let waiting = use_waiting(files.iter().any(may_meet_waiting));
    let contents = use_waiting_contents(&waiting, &[]).value;

    let grounds: Vec<_> = files
        .iter()
        .map(|it| Grounds::of(it, &workbench, &live, &options, source.as_ref()))
        .collect();
    let weighed = use_memo((grounds, contents.clone()), |(grounds, contents)| {
        let waiting = contents.as_ref().map_or(&[][..], |contents| &contents.sets);
        if files.len() + waiting.len() < 2 {
            return None;
        }
        let judged: Vec<_> = files
            .iter()
            .zip(grounds)
            .map(|(it, grounds)| grounds.judge(it, &workbench))
            .collect::<Option<_>>()?;
        let members: Vec<_> = judged.iter().map(|it| (&*it.proposal, &it.assessment)).collect();
        let batch = Batch::of(&members, waiting);
        let outlooks =
            judged.iter().enumerate().map(|(nth, it)| batch.outlook(nth, it.report())).collect();
        Some(Weighed { is_trial: judged.iter().any(|it| it.is_trial), judged, batch, outlooks })
    });
    let (shown, more) = use_more(files.len(), 10);
    let Some(Weighed { judged, batch, outlooks, is_trial }) = &*weighed else { return nothing() };

    let mut worst_first: Vec<_> = files.iter().zip(outlooks).collect();
    worst_first.sort_by_key(|(_, outlook)| Reverse(**outlook));
    let choose = |id| dispatch(&workbench, move |()| Action::Choose(id));
    let name = |member: &Member| match member {
        Member::File(nth) => name_of(files[*nth], lang),
        Member::Waiting(id) => {
            let file = contents.iter().flat_map(|it| &it.sets).find(|it| it.id == *id);
            lang.waiting_set(&file.map_or(id.clone(), |it| {
                t!(lang, "quoted", text = live.names(lang).set_name(&it.digest))
            }))
        }
    };
    let show = |nth: usize, rows: Vec<usize>, about: &str| {
        html! {
            <li>
                <ShowRows
                    of={Shared::from(judged[nth].proposal.clone())}
                    {rows}
                    label={t!(lang, "batch-show-rows", name = name_of(files[nth], lang))}
                    about={about.to_owned()}
                    onclick={choose(files[nth].id)}
                />
            </li>
        }
    };
    let rows = |member: &Member, objects: &[ObjectId], about: &str| match *member {
        Member::File(nth) => show(nth, rows_touching(&judged[nth].assessment, objects), about),
        Member::Waiting(_) => Html::default(),
    };
    let (clashing, dependent) = (lang.outlook(Outlook::Clashing), t!(lang, "batch-dependent"));
    html! {
        <>
            if files.len() > 1 {
                <Card title={lang.totals(outlooks)}>
                    if *is_trial {
                        <TrialMark />
                    }
                    <ul class="entries">
                        for (file, outlook) in worst_first.into_iter().take(shown) {
                            <li key={file.id.0}>
                                <div>
                                    if workbench.chosen().is_some_and(|chosen| chosen.id == file.id) {
                                        <b>{ name_of(file, lang) }</b>
                                    } else {
                                        <Button look={Look::Quiet} label={name_of(file, lang)} onclick={choose(file.id)} />
                                    }
                                </div>
                                <Badge tone={tone(*outlook, *is_trial)}>{ lang.outlook(*outlook) }</Badge>
                            </li>
                        }
                    </ul>
                    <ShowMore ..more />
                </Card>
            }
            for clash in &batch.clashes {
                <Note tone={Tone::Doubt}>
                    <p>{ lang.clash(clash, &name) }</p>
                    <ul class="relatives">{ rows(&clash.first, &clash.objects, &clashing) }{ rows(&clash.second, &clash.objects, &clashing) }</ul>
                </Note>
            }
            for duplicate in &batch.duplicates {
                <Note tone={Tone::Doubt}>
                    <p>{ lang.duplicate(duplicate, &name) }</p>
                    <ul class="relatives">{ show(duplicate.file, duplicate.rows.clone(), &clashing) }</ul>
                </Note>
            }
            for dependency in &batch.dependencies {
                <Note tone={Tone::Doubt}>
                    <p>{ lang.dependency(dependency, &name) }</p>
                    <ul class="relatives">{ rows(&Member::File(dependency.file), &dependency.objects, &dependent) }</ul>
                </Note>
            }
            { nothing() }
        </>
    }
}

fn tone(outlook: Outlook, is_trial: bool) -> Tone {
    match outlook {
        Outlook::Clear | Outlook::ClearForOwner if is_trial => Tone::Neutral,
        Outlook::Clear | Outlook::ClearForOwner => Tone::Good,
        Outlook::Clashing | Outlook::Uncertain => Tone::Doubt,
        Outlook::Blocked => Tone::Blocked,
        Outlook::Rejected => Tone::Failed,
    }
}
