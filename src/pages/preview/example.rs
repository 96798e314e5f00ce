//! The files in `examples/`, built in, and a guide through them.

use veglas_app::workbench::{Action, Arrival, FileInfo, Provider};
use veglas_nvdb::Input;
use veglas_words::t;
use yew::prelude::*;

use super::outcome::JudgedProps;
use crate::{
    components::{Button, Note, nothing},
    state::{dispatch, use_lang, use_live, use_workbench},
};

const FILES: [(&str, &str); 5] = [
    ("locks.xml", include_str!("../../../examples/locks.xml")),
    ("objects.json", include_str!("../../../examples/objects.json")),
    ("catalogue.json", include_str!("../../../examples/catalogue.json")),
    ("roads.json", include_str!("../../../examples/roads.json")),
    ("change-set.json", include_str!("../../../examples/change-set.json")),
];

pub fn files() -> Vec<Arrival> {
    FILES
        .map(|(name, text)| {
            Arrival::read(FileInfo::new(name, Provider::Example), None, Input::from_text(text))
        })
        .into()
}

/// The next step, while the example is being tried.
#[component]
pub fn Guide(JudgedProps { proposed, judgement }: &JudgedProps) -> Html {
    let lang = use_lang();
    let step = match (judgement.is_live, proposed.is_remainder()) {
        _ if judgement.is_spent_example => t!(lang, "example-spent"),
        (false, _) => t!(lang, "example-intro"),
        (true, false) => t!(lang, "example-try"),
        (true, true) => t!(lang, "example-rest"),
    };
    html! { <Note>{ step }</Note> }
}

/// Lets the user try a file of their own against the source's example data, and stop again.
#[component]
pub fn TrialChoice(JudgedProps { proposed, judgement }: &JudgedProps) -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let is_trying =
        judgement.is_trial && proposed.tries_example && proposed.info.provider == Provider::User;
    let (text, label) = if is_trying {
        (t!(lang, "trial-on"), t!(lang, "trial-leave"))
    } else if workbench.could_try_example(proposed, live.if_any()) {
        (t!(lang, "trial-off"), t!(lang, "trial-enter"))
    } else {
        return nothing();
    };
    html! {
        <Note>
            <p>{ text }</p>
            <div class="row"><Button {label} onclick={dispatch(&workbench, move |()| Action::TryExample(!is_trying))} /></div>
        </Note>
    }
}
