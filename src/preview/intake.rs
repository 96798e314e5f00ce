//! The ways in for a file: dropped, picked, pasted or set by the host. Its content says what it is.

use js_sys::{Array, Uint8Array};
use veglas_app::workbench::{Action, Arrival, FileInfo, InputId, Provider};
use veglas_nvdb::{Input, Kind};
use veglas_words::{Lang, say};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, File};
use yew::prelude::*;

use super::{Bench, BenchProps};
use crate::{
    browser,
    env::{Env, use_env},
    nodes,
    ui::{self, Icon, On, Tag},
};

/// Files of this many bytes can take a fifth of a second to read and judge.
const SLOW_BYTES: f64 = 4e6;

/// They are added to what is there, or take the place of the input that is `replaced`.
fn receive_files(bench: &Bench, files: Vec<File>, replaced: Option<InputId>) {
    let bench = bench.clone();
    spawn_local(async move {
        let mut arrivals = Vec::new();
        let is_slow = files.iter().map(|file| file.size()).sum::<f64>() >= SLOW_BYTES;
        for file in &files {
            if is_slow {
                let reading = format!("{} ({}/{})", file.name(), arrivals.len() + 1, files.len());
                bench.dispatch(Action::Reading(reading));
                browser::let_draw().await;
            }
            let saved = Some(browser::timestamp(file.last_modified()));
            let info = FileInfo { saved, ..FileInfo::new(file.name(), Provider::User) };
            arrivals.push(match Input::check_size(file.size() as u64) {
                Err(error) => Arrival::read(info, None, Err(error)),
                Ok(()) => match browser::bytes(file).await {
                    Some(bytes) => Arrival::read(info, None, Input::from_bytes(&bytes)),
                    None => Arrival::unopened(info),
                },
            });
        }
        bench.dispatch(match replaced {
            Some(id) => Action::Replace(id, arrivals),
            None => Action::Receive(arrivals),
        });
    });
}

/// Asks for files to put in the place of an input.
pub(super) fn replace(bench: &Bench, id: InputId) -> Callback<()> {
    ui::action(bench.clone(), move |bench| {
        let bench = bench.clone();
        browser::pick_files(move |files| receive_files(&bench, files, Some(id)));
    })
}

/// Says whether the text could be read.
fn receive_text(bench: &Bench, lang: Lang, text: &str) -> bool {
    let time = browser::local_time(browser::now());
    let name = say!(lang, "text pasted at {}", "tekst limt inn {}", &time[11..]);
    let arrival = Arrival::read(FileInfo::new(name, Provider::User), None, Input::from_text(text));
    let was_read = arrival.error().is_none();
    bench.dispatch(Action::Receive(vec![arrival]));
    was_read
}

/// Puts the host's `data` in place of what it gave before.
pub fn provide(env: &Env, bench: &Bench, data: &JsValue) {
    let lang = env.lang;
    let read = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        let (property, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        let bytes = value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
        let input = value.as_string().map_or_else(|| Input::from_bytes(&bytes), Input::from_text);
        let wanted = match property.as_str() {
            "locks" => Kind::Locks,
            "objects" => Kind::Lookups,
            "catalogue" => Kind::Catalogue,
            _ => Kind::ChangeSet,
        };
        let name = match wanted {
            Kind::Locks => lang.pick("the page's lock list", "sidens låsliste"),
            Kind::Lookups => lang.pick("the page's objects", "sidens objekter"),
            Kind::Catalogue => lang.pick("the page's catalogue", "sidens datakatalog"),
            _ => lang.pick("Your proposal", "Forslaget ditt"),
        };
        let arrival = Arrival::read(FileInfo::new(name, Provider::Host), Some(wanted), input);
        if let Some(error) = arrival.error() {
            let message = format!("{property}: {error}");
            env.host
                .emit_texts("error", &[("code", error.problem().code()), ("message", &message)]);
        }
        arrival
    };
    let entries = data.dyn_ref::<Array>().into_iter().flat_map(Array::iter);
    bench.dispatch(Action::Provide(entries.map(read).collect()));
}

#[derive(Properties, PartialEq)]
pub struct DropAreaProps {
    pub bench: Bench,
    /// It takes nothing while the host says what to judge.
    pub is_open: bool,
    pub children: Html,
}

/// Takes files that are dropped, and text that is pasted, anywhere on the page.
#[component]
pub fn DropArea(DropAreaProps { bench, is_open, children }: &DropAreaProps) -> Html {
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
            None,
        );
        leave(event);
    };
    let receiver = bench.clone();
    let onpaste = move |event: Event| {
        let target = event.target_dyn_into::<web_sys::Element>().map(|element| element.tag_name());
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
        match (target.as_deref(), data.get_data("text").unwrap_or_default()) {
            (Some("INPUT" | "TEXTAREA"), _) => {}
            (_, text) if text.is_empty() => {
                receive_files(&receiver, browser::files(data.files()), None)
            }
            (_, text) => drop(receive_text(&receiver, lang, &text)),
        }
    };
    let area =
        Tag::new("div", &[("class", &format!("drop-area {}", *hovering)), ("tabindex", "-1")]);
    if !is_open {
        return area.around(nodes![children]);
    }
    area.on(On::ondragover, hover("hovering"))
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
                ui::file_button(lang.pick("Choose files", "Velg filer"), Callback::from(move |files| receive_files(&receiver, files, None))),
                ui::button("", lang.pick("Paste text", "Lim inn tekst"), open.on_tick("open".into()).reform(move |()| !is_open)),
            ]),
        ]),
        is_open.then(|| nodes![
            ui::text_area(lang.pick("XML or JSON", "XML eller JSON"), "6", &pasted, false, pasted.on_change()),
            ui::button("primary", lang.pick("Read the text", "Les teksten"), add_pasted),
        ]),
    ])
}
