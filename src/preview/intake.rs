//! The ways in for a file: dropped, picked or pasted. Its content says what it is.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use veglas_nvdb::Input;
use veglas_words::{Lang, say};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, File, HtmlInputElement};
use yew::prelude::*;

use super::{
    BenchProps,
    workbench::{Action, Arrival, Bench, Origin},
};
use crate::{
    browser,
    env::use_env,
    ui::{self, Icon, Tone},
};

fn receive_files(send: &Callback<Action>, files: Vec<File>) {
    let send = send.clone();
    spawn_local(async move {
        let mut arrivals = Vec::new();
        for file in files {
            let origin = Origin {
                name: file.name(),
                saved: Some(browser::timestamp(file.last_modified())),
                example: false,
            };
            arrivals.push(match Input::check_size(file.size() as u64) {
                Err(error) => Arrival::read(origin, Err(error)),
                Ok(()) => match browser::bytes(&file).await {
                    Some(bytes) => Arrival::read(origin, Input::from_bytes(&bytes)),
                    None => Arrival { origin, content: Err(None) },
                },
            });
        }
        send.emit(Action::Receive(arrivals));
    });
}

/// Says whether the text could be read.
fn receive_text(send: &Callback<Action>, lang: Lang, text: &str) -> bool {
    // The name decides what a file replaces, and two pasted pages of locks must both stay.
    let mark = BuildHasherDefault::<DefaultHasher>::default().hash_one(text) % 0x100_0000;
    let name = say!(lang, "pasted text {mark:06x}", "innlimt tekst {mark:06x}");
    let arrival = Arrival::read(
        Origin { name, saved: Some(browser::now()), example: false },
        Input::from_text(text),
    );
    let was_read = arrival.content.is_ok();
    send.emit(Action::Receive(vec![arrival]));
    was_read
}

#[derive(Properties)]
pub struct DropAreaProps {
    pub workbench: Bench,
    pub children: Html,
}

impl PartialEq for DropAreaProps {
    fn eq(&self, other: &Self) -> bool {
        self.children == other.children
    }
}

/// Takes files that are dropped, and text that is pasted, anywhere on the page.
#[component]
pub fn DropArea(DropAreaProps { workbench, children }: &DropAreaProps) -> Html {
    let lang = use_env().lang;
    let hovering = use_state_eq(|| false);
    let hover = |over: bool| {
        let hovering = hovering.setter();
        move |event: DragEvent| {
            let has_files =
                event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
            if has_files {
                event.prevent_default();
            }
            hovering.set(over && has_files);
        }
    };
    let (send, leave) = (Action::sender(workbench), hover(false));
    let ondrop = move |event: DragEvent| {
        let files = browser::files(event.data_transfer().and_then(|data| data.files()));
        leave(event);
        receive_files(&send, files);
    };
    let send = Action::sender(workbench);
    let onpaste = move |event: Event| {
        let target = event.target_dyn_into::<web_sys::Element>().map(|element| element.tag_name());
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
        match (target.as_deref(), data.get_data("text").unwrap_or_default()) {
            (Some("INPUT" | "TEXTAREA"), _) => {}
            (_, text) if text.is_empty() => receive_files(&send, browser::files(data.files())),
            (_, text) => drop(receive_text(&send, lang, &text)),
        }
    };
    html! {
        <div
            class={classes!("drop-area", hovering.then_some("hovering"))}
            tabindex="-1"
            ondragover={hover(true)}
            ondragleave={hover(false)}
            {ondrop}
            {onpaste}
        >
            { children.clone() }
        </div>
    }
}

#[component]
pub fn Intake(BenchProps { workbench }: &BenchProps) -> Html {
    let lang = use_env().lang;
    let picker = use_node_ref();
    let pasted = use_state(|| None::<String>);

    let send = Action::sender(workbench);
    let onchange = move |event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        receive_files(&send, browser::files(picker.files()));
        // So that picking the same file again, after editing it, is a change too.
        picker.set_value("");
    };
    let pick = ui::action(picker.clone(), |picker| {
        picker.cast::<HtmlInputElement>().iter().for_each(|p| p.click())
    });
    let toggle_paste =
        ui::action(pasted.clone(), |pasted| pasted.set(pasted.is_none().then(String::new)));
    let add_pasted =
        ui::action((Action::sender(workbench), pasted.clone()), move |(send, pasted)| {
            if receive_text(send, lang, pasted.as_deref().unwrap_or_default()) {
                pasted.set(None);
            }
        });
    let set_pasted = pasted.setter();

    let refusal = |(name, error): &(String, Option<_>)| {
        let cause = match error {
            Some(error) => lang.read_error(error),
            None => {
                lang.pick("it could not be opened as a file", "den kunne ikke åpnes som fil").into()
            }
        };
        html!(<p><b>{ name }</b>{ format!(": {cause}") }</p>)
    };
    html! {
        <>
            <div class="drop-zone">
                <p>
                    { Icon::Upload.html() }
                    { lang.pick(
                        "Drop a change set, a lock list, look-ups or a catalogue, in any order. They stay in this browser.",
                        "Slipp et endringssett, en låsliste, oppslag eller en datakatalog, i valgfri rekkefølge. De blir i denne nettleseren.",
                    ) }
                </p>
                <div class="row">
                    { ui::button("", lang.pick("Choose files", "Velg filer"), pick) }
                    { ui::button("", lang.pick("Paste text", "Lim inn tekst"), toggle_paste) }
                </div>
                <input type="file" multiple=true hidden=true ref={picker} {onchange} />
            </div>
            if let Some(text) = &*pasted {
                <label class="field">
                    { lang.pick("XML or JSON", "XML eller JSON") }
                    <textarea rows="6" spellcheck="false" value={text.clone()} oninput={move |event| set_pasted.set(Some(ui::typed(event)))} />
                </label>
                { ui::button("primary", lang.pick("Read the text", "Les teksten"), add_pasted) }
            }
            if !workbench.refused.is_empty() {
                { ui::note(Tone::Failed, html! {
                    <>
                        { for workbench.refused.iter().map(refusal) }
                        { ui::button("quiet", lang.pick("Dismiss", "Lukk"), Action::sender(workbench).reform(|()| Action::DismissRefused)) }
                    </>
                }) }
            }
        </>
    }
}
