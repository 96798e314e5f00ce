//! A change set's parts: to download, to submit, or to put in the place of a set that waits.

use std::rc::Rc;

use veglas_app::workbench::{Action, InputId};
use veglas_core::{Certainty, LockId, Part, Split};
use veglas_nvdb::{Format, client::Replaced};
use veglas_words::{Lang, Noun, say};
use yew::prelude::*;

use crate::{
    browser,
    commands::{Command, Confirmation},
    env::{Env, use_env},
    nodes,
    preview::{Bench, Consignment, Repeats, send},
    report::{Judgement, example_mark},
    route::Route,
    shared::Shared,
    show,
    ui::{self, Tone},
};

/// What the parts are parts of.
#[derive(Clone, PartialEq)]
pub enum Sender {
    /// A proposal on the workbench, by its id.
    Workbench(Bench, InputId),
    /// A waiting set that the user may replace, by its id.
    Waiting(String),
    Nobody,
}

#[derive(Properties, PartialEq, Clone)]
pub struct PartsProps {
    pub judgement: Shared<Judgement>,
    /// The text that the set was read from.
    pub text: Shared<Rc<str>>,
    pub name: String,
    pub sender: Sender,
}

impl PartsProps {
    fn part(&self, objects: Rc<Vec<usize>>) -> Consignment {
        Consignment {
            judgement: self.judgement.clone(),
            text: self.text.clone(),
            objects: Some(objects),
        }
    }
}

#[component]
pub fn Parts(props: &PartsProps) -> Html {
    let env = use_env();
    let (lang, judgement) = (env.lang, &props.judgement);
    let cap = ui::use_text("");
    let most = cap.trim().parse().ok().filter(|most| *most > 0);
    let split = use_memo((judgement.clone(), most), |(judgement, most)| {
        judgement.assessment.split(*most).map(Rc::new)
    });
    let (shown, more) = ui::use_more(split.iter().flat_map(|split| split.named()).count(), 12);
    let (Some(set), Some(split)) = (judgement.set(), &*split) else { return Html::default() };

    let extension = Format::of(&props.text).extension();
    let prefix = if judgement.is_trial { "example-" } else { "" };
    let row = |(name, part): (String, &Part)| {
        let (name, owner, objects) =
            (format!("{prefix}{name}.{extension}"), props.clone(), Rc::new(part.objects.clone()));
        let download =
            ui::action((name.clone(), owner, Rc::clone(&objects)), |(name, owner, objects)| {
                browser::download(name, &owner.part(Rc::clone(objects)).text())
            });
        let blocks = |id: &LockId| {
            judgement.report().conflict(*id).is_some_and(|it| it.certainty == Certainty::Blocks)
        };
        let tone = match part.locks.as_slice() {
            _ if part.needs_attention => Tone::Doubt,
            [] if judgement.is_trial => Tone::Neutral,
            [] => Tone::Good,
            locks if locks.iter().any(blocks) => Tone::Blocked,
            _ => Tone::Doubt,
        };
        let can_submit = judgement.is_live && env.live.is_ready() && !part.needs_attention;
        let about = nodes![
            ui::badge(tone, &name),
            format!(" {}: {}", lang.count(part.objects.len(), Noun::Object), lang.part(part))
        ];
        (
            about,
            nodes![ui::row(nodes![
                ui::named_button("", lang.pick("Download", "Last ned"), &name, download),
                can_submit.then(|| submit(&env, props, &name, objects, part.locks.is_empty())),
            ])],
        )
    };
    let is_whole = judgement.report().verdict.is_clear() && split.now().len() == 1;
    let pre_lock = match &props.sender {
        Sender::Workbench(bench, from) if judgement.report().coverage.located > 0 => {
            let (judgement, from) = (judgement.clone(), *from);
            let name = if judgement.report().gaps.is_empty() {
                say!(lang, "Pre-lock for {}", "Forhåndslås for {}", props.name)
            } else {
                say!(
                    lang,
                    "Pre-lock for only the known part of {}",
                    "Forhåndslås for bare den kjente delen av {}",
                    props.name
                )
            };
            let derive = bench.callback(move |()| {
                let lock = judgement.assessment.pre_lock().map(|lock| (name.clone(), lock));
                Action::Derive { from, locks: lock.into_iter().collect() }
            });
            let gaps = (!props.judgement.report().gaps.is_empty()).then(|| {
                lang.pick(
                    " It can cover only what is known.",
                    " Den kan bare dekke det som er kjent.",
                )
            });
            Some(ui::tag(
                "p",
                "hint",
                nodes![
                    ui::button(
                        "quiet",
                        lang.pick(
                            "Preview a pre-lock that covers this set",
                            "Sjekk en forhåndslås som dekker settet"
                        ),
                        derive
                    ),
                    gaps
                ],
            ))
        }
        _ => None,
    };
    let warnings: Vec<_> =
        lang.split_warnings(set).iter().map(|warning| ui::hint(warning)).collect();
    ui::card(
        lang.pick("What can go now", "Hva som kan sendes nå"),
        nodes![
            judgement.is_trial.then(|| example_mark(lang)),
            if is_whole {
                ui::text(lang.pick("All of it.", "Alt sammen."))
            } else {
                ui::all(nodes![
                    ui::entries(split.named().take(shown).map(row).collect()),
                    more,
                    warnings
                ])
            },
            ui::row(nodes![
                ui::tag(
                    "div",
                    "short",
                    nodes![ui::field(
                        lang.pick("Most objects in a part", "Maks antall objekter per del"),
                        "number",
                        &cap,
                        cap.on_change()
                    )]
                ),
                replace(&env, props, split),
            ]),
            (most.is_none() && !cap.is_empty()).then(|| ui::note(
                Tone::Failed,
                lang.pick(
                    "The size must be a whole number above 0, so the parts have no limit now.",
                    "Antallet må være et helt tall over 0, så delene har ingen grense nå.",
                )
                .into()
            )),
            pre_lock,
        ],
    )
}

/// What is submitted leaves the proposal, so that it can't be submitted twice.
fn submit(
    env: &Env,
    props: &PartsProps,
    name: &str,
    objects: Rc<Vec<usize>>,
    is_free: bool,
) -> Option<Html> {
    let Sender::Workbench(bench, id) = props.sender.clone() else { return None };
    let (lang, owner, label) = (env.lang, props.clone(), format!("{} ({name})", props.name));
    let verb = lang.pick("Submit", "Send inn");
    let consequences = ui::text(&say!(
        lang,
        "It has {}. The rest stays here.",
        "Den har {}. Resten blir liggende her.",
        lang.count(objects.len(), Noun::Object)
    ));
    let part = props.part(Rc::clone(&objects));
    let consequences = ui::all(nodes![consequences, show!(Repeats { ..part.clone() })]);
    let command = Command::new(async move |env| {
        send(env, &bench, label.clone(), &part, false).await?;
        let all = 0..owner.judgement.report().coverage.objects;
        let rest: Vec<_> = all.filter(|nth| objects.binary_search(nth).is_err()).collect();
        let rest = (!rest.is_empty()).then(|| owner.part(rest.into()).text());
        bench.dispatch(Action::SubmittedPart { id, rest: rest.map(Into::into) });
        Ok(String::new())
    });
    let confirmation = Confirmation {
        question: format!("{verb} {name}?"),
        consequences,
        verb,
        needs_reason: false,
        command,
    };
    Some(ui::named_button(
        if is_free { "primary" } else { "" },
        verb,
        name,
        env.confirm(confirmation),
    ))
}

fn replace(env: &Env, props: &PartsProps, split: &Rc<Split>) -> Option<Html> {
    let Sender::Waiting(id) = props.sender.clone() else { return None };
    let (lang, owner, parts) = (env.lang, props.clone(), Rc::clone(split));
    let command = Command::new(async move |env| {
        let texts: Vec<_> =
            parts.named().map(|(_, part)| owner.part(part.objects.clone().into()).text()).collect();
        let outcome = env.source.client.replace(env.source.documents().await?, &id, &texts).await?;
        Ok(replaced(env, outcome))
    });
    let client = props
        .judgement
        .file()?
        .status
        .as_ref()?
        .client
        .as_deref()
        .filter(|client| *client != veglas_nvdb::client::NAME);
    let consequences = ui::all(nodes![
        ui::text(&say!(
            lang,
            "Its {} parts are registered. The set is then cancelled, and only when that is confirmed are the parts started. If it runs first, they are cancelled instead.",
            "De {} delene blir registrert. Så kanselleres settet, og først når det er bekreftet, startes delene. Rekker det å kjøre, kanselleres delene i stedet.",
            split.named().count()
        )),
        client.map(|client| ui::note(Tone::Doubt, other_client(lang, client).into())),
        lang.split_warnings(props.judgement.set()?)
            .iter()
            .map(|warning| ui::hint(warning))
            .collect::<Vec<_>>(),
    ]);
    let verb = lang.pick("Replace it with its parts", "Erstatt det med delene");
    let confirmation = Confirmation {
        question: format!("{verb}?"),
        consequences,
        verb,
        needs_reason: false,
        command,
    };
    (!split.now().is_empty()).then(|| ui::button("primary", verb, env.confirm(confirmation)))
}

fn other_client(lang: Lang, client: &str) -> String {
    say!(
        lang,
        "It was sent by {client}, which will see it cancelled and may never learn what became of the parts.",
        "Det ble sendt av {client}, som vil se det som kansellert og kanskje aldri får vite hva som skjedde med delene."
    )
}

/// Says how a replacement ended.
pub fn replaced(env: &Env, outcome: Replaced) -> String {
    let lang = env.lang;
    match outcome {
        Replaced::Yes(parts) => {
            env.go(Route::ChangeSets(Default::default()));
            say!(
                lang,
                "The set is cancelled, and its {} parts are started.",
                "Settet er kansellert, og de {} delene er startet.",
                parts.len()
            )
        }
        Replaced::TooLate => say!(
            lang,
            "The set ended before it could be cancelled, so the parts are cancelled instead.",
            "Settet ble ferdig før det kunne kanselleres, så delene er kansellert i stedet."
        ),
        Replaced::Undone => say!(
            lang,
            "The set was never touched, and the parts are cancelled. You can replace it again.",
            "Settet ble aldri rørt, og delene er kansellert. Du kan erstatte det på nytt."
        ),
        Replaced::Pending => say!(
            lang,
            "The set has not stopped yet. Resume from its page in a while.",
            "Settet har ikke stoppet ennå. Fortsett fra siden dets om litt."
        ),
    }
}
