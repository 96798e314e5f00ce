//! Forms and their fields.

use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

const MORE_THAN_SPACES: &str = r".*\S.*";

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub onsubmit: Callback<()>,
    pub children: Html,
}

/// Enter sends it, and the page stays.
#[component]
pub fn Form(FormProps { onsubmit, children }: &FormProps) -> Html {
    let onsubmit = onsubmit.reform(|event: SubmitEvent| event.prevent_default());
    html! { <form {onsubmit}>{ children.clone() }</form> }
}

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub label: AttrValue,
    /// The input's `type`.
    #[prop_or("text")]
    pub kind: &'static str,
    pub value: AttrValue,
    #[prop_or_default]
    pub required: bool,
    pub oninput: Callback<String>,
}

#[component]
pub fn Field(FieldProps { label, kind, value, required, oninput }: &FieldProps) -> Html {
    let oninput = oninput
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! { <label class="field">{ label }<input type={*kind} required={*required} pattern={required.then_some(MORE_THAN_SPACES)} {value} {oninput} /></label> }
}

#[derive(Properties, PartialEq)]
pub struct RequiredFieldProps {
    pub label: AttrValue,
    #[prop_or("text")]
    pub kind: &'static str,
    #[prop_or_default]
    pub autocomplete: Option<&'static str>,
    pub node: NodeRef,
}

/// It is read with [`value_of`] when its form is sent, so that no state holds a password.
#[component]
pub fn RequiredField(
    RequiredFieldProps { label, kind, autocomplete, node }: &RequiredFieldProps,
) -> Html {
    let more_than_spaces = (*kind == "text").then_some(MORE_THAN_SPACES);
    html! {
        <label class="field">
            { label }
            <input ref={node} type={*kind} autocomplete={*autocomplete} pattern={more_than_spaces} required=true />
        </label>
    }
}

pub fn value_of(field: &NodeRef) -> String {
    field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
}

#[derive(Properties, PartialEq)]
pub struct TextAreaProps {
    pub label: AttrValue,
    pub rows: u32,
    pub value: AttrValue,
    #[prop_or_default]
    pub is_invalid: bool,
    pub oninput: Callback<String>,
}

#[component]
pub fn TextArea(TextAreaProps { label, rows, value, is_invalid, oninput }: &TextAreaProps) -> Html {
    let oninput = oninput
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    html! {
        <label class="field">
            { label }
            <textarea rows={rows.to_string()} spellcheck="false" aria-invalid={is_invalid.to_string()} {value} {oninput} />
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct CheckboxProps {
    pub label: AttrValue,
    /// The label is only for screen readers.
    #[prop_or_default]
    pub hides_label: bool,
    pub checked: bool,
    pub onchange: Callback<bool>,
}

#[component]
pub fn Checkbox(CheckboxProps { label, hides_label, checked, onchange }: &CheckboxProps) -> Html {
    let onchange =
        onchange.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="checkbox">
            <input type="checkbox" checked={*checked} {onchange} />
            <span class={hides_label.then_some("unseen")}>{ label }</span>
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps<T: PartialEq> {
    pub label: AttrValue,
    /// The label is only for screen readers.
    #[prop_or_default]
    pub hides_label: bool,
    /// Values with their texts.
    pub options: Vec<(T, String)>,
    pub chosen: T,
    pub onchange: Callback<T>,
}

#[component]
pub fn Select<T: Clone + PartialEq + 'static>(props: &SelectProps<T>) -> Html {
    let SelectProps { label, hides_label, options, chosen, onchange } = props;
    let node = use_node_ref();
    let at = options.iter().position(|(value, _)| value == chosen);
    // An option that the user has touched ignores its attribute.
    use_effect_with((node.clone(), at, options.len()), |(node, at, _)| {
        let index = at.map_or(-1, |at| at as i32);
        node.cast::<HtmlSelectElement>().iter().for_each(|select| select.set_selected_index(index));
    });
    let onchange = {
        let (options, onchange) = (options.clone(), onchange.clone());
        move |event: Event| {
            let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
            if let Some((value, _)) = usize::try_from(index).ok().and_then(|nth| options.get(nth)) {
                onchange.emit(value.clone());
            }
        }
    };
    let select = html! {
        <select ref={node} aria-label={label} {onchange}>
            for (value, text) in options {
                <option selected={value == chosen}>{ text }</option>
            }
        </select>
    };
    if *hides_label {
        select
    } else {
        html! { <div class="field">{ label }{ select }</div> }
    }
}
