//! Cards, notes, badges and tables.

use veglas_core::{Certainty, Verdict};
use yew::prelude::*;

use super::Icon;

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
            Verdict::Clear => Self::Good,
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

pub fn card(title: &str, body: Html) -> Html {
    html!(<section class="card" part="card"><h2>{ title }</h2>{ body }</section>)
}

pub fn badge(tone: Tone, label: &str) -> Html {
    html!(<span class={classes!("badge", tone.class())}>{ tone.icon() }{ label }</span>)
}

/// A failure is announced at once to a screen reader.
pub fn note(tone: Tone, body: Html) -> Html {
    html! {
        <div class={classes!("note", tone.class())} role={(tone == Tone::Failed).then_some("alert")}>
            { tone.icon() }<div>{ body }</div>
        </div>
    }
}

pub fn hint(text: &str) -> Html {
    html!(<p class="hint">{ text }</p>)
}

/// In a narrow panel each row becomes a block, with the headings beside the cells.
pub fn table(headings: &[&'static str], rows: Vec<Vec<Html>>) -> Html {
    let cell = |(cell, heading): (Html, &&'static str)| html!(<td data-heading={*heading}><div>{ cell }</div></td>);
    let row = |cells: Vec<Html>| html!(<tr>{ for cells.into_iter().zip(headings).map(cell) }</tr>);
    html! {
        <table part="table">
            <thead><tr>{ for headings.iter().map(|heading| html!(<th scope="col">{ *heading }</th>)) }</tr></thead>
            <tbody>{ for rows.into_iter().map(row) }</tbody>
        </table>
    }
}
