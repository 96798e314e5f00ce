//! Composing a lock by hand.

use std::sync::Arc;

use veglas_app::workbench::LockForm;
use veglas_core::{Evidence, LockedType, Mode, Stretch};
use veglas_nvdb::{Fault, client::Error, read_stretches};
use veglas_words::{Names, say};
use yew::prelude::*;

use crate::{
    env::use_env,
    nodes,
    ui::{self, On, Tag, Tone},
};

/// Evidence that is equal to any other with the very same catalogue.
#[derive(Clone)]
pub struct Known(pub Evidence);

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.0.catalogue(), other.0.catalogue())
    }
}

#[derive(Properties, PartialEq)]
pub struct LockFormProps {
    pub form: LockForm,
    pub known: Known,
    pub on_change: Callback<LockForm>,
}

impl LockFormProps {
    fn editing<T: 'static>(&self, edit: impl Fn(&mut LockForm, T) + 'static) -> Callback<T> {
        let form = self.form.clone();
        self.on_change.reform(move |value| {
            let mut form = form.clone();
            edit(&mut form, value);
            form
        })
    }
}

#[component]
pub fn LockFormView(props: &LockFormProps) -> Html {
    let env = use_env();
    let (lang, form) = (env.lang, &props.form);
    let known = props.known.0.clone();
    let names = Names::new(lang, &known);
    let (typed, reference) = (ui::use_text(&form.unknown_type), ui::use_text(""));
    let options = use_memo((props.known.clone(), lang), |_| {
        let option = |id| ui::with("option", &[("value", &names.object_type(id))], Vec::new());
        ui::with(
            "datalist",
            &[("id", "types")],
            names.named_types().into_iter().map(option).collect(),
        )
    });

    let add_type = props.editing(LockForm::add_type);
    let add = {
        let (known, typed, before) = (known.clone(), typed.clone(), form.unknown_type.clone());
        Callback::from(move |text: String| {
            let found = Names::new(lang, &known).find_type(&text);
            typed.set(if found.is_some() { String::new() } else { text.clone() });
            if found.is_some() || text.trim() != before {
                add_type.emit(found.ok_or(text));
            }
        })
    };
    let (set_typed, add_chosen) = (typed.on_change(), add.clone());
    let oninput = move |event| match ui::typed(event) {
        // Only a choice from the list ends like that.
        chosen if chosen.ends_with(')') => add_chosen.emit(chosen),
        text => set_typed.emit(text),
    };
    let add_typed = ui::action(typed.clone(), move |typed| add.emit((**typed).clone()));
    // Leaving the field adds the type too, or the verdict would seem to cover one that it doesn't.
    let on_leaving = add_typed.clone();
    let picker = Tag::new("input", &[("list", "types"), ("autocomplete", "off")])
        .value(&typed)
        .on(On::oninput, oninput)
        .on(On::onblur, move |_: Event| on_leaving.emit(()))
        .empty();

    let type_entry = |(nth, locked): (usize, &LockedType)| {
        let name = names.object_type(locked.type_id);
        let modes = [Mode::Normal, Mode::Secondary]
            .map(|mode| (lang.mode(mode).to_owned(), lang.mode(mode).to_owned()));
        let set_mode = props.editing(move |form, mode: String| {
            form.types[nth].mode =
                Ok(if mode == lang.mode(Mode::Normal) { Mode::Normal } else { Mode::Secondary });
        });
        (
            nodes![
                &name,
                " ",
                names
                    .is_unknown_type(locked.type_id)
                    .then(|| { ui::badge(Tone::Doubt, lang.pick("Unknown type", "Ukjent type")) })
            ],
            nodes![
                ui::select(
                    &say!(lang, "Mode for {name}", "Låstype for {name}"),
                    modes.into(),
                    lang.mode(locked.judged_mode()),
                    set_mode
                ),
                ui::remove_button(
                    say!(lang, "Remove {name}", "Fjern {name}"),
                    props.editing(move |form, ()| drop(form.types.remove(nth)))
                ),
            ],
        )
    };
    let by_reference = env.live.has_roads().then(|| {
        let append = props.editing(|form, more: Vec<Stretch>| form.add_stretches(&more));
        let wanted = reference.clone();
        let locate = env.command(async move |env| {
            let stretches = env.source.client.locate(&wanted).await?;
            if stretches.is_empty() {
                return Err(Error::Refused(Fault::new(
                    404,
                    say!(lang, "no road has that reference", "ingen veg har den referansen"),
                )));
            }
            append.emit(stretches);
            wanted.set(String::new());
            Ok(String::new())
        });
        let label = lang.pick(
            "Road reference, such as EV6 S1D1 m200-450",
            "Vegsystemreferanse, som EV6 S1D1 m200-450",
        );
        ui::form(
            locate,
            nodes![ui::row(nodes![
                ui::field(label, "text", &reference, reference.on_change()),
                ui::submit_button("", lang.pick("Find", "Finn"))
            ])],
        )
    });
    let is_invalid = read_stretches(&form.stretches).is_err();
    ui::all(nodes![
        ui::form(add_typed, nodes![ui::row(nodes![
            ui::tag("label", "field", nodes![lang.pick("Object type, by name or id", "Vegobjekttype, navn eller id"), picker]),
            ui::submit_button("", lang.pick("Add", "Legg til")),
        ]), &*options]),
        (!form.unknown_type.is_empty()).then(|| ui::note(Tone::Failed, lang.pick(
            "No single type has that name. Pick one from the list, or type its id.",
            "Ingen enkelt type heter det. Velg en fra listen, eller skriv id-en.",
        ).into())),
        (!form.types.is_empty()).then(|| nodes![
            ui::entries(form.types.iter().enumerate().map(type_entry).collect()),
            ui::hint(lang.pick(
                "Normal is for changing. Secondary is for reading, and others can read beside it.",
                "Normal er for å endre. Sekundær er for å lese, og andre kan lese samtidig.",
            )),
        ]),
        ui::checkbox(
            lang.pick("Network lock: the road itself is rebuilt", "Vegnettlås: selve vegnettet endres"),
            false,
            form.network,
            props.editing(|form, network| form.network = network),
        ),
        by_reference,
        ui::text_area(lang.pick("Stretches", "Strekninger"), "3", &form.stretches, is_invalid, props.editing(|form, text| form.stretches = text)),
        ui::hint(lang.pick(
            "Such as 0.1-0.4@4242, one on each line. An id alone is the whole link sequence, which you can then drag on.",
            "For eksempel 0.1-0.4@4242, én på hver linje. En id alene er hele veglenkesekvensen, som du så kan dra i.",
        )),
    ])
}
