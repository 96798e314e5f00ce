//! Several files at once: a verdict for each, and where they get in each other's way.

use std::cmp::Reverse;

use veglas_app::{
    batch::{Batch, Outlook, could_clash},
    workbench::{Action, Proposed},
};
use veglas_core::Evidence;
use yew::prelude::*;

use super::name_of;
use crate::{components::*, shared::Shared, state::*};

#[derive(Properties, PartialEq)]
pub struct BatchProps {
    /// The source's evidence, unless that is on its way.
    pub source: Option<Shared<Evidence>>,
}

#[derive(Default)]
struct Weighed {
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
    let contents = use_waiting_contents(&waiting, None).value;

    let grounds: Vec<_> = files
        .iter()
        .map(|it| Grounds::of(it, &workbench, &live, &options, source.as_ref()))
        .collect();
    let weighed = use_memo((grounds, contents), |(grounds, contents)| {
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
        Some(Weighed { batch, outlooks, is_trial: judged.iter().any(|it| it.is_trial) })
    });
    let (shown, more) = use_more(files.len(), 10);
    let Some(Weighed { batch, outlooks, is_trial }) = &*weighed else { return nothing() };

    let mut worst_first: Vec<_> = files.iter().zip(outlooks).collect();
    worst_first.sort_by_key(|(_, outlook)| Reverse(**outlook));
    let warnings = lang.batch_warnings(batch, &|nth| name_of(files[nth], lang));
    let choose = |id| dispatch(&workbench, move |()| Action::Choose(id));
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
            if !warnings.is_empty() {
                <Note tone={Tone::Doubt}>{ for warnings.iter().map(|warning| html! { <p>{ warning }</p> }) }</Note>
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
