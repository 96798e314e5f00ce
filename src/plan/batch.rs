//! Several files at once: a verdict for each, and where they get in each other's way.

use veglas_app::{
    batch::{self, could_clash},
    workbench::{Action, Proposed},
};
use veglas_core::{Evidence, Verdict};
use yew::prelude::*;

use crate::{
    env::use_env,
    nodes,
    preview::{Bench, name_of},
    report::{Judgement, example_mark},
    shared::Shared,
    source::{use_contents, use_waiting},
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct BatchProps {
    /// The source's evidence, unless that is on its way.
    pub source: Option<Shared<Evidence>>,
    pub bench: Bench,
}

#[derive(Default)]
struct Weighed {
    verdicts: Vec<Verdict>,
    /// For each file, whether it is clear only if its pre-lock's owner submits it.
    needs_owner: Vec<bool>,
    warnings: Vec<String>,
    is_example: bool,
}

#[component]
pub fn Batch(BatchProps { source, bench }: &BatchProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let files: Vec<&Proposed> =
        bench.proposals().iter().filter(|it| !it.is_form() && it.content.is_ok()).collect();
    let live = files.iter().filter(|it| bench.is_live(&env, it));
    let mut live_sets = live.filter_map(|it| it.content.as_deref().ok()?.change_set());
    let waiting = use_waiting(live_sets.any(|file| could_clash(&file.set)));
    let contents = use_contents(waiting.value, None).value;

    let inputs: Vec<_> =
        files.iter().map(|it| Judgement::inputs(&env, bench, it, source.as_ref())).collect();
    let weighed = use_memo((inputs, contents, lang), |(inputs, contents, _)| {
        let waiting = contents.as_ref().map_or(&[][..], |contents| &contents.sets);
        if files.len() + waiting.len() < 2 {
            return Weighed::default();
        }
        let judged = files.iter().zip(inputs).map(|(it, inputs)| Judgement::of(bench, it, inputs));
        let Some(judged) = judged.collect::<Option<Vec<_>>>() else { return Weighed::default() };
        let members: Vec<_> = judged.iter().map(|it| (&*it.proposal, &it.assessment)).collect();
        let verdicts = judged.iter().filter(|_| files.len() > 1).map(|it| it.report().verdict);
        Weighed {
            verdicts: verdicts.collect(),
            needs_owner: judged.iter().map(|it| it.report().is_clear_only_for_owner()).collect(),
            warnings: lang.batch_warnings(&batch::Batch::of(&members, waiting), &|nth| {
                name_of(files[nth], lang)
            }),
            is_example: judged.iter().any(|it| it.is_trial),
        }
    });
    let Weighed { verdicts, needs_owner, warnings, is_example } = &*weighed;
    let (shown, more) = ui::use_more(verdicts.len(), 10);

    let entry = |((proposed, verdict), needs_owner): ((&&Proposed, &Verdict), &bool)| {
        let name = match bench.chosen().is_some_and(|chosen| chosen.id == proposed.id) {
            true => ui::tag("b", "", nodes![name_of(proposed, lang)]),
            false => {
                ui::button("quiet", name_of(proposed, lang), bench.on(Action::Choose(proposed.id)))
            }
        };
        let tone =
            if *is_example && verdict.is_clear() { Tone::Neutral } else { (*verdict).into() };
        let condition =
            lang.pick("Clear for its pre-lock's owner", "Klart for eieren av forhåndslåsen");
        (
            vec![name],
            nodes![ui::badge(tone, if *needs_owner { condition } else { lang.verdict(*verdict) })],
        )
    };
    let table = (shown > 0).then(|| {
        let entries = ui::entries(
            files.iter().zip(verdicts).zip(needs_owner).take(shown).map(entry).collect(),
        );
        ui::card(
            &lang.totals(verdicts),
            nodes![is_example.then(|| example_mark(lang)), entries, more],
        )
    });
    let warnings = (!warnings.is_empty()).then(|| {
        ui::note(Tone::Doubt, ui::all(warnings.iter().map(|warning| ui::text(warning)).collect()))
    });
    ui::all(nodes![table, warnings])
}
