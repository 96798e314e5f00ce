//! The ways in for a file: dropped, picked or pasted. Its content says what it is.

use veglas_app::workbench::{Action, Arrival, FileInfo, InputId, Provider};
use veglas_nvdb::Input;
use veglas_words::{Lang, t};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, Element, File};
use yew::prelude::*;

use crate::{
    browser,
    components::{Button, FileButton, Icon, Look, Symbol, TextArea},
    state::{WorkbenchHandle, use_lang, use_workbench},
};

/// Files of this many bytes can take a fifth of a second to read and judge.
const SLOW_BYTES: f64 = 4e6;

/// They are added to what is there, or take the place of the input that is `replaced`.
pub fn receive_files(
    workbench: &WorkbenchHandle,
    replaced: Option<InputId>,
) -> Callback<Vec<File>> {
    let workbench = workbench.dispatcher();
    Callback::from(move |files: Vec<File>| {
        let workbench = workbench.clone();
        spawn_local(async move {
            let is_slow = files.iter().map(|file| file.size()).sum::<f64>() >= SLOW_BYTES;
            let mut arrivals = Vec::new();
            for (nth, file) in (1..).zip(&files) {
                if is_slow {
                    workbench.dispatch(Action::Reading(format!(
                        "{} ({nth}/{})",
                        file.name(),
                        files.len()
                    )));
                    browser::let_draw().await;
                }
                arrivals.push(read(file).await);
            }
            workbench.dispatch(match replaced {
                Some(id) => Action::Replace(id, arrivals),
                None => Action::Receive(arrivals),
            });
        });
    })
}

async fn read(file: &File) -> Arrival {
    let saved = Some(browser::timestamp(file.last_modified()));
    let info = FileInfo { saved, ..FileInfo::new(file.name(), Provider::User) };
    if let Err(error) = Input::check_size(file.size() as u64) {
        return Arrival::read(info, None, Err(error));
    }
    match browser::bytes(file).await {
        Some(bytes) => Arrival::read(info, None, Input::from_bytes(&bytes)),
        None => Arrival::unopened(info),
    }
}

fn pasted(text: &str, lang: Lang) -> Arrival {
    let name = t!(lang, "pasted-name", time = &browser::local_time(browser::now())[11..]);
    Arrival::read(FileInfo::new(name, Provider::User), None, Input::from_text(text))
}

#[derive(Properties, PartialEq)]
pub struct DropAreaProps {
    /// It takes nothing while the host says what to judge.
    pub is_open: bool,
    pub children: Html,
}

/// Takes files that are dropped, and text that is pasted, anywhere on the page.
#[component]
pub fn DropArea(DropAreaProps { is_open, children }: &DropAreaProps) -> Html {
    let (lang, workbench) = (use_lang(), use_workbench());
    let is_hovering = use_state_eq(|| false);
    let hover = |is_over: bool| {
        let is_hovering = is_hovering.setter();
        Callback::from(move |event: DragEvent| {
            if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                is_hovering.set(is_over);
            }
        })
    };
    let receive = receive_files(&workbench, None);
    let ondrop = hover(false).reform({
        let receive = receive.clone();
        move |event: DragEvent| {
            receive.emit(browser::files(event.data_transfer().and_then(|data| data.files())));
            event
        }
    });
    let onpaste = Callback::from(move |event: Event| {
        let target = event.target_dyn_into::<Element>().map(|element| element.tag_name());
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
        match (target.as_deref(), data.get_data("text").unwrap_or_default().as_str()) {
            (Some("INPUT" | "TEXTAREA"), _) => {}
            (_, "") => receive.emit(browser::files(data.files())),
            (_, text) => workbench.dispatch(Action::Receive(vec![pasted(text, lang)])),
        }
    });
    html! {
        <div
            class={classes!("drop-area", is_hovering.then_some("hovering"))}
            tabindex="-1"
            ondragover={is_open.then(|| hover(true))}
            ondragleave={hover(false)}
            ondrop={is_open.then_some(ondrop)}
            onpaste={is_open.then_some(onpaste)}
        >
            { children.clone() }
        </div>
    }
}

#[component]
pub fn Intake() -> Html {
    let (lang, workbench) = (use_lang(), use_workbench());
    let (text, is_pasting) = (use_state(String::new), use_state(|| false));
    let toggle = use_callback(is_pasting.clone(), |(), is_pasting| is_pasting.set(!**is_pasting));
    let read_text = Callback::from({
        let (workbench, text, is_pasting) =
            (workbench.dispatcher(), text.clone(), is_pasting.setter());
        move |()| {
            let arrival = pasted(&text, lang);
            // A text with a fault stays, so that it can be fixed.
            if arrival.error().is_none() {
                text.set(String::new());
                is_pasting.set(false);
            }
            workbench.dispatch(Action::Receive(vec![arrival]));
        }
    });
    html! {
        <>
            <div class="drop-zone">
                <p>
                    <Icon symbol={Symbol::Upload} />
                    { t!(lang, "drop-help") }
                </p>
                <div class="row">
                    <FileButton label={t!(lang, "choose-files")} onpick={receive_files(&workbench, None)} />
                    <Button label={t!(lang, "paste-text")} onclick={toggle} />
                </div>
            </div>
            if *is_pasting {
                <TextArea label={t!(lang, "paste-label")} rows=6 value={(*text).clone()} oninput={text.setter().to_callback()} />
                <Button look={Look::Primary} label={t!(lang, "paste-read")} onclick={read_text} />
            }
        </>
    }
}
