//! The background map, which tells its server where the user is looking, and the credits.

use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::Checkbox,
    element::{Map, Options},
    shared::Shared,
    state::{use_lang, use_options, use_source},
};

#[derive(Properties, PartialEq)]
pub struct BackgroundProps {
    pub map: Option<Shared<Map>>,
    /// The roads are NVDB's, whose licence asks for that.
    pub credits_roads: bool,
}

#[component]
pub fn Background(BackgroundProps { map, credits_roads }: &BackgroundProps) -> Html {
    let (lang, options, source, has_failed) =
        (use_lang(), use_options(), use_source(), use_state_eq(|| false));
    let address = options.tile_address().map(str::to_owned);
    // A choice holds for one address. An element has an address only if its host has asked for it.
    let choice = use_state(|| None::<(String, bool)>);
    let is_on = address.as_ref().is_some_and(|address| match &*choice {
        Some((of, is_on)) if of == address => *is_on,
        _ => source.shows_background(address).unwrap_or(!options.standalone),
    });
    use_effect_with((map.clone(), address.clone().filter(|_| is_on)), {
        let has_failed = has_failed.setter();
        move |(map, address)| {
            has_failed.set(false);
            map.iter().for_each(|map| {
                map.set_background(address.as_deref(), has_failed.clone().to_callback())
            });
        }
    });
    let switch = |address: String| {
        let host = address
            .split('/')
            .nth(2)
            .filter(|_| address.contains("//"))
            .unwrap_or(&address)
            .to_owned();
        let onchange = move |is_on| {
            source.keep_background(&address, is_on);
            choice.set(Some((address.clone(), is_on)));
        };
        html! {
            <Checkbox label={t!(lang, "map-background", host = host)} checked={is_on} {onchange} />
        }
    };
    html! {
        <div class="map-credits hint">
            { address.clone().map(switch) }
            if is_on && address.as_deref() == Some(Options::KARTVERKET) {
                <a href="https://www.kartverket.no/" target="_blank" rel="noreferrer">{ "© Kartverket" }</a>
            } else if let Some(credit) = options.tiles_credit.as_ref().filter(|_| is_on) {
                <span>{ credit }</span>
            }
            if *has_failed {
                <span>{ t!(lang, "map-background-failed") }</span>
            }
            if *credits_roads {
                <span>{ t!(lang, "map-road-credit") }</span>
            }
        </div>
    }
}
