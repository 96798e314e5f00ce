//! The fields and the pager of a list whose filter lives in the address.

use std::{cell::RefCell, rc::Rc};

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

/// A table whose rows all change at a key press. A row that stays keeps its elements, and so its
/// focus. A new one takes over those of a row that has gone, which is quicker than making its own.
pub struct ListTable(Rc<RefCell<Vec<String>>>);

#[hook]
pub fn use_list_table() -> ListTable {
    ListTable(use_mut_ref(Vec::new))
}

impl ListTable {
    pub fn show(&self, class: &str, headings: &[&str], mut rows: Vec<(String, Vec<Html>)>) -> Html {
        let holders = &mut *self.0.borrow_mut();
        holders.resize(holders.len().max(rows.len()), String::new());
        let ids: Vec<_> = rows.iter().map(|(id, _)| id.clone()).collect();
        for (key, _) in &mut rows {
            let own = holders.iter().position(|holder| holder == key);
            let slot = own.or_else(|| holders.iter().position(|holder| !ids.contains(holder)));
            let slot = slot.unwrap_or_default();
            holders[slot] = std::mem::replace(key, slot.to_string());
        }
        ui::keyed_table(class, headings, rows)
    }
}
