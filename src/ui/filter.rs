//! The fields and the pager of a list whose filter lives in the address.

use veglas_nvdb::http::Query;
use veglas_words::say;
use yew::prelude::*;

use crate::{env::Env, nodes, route::Route, ui};

#[derive(Properties, PartialEq)]
pub struct FilterProps {
    pub filter: Query,
}

pub struct Filter<'a> {
    pub env: &'a Env,
    pub query: &'a Query,
    pub route: fn(Query) -> Route,
}

impl Filter<'_> {
    pub fn get(&self, name: &str) -> &str {
        self.query.get(name).unwrap_or_default()
    }

    /// How many entries come before the page that is shown.
    pub fn first_on_page(&self, size: usize) -> usize {
        usize::from(self.get("page").parse::<u16>().unwrap_or(1).saturating_sub(1)) * size
    }

    pub fn field(&self, name: &'static str, label: &str, kind: &'static str) -> Html {
        ui::field(label, kind, self.get(name), self.setter(name))
    }

    pub fn select(&self, name: &'static str, label: &str, options: Vec<(String, String)>) -> Html {
        ui::labelled_select(label, options, self.get(name), self.setter(name))
    }

    pub fn pager(&self, size: usize, total: usize, counted: &str) -> Html {
        let (lang, first) = (self.env.lang, self.first_on_page(size));
        let turn = |label, page: usize| {
            ui::button("", label, self.setter("page").reform(move |()| page.to_string()))
        };
        let range = say!(
            lang,
            "{}–{} of {counted}",
            "{}–{} av {counted}",
            lang.number(first + 1),
            lang.number(total.min(first + size))
        );
        ui::tag(
            "div",
            "spread",
            nodes![
                ui::with("p", &[("class", "hint pager"), ("aria-live", "polite")], nodes![range]),
                ui::row(nodes![
                    (first > 0).then(|| turn(lang.pick("Previous", "Forrige"), first / size)),
                    (first + size < total)
                        .then(|| turn(lang.pick("Next", "Neste"), first / size + 2)),
                ])
            ],
        )
    }

    pub fn nothing_matches(&self) -> Html {
        let lang = self.env.lang;
        ui::empty(
            lang.pick("Nothing matches", "Ingen treff"),
            ui::link(
                self.env,
                (self.route)(Query::default()),
                lang.pick("Clear the filter", "Nullstill filteret"),
            ),
        )
    }

    /// Any change but the page's own goes back to the first page.
    pub fn setter(&self, name: &'static str) -> Callback<String> {
        let (query, route) = (self.query.clone().with("page", ""), self.route);
        self.env
            .navigate
            .reform(move |value: String| (route(query.clone().with(name, &value)), true))
    }
}
