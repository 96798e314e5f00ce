//! The straight-line diagram of a proposal among the locks, with choosing and dragging on it.

use std::rc::Rc;

use veglas_app::{
    diagram::{self, Axis, Drag, Lane, Redraw},
    judgement::Judgement,
    selection::Selection,
};
use veglas_core::Stretch;
use veglas_nvdb::ProposalFile;
use veglas_words::{Names, t};
use web_sys::Element;
use yew::prelude::*;

use super::{LaneView, StripFigure, Track};
use crate::{
    components::{Choose, ShowMore, first_and, nothing, tone_class, use_more},
    shared::Shared,
    state::{Tone, use_chooser, use_lang, use_road_names},
};

/// How near something the pointer must be to take hold of it.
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
    let (lang, chosen) = (use_lang(), use_chooser().chosen);
    let axes = use_memo(judgement.clone(), |judgement| diagram::axes(judgement));
    let (shown, more) = use_more(axes.len(), diagram::AT_FIRST);
    let with_choice = use_memo((judgement.clone(), chosen), |(judgement, chosen)| {
        let place = diagram::place_of(judgement, chosen)?;
        axes.iter().position(|axis| axis.shows(place))
    });
    let shown = first_and(shown, *with_choice).map(|nth| &axes[nth]);
    use_road_names(
        shown.clone().filter(|_| judgement.is_live).flat_map(Axis::sequences).copied().collect(),
    );
    if axes.is_empty() {
        return nothing();
    }
    html! {
        <div class="diagram">
            <svg class="definitions" aria-hidden="true">
                <pattern id="hatching" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
                    <rect width="2.5" height="6" />
                </pattern>
            </svg>
            <div>
                for axis in shown {
                    <StripView key={axis.key()} {judgement} axis={axis.clone()} onredraw={onredraw.clone()} />
                }
            </div>
            <ShowMore ..more />
            <p class="hint">
                { t!(lang, "diagram-help") }
                if onredraw.is_some() {
                    { " " }{ t!(lang, "diagram-drag") }
                }
            </p>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct StripProps {
    judgement: Shared<Judgement>,
    axis: Axis,
    onredraw: Option<Callback<Redraw>>,
}

#[component]
fn StripView(StripProps { judgement, axis, onredraw }: &StripProps) -> Html {
    let (lang, chooser) = (use_lang(), use_chooser());
    let names = Names::new(lang, judgement.evidence());
    let strip = use_memo((judgement.clone(), axis.clone()), |(judgement, axis)| {
        diagram::strip(judgement, axis)
    });
    let (shown, more) = use_more(strip.lanes.len(), 5);
    let chosen_lane =
        strip.lanes.iter().position(|lane| Some(lane.lock.id) == chooser.chosen.lock_id);

    let yours = match &*judgement.proposal {
        ProposalFile::ChangeSet(file) if file.status.is_some() => t!(lang, "lane-set"),
        ProposalFile::ChangeSet(_) => t!(lang, "lane-your-set"),
        ProposalFile::Lock(_) => t!(lang, "your-lock"),
    };
    let wanted: Vec<_> = strip.wanted.iter().map(|(stretch, _)| *stretch).collect();
    let chosen: Vec<_> = strip
        .wanted
        .iter()
        .filter(|(_, it)| *it == *chooser.chosen)
        .map(|(stretch, _)| *stretch)
        .collect();
    let overlaps: Vec<_> = strip.lanes.iter().flat_map(|lane| &lane.overlaps).copied().collect();
    let own =
        html! { <Track axis={axis.clone()} stretches={wanted.clone()} {overlaps} {chosen} /> };
    let choose_own = chooser.choose.reform({
        let (strip, axis) = (Rc::clone(&strip), axis.clone());
        move |click: MouseEvent| {
            strip.choice(&axis, share(&click), grip(&click)).unwrap_or_default()
        }
    });
    let lane_view = |nth: usize| {
        let lane @ Lane { lock, certainty, .. } = &strip.lanes[nth];
        let label = html! {
            <Choose what={Selection::lock(lock.id)}>
                <b title={names.scope(&lock.scope)}>{ t!(lang, "lock-name", id = lock.id) }</b>
                { format!(" {} ", lock.owner.user_name.as_deref().unwrap_or_default()) }
                <i>{ "· " }{ certainty.map_or_else(|| t!(lang, "lane-no-conflict"), |it| lang.certainty(it)) }</i>
            </Choose>
        };
        let onclick = chooser.choose.reform({
            let (strip, axis) = (Rc::clone(&strip), axis.clone());
            move |click: MouseEvent| strip.lanes[nth].choice(&axis, share(&click), grip(&click))
        });
        html! {
            <LaneView key={lock.id.0} class={tone_class(certainty.map_or(Tone::Neutral, Tone::from))} {label}>
                <svg aria-hidden="true" {onclick}>
                    <Track axis={axis.clone()} stretches={lane.held.clone()} overlaps={lane.overlaps.clone()} chosen={lane.chosen(&chooser.chosen)} />
                </svg>
            </LaneView>
        }
    };
    html! {
        <StripFigure axis={axis.clone()} caption={names.axis(axis)} footer={html! { <ShowMore ..more /> }}>
            <LaneView class={classes!("yours", onredraw.as_ref().map(|_| "drawable"))} label={html! { <b>{ yours }</b> }}>
                if let Some(onredraw) = onredraw {
                    <Canvas axis={axis.clone()} stretches={wanted} {onredraw}>{ own }</Canvas>
                } else {
                    <svg aria-hidden="true" onclick={choose_own}>{ own }</svg>
                }
            </LaneView>
            { for first_and(shown, chosen_lane).map(lane_view) }
        </StripFigure>
    }
}

#[derive(Properties, PartialEq)]
struct CanvasProps {
    axis: Axis,
    stretches: Vec<Stretch>,
    onredraw: Callback<Redraw>,
    children: Html,
}

/// A lane to draw in. The lock form does the same by keyboard.
#[component]
fn Canvas(CanvasProps { axis, stretches, onredraw, children }: &CanvasProps) -> Html {
    let drag = use_mut_ref(|| None::<Drag>);
    let onpointerdown = {
        let (drag, axis, stretches) = (Rc::clone(&drag), axis.clone(), stretches.clone());
        move |event: PointerEvent| {
            if event.button() == MAIN_BUTTON {
                let _ = event
                    .target_unchecked_into::<Element>()
                    .set_pointer_capture(event.pointer_id());
                drag.replace(Drag::begin(&axis, &stretches, share(&event), grip(&event)));
            }
        }
    };
    let onpointermove = {
        let (drag, axis, onredraw) = (Rc::clone(&drag), axis.clone(), onredraw.clone());
        move |event: PointerEvent| {
            let redraw =
                drag.borrow_mut().as_mut().and_then(|drag| drag.move_to(&axis, share(&event)));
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

/// How far along its lane the pointer is.
fn share(event: &MouseEvent) -> f64 {
    let lane = event.target_unchecked_into::<Element>().get_bounding_client_rect();
    (f64::from(event.client_x()) - lane.left()) / lane.width()
}

fn grip(event: &MouseEvent) -> f64 {
    GRIP_PIXELS / event.target_unchecked_into::<Element>().get_bounding_client_rect().width()
}
