//! The Source page: what the panel is connected to, and how to change that.

use veglas_core::{State, Topic};
use veglas_words::{Noun, say};
use yew::prelude::*;

use super::{sandbox::sandbox, unless_ready};
use crate::{
    commands::{Command, Confirmation},
    env::{Env, use_env},
    nodes,
    route::Route,
    ui::{self, Tone},
};

#[component]
pub fn SourcePage() -> Html {
    let env = use_env();
    let (lang, live) = (env.lang, &env.live);
    let address = ui::use_text(env.source.client.base());

    let about = unless_ready(&env).unwrap_or_else(|| {
        let locks = lang.count(live.evidence.locks().len(), Noun::Lock);
        ui::card(lang.pick("Connected", "Tilkoblet"), nodes![
            ui::text(&say!(lang, "{locks} in {}.", "{locks} i {}.", env.source_name())),
            unfinished_import(&env),
            live.capabilities.sandbox.then(|| ui::hint(lang.pick(
                "This is a complete lock system that runs in the page and stays in this browser. Nothing is sent to NVDB.",
                "Dette er et komplett låssystem som kjører i siden og blir i denne nettleseren. Ingenting sendes til NVDB.",
            ))),
            ui::button("", lang.pick("Read everything again", "Les alt på nytt"), env.action(|env| env.source.reload())),
        ])
    });
    let switch_to = |address: String| {
        env.action(move |env| env.host.emit_texts("preferences", &[("source", &address)]))
    };
    let switch = env.options.standalone.then(|| {
        ui::card(lang.pick("Use another source", "Bruk en annen kilde"), nodes![
            ui::form(switch_to(address.trim().to_owned()), nodes![ui::row(nodes![
                ui::field(lang.pick("Address of a Veglås server", "Adresse til en Veglås-server"), "url", &address, address.on_change()),
                ui::submit_button("", lang.pick("Connect", "Koble til")),
            ])]),
            ui::hint(lang.pick(
                "The server must allow this page's origin. NVDB allows only listed ones, so reach it through “veglas serve --nvdb prod”.",
                "Serveren må tillate denne sidens opprinnelse. NVDB tillater bare godkjente adresser, så bruk «veglas serve --nvdb prod» for å nå NVDB.",
            )),
            env.options.home.as_ref().map(|home| ui::button("primary", say!(lang, "Back to {home}", "Tilbake til {home}"), switch_to(String::new()))),
            (!live.capabilities.sandbox).then(|| ui::button("", lang.pick("Use this browser", "Bruk denne nettleseren"), switch_to("local".into()))),
        ])
    });
    let tools = live.capabilities.sandbox.then(|| sandbox(&env));
    ui::page(
        Route::Source.title(lang),
        nodes![ui::tag("div", "columns", nodes![about, tools, switch])],
    )
}

fn unfinished_import(env: &Env) -> Option<Html> {
    let (lang, live) = (env.lang, &env.live);
    if !live.capabilities.lock_actions || live.evidence.state(Topic::Locks) != State::Partial {
        return None;
    }
    let text = lang.pick(
        "Only some pages of a lock list have been imported. Until the rest come, nothing is clear, no lock is granted and change sets wait.",
        "Bare noen sider av en låsliste er importert. Til resten kommer, er ingenting klart, ingen låser innvilges, og endringssett må vente.",
    );
    let verb = lang.pick("Go on without the rest", "Fortsett uten resten");
    let confirmation = Confirmation {
        question: format!("{verb}?"),
        consequences: ui::text(lang.pick(
            "The locks on the missing pages will block nothing here, and the waiting change sets go ahead.",
            "Låsene på sidene som mangler, vil ikke blokkere noe her, og endringssettene som venter, går videre.",
        )),
        verb,
        needs_reason: false,
        command: Command::new(async |env| env.source.client.end_import().await.map(|()| String::new())),
    };
    let end = live.sees_all_sets().then(|| ui::button("", verb, env.confirm(confirmation)));
    Some(ui::note(Tone::Doubt, ui::all(nodes![ui::text(text), end])))
}
