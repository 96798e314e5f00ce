//! The ways in for a file: dropped, picked, pasted or set by the host. Its content says what it is.

use js_sys::{Array, Uint8Array};
use veglas_nvdb::{Input, Kind, ReadError};
use veglas_words::{Lang, say};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, File};
use yew::prelude::*;

use super::{
    BenchProps,
    workbench::{Arrival, Bench, Giver, Origin},
};
use crate::{
    browser,
    env::{Env, use_env},
    nodes,
    ui::{self, Icon, On, Tag, Tone},
};

/// Files of this many bytes can take a fifth of a second to read and judge.
const SLOW_BYTES: f64 = 4e6;

fn receive_files(bench: &Bench, files: Vec<File>) {
    let bench = bench.clone();
    spawn_local(async move {
        let mut arrivals = Vec::new();
        let is_slow = files.iter().map(|file| file.size()).sum::<f64>() >= SLOW_BYTES;
        for file in &files {
            if is_slow {
                let reading = format!("{} ({}/{})", file.name(), arrivals.len() + 1, files.len());
                bench.edit(|workbench| workbench.reading = Some(reading));
                browser::let_draw().await;
            }
            let origin = Origin {
                name: file.name(),
                saved: Some(browser::timestamp(file.last_modified())),
                giver: Giver::User,
            };
            arrivals.push(match Input::check_size(file.size() as u64) {
                Err(error) => Arrival::read(origin, Err(error)),
                Ok(()) => match browser::bytes(file).await {
                    Some(bytes) => Arrival::read(origin, Input::from_bytes(&bytes)),
                    None => Arrival { origin, content: Err(None) },
                },
            });
        }
        bench.edit(|workbench| workbench.receive(arrivals));
    });
}

/// Says whether the text could be read.
fn receive_text(bench: &Bench, lang: Lang, text: &str) -> bool {
    // The name decides what a file replaces, and two pasted pages of locks must both stay.
    let now = browser::now();
    let name = say!(
        lang,
        "text pasted at {}.{:03}",
        "tekst limt inn {}.{:03}",
        &browser::local_time(now)[11..],
        now.millis() % 1000
    );
    let arrival =
        Arrival::read(Origin { name, saved: None, giver: Giver::User }, Input::from_text(text));
    let was_read = arrival.content.is_ok();
    bench.edit(|workbench| workbench.receive(vec![arrival]));
    was_read
}

/// Puts the host's `data` in place of what it gave before.
pub fn provide(env: &Env, bench: &Bench, data: &JsValue) {
    let read = |(nth, entry): (usize, JsValue)| {
        let entry: Array = entry.unchecked_into();
        let (property, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        let bytes = value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
        let input = value.as_string().map_or_else(|| Input::from_bytes(&bytes), Input::from_text);
        let document = input.and_then(|input| {
            let wanted = [
                ("locks", Kind::Locks),
                ("objects", Kind::Lookups),
                ("catalogue", Kind::Catalogue),
            ]
            .into_iter()
            .find(|(name, _)| *name == property);
            Ok((
                input.read_as(wanted.map_or(Kind::ChangeSet, |(_, kind)| kind))?,
                if wanted.is_none() { input.text() } else { "" }.into(),
            ))
        });
        if let Err(error) = &document {
            env.host.emit_texts(
                "error",
                &[("code", error.problem().code()), ("message", &format!("{property}: {error}"))],
            );
        }
        let name = if nth > 0 && property != "proposal" {
            format!("{property} ({})", nth + 1)
        } else {
            property
        };
        Arrival {
            origin: Origin { name, saved: None, giver: Giver::Host },
            content: document.map_err(Some),
        }
    };
    let mut arrivals: Vec<_> = data
        .dyn_ref::<Array>()
        .iter()
        .flat_map(|entries| entries.iter())
        .enumerate()
        .map(read)
        .collect();
    // A page of locks that was refused leaves the others incomplete.
    if arrivals.iter().any(|it| it.content.is_err() && it.origin.name.starts_with("locks")) {
        arrivals.retain(|it| it.content.is_err() || !it.origin.name.starts_with("locks"));
    }
    let gives_evidence = arrivals.iter().any(|it| !it.origin.name.starts_with("proposal"));
    bench.edit(move |workbench| {
        workbench.host_gives_evidence = gives_evidence;
        let had = workbench.evidence.len() + workbench.proposals.len();
        workbench.evidence.retain(|file| file.origin.giver != Giver::Host);
        workbench.proposals.retain(|file| file.origin.giver != Giver::Host);
        workbench.refused.retain(|(origin, _)| origin.giver != Giver::Host);
        if had + arrivals.len() > 0 {
            workbench.rebuild(workbench.checker.rules);
            workbench.receive(arrivals);
        }
    });
}

#[derive(Properties, PartialEq)]
pub struct DropAreaProps {
    pub bench: Bench,
    pub children: Html,
}

/// Takes files that are dropped, and text that is pasted, anywhere on the page.
#[component]
pub fn DropArea(DropAreaProps { bench, children }: &DropAreaProps) -> Html {
    let lang = use_env().lang;
    let hovering = ui::use_text("");
    let hover = |class: &'static str| {
        let hovering = hovering.clone();
        move |event: DragEvent| {
            if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                if *hovering != class {
                    hovering.set(class.into());
                }
            }
        }
    };
    let (receiver, leave) = (bench.clone(), hover(""));
    let ondrop = move |event: DragEvent| {
        receive_files(
            &receiver,
            browser::files(event.data_transfer().and_then(|data| data.files())),
        );
        leave(event);
    };
    let receiver = bench.clone();
    let onpaste = move |event: Event| {
        let target = event.target_dyn_into::<web_sys::Element>().map(|element| element.tag_name());
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
        match (target.as_deref(), data.get_data("text").unwrap_or_default()) {
            (Some("INPUT" | "TEXTAREA"), _) => {}
            (_, text) if text.is_empty() => receive_files(&receiver, browser::files(data.files())),
            (_, text) => drop(receive_text(&receiver, lang, &text)),
        }
    };
    Tag::new("div", &[("class", &format!("drop-area {}", *hovering)), ("tabindex", "-1")])
        .on(On::ondragover, hover("hovering"))
        .on(On::ondragleave, hover(""))
        .on(On::ondrop, ondrop)
        .on(On::onpaste, onpaste)
        .around(nodes![children])
}

#[component]
pub fn Intake(BenchProps { bench }: &BenchProps) -> Html {
    let lang = use_env().lang;
    let (pasted, open) = (ui::use_text(""), ui::use_text(""));
    let receiver = bench.clone();
    let add_pasted =
        ui::action((bench.clone(), pasted.clone(), open.clone()), move |(bench, pasted, open)| {
            if receive_text(bench, lang, pasted) {
                pasted.set(String::new());
                open.set(String::new());
            }
        });
    let is_open = open.has("open");
    ui::all(nodes![
        ui::tag("div", "drop-zone", nodes![
            ui::tag("p", "", nodes![Icon::Upload.html(), lang.pick(
                "Drop change sets, a lock list, look-ups or a catalogue, in any order. They stay in this browser.",
                "Slipp endringssett, en låsliste, oppslag eller en datakatalog, i valgfri rekkefølge. De blir i denne nettleseren.",
            )]),
            ui::row(nodes![
                ui::file_button(lang.pick("Choose files", "Velg filer"), Callback::from(move |files| receive_files(&receiver, files))),
                ui::button("", lang.pick("Paste text", "Lim inn tekst"), open.on_tick("open".into()).reform(move |()| !is_open)),
            ]),
        ]),
        is_open.then(|| nodes![
            ui::text_area(lang.pick("XML or JSON", "XML eller JSON"), "6", &pasted, false, pasted.on_change()),
            ui::button("primary", lang.pick("Read the text", "Les teksten"), add_pasted),
        ]),
    ])
}

/// Stands above the verdict, which would otherwise seem to be about the file that was refused.
pub fn refusals(lang: Lang, bench: &Bench) -> Option<Html> {
    let refusal = |(Origin { name, .. }, error): &(Origin, Option<ReadError>)| {
        let cause = error.as_ref().map_or(
            lang.pick("it could not be opened as a file", "den kunne ikke åpnes som fil").into(),
            |error| lang.read_error(error),
        );
        ui::tag("p", "", nodes![ui::tag("b", "", nodes![name]), ": ", cause])
    };
    let kept = bench.chosen().filter(|_| !bench.host_gives_evidence).map(|_| {
        ui::text(lang.pick("The verdict below is without this.", "Svaret nedenfor er uten dette."))
    });
    let dismiss = ui::button(
        "quiet",
        lang.pick("Dismiss", "Lukk"),
        bench.action(|workbench, ()| workbench.refused.clear()),
    );
    let refusals: Vec<_> = bench.refused.iter().map(refusal).collect();
    (!refusals.is_empty()).then(|| ui::note(Tone::Failed, ui::all(nodes![refusals, kept, dismiss])))
}
