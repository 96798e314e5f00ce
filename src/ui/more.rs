use veglas_words::say;
use yew::prelude::*;

use super::{action, button};
use crate::env::use_env;

/// Keeps a long list quick: gives how many of `total` to draw, and a button that shows more.
#[hook]
pub fn use_more(total: usize, at_first: usize) -> (usize, Html) {
    let lang = use_env().lang;
    let limit = use_state(|| at_first);
    if total <= *limit {
        return (total, Html::default());
    }
    let (shown, left) = (*limit, lang.number(total - *limit));
    let label = say!(lang, "Show more ({left} left)", "Vis flere ({left} igjen)");
    (shown, button("quiet more", label, action(limit, move |limit| limit.set(shown * 4))))
}
