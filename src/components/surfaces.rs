//! Cards, notes, badges and the like.

use yew::prelude::*;

use super::{Icon, Symbol};
use crate::state::Tone;

pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Doubt => "doubt",
        Tone::Blocked | Tone::Failed => "bad",
        Tone::Neutral => "neutral",
    }
}

#[derive(Properties, PartialEq)]
pub struct CardProps {
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Card(CardProps { title, class, children }: &CardProps) -> Html {
    html! {
        <section class={classes!("card", class.clone())} part="card">
            if let Some(title) = title {
                <h2>{ title }</h2>
            }
            { children.clone() }
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct BannerProps {
    pub tone: Tone,
    pub headline: AttrValue,
    pub children: Html,
}

/// The sentence that leads a page, and what follows it.
#[component]
pub fn Banner(BannerProps { tone, headline, children }: &BannerProps) -> Html {
    html! {
        <section class={classes!("verdict", tone_class(*tone))} part="verdict" role="status">
            <Icon symbol={Symbol::from(*tone)} />
            <div><h2>{ headline }</h2>{ children.clone() }</div>
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct TonedProps {
    #[prop_or_default]
    pub tone: Tone,
    pub children: Html,
}

#[component]
pub fn Badge(TonedProps { tone, children }: &TonedProps) -> Html {
    html! {
        <span class={classes!("badge", tone_class(*tone))}>
            <Icon symbol={Symbol::from(*tone)} />{ children.clone() }
        </span>
    }
}

/// A failure is announced at once to a screen reader.
#[component]
pub fn Note(TonedProps { tone, children }: &TonedProps) -> Html {
    html! {
        <div class={classes!("note", tone_class(*tone))} role={(*tone == Tone::Failed).then_some("alert")}>
            <Icon symbol={Symbol::from(*tone)} />
            <div>{ children.clone() }</div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct EmptyProps {
    pub why: AttrValue,
    /// What to do next.
    pub children: Html,
}

#[component]
pub fn Empty(EmptyProps { why, children }: &EmptyProps) -> Html {
    html! { <div class="empty"><h2>{ why }</h2>{ children.clone() }</div> }
}

#[derive(Properties, PartialEq)]
pub struct FactsProps {
    /// Terms with their values. Those with no value are left out.
    pub facts: Vec<(String, Option<String>)>,
}

#[component]
pub fn Facts(FactsProps { facts }: &FactsProps) -> Html {
    html! {
        <dl class="terms">
            for (term, value) in facts {
                if let Some(value) = value {
                    <div><dt>{ term }</dt><dd>{ value }</dd></div>
                }
            }
        </dl>
    }
}
