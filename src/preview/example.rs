//! The files in `examples/`, built in, and a guide through them.

use veglas_app::workbench::{Action, Arrival, FileInfo, Proposed, Provider};
use veglas_nvdb::Input;
use yew::prelude::*;

use super::Bench;
use crate::{env::Env, nodes, report::Judgement, ui};

macro_rules! examples {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../examples/", $name)))),*] };
}

pub fn files() -> Vec<Arrival> {
    let read = |(name, text): (&str, &'static str)| {
        Arrival::read(FileInfo::new(name, Provider::Example), None, Input::from_text(text))
    };
    examples!["locks.xml", "objects.json", "catalogue.json", "change-set.json"].map(read).into()
}

/// The next step, while the example is being tried.
pub fn guide(env: &Env, proposed: &Proposed, is_live: bool) -> Option<Html> {
    let example = Some(proposed).filter(|it| it.info.provider == Provider::Example)?;
    let lang = env.lang;
    let step = match (is_live, example.is_remainder) {
        (false, _) => lang.pick(
            "This invented file changes eight things along a road. Sent whole, all would wait for the few that meet a lock.",
            "Denne oppdiktede filen endrer åtte ting langs en veg. Sendt samlet ville alle ventet på de få som møter en lås.",
        ),
        (_, false) => lang.pick(
            "This invented file changes eight things along a road. Sent whole, all would wait for the few that meet a lock. Try submitting just the part that can go now, under “What can go now”.",
            "Denne oppdiktede filen endrer åtte ting langs en veg. Sendt samlet ville alle ventet på de få som møter en lås. Prøv å sende inn bare delen som kan gå nå, under «Hva som kan sendes nå».",
        ),
        _ => lang.pick(
            "That part is on its way, and this is what is left. Submit it too and it waits. Then open each lock and release it, as the example's administrator may, and the set goes through by itself.",
            "Den delen er på vei, og dette er resten. Send inn den også, så venter den. Åpne så hver lås og frigi den, slik eksempelets administrator kan, og settet går gjennom av seg selv.",
        ),
    };
    Some(ui::note(ui::Tone::Neutral, step.into()))
}

/// Lets the user try a file of their own against the source's example data, and stop again.
pub fn choice(
    env: &Env,
    bench: &Bench,
    proposed: &Proposed,
    judgement: &Judgement,
) -> Option<Html> {
    let lang = env.lang;
    let (text, label, on) = if judgement.is_trial
        && proposed.tries_example
        && proposed.info.provider == Provider::User
    {
        (
            lang.pick(
                "You are trying your file in the example. Nothing here says what NVDB would do.",
                "Du prøver filen din i eksempelet. Ingenting her sier hva NVDB vil gjøre.",
            ),
            lang.pick("Leave the example", "Gå ut av eksempelet"),
            false,
        )
    } else if bench.could_try_example(proposed, env.snapshot()) {
        (
            lang.pick(
                "The locks in this source are invented, so your file needs a real lock list. Save one with “veglas fetch FILE --server prod --out saved” and drop the files here, or work against NVDB with “veglas serve --nvdb prod”.",
                "Låsene i denne kilden er oppdiktet, så filen din trenger en ekte låsliste. Lagre en med «veglas fetch FIL --server prod --out lagret» og slipp filene her, eller arbeid mot NVDB med «veglas serve --nvdb prod».",
            ),
            lang.pick("Try it in the example", "Prøv den i eksempelet"),
            true,
        )
    } else {
        return None;
    };
    let button = ui::button("", label, bench.on(Action::TryExample(on)));
    Some(ui::note(ui::Tone::Neutral, ui::all(nodes![ui::text(text), ui::row(nodes![button])])))
}
