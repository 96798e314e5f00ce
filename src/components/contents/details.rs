//! A row that has been opened.

use std::rc::Rc;

use veglas_app::{
    contents::{Contents, Relative},
    notices,
};
use veglas_core::{Date, ObjectId, Target, TypeId};
use veglas_words::{Names, t};
use yew::prelude::*;

use super::{
    ShowRows,
    properties::{PropertyTable, StoredObject},
};
use crate::{
    components::{Badge, Button, Facts, Look, Note, ShowMore, use_more},
    shared::Shared,
    state::{Tone, use_lang},
};

#[derive(Properties, PartialEq)]
pub struct DetailsProps {
    pub contents: Shared<Contents>,
    pub text: Shared<Rc<str>>,
    pub nth: usize,
    pub is_live: bool,
}

#[component]
pub fn Details(DetailsProps { contents, text, nth, is_live }: &DetailsProps) -> Html {
    let lang = use_lang();
    let (names, change, row, stored) = (
        Names::new(lang, &contents.evidence),
        &contents.changes()[*nth],
        &contents.rows[*nth],
        contents.stored(*nth),
    );
    let read = use_memo((contents.clone(), *nth), |(contents, nth)| {
        (contents.properties(text, *nth), contents.parents(*nth), contents.children(*nth))
    });
    let (properties, parents, children) = &*read;

    let period = stored.and_then(|stored| stored.period.stated());
    let date = |old: Option<Date>, new: Option<Date>| {
        from_to(old.map(|it| it.to_string()), new.map(|it| it.to_string()))
    };
    let places = |places: &[_]| (!places.is_empty()).then(|| names.places(places, usize::MAX));
    let version = match change.target {
        Target::Stored { version, .. } => version,
        Target::New(_) => None,
    };
    let facts = vec![
        (t!(lang, "object-version"), version.map(|it| it.to_string())),
        (t!(lang, "object-start"), date(period.map(|it| it.start), change.start)),
        (t!(lang, "object-end"), date(period.and_then(|it| it.end), change.end)),
        (
            t!(lang, "column-where"),
            from_to(stored.and_then(|it| places(it.known_stretches())), places(&row.places)),
        ),
        (t!(lang, "object-cascade"), change.cascade.then(|| t!(lang, "object-cascades"))),
    ];
    html! {
        <div class="stack">
            for (severity, notice) in notices::each(&row.notices) {
                <p><Badge tone={Tone::from(severity)}>{ lang.severity(severity) }</Badge>{ " " }{ lang.notice(notice) }{ " " }<code>{ notice.code.clone() }</code></p>
            }
            if row.is_provisional {
                <p class="hint">{ t!(lang, "object-provisional") }</p>
            }
            <Facts {facts} />
            for (title, relatives) in [(t!(lang, "object-parents"), parents), (t!(lang, "object-children"), children)] {
                if !relatives.is_empty() {
                    <Relatives {title} {contents} relatives={relatives.clone()} is_live={*is_live} />
                }
            }
            if let Ok(given) = properties {
                <PropertyTable {contents} nth={*nth} given={given.clone()} is_live={*is_live} />
            } else if let Err(error) = properties {
                <Note tone={Tone::Doubt}>{ t!(lang, "properties-unreadable", cause = lang.read_error(error)) }</Note>
            }
        </div>
    }
}

/// `old → new` where the change makes a difference, and else whichever is known.
fn from_to(old: Option<String>, new: Option<String>) -> Option<String> {
    match (old, new) {
        (Some(old), Some(new)) if old != new => Some(format!("{old} → {new}")),
        (old, new) => new.or(old),
    }
}

#[derive(Properties, PartialEq)]
struct RelativesProps {
    title: AttrValue,
    contents: Shared<Contents>,
    relatives: Vec<Relative>,
    is_live: bool,
}

/// One that is in the set leads to its row. Any other opens here.
#[component]
fn Relatives(RelativesProps { title, contents, relatives, is_live }: &RelativesProps) -> Html {
    let (lang, opened) = (use_lang(), use_state(|| None::<ObjectId>));
    let (shown, more) = use_more(relatives.len(), 12);
    let names = Names::new(lang, &contents.evidence);
    let name = |type_id: Option<TypeId>, id: String| {
        type_id.map_or(id.clone(), |it| format!("{} {id}", names.object_type(it)))
    };
    let link = |relative: &Relative| match *relative {
        Relative::Row(nth) => {
            let change = &contents.changes()[nth];
            let label = name(Some(change.type_id), change.target.to_string());
            html! { <ShowRows of={Shared::from(Rc::clone(&contents.proposal))} rows={vec![nth]} about={change.target.to_string()} label={label} /> }
        }
        Relative::Stored(id, type_id) if *is_live => {
            let is_open = *opened == Some(id);
            let onclick = opened.setter().to_callback().reform(move |()| (!is_open).then_some(id));
            html! { <Button look={Look::Quiet} label={name(type_id, id.to_string())} expanded={is_open} {onclick} /> }
        }
        Relative::Stored(id, type_id) => name(type_id, id.to_string()).into(),
        Relative::Unknown(ref temp_id) => temp_id.into(),
    };
    html! {
        <div>
            <b>{ title }</b>
            <ul class="relatives">
                for relative in &relatives[..shown] {
                    <li>{ link(relative) }</li>
                }
            </ul>
            <ShowMore ..more />
            if let Some(id) = *opened {
                <StoredObject key={id.0} {contents} {id} />
            }
        </div>
    }
}
