//! The first screen: what this is, for someone who knows neither NVDB nor Norwegian.

use veglas_app::workbench::Action;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{Bench, example};
use crate::{
    element::Shell,
    env::Env,
    nodes,
    ui::{self, On, Tag},
};

pub fn welcome(env: &Env, bench: &Bench) -> Html {
    let lang = env.lang;
    if env.options.shell == Shell::ChangeSet {
        return ui::hint(
            lang.pick("No change set has been given.", "Det er ikke oppgitt noe endringssett."),
        );
    }
    if bench.has_own_evidence() {
        return ui::note(
            ui::Tone::Neutral,
            lang.pick(
                "Now add a change set, or compose a lock, and the verdict comes here.",
                "Legg nå til et endringssett, eller sett opp en lås, så kommer svaret her.",
            )
            .into(),
        );
    }
    let load = bench.callback(|()| Action::Receive(example::files()));
    let onclick = move |event: MouseEvent| {
        // This button is about to go, and the keyboard must not be left on nothing.
        let page =
            event.target_unchecked_into::<web_sys::Element>().closest(".drop-area").ok().flatten();
        let _ = page.map(|page| page.unchecked_into::<web_sys::HtmlElement>().focus());
        load.emit(());
    };
    let button =
        Tag::new("button", &[("type", "button"), ("class", "primary"), ("part", "button")])
            .on(On::onclick, onclick);
    let term = |term, meaning: &str| (term, Some(meaning.to_owned()));
    ui::with("section", &[("class", "card welcome"), ("part", "card")], nodes![
        ui::tag("h2", "", nodes![lang.pick("Find out before you submit", "Finn det ut før du sender inn")]),
        ui::text(lang.pick(
            "A change to NVDB, Norway's road database, can wait for weeks behind someone else's lock. Veglås tells you who would block yours, where on the road, and what you can send now.",
            "En endring i Nasjonal vegdatabank kan vente i ukevis på en annens lås. Veglås forteller hvem som vil blokkere din, hvor på vegen, og hva du kan sende nå.",
        )),
        button.around(nodes![lang.pick("Try the example", "Prøv eksempelet")]),
        ui::facts(vec![
            term(lang.pick("Change set", "Endringssett"), lang.pick(
                "A file of changes to road objects, such as speed limits and manholes. It is written whole or not at all.",
                "En fil med endringer i vegobjekter, som fartsgrenser og kummer. Den skrives helt eller ikke i det hele tatt.",
            )),
            term(lang.pick("Lock", "Lås"), lang.pick(
                "Someone's hold on certain object types along certain stretches of road. Changes there wait until it is released.",
                "Noen holder av bestemte vegobjekttyper på bestemte strekninger. Endringer der venter til låsen frigis.",
            )),
            term(lang.pick("Link sequence", "Veglenkesekvens"), lang.pick(
                "A numbered piece of road. Places on it run from 0 to 1, so 0.1-0.4@4242 is a stretch of number 4242.",
                "En nummerert vegbit. Posisjonene går fra 0 til 1, så 0.1-0.4@4242 er en strekning på nummer 4242.",
            )),
        ]),
    ])
}
