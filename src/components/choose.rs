//! Choosing something in a table or in the diagram.

use veglas_app::selection::Selection;
use yew::prelude::*;

use crate::{
    browser,
    state::{use_chooser, use_on_change},
};

#[derive(Properties, PartialEq)]
pub struct ChooseProps {
    pub what: Selection,
    /// "Show the row" leads here.
    #[prop_or_default]
    pub is_row: bool,
    pub children: Html,
}

/// A button that stays in while its subject is chosen. The styles mark the row that it is in.
#[component]
pub fn Choose(ChooseProps { what, is_row, children }: &ChooseProps) -> Html {
    let (chooser, button) = (use_chooser(), use_node_ref());
    let is_chosen = *chooser.chosen == *what;
    use_on_change(chooser.reveals, {
        let row = (is_chosen && *is_row).then(|| button.clone());
        move || row.iter().for_each(browser::centre)
    });
    let next = if is_chosen { Selection::default() } else { what.clone() };
    html! {
        <button ref={button} type="button" class="choose" aria-pressed={is_chosen.to_string()} onclick={chooser.choose.reform(move |_| next.clone())}>
            { children.clone() }
        </button>
    }
}

/// The indices to draw of a long list: the first few, and the chosen one wherever it is.
pub fn first_and(shown: usize, chosen: Option<usize>) -> impl Iterator<Item = usize> + Clone {
    (0..shown).chain(chosen.filter(|nth| *nth >= shown))
}
