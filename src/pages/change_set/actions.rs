//! What can be done with the set as it is.

use veglas_app::workbench::Action;
use veglas_nvdb::{ChangeSetSummary, Format, Progress};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{Button, Checkbox, SetActions},
    element::Shell,
    route::Route,
    state::{use_lang, use_navigator, use_options, use_source, use_workbench},
};

#[derive(Properties, PartialEq)]
pub struct ActionsProps {
    pub set: ChangeSetSummary,
    /// Its content, once that has come.
    pub text: Option<AttrValue>,
}

#[component]
pub fn Actions(ActionsProps { set, text }: &ActionsProps) -> Html {
    html! {
        <div class="row">
            <SetActions sets={vec![set.clone()]} />
            if set.status.progress == Progress::Waiting {
                <Watch id={set.id.clone()} />
            }
            if let Some(text) = text {
                <TakeAlong name={format!("{}.{}", set.id, Format::of(text).extension())} {text} />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct WatchProps {
    id: AttrValue,
}

#[component]
fn Watch(WatchProps { id }: &WatchProps) -> Html {
    let (lang, source) = (use_lang(), use_source());
    let is_watched = use_state(|| source.watched().contains(id.as_str()));
    let onchange =
        use_callback((id.clone(), source, is_watched.setter()), |on, (id, source, is_watched)| {
            if on {
                browser::ask_to_notify();
            }
            source.watch(id, on);
            is_watched.set(on);
        });
    html! { <Checkbox label={t!(lang, "set-notify")} checked={*is_watched} {onchange} /> }
}

#[derive(Clone, Properties, PartialEq)]
struct TakeAlongProps {
    name: AttrValue,
    text: AttrValue,
}

#[component]
fn TakeAlong(props: &TakeAlongProps) -> Html {
    let (lang, options, navigator, workbench) =
        (use_lang(), use_options(), use_navigator(), use_workbench().dispatcher());
    let download =
        use_callback(props.clone(), |(), file| browser::download(&file.name, &file.text));
    let preview = use_callback(props.clone(), move |(), file| {
        workbench.dispatch(Action::OpenSet {
            name: file.name.to_string(),
            text: file.text.as_str().into(),
        });
        navigator.go(Route::Preview);
    });
    html! {
        <>
            <Button label={t!(lang, "download")} onclick={download} />
            if options.shell == Shell::Panel {
                <Button label={t!(lang, "set-open-in-preview")} onclick={preview} />
            }
        </>
    }
}
