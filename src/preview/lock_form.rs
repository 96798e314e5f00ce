//! Composing a lock by hand.

use veglas_core::{Checker, LockedType, Mode, Scope, Stretch, TypeId};
use veglas_nvdb::{Problem, ReadError, read_stretches, upper_case};
use veglas_words::{Names, say};
use yew::prelude::*;

use crate::{
    env::use_env,
    report::Redraw,
    shared::Shared,
    ui::{self, Tone},
};

/// The stretches are kept as typed, so that a half-written one is never lost.
#[derive(Clone, Default, PartialEq)]
pub struct LockForm {
    types: Vec<LockedType>,
    network: bool,
    stretches: String,
}

impl From<&Scope> for LockForm {
    fn from(scope: &Scope) -> Self {
        Self {
            types: scope.types.clone(),
            network: scope.network,
            stretches: as_typed(&scope.stretches),
        }
    }
}

fn as_typed(stretches: &[Stretch]) -> String {
    stretches.iter().map(Stretch::to_string).collect::<Vec<_>>().join("\n")
}

impl LockForm {
    pub fn scope(&self) -> Result<Scope, ReadError> {
        let scope = Scope {
            network: self.network,
            types: self.types.clone(),
            stretches: read_stretches(&self.stretches)?,
        };
        match scope {
            _ if scope.stretches.is_empty() => Err(Problem::NoStretch.into()),
            _ if scope.lacks_types() => Err(Problem::NoTypes.into()),
            _ => Ok(scope),
        }
    }

    pub fn redraw(&mut self, Redraw { old, new }: &Redraw) {
        let Ok(mut stretches) = read_stretches(&self.stretches) else { return };
        match stretches.iter_mut().find(|stretch| Some(**stretch) == *old) {
            Some(stretch) => *stretch = *new,
            None => stretches.push(*new),
        }
        self.stretches = as_typed(&stretches);
    }
}

/// The type that a text names: by its id, its whole name, or a part that only one name has.
pub fn find_type(text: &str, names: Names) -> Option<TypeId> {
    let wanted = upper_case(text.trim());
    let labels = names.named_types().into_iter().map(|id| (id, upper_case(&names.object_type(id))));
    let matching: Vec<_> = labels.filter(|(_, label)| label.contains(&wanted)).collect();
    let whole = matching
        .iter()
        .find(|(_, label)| label.split([',', '(']).any(|name| name.trim() == wanted));
    let only = matching.first().filter(|_| matching.len() == 1);
    wanted.parse().ok().or(whole.or(only).map(|(id, _)| *id))
}

#[derive(Properties, PartialEq)]
pub struct LockFormProps {
    pub form: LockForm,
    pub checker: Shared<Checker>,
    pub on_change: Callback<LockForm>,
}

#[component]
pub fn LockFormView(LockFormProps { form, checker, on_change }: &LockFormProps) -> Html {
    let lang = use_env().lang;
    let names = Names { lang, catalogue: &checker.catalogue };
    fn editing<T: 'static>(
        form: &LockForm,
        on_change: &Callback<LockForm>,
        edit: impl Fn(&mut LockForm, T) + 'static,
    ) -> Callback<T> {
        let form = form.clone();
        on_change.reform(move |value| {
            let mut form = form.clone();
            edit(&mut form, value);
            form
        })
    }

    let add_type = editing(form, on_change, |form, id| {
        if form.types.iter().all(|locked| locked.type_id != id) {
            form.types.push(LockedType::new(id, Mode::Normal));
        }
    });
    let type_entry = |(nth, locked): (usize, &LockedType)| {
        let name = names.object_type(locked.type_id);
        let modes = [Mode::Normal, Mode::Secondary]
            .map(|mode| (lang.mode(mode).to_owned(), lang.mode(mode).to_owned()));
        let set_mode = editing(form, on_change, move |form, mode: String| {
            form.types[nth].mode =
                Ok(if mode == lang.mode(Mode::Normal) { Mode::Normal } else { Mode::Secondary });
        });
        let remove = editing(form, on_change, move |form, ()| drop(form.types.remove(nth)));
        html! {
            <li>
                <div>{ &name }</div>
                { ui::select(&say!(lang, "Mode for {name}", "Låstype for {name}"), modes.into(), lang.mode(locked.judged_mode()), set_mode) }
                { ui::remove_button(say!(lang, "Remove {name}", "Fjern {name}"), remove) }
            </li>
        }
    };
    let error = read_stretches(&form.stretches).err();
    html! {
        <>
            <TypePicker {checker} on_pick={add_type} />
            if !form.types.is_empty() {
                <ul class="entries">{ for form.types.iter().enumerate().map(type_entry) }</ul>
                { ui::hint(lang.pick(
                    "Normal is for changing. Secondary is for reading, and others can read beside it.",
                    "Normal er for å endre. Sekundær er for å lese, og andre kan lese samtidig.",
                )) }
            }
            { ui::checkbox(
                lang.pick("Network lock: the road itself is rebuilt", "Vegnettlås: selve vegnettet endres"),
                form.network,
                editing(form, on_change, |form, network| form.network = network),
            ) }
            <label class="field">
                { lang.pick("Stretches", "Strekninger") }
                <textarea
                    rows="3"
                    spellcheck="false"
                    placeholder="0.1-0.4@4242"
                    aria-describedby="stretches-help"
                    aria-invalid={error.is_some().to_string()}
                    value={form.stretches.clone()}
                    oninput={editing(form, on_change, |form, event| form.stretches = ui::typed(event))}
                />
            </label>
            <div id="stretches-help">
                { match error {
                    Some(error) => ui::note(Tone::Doubt, lang.read_error(&error).into()),
                    None => ui::hint(lang.pick(
                        "From-to@link sequence, one on each line. An id alone is the whole sequence, which you can then drag on.",
                        "Fra-til@veglenkesekvens, én på hver linje. En id alene er hele sekvensen, som du så kan dra i.",
                    )),
                } }
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct TypePickerProps {
    checker: Shared<Checker>,
    on_pick: Callback<TypeId>,
}

#[component]
fn TypePicker(TypePickerProps { checker, on_pick }: &TypePickerProps) -> Html {
    let lang = use_env().lang;
    let text = use_state(String::new);
    let not_found = use_state_eq(|| false);
    let options = use_memo((checker.clone(), lang), |(checker, lang)| {
        let names = Names { lang: *lang, catalogue: &checker.catalogue };
        names
            .named_types()
            .into_iter()
            .map(|id| html!(<option value={names.object_type(id)} />))
            .collect::<Html>()
    });

    let add = {
        let (checker, on_pick, text, not_found) =
            (checker.clone(), on_pick.clone(), text.setter(), not_found.setter());
        Callback::from(move |typed: String| {
            let found = find_type(&typed, Names { lang, catalogue: &checker.catalogue });
            not_found.set(found.is_none());
            text.set(if found.is_some() { String::new() } else { typed });
            found.into_iter().for_each(|id| on_pick.emit(id));
        })
    };
    let (set_text, add_chosen) = (text.setter(), add.clone());
    let oninput = move |event| match ui::typed(event) {
        // Only a choice from the list ends like that.
        chosen if chosen.ends_with(')') => add_chosen.emit(chosen),
        typed => set_text.set(typed),
    };
    html! {
        <form onsubmit={ui::submit(ui::action(text.clone(), move |text| add.emit((**text).clone())))}>
            <div class="row">
                <label class="field">
                    { lang.pick("Object type, by name or id", "Vegobjekttype, navn eller id") }
                    <input list="types" autocomplete="off" value={(*text).clone()} {oninput} />
                </label>
                <button>{ lang.pick("Add", "Legg til") }</button>
            </div>
            <datalist id="types">{ (*options).clone() }</datalist>
            if *not_found {
                { ui::note(Tone::Failed, lang.pick(
                    "No single type has that name. Pick one from the list, or type its id.",
                    "Ingen enkelt type heter det. Velg en fra listen, eller skriv id-en.",
                ).into()) }
            }
        </form>
    }
}
