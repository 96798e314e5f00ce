//! The first screen: what this is, for someone who knows neither NVDB nor Norwegian.

use veglas_app::workbench::Action;
use veglas_words::t;
use yew::prelude::*;

use super::example;
use crate::{
    components::{Button, Card, Facts, Look},
    state::{dispatch, use_lang, use_workbench},
};

#[component]
pub fn Welcome() -> Html {
    let (lang, workbench) = (use_lang(), use_workbench());
    let facts = vec![
        (t!(lang, "change-set"), Some(t!(lang, "welcome-change-set"))),
        (t!(lang, "lock"), Some(t!(lang, "welcome-lock"))),
        (t!(lang, "link-sequence"), Some(t!(lang, "welcome-sequence"))),
    ];
    html! {
        <Card class="welcome" title={t!(lang, "welcome-title")}>
            <p>{ t!(lang, "welcome-text") }</p>
            <Button look={Look::Primary} label={t!(lang, "welcome-try")} onclick={dispatch(&workbench, |()| Action::Receive(example::files()))} />
            <Facts {facts} />
        </Card>
    }
}
