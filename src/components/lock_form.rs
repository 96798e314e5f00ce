//! Composing a lock by hand.

use veglas_app::{
    references::{self, Located},
    workbench::LockForm,
};
use veglas_core::{LockedType, Mode, Stretch, Topic, TypeId};
use veglas_nvdb::read_stretches;
use veglas_words::{Names, t};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::*;
use crate::{browser, shared::Known, state::*};

#[derive(Properties, PartialEq)]
pub struct LockFormProps {
    pub form: LockForm,
    /// The source's catalogue names the types, and not a file's.
    pub is_live: bool,
    pub onchange: Callback<LockForm>,
}

#[component]
pub fn LockFormView(LockFormProps { form, is_live, onchange }: &LockFormProps) -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let evidence = if *is_live { &live.evidence } else { &**workbench.evidence() };
    let names = Names::new(lang, evidence);
    let entry = |(nth, locked): (usize, &LockedType)| {
        let name = names.object_type(locked.type_id);
        html! {
            <li>
                <div>
                    { &name }{ " " }
                    if names.is_unknown_type(locked.type_id) {
                        <Badge tone={Tone::Doubt}>{ t!(lang, "form-unknown-type") }</Badge>
                    }
                </div>
                <Select<Mode>
                    label={t!(lang, "form-mode-for", name = name)}
                    hides_label=true
                    options={[Mode::Normal, Mode::Secondary].map(|mode| (mode, lang.mode(mode))).to_vec()}
                    chosen={locked.judged_mode()}
                    onchange={editing(form, onchange, move |form, mode| form.types[nth].mode = Ok(mode))}
                />
                <RemoveButton label={t!(lang, "remove", name = name)} onclick={editing(form, onchange, move |form, ()| drop(form.types.remove(nth)))} />
            </li>
        }
    };
    html! {
        <>
            <TypePicker known={Known::of(evidence, &[Topic::Catalogue])} unknown={form.unknown_type.clone()} onpick={editing(form, onchange, LockForm::add_type)} />
            if !form.unknown_type.is_empty() {
                <Note tone={Tone::Failed}>{ t!(lang, "form-no-such-type") }</Note>
            }
            if !form.types.is_empty() {
                <ul class="entries">{ for form.types.iter().enumerate().map(entry) }</ul>
                <p class="hint">{ t!(lang, "form-modes-help") }</p>
            }
            <Checkbox label={t!(lang, "form-network")} checked={form.network} onchange={editing(form, onchange, |form, on| form.network = on)} />
            if *is_live && live.has_roads() || !evidence.roads().is_empty() {
                <ByReference asks_source={*is_live && live.has_roads()} onfound={editing(form, onchange, |form, more: Vec<_>| form.add_stretches(&more))} />
            }
            <TextArea
                label={t!(lang, "form-stretches")}
                rows=3
                value={form.stretches.clone()}
                is_invalid={read_stretches(&form.stretches).is_err()}
                oninput={editing(form, onchange, |form, text| form.stretches = text)}
            />
            <p class="hint">{ t!(lang, "form-stretches-help") }</p>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct TypePickerProps {
    known: Known,
    /// The last name that was no type's.
    unknown: String,
    onpick: Callback<Result<TypeId, String>>,
}

#[component]
fn TypePicker(TypePickerProps { known, unknown, onpick }: &TypePickerProps) -> Html {
    let lang = use_lang();
    let typed = use_state(|| unknown.clone());
    let options = use_memo((known.clone(), lang), |(known, lang)| {
        let names = Names::new(*lang, known);
        html! { for id in names.named_types() { <option value={names.object_type(id)} /> } }
    });
    let add = Callback::from({
        let (known, unknown, onpick, typed) =
            (known.clone(), unknown.clone(), onpick.clone(), typed.setter());
        move |text: String| {
            let found = Names::new(lang, &known).find_type(&text);
            typed.set(if found.is_some() { String::new() } else { text.clone() });
            if found.is_some() || text.trim() != unknown {
                onpick.emit(found.ok_or(text));
            }
        }
    });
    let oninput = {
        let (add, typed) = (add.clone(), typed.setter());
        move |event: InputEvent| match event.target_unchecked_into::<HtmlInputElement>().value() {
            // Only a choice from the list ends like that.
            chosen if chosen.ends_with(')') => add.emit(chosen),
            text => typed.set(text),
        }
    };
    let value = (*typed).clone();
    let add_typed = use_latest(add.reform(move |()| (*typed).clone()));
    // Leaving the field adds the type too, or the verdict would seem to cover one that it doesn't.
    let onblur = {
        let add_typed = add_typed.clone();
        move |_| {
            let add_typed = add_typed.clone();
            spawn_local(async move {
                browser::until_released().await;
                add_typed.emit(());
            });
        }
    };
    html! {
        <Form onsubmit={&add_typed}>
            <div class="row">
                <label class="field">
                    { t!(lang, "form-type") }
                    <input list="types" autocomplete="off" {value} {oninput} {onblur} />
                </label>
                <Button label={t!(lang, "form-add")} />
            </div>
            <datalist id="types">{ (*options).clone() }</datalist>
        </Form>
    }
}

#[derive(Properties, PartialEq)]
struct ByReferenceProps {
    asks_source: bool,
    onfound: Callback<Vec<Stretch>>,
}

#[component]
fn ByReference(ByReferenceProps { asks_source, onfound }: &ByReferenceProps) -> Html {
    let (lang, reference) = (use_lang(), use_state(String::new));
    // The form may be edited while the answer is on its way, and the answer must go into the latest.
    let onfound = use_latest(onfound.clone());
    let (asks_source, from_files) = (*asks_source, use_workbench().evidence().roads().clone());
    let locate = use_commands().callback({
        let reference = reference.clone();
        async move |source, ()| {
            match references::locate(
                &reference.to_string(),
                asks_source.then_some(&*source.client),
                &from_files,
            )
            .await?
            {
                Located::All(stretches) => onfound.emit(stretches),
                Located::NoSuchRoad(name) => {
                    return Ok(Some(Notice::failed(t!(lang, "form-no-such-road", name = name))));
                }
            }
            reference.set(String::new());
            Ok(None)
        }
    });
    html! {
        <Form onsubmit={locate}>
            <div class="row">
                <Field label={t!(lang, "form-reference")} required=true value={(*reference).clone()} oninput={reference.setter().to_callback()} />
                <Button label={t!(lang, "form-find")} />
            </div>
        </Form>
    }
}
