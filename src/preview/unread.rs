//! Inputs that say nothing yet. They stand above the verdict, which would otherwise seem to cover them.

use veglas_app::workbench::{Action, EmptyList, Obstacle, Provider, UnreadFile};
use veglas_words::Lang;
use yew::prelude::*;

use super::{Bench, intake};
use crate::{
    nodes,
    ui::{self, Tone},
};

pub fn unread(lang: Lang, bench: &Bench) -> Vec<Html> {
    let note = |file: &UnreadFile| {
        let (tone, cause) = match &file.obstacle {
            Obstacle::Bad(error) => (Tone::Failed, lang.read_error(error)),
            Obstacle::Unopened => (
                Tone::Failed,
                lang.pick("it could not be opened as a file", "den kunne ikke åpnes som fil")
                    .into(),
            ),
            Obstacle::EmptyList => (
                Tone::Failed,
                lang.pick(
                    "this is an empty list, which could be of anything. What is it?",
                    "dette er en tom liste, som kan være av hva som helst. Hva er den?",
                )
                .into(),
            ),
        };
        let message =
            ui::tag("p", "", nodes![ui::tag("b", "", nodes![&file.info.name]), ": ", cause]);
        let choices = (file.info.provider != Provider::Host).then(|| choices(lang, bench, file));
        ui::note(tone, ui::all(nodes![message, choices]))
    };
    bench.unread().iter().map(note).collect()
}

fn choices(lang: Lang, bench: &Bench, file: &UnreadFile) -> Html {
    let id = file.id;
    let is = |list, label| ui::button("", label, bench.on(Action::Identify(id, list)));
    let remedies = match file.obstacle {
        Obstacle::EmptyList => nodes![
            is(
                EmptyList::Locks,
                lang.pick("A lock list: nothing is locked", "En låsliste: ingenting er låst")
            ),
            is(
                EmptyList::Objects,
                lang.pick("Saved objects: none were found", "Lagrede objekter: ingen ble funnet")
            ),
        ],
        Obstacle::Bad(_) | Obstacle::Unopened => {
            nodes![ui::button(
                "",
                lang.pick("Replace it", "Bytt den ut"),
                intake::replace(bench, id)
            )]
        }
    };
    let dismiss =
        ui::button("quiet", lang.pick("Dismiss", "Se bort fra den"), bench.on(Action::Remove(id)));
    ui::row(nodes![remedies, dismiss])
}
