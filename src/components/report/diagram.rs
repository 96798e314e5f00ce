//! The straight-line diagram of a proposal among the locks, and dragging on it.

use std::rc::Rc;

use veglas_app::{
    diagram::{self, Drag, Lane, Redraw},
    judgement::Judgement,
};
use veglas_core::{Position, SequenceId, Stretch};
use veglas_nvdb::ProposalFile;
use veglas_words::{Names, t};
use web_sys::Element;
use yew::prelude::*;

use super::{LaneView, StripFigure, Track};
use crate::{
    components::{Card, ShowMore, nothing, tone_class, use_more},
    shared::Shared,
    state::{Tone, use_lang, use_road_names},
};

/// How near an end the pointer must be to take hold of it.
const GRIP_PIXELS: f64 = 10.0;
const MAIN_BUTTON: i16 = 0;

#[derive(Properties, PartialEq)]
pub struct DiagramProps {
    pub judgement: Shared<Judgement>,
    /// With this, the user can draw in their own lane.
    #[prop_or_default]
    pub onredraw: Option<Callback<Redraw>>,
}

#[component]
pub fn Diagram(DiagramProps { judgement, onredraw }: &DiagramProps) -> Html {
    let lang = use_lang();
    let sequences = use_memo(judgement.clone(), |judgement| diagram::sequences(judgement));
    let (shown, more) = use_more(sequences.len(), diagram::AT_FIRST);
    use_road_names(if judgement.is_live { sequences[..shown].to_vec() } else { Vec::new() });
    if sequences.is_empty() {
        return nothing();
    }
    html! {
        <Card title={t!(lang, "diagram-title")}>
            <p class="hint">{ t!(lang, "diagram-help") }</p>
            if onredraw.is_some() {
                <p class="hint">{ t!(lang, "diagram-drag") }</p>
            }
            <svg class="definitions" aria-hidden="true">
                <pattern id="hatching" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
                    <rect width="2.5" height="6" />
                </pattern>
            </svg>
            <div>
                for &sequence in &sequences[..shown] {
                    <StripView key={sequence.0} {judgement} {sequence} onredraw={onredraw.clone()} />
                }
            </div>
            <ShowMore ..more />
        </Card>
    }
}

#[derive(Properties, PartialEq)]
struct StripProps {
    judgement: Shared<Judgement>,
    sequence: SequenceId,
    onredraw: Option<Callback<Redraw>>,
}

#[component]
fn StripView(StripProps { judgement, sequence, onredraw }: &StripProps) -> Html {
    let lang = use_lang();
    let names = Names::new(lang, judgement.evidence());
    let strip = use_memo((judgement.clone(), *sequence), |(judgement, sequence)| {
        diagram::strip(judgement, *sequence)
    });
    let (shown, more) = use_more(strip.lanes.len(), 5);

    let yours = match &*judgement.proposal {
        ProposalFile::ChangeSet(file) if file.status.is_some() => t!(lang, "lane-set"),
        ProposalFile::ChangeSet(_) => t!(lang, "lane-your-set"),
        ProposalFile::Lock(_) => t!(lang, "your-lock"),
    };
    let overlaps: Vec<_> = strip.lanes.iter().flat_map(|lane| &lane.overlaps).copied().collect();
    let own = html! { <Track stretches={strip.wanted.clone()} {overlaps} /> };
    let label = |Lane { lock, certainty, .. }: &Lane| {
        html! {
            <span title={names.scope(&lock.scope)}>
                <b>{ t!(lang, "lock-name", id = lock.id) }</b>
                { format!(" {} ", lock.owner.user_name.as_deref().unwrap_or_default()) }
                <i>{ "· " }{ certainty.map_or_else(|| t!(lang, "lane-no-conflict"), |it| lang.certainty(it)) }</i>
            </span>
        }
    };
    html! {
        <StripFigure caption={names.sequence(*sequence)} footer={html! { <ShowMore ..more /> }}>
            <LaneView class={classes!("yours", onredraw.as_ref().map(|_| "drawable"))} label={html! { <b>{ yours }</b> }}>
                if let Some(onredraw) = onredraw {
                    <Canvas sequence={*sequence} stretches={strip.wanted.clone()} {onredraw}>{ own }</Canvas>
                } else {
                    <svg aria-hidden="true">{ own }</svg>
                }
            </LaneView>
            for lane in &strip.lanes[..shown] {
                <LaneView class={tone_class(lane.certainty.map_or(Tone::Neutral, Tone::from))} label={label(lane)}>
                    <svg aria-hidden="true"><Track stretches={lane.held.clone()} overlaps={lane.overlaps.clone()} /></svg>
                </LaneView>
            }
        </StripFigure>
    }
}

#[derive(Properties, PartialEq)]
struct CanvasProps {
    sequence: SequenceId,
    stretches: Vec<Stretch>,
    onredraw: Callback<Redraw>,
    children: Html,
}

/// A lane to draw in. The lock form does the same by keyboard.
#[component]
fn Canvas(CanvasProps { sequence, stretches, onredraw, children }: &CanvasProps) -> Html {
    let drag = use_mut_ref(|| None::<Drag>);
    let onpointerdown = {
        let (drag, stretches) = (Rc::clone(&drag), stretches.clone());
        move |event: PointerEvent| {
            if event.button() != MAIN_BUTTON {
                return;
            }
            let lane: Element = event.target_unchecked_into();
            let _ = lane.set_pointer_capture(event.pointer_id());
            let grip = GRIP_PIXELS / lane.get_bounding_client_rect().width();
            drag.replace(Some(Drag::begin(&stretches, position(&event), grip)));
        }
    };
    let onpointermove = {
        let (drag, sequence, onredraw) = (Rc::clone(&drag), *sequence, onredraw.clone());
        move |event: PointerEvent| {
            let redraw = drag
                .borrow_mut()
                .as_mut()
                .and_then(|drag| drag.move_to(sequence, position(&event)));
            redraw.into_iter().for_each(|redraw| onredraw.emit(redraw));
        }
    };
    let let_go = Callback::from(move |_| *drag.borrow_mut() = None);
    html! {
        <svg aria-hidden="true" {onpointerdown} {onpointermove} onpointerup={&let_go} onpointercancel={&let_go}>
            { children.clone() }
        </svg>
    }
}

/// To the nearest thousandth of the lane.
fn position(event: &PointerEvent) -> Position {
    let lane = event.target_unchecked_into::<Element>().get_bounding_client_rect();
    let fraction = (f64::from(event.client_x()) - lane.left()) / lane.width();
    Position::nearest((fraction * 1000.0).round() / 1000.0)
}
