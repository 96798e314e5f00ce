//! An object's properties by name, with what is stored beside what the change gives.

use std::rc::Rc;

use veglas_app::{
    contents::Contents,
    properties::{Compared, Effect, PropertyNames, compare},
};
use veglas_core::{ObjectId, Operation, PropertyId, PropertyType, Target, TypeId};
use veglas_nvdb::{Property, Value};
use veglas_words::{Lang, Names, t};
use yew::prelude::*;

use crate::{
    components::LoadStatus,
    shared::Shared,
    state::{Follow, use_lang, use_load},
};

/// From the catalogue that is at hand, or else from the source's. `None` while they are on their way.
#[hook]
fn use_property_types(
    contents: &Contents,
    type_id: Option<TypeId>,
    is_live: bool,
) -> Option<Rc<[PropertyType]>> {
    let at_hand = type_id.map_or(&[][..], |id| contents.evidence.catalogue().properties(id));
    let wanted = type_id.filter(|_| is_live && at_hand.is_empty());
    let loaded = use_load(wanted, Follow::Nothing, async |source, id| {
        source.sets.property_types(&source.client, *id).await
    });
    match loaded.current() {
        Some(types) => Some(Rc::clone(types)),
        None => (wanted.is_none() || loaded.error.is_some()).then(|| at_hand.into()),
    }
}

#[derive(Properties, PartialEq)]
pub struct PropertyTableProps {
    pub contents: Shared<Contents>,
    pub nth: usize,
    pub given: Vec<Property>,
    pub is_live: bool,
}

#[component]
pub fn PropertyTable(
    PropertyTableProps { contents, nth, given, is_live }: &PropertyTableProps,
) -> Html {
    let (lang, change) = (use_lang(), &contents.changes()[*nth]);
    let types = use_property_types(contents, Some(change.type_id), *is_live);
    let stored_id = change.stored_id().filter(|_| *is_live);
    let versions = use_load(stored_id, Follow::Objects, async |source, id| {
        source.client.nvdb.properties(*id).await
    });

    let version = versions.current().and_then(|versions| match change.target {
        Target::Stored { version: Some(wanted), .. } => {
            versions.iter().find(|it| it.version == wanted)
        }
        _ => versions.last(),
    });
    let old = version.and_then(|version| version.properties.as_deref());
    let names = PropertyNames(types.as_deref().unwrap_or_default());
    let compared = compare(change.operation, old, given, names);
    html! {
        <div>
            <b>{ t!(lang, "properties") }</b>
            { list(lang, &compared, names, types.is_some()) }
            if stored_id.is_some() && versions.current().is_none() {
                <LoadStatus state={versions.state()} />
            } else if change.operation == Operation::Register && compared.is_empty() {
                <p class="hint">{ t!(lang, "properties-none") }</p>
            } else if stored_id.is_some() && old.is_none() {
                <p class="hint">{ t!(lang, "properties-not-given") }</p>
            } else if change.stored_id().is_some() && !*is_live {
                <p class="hint">{ t!(lang, "properties-need-source") }</p>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct StoredObjectProps {
    pub contents: Shared<Contents>,
    pub id: ObjectId,
}

/// An object that the set doesn't change, as it is now.
#[component]
pub fn StoredObject(StoredObjectProps { contents, id }: &StoredObjectProps) -> Html {
    let lang = use_lang();
    let versions = use_load(Some(*id), Follow::Objects, async |source, id| {
        source.client.nvdb.properties(*id).await
    });
    let latest = versions.current().and_then(|versions| versions.last());
    let types = use_property_types(contents, latest.map(|it| it.type_id), true);
    let (names, property_names) =
        (Names::new(lang, &contents.evidence), PropertyNames(types.as_deref().unwrap_or_default()));
    html! {
        <div class="inset">
            <LoadStatus state={versions.state()} />
            if let Some(latest) = latest {
                <p>{ t!(lang, "stored-object", name = names.object_type(latest.type_id), id = id, version = latest.version.0) }</p>
                if let Some(placed) = contents.evidence.objects().latest(*id) {
                    <p class="hint">{ names.places(placed.known_stretches(), usize::MAX) }</p>
                }
                { list(lang, &compare(Operation::Restore, latest.properties.as_deref(), &[], property_names), property_names, types.is_some()) }
            } else if versions.current().is_some() {
                <p class="hint">{ t!(lang, "stored-object-missing") }</p>
            }
        </div>
    }
}

fn list(lang: Lang, properties: &[Compared], names: PropertyNames, are_names_final: bool) -> Html {
    let values = |id: PropertyId, values: &[Value]| match values {
        [Value::Geometry { wkt, .. }] => {
            html! { <details><summary>{ names.brief(id, values) }</summary><code>{ wkt }</code></details> }
        }
        [Value::Attachment] => t!(lang, "property-attachment").into(),
        _ => names.brief(id, values).into(),
    };
    let entry = |Compared { id, old, new, effect }: &Compared| {
        html! {
            <div class={(*effect == Effect::Kept).then_some("kept")}>
                <dt title={id.to_string()}>{ names.name(*id).map_or_else(|| t!(lang, "property-by-id", id = id.0), str::to_owned) }</dt>
                <dd>
                    if matches!(effect, Effect::Changed | Effect::Removed) && !old.is_empty() {
                        <del>{ values(*id, old) }</del>{ " → " }
                    }
                    if *effect == Effect::Removed {
                        <i>{ t!(lang, "property-removed") }</i>
                    } else {
                        { values(*id, new) }
                    }
                </dd>
            </div>
        }
    };
    html! {
        <>
            if !properties.is_empty() {
                <dl class="properties">{ for properties.iter().map(entry) }</dl>
            }
            if are_names_final && properties.iter().any(|it| names.name(it.id).is_none()) {
                <p class="hint">{ t!(lang, "properties-unnamed") }</p>
            }
        </>
    }
}
