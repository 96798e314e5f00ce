//! One table of all a set's objects, and the ways to it from the rest of the page.

mod details;
mod filters;
mod properties;
mod rows;
mod view;

use std::rc::Rc;

use veglas_nvdb::ProposalFile;
use veglas_words::t;
use yew::prelude::*;

pub use self::view::ContentsView;
use super::{Button, Look};
use crate::{
    shared::Shared,
    state::{
        ContentsAction, ContentsHandle, ContentsState, Spotlight, use_contents_state, use_lang,
    },
};

/// More ids than this are not worth reading in a line.
const FEW: usize = 3;

#[derive(Properties, PartialEq)]
pub struct ContentsScopeProps {
    pub children: Html,
}

/// Stands around a [`ContentsView`] and all that points into it.
#[component]
pub fn ContentsScope(ContentsScopeProps { children }: &ContentsScopeProps) -> Html {
    let state = use_reducer(ContentsState::default);
    html! { <ContextProvider<ContentsHandle> context={state}>{ children.clone() }</ContextProvider<ContentsHandle>> }
}

#[derive(Properties, PartialEq)]
pub struct ShowRowsProps {
    pub of: Shared<ProposalFile>,
    pub rows: Vec<usize>,
    /// What they have in common.
    pub about: AttrValue,
    /// With none, a few are named and more are counted.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub onclick: Callback<()>,
}

/// Leads to just these rows of the table.
#[component]
pub fn ShowRows(ShowRowsProps { of, rows, about, label, onclick }: &ShowRowsProps) -> Html {
    let (lang, state) = (use_lang(), use_contents_state().dispatcher());
    let label = label.clone().unwrap_or_else(|| match of.change_set() {
        Some(file) if rows.len() <= FEW => {
            lang.some_of(rows.iter().map(|nth| &file.set.changes[*nth].target), FEW).into()
        }
        _ => t!(lang, "show-objects", objects = rows.len()).into(),
    });
    let onclick = onclick.reform({
        let (of, rows, about) = (of.clone(), Rc::new(rows.clone()), about.clone());
        move |()| {
            let mut rows = rows.to_vec();
            rows.sort_unstable();
            rows.dedup();
            state.dispatch(ContentsAction::Show(Spotlight {
                of: of.clone(),
                rows: Shared::new(rows),
                about: about.clone(),
            }));
        }
    });
    html! { <Button look={Look::Quiet} {label} about={format!("({about})")} {onclick} /> }
}

#[derive(Properties, PartialEq)]
pub struct IdListProps {
    pub ids: Vec<String>,
}

/// Every one of some ids that have no rows, folded away if they are many.
#[component]
pub fn IdList(IdListProps { ids }: &IdListProps) -> Html {
    let lang = use_lang();
    let all = html! { <code>{ ids.join(", ") }</code> };
    html! {
        if ids.len() > 4 * FEW {
            <details><summary>{ t!(lang, "show-ids", total = ids.len()) }</summary>{ all }</details>
        } else {
            { all }
        }
    }
}
