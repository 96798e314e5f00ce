use veglas_words::t;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::{Icon, Symbol};
use crate::{
    browser,
    state::{Notice, use_commands, use_lang},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Look {
    #[default]
    Plain,
    Primary,
    /// Like a link.
    Quiet,
}

impl Look {
    pub fn primary_if(is_primary: bool) -> Self {
        if is_primary { Self::Primary } else { Self::Plain }
    }

    fn class(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Primary => Some("primary"),
            Self::Quiet => Some("quiet"),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct ButtonProps {
    pub label: AttrValue,
    /// Tells it from others with the same label, for a screen reader.
    #[prop_or_default]
    pub about: Option<AttrValue>,
    #[prop_or_default]
    pub look: Look,
    /// For a button that stays in.
    #[prop_or_default]
    pub pressed: Option<bool>,
    /// For a button that shows and hides something.
    #[prop_or_default]
    pub expanded: Option<bool>,
    #[prop_or_default]
    pub disabled: bool,
    /// With none, it submits its form.
    #[prop_or_default]
    pub onclick: Option<Callback<()>>,
}

#[component]
pub fn Button(
    ButtonProps { label, about, look, pressed, expanded, disabled, onclick }: &ButtonProps,
) -> Html {
    html! {
        <button
            type={if onclick.is_some() { "button" } else { "submit" }}
            part="button"
            class={look.class()}
            aria-label={about.as_ref().map(|about| format!("{label} {about}"))}
            aria-pressed={pressed.map(|pressed| pressed.to_string())}
            aria-expanded={expanded.map(|expanded| expanded.to_string())}
            disabled={*disabled}
            onclick={onclick.as_ref().map(|onclick| onclick.reform(drop))}
        >
            { label }
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct RemoveButtonProps {
    /// For a screen reader.
    pub label: AttrValue,
    pub onclick: Callback<()>,
}

/// A cross that takes something away.
#[component]
pub fn RemoveButton(RemoveButtonProps { label, onclick }: &RemoveButtonProps) -> Html {
    // The second half of a double click lands on the row that has moved up.
    let onclick = onclick.filter_reform(|click: MouseEvent| (click.detail() < 2).then_some(()));
    html! {
        <button type="button" part="button" class="quiet remove" aria-label={label} onclick={move |click| { onclick.emit(click); }}>
            <Icon symbol={Symbol::Cross} />
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct FileButtonProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub about: Option<AttrValue>,
    #[prop_or_default]
    pub look: Look,
    pub onpick: Callback<Vec<File>>,
}

/// Opens the file picker.
#[component]
pub fn FileButton(FileButtonProps { label, about, look, onpick }: &FileButtonProps) -> Html {
    let picker = use_node_ref();
    let open = use_callback(picker.clone(), |(), picker| {
        picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click());
    });
    let onchange = onpick.reform(|event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        let files = browser::files(picker.files());
        // So that picking the same file again, after editing it, is a change too.
        picker.set_value("");
        files
    });
    html! {
        <>
            <Button {label} about={about.clone()} look={*look} onclick={open} />
            <input ref={picker} type="file" multiple=true hidden=true {onchange} />
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct CopyButtonProps {
    pub label: AttrValue,
    pub text: AttrValue,
}

/// Copies a text, and says so.
#[component]
pub fn CopyButton(CopyButtonProps { label, text }: &CopyButtonProps) -> Html {
    let (lang, commands) = (use_lang(), use_commands());
    let copy = use_callback((lang, commands, text.clone()), |(), captured| {
        let (lang, commands, text) = captured.clone();
        spawn_local(async move {
            commands.tell(if browser::copy(&text).await {
                Notice::good(t!(lang, "copied"))
            } else {
                Notice::doubt(t!(lang, "not-copied", text = text.as_str()))
            });
        });
    });
    html! { <Button {label} onclick={copy} /> }
}
