//! Cards, notes, badges and tables.

use veglas_core::{Certainty, Verdict};
use yew::prelude::*;

use super::{Icon, Tag, all, tag, with};
use crate::nodes;

/// How something stands. Each has its own icon, so that colour is never the only sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Doubt,
    Blocked,
    Failed,
    Neutral,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Doubt => "doubt",
            Self::Blocked | Self::Failed => "bad",
            Self::Neutral => "neutral",
        }
    }

    pub fn icon(self) -> Html {
        match self {
            Self::Good => Icon::Check,
            Self::Doubt => Icon::Question,
            Self::Blocked => Icon::Lock,
            Self::Failed => Icon::Cross,
            Self::Neutral => Icon::Info,
        }
        .html()
    }
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Clear(_) => Self::Good,
            Verdict::Uncertain => Self::Doubt,
            Verdict::Blocked => Self::Blocked,
            Verdict::Rejected => Self::Failed,
        }
    }
}

impl From<Certainty> for Tone {
    fn from(certainty: Certainty) -> Self {
        match certainty {
            Certainty::Blocks => Self::Blocked,
            Certainty::MayBlock => Self::Doubt,
        }
    }
}

pub fn page(title: &str, mut children: Vec<Html>) -> Html {
    children.insert(0, tag("h1", "", nodes![title]));
    all(children)
}

pub fn card(title: &str, mut children: Vec<Html>) -> Html {
    children
        .insert(0, if title.is_empty() { Html::default() } else { tag("h2", "", nodes![title]) });
    with("section", &[("class", "card"), ("part", "card")], children)
}

/// The sentence that leads a page, and what follows it.
pub fn banner(tone: Tone, headline: &str, more: Vec<Html>) -> Html {
    let attributes =
        [("class", &*format!("verdict {}", tone.class())), ("part", "verdict"), ("role", "status")];
    with(
        "section",
        &attributes,
        nodes![tone.icon(), tag("div", "", nodes![tag("h2", "", nodes![headline]), more])],
    )
}

/// Says why there is nothing here, and what to do next.
pub fn empty(why: &str, next: Html) -> Html {
    tag("div", "empty", nodes![tag("h2", "", nodes![why]), next])
}

pub fn row(children: Vec<Html>) -> Html {
    tag("div", "row", children)
}

pub fn badge(tone: Tone, label: &str) -> Html {
    with("span", &[("class", &format!("badge {}", tone.class()))], nodes![tone.icon(), label])
}

/// A failure is announced at once to a screen reader.
pub fn note(tone: Tone, body: Html) -> Html {
    let attributes = [
        ("class", &*format!("note {}", tone.class())),
        ("role", if tone == Tone::Failed { "alert" } else { "" }),
    ];
    with("div", &attributes, nodes![tone.icon(), tag("div", "", vec![body])])
}

/// Says that something is under way.
pub fn busy(label: &str) -> Html {
    let bar = with("progress", &[("aria-label", label)], Vec::new());
    tag("p", "busy", nodes![bar, label])
}

pub fn text(text: &str) -> Html {
    tag("p", "", nodes![text])
}

pub fn hint(text: &str) -> Html {
    tag("p", "hint", nodes![text])
}

pub fn code(text: &str) -> Html {
    tag("code", "", nodes![text])
}

pub fn details(summary: &str, body: Html) -> Html {
    tag("details", "", nodes![tag("summary", "", nodes![summary]), body])
}

/// Terms with their values. Those with no value are left out.
pub fn facts(facts: Vec<(&str, Option<String>)>) -> Html {
    let fact = |(term, value): (&str, Option<String>)| {
        Some(tag("div", "", nodes![tag("dt", "", nodes![term]), tag("dd", "", nodes![value?])]))
    };
    tag("dl", "terms", facts.into_iter().filter_map(fact).collect())
}

/// A list whose entries each have a text on the left and controls on the right.
pub fn entries(entries: Vec<(Vec<Html>, Vec<Html>)>) -> Html {
    tag(
        "ul",
        "entries",
        entries
            .into_iter()
            .map(|(about, controls)| tag("li", "", nodes![tag("div", "", about), controls]))
            .collect(),
    )
}

/// In a narrow panel each row becomes a block, with the headings beside the cells.
pub fn table(headings: &[&str], rows: Vec<Vec<Html>>) -> Html {
    keyed_table(
        "",
        headings,
        rows.into_iter().enumerate().map(|(nth, cells)| (nth.to_string(), cells)).collect(),
    )
}

/// For rows that come and go: a row keeps its focus when another is added above it.
pub fn keyed_table(class: &str, headings: &[&str], rows: Vec<(String, Vec<Html>)>) -> Html {
    let cell = |(cell, heading): (Html, &&str)| {
        with("td", &[("data-heading", heading)], vec![tag("div", "", vec![cell])])
    };
    let row = |(key, cells): (String, Vec<Html>)| {
        Tag::new("tr", &[]).key(key).around(cells.into_iter().zip(headings).map(cell).collect())
    };
    let heading = |heading: &&str| with("th", &[("scope", "col")], nodes![*heading]);
    let head = tag("thead", "", vec![tag("tr", "", headings.iter().map(heading).collect())]);
    with(
        "table",
        &[("part", "table"), ("class", class)],
        vec![head, tag("tbody", "", vec![all(rows.into_iter().map(row).collect())])],
    )
}
