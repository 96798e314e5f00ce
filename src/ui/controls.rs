//! Buttons and fields. They are functions, since they keep no state.

use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::Icon;

/// A callback that runs `act` on its own `state`.
pub fn action<T: 'static>(state: T, act: impl Fn(&T) + 'static) -> Callback<()> {
    Callback::from(move |()| act(&state))
}

pub fn button(class: &'static str, label: impl Into<AttrValue>, act: Callback<()>) -> Html {
    fn button(class: &'static str, label: AttrValue, act: Callback<()>) -> Html {
        html!(<button type="button" part="button" {class} onclick={act.reform(drop)}>{ label }</button>)
    }
    button(class, label.into(), act)
}

/// A cross that takes something out of a list.
pub fn remove_button(label: String, act: Callback<()>) -> Html {
    html! {
        <button type="button" class="quiet remove" aria-label={label.clone()} title={label} onclick={act.reform(drop)}>
            { Icon::Cross.html() }
        </button>
    }
}

/// One of a row of buttons, of which one is pressed.
pub fn toggle(label: &'static str, pressed: bool, act: Callback<()>) -> Html {
    html!(<button type="button" aria-pressed={pressed.to_string()} onclick={act.reform(drop)}>{ label }</button>)
}

pub fn checkbox(label: impl Into<Html>, checked: bool, change: Callback<bool>) -> Html {
    fn checkbox(label: Html, checked: bool, change: Callback<bool>) -> Html {
        let onchange = change
            .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
        html!(<label class="checkbox"><input type="checkbox" {checked} {onchange} />{ label }</label>)
    }
    checkbox(label.into(), checked, change)
}

/// The label is for screen readers. `options` are values with their texts.
pub fn select(
    label: &str,
    options: Vec<(String, String)>,
    chosen: &str,
    change: Callback<String>,
) -> Html {
    let onchange =
        change.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    // An option that the user has touched ignores its attribute, so a new choice gets new options.
    let option = |(value, text): (String, String)| {
        let (key, selected) = (format!("{chosen}/{value}"), value == chosen);
        html!(<option {key} {selected} {value}>{ text }</option>)
    };
    html!(<select aria-label={label.to_owned()} {onchange}>{ for options.into_iter().map(option) }</select>)
}

/// What has been typed in the field that an event came from.
pub fn typed(event: InputEvent) -> String {
    match event.target_dyn_into::<HtmlTextAreaElement>() {
        Some(area) => area.value(),
        None => event.target_unchecked_into::<HtmlInputElement>().value(),
    }
}

/// For a form's `onsubmit`, so that Enter works and the page stays.
pub fn submit(act: Callback<()>) -> Callback<SubmitEvent> {
    act.reform(|event: SubmitEvent| event.prevent_default())
}
