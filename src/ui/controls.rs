//! Buttons, links and fields.

use wasm_bindgen::JsCast;
use web_sys::{File, HtmlElement, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{Icon, On, Tag, tag, with};
use crate::{browser, env::Env, nodes, route::Route};

/// A callback that runs `act` on its own `state`.
pub fn action<T: 'static>(state: T, act: impl Fn(&T) + 'static) -> Callback<()> {
    Callback::from(move |()| act(&state))
}

pub fn focus(node: &NodeRef) {
    let _ = node.cast::<HtmlElement>().map(|element| element.focus());
}

fn any_button(
    class: &'static str,
    name: Option<String>,
    pressed: Option<bool>,
    content: Html,
    act: Callback<()>,
) -> Html {
    let attributes = [
        ("type", "button"),
        ("part", "button"),
        ("class", class),
        ("aria-label", name.as_deref().unwrap_or_default()),
        ("aria-pressed", pressed.map_or("", flag)),
    ];
    Tag::new("button", &attributes)
        .on(On::onclick, move |click: MouseEvent| {
            // The second half of a double click lands on the row that has moved up.
            if click.detail() < 2 || !class.contains("remove") {
                act.emit(());
            }
        })
        .around(nodes![content])
}

fn flag(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

pub fn button(class: &'static str, label: impl super::Node, act: Callback<()>) -> Html {
    any_button(class, None, None, label.node(), act)
}

/// One of several with the same label, which a screen reader tells apart by what each is `about`.
pub fn named_button(class: &'static str, label: &str, about: &str, act: Callback<()>) -> Html {
    any_button(class, Some(format!("{label} {about}")), None, label.into(), act)
}

/// A cross that takes something away.
pub fn remove_button(label: String, act: Callback<()>) -> Html {
    any_button("quiet remove", Some(label), None, Icon::Cross.html(), act)
}

pub fn toggle(label: &str, pressed: bool, act: Callback<()>) -> Html {
    any_button("", None, Some(pressed), label.into(), act)
}

pub fn submit_button(class: &'static str, label: &str) -> Html {
    with("button", &[("class", class), ("part", "button")], nodes![label])
}

/// A button that opens the file picker.
pub fn file_button(label: &'static str, picked: Callback<Vec<File>>) -> Html {
    let onchange = move |event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        picked.emit(browser::files(picker.files()));
        // So that picking the same file again, after editing it, is a change too.
        picker.set_value("");
    };
    let onclick = |event: MouseEvent| {
        let picker = event.target_unchecked_into::<HtmlElement>().next_element_sibling();
        picker.into_iter().for_each(|picker| picker.unchecked_into::<HtmlElement>().click());
    };
    let button = Tag::new("button", &[("type", "button"), ("part", "button")]);
    let picker =
        Tag::new("input", &[("type", "file"), ("multiple", "multiple"), ("hidden", "hidden")]);
    super::all(nodes![
        button.on(On::onclick, onclick).around(nodes![label]),
        picker.on(On::onchange, onchange).empty()
    ])
}

/// Copies a text, and says so.
pub fn copy_button(env: &Env, label: &'static str, text: String) -> Html {
    let copy = env.command(async move |env| {
        let refused = || {
            format!(
                "{} {text}",
                env.lang.pick(
                    "The browser would not copy this:",
                    "Nettleseren ville ikke kopiere dette:"
                )
            )
        };
        Ok(if browser::copy(&text).await {
            env.lang.pick("Copied.", "Kopiert.").into()
        } else {
            refused()
        })
    });
    button("", label, copy)
}

/// Goes to another page of this panel, and leaves the address to whoever owns it.
fn anchor(env: &Env, to: Route, label: &str, current: bool) -> Html {
    let (href, env) = (to.to_string(), env.clone());
    let onclick = move |event: MouseEvent| {
        if !(env.options.standalone && (event.ctrl_key() || event.meta_key() || event.shift_key()))
        {
            event.prevent_default();
            env.go(to.clone());
        }
    };
    Tag::new("a", &[("href", &href), ("aria-current", if current { "page" } else { "" })])
        .on(On::onclick, onclick)
        .around(nodes![label])
}

pub fn link(env: &Env, to: Route, label: &str) -> Html {
    anchor(env, to, label, false)
}

pub fn tab(env: &Env, current: bool, to: Route) -> Html {
    anchor(env, to.clone(), to.title(env.lang), current)
}

pub fn outside_link(href: &str, label: &str) -> Html {
    with("a", &[("href", href), ("target", "_blank"), ("rel", "noreferrer")], nodes![label])
}

/// With `hidden`, the label is only for screen readers.
pub fn checkbox(label: &str, hidden: bool, checked: bool, change: Callback<bool>) -> Html {
    let onchange = move |event: Event| {
        change.emit(event.target_unchecked_into::<HtmlInputElement>().checked())
    };
    let input = Tag::new("input", &[("type", "checkbox")]).checked(checked);
    let label = tag("span", if hidden { "unseen" } else { "" }, nodes![label]);
    tag("label", "checkbox", nodes![input.on(On::onchange, onchange).empty(), label])
}

/// The label is for screen readers. `options` are values with their texts.
pub fn select(
    label: &str,
    options: Vec<(String, String)>,
    chosen: &str,
    change: Callback<String>,
) -> Html {
    let onchange =
        move |event: Event| change.emit(event.target_unchecked_into::<HtmlSelectElement>().value());
    // An option that the user has touched ignores its attribute, so a new choice gets new options.
    let option = |(value, text): (String, String)| {
        let selected = if value == chosen { "selected" } else { "" };
        Tag::new("option", &[("selected", selected)])
            .attribute("value", &value)
            .key(format!("{chosen}/{value}"))
            .around(nodes![text])
    };
    Tag::new("select", &[("aria-label", label)])
        .on(On::onchange, onchange)
        .around(options.into_iter().map(option).collect())
}

pub fn labelled_select(
    label: &str,
    options: Vec<(String, String)>,
    chosen: &str,
    change: Callback<String>,
) -> Html {
    tag("div", "field", nodes![label, select(label, options, chosen, change)])
}

pub fn field(label: &str, kind: &'static str, value: &str, change: Callback<String>) -> Html {
    text_field(label, Tag::new("input", &[("type", kind)]), value, change)
}

fn text_field(label: &str, field: Tag, value: &str, change: Callback<String>) -> Html {
    let field = field.value(value).on(On::oninput, move |event| change.emit(typed(event)));
    tag("label", "field", nodes![label, field.empty()])
}

/// One that must be filled in, and whose text is read from `node` when the form is sent.
pub fn required_field(label: &str, attributes: &[(&'static str, &str)], node: &NodeRef) -> Html {
    let field = Tag::new("input", attributes).attribute("required", "required").node_ref(node);
    tag("label", "field", nodes![label, field.empty()])
}

pub fn text_area(
    label: &str,
    rows: &'static str,
    value: &str,
    invalid: bool,
    change: Callback<String>,
) -> Html {
    let attributes = [("rows", rows), ("spellcheck", "false"), ("aria-invalid", flag(invalid))];
    text_field(label, Tag::new("textarea", &attributes), value, change)
}

/// What has been typed in the field that an event came from.
pub fn typed(event: InputEvent) -> String {
    match event.target_dyn_into::<HtmlTextAreaElement>() {
        Some(area) => area.value(),
        None => event.target_unchecked_into::<HtmlInputElement>().value(),
    }
}

/// Enter sends it, and the page stays.
pub fn form(send: Callback<()>, children: Vec<Html>) -> Html {
    let onsubmit = move |event: Event| {
        event.prevent_default();
        send.emit(());
    };
    Tag::new("form", &[]).on(On::onsubmit, onsubmit).around(children)
}
