//! Adding a stretch to the lock form with two clicks.

use veglas_app::map::between;
use veglas_core::Stretch;
use veglas_geo::{Coord, middle, nearest_place, place};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Button, Look},
    element::MapPoint,
    shared::Known,
    state::use_lang,
};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Clicks choose things instead.
    Off,
    First,
    Second(Stretch),
    NoRoad,
    NotOneRoad,
}

#[derive(Clone, PartialEq)]
pub struct Drawing {
    pub is_on: bool,
    /// Where the first click was.
    pub anchor: Option<Coord>,
    pub onpoint: Callback<MapPoint>,
    step: Step,
    go: Callback<Step>,
}

#[hook]
pub fn use_drawing(known: &Known, ondraw: Option<&Callback<Vec<Stretch>>>) -> Drawing {
    let state = use_state_eq(|| Step::First);
    let (step, go) = (*state, state.setter().to_callback());
    let first = if let Step::Second(first) = step { Some(first) } else { None };
    let onpoint = go.reform({
        let (known, ondraw) = (known.clone(), ondraw.cloned().unwrap_or_default());
        move |MapPoint { at, reach }| match (first, nearest_place(known.roads(), at, 1.5 * reach)) {
            (None, None) => Step::NoRoad,
            (None, Some(point)) => Step::Second(point),
            (Some(first), second) => {
                match second.and_then(|second| between(first, second, known.roads())) {
                    Some(stretches) => {
                        ondraw.emit(stretches);
                        Step::First
                    }
                    None => Step::NotOneRoad,
                }
            }
        }
    });
    let anchor = first.and_then(|first| middle(&place(known.roads(), first)?.shape));
    Drawing { is_on: ondraw.is_some() && step != Step::Off, anchor, onpoint, step, go }
}

#[derive(Properties, PartialEq)]
pub struct DrawingHelpProps {
    pub drawing: Drawing,
}

#[component]
pub fn DrawingHelp(
    DrawingHelpProps { drawing: Drawing { step, go, is_on, .. } }: &DrawingHelpProps,
) -> Html {
    let lang = use_lang();
    let help = match step {
        Step::Off => t!(lang, "draw-off"),
        Step::First => t!(lang, "draw-first"),
        Step::Second(_) => t!(lang, "draw-second"),
        Step::NoRoad => t!(lang, "draw-no-road"),
        Step::NotOneRoad => t!(lang, "draw-not-one-road"),
    };
    html! {
        <div class="row centred">
            <div class="toggles">
                <Button label={t!(lang, "draw-add")} pressed={*is_on} onclick={go.reform(|()| Step::First)} />
                <Button label={t!(lang, "draw-choose")} pressed={!is_on} onclick={go.reform(|()| Step::Off)} />
            </div>
            <p class="hint" aria-live="polite">
                { help }
                if matches!(step, Step::Second(_)) {
                    { " " }<Button look={Look::Quiet} label={t!(lang, "draw-again")} onclick={go.reform(|()| Step::First)} />
                }
            </p>
        </div>
    }
}
