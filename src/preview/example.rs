//! The files in `examples/`, built in, and a guide through them.

use veglas_nvdb::Input;
use yew::prelude::*;

use super::workbench::{Arrival, Giver, Origin, Workbench};
use crate::{env::Env, ui};

macro_rules! examples {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../examples/", $name)))),*] };
}

pub fn files() -> Vec<Arrival> {
    let read = |(name, text): (&str, &'static str)| {
        Arrival::read(
            Origin { name: name.into(), saved: None, giver: Giver::Example },
            Input::from_text(text),
        )
    };
    examples!["locks.xml", "objects.json", "catalogue.json", "change-set.json"].map(read).into()
}

/// The next step, while the example is being tried.
pub fn guide(env: &Env, workbench: &Workbench, is_live: bool) -> Option<Html> {
    let example = workbench.chosen().filter(|it| it.origin.giver == Giver::Example)?;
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
