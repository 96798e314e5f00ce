//! The kinds of state that many views need.

use std::ops::Deref;

use veglas_words::say;
use yew::prelude::*;

use super::button;
use crate::env::use_env;

/// A text that the user is typing or has chosen.
#[derive(Clone)]
pub struct Text(UseStateHandle<String>);

impl Text {
    pub fn set(&self, text: String) {
        self.0.set(text);
    }

    pub fn on_change(&self) -> Callback<String> {
        self.0.setter().to_callback()
    }

    /// For a text that holds a list of words, such as the ids that are ticked.
    pub fn has(&self, word: &str) -> bool {
        self.split_whitespace().any(|known| known == word)
    }

    pub fn on_tick(&self, word: String) -> Callback<bool> {
        let all = self.clone();
        self.on_change().reform(move |ticked: bool| {
            let others = all.split_whitespace().filter(|known| *known != word);
            others.chain(ticked.then_some(word.as_str())).collect::<Vec<_>>().join(" ")
        })
    }
}

impl Deref for Text {
    type Target = String;

    fn deref(&self) -> &String {
        &self.0
    }
}

#[hook]
pub fn use_text(at_first: &str) -> Text {
    let at_first = at_first.to_owned();
    Text(use_state(|| at_first))
}

/// Keeps a long list quick: gives how many of `total` to draw, and a button that shows more.
#[hook]
pub fn use_more(total: usize, at_first: usize) -> (usize, Html) {
    let lang = use_env().lang;
    let limit = use_text("");
    let shown = limit.parse().unwrap_or(at_first);
    if total <= shown {
        return (total, Html::default());
    }
    let left = lang.number(total - shown);
    let label = say!(lang, "Show more ({left} left)", "Vis flere ({left} igjen)");
    (
        shown,
        button("quiet more", label, limit.on_change().reform(move |()| (shown * 4).to_string())),
    )
}

/// As Yew's `use_node_ref`, without the reducer that it is built on.
#[hook]
pub fn use_node() -> NodeRef {
    NodeRef::clone(&use_ref(NodeRef::default))
}
