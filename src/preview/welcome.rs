//! The first screen: what this is, for someone who knows neither NVDB nor Norwegian.

use yew::prelude::*;

use super::{BenchProps, example, workbench::Action};
use crate::{env::use_env, ui};

#[component]
pub fn Welcome(BenchProps { workbench }: &BenchProps) -> Html {
    let lang = use_env().lang;
    if !workbench.evidence.is_empty() {
        return ui::note(
            ui::Tone::Neutral,
            lang.pick(
                "Now add a change set, or compose a lock, and the verdict comes here.",
                "Legg nå til et endringssett, eller sett opp en lås, så kommer svaret her.",
            )
            .into(),
        );
    }
    let term = |term: &'static str, meaning: &'static str| html!(<div><dt>{ term }</dt><dd>{ meaning }</dd></div>);
    html! {
        <section class="card welcome" part="card">
            <h2>{ lang.pick("Find out before you submit", "Finn det ut før du sender inn") }</h2>
            <p>{ lang.pick(
                "A change to NVDB, Norway's road database, can wait for weeks behind someone else's lock. Veglås tells you who would block yours, where on the road, and why.",
                "En endring i Nasjonal vegdatabank kan vente i ukevis på en annens lås. Veglås forteller hvem som vil blokkere din, hvor på vegen, og hvorfor.",
            ) }</p>
            { ui::button("primary", lang.pick("Try the example", "Prøv eksempelet"), Action::sender(workbench).reform(|()| Action::Receive(example::files()))) }
            <dl class="terms">
                { term(lang.pick("Change set", "Endringssett"), lang.pick(
                    "A file of changes to road objects, such as speed limits and manholes. It is written whole or not at all.",
                    "En fil med endringer i vegobjekter, som fartsgrenser og kummer. Den skrives helt eller ikke i det hele tatt.",
                )) }
                { term(lang.pick("Lock", "Lås"), lang.pick(
                    "Someone's hold on certain object types along certain stretches of road. Changes there wait until it is released.",
                    "Noen holder av bestemte vegobjekttyper på bestemte strekninger. Endringer der venter til låsen frigis.",
                )) }
                { term(lang.pick("Link sequence", "Veglenkesekvens"), lang.pick(
                    "A numbered piece of road. Places on it run from 0 to 1, so 0.1-0.4@4242 is a stretch of number 4242.",
                    "En nummerert vegbit. Posisjonene går fra 0 til 1, så 0.1-0.4@4242 er en strekning på nummer 4242.",
                )) }
            </dl>
        </section>
    }
}
