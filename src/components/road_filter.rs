//! What a list says of its filter on roads.

use veglas_app::lists::Mistyped;
use veglas_words::t;
use yew::prelude::*;

use super::Note;
use crate::state::use_lang;

#[derive(Properties, PartialEq)]
pub struct MistypedProps {
    pub field: Mistyped,
}

#[component]
pub fn MistypedNote(MistypedProps { field }: &MistypedProps) -> Html {
    let lang = use_lang();
    let text = match field {
        Mistyped::Road => t!(lang, "filter-road-help"),
        Mistyped::Municipality => t!(lang, "filter-municipality-help"),
    };
    html! { <Note>{ text }</Note> }
}
