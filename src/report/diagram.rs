//! The straight-line diagram. Each lane is its own SVG in percentages, so it fits any width
//! without scaling its text, and needs no style attributes.

use veglas_core::{Position, SequenceId, Stretch, merge_stretches};
use veglas_nvdb::ProposalFile;
use veglas_words::say;
use web_sys::Element;
use yew::prelude::*;

use super::{
    Judgement,
    strips::{self, Lane},
};
use crate::{
    env::use_env,
    shared::Shared,
    ui::{self, Tone, use_more},
};

/// A drag on the diagram: `old`, if any, is to be replaced by `new`.
pub struct Redraw {
    pub old: Option<Stretch>,
    pub new: Stretch,
}

#[derive(Properties, PartialEq)]
pub struct DiagramProps {
    pub judgement: Shared<Judgement>,
    pub on_redraw: Option<Callback<Redraw>>,
}

#[component]
pub fn Diagram(DiagramProps { judgement, on_redraw }: &DiagramProps) -> Html {
    let lang = use_env().lang;
    let sequences = use_memo(judgement.clone(), |judgement| strips::sequences(judgement));
    let (shown, more) = use_more(sequences.len(), strips::AT_FIRST);
    if sequences.is_empty() {
        return Html::default();
    }
    let strip = |&sequence: &SequenceId| html!(<StripView key={sequence.0} {judgement} {sequence} on_redraw={on_redraw.clone()} />);
    let body = html! {
        <>
            { ui::hint(lang.pick(
                "Each strip is one piece of road, from its start (0) to its end (1). Hatching and upright strokes mark where yours meets a lock.",
                "Hver stripe er én veglenkesekvens, fra start (0) til slutt (1). Skravur og loddrette streker viser hvor ditt møter en lås.",
            )) }
            if on_redraw.is_some() {
                { ui::hint(lang.pick(
                    "Drag in your own lane to draw a stretch, or to move one of its ends.",
                    "Dra i ditt eget felt for å tegne en strekning, eller for å flytte en av endene.",
                )) }
            }
            { hatching() }
            <div>{ for sequences[..shown].iter().map(strip) }</div>
            { more }
        </>
    };
    ui::card(lang.pick("Where on the road", "Hvor på vegen"), body)
}

#[derive(Properties, PartialEq)]
struct StripProps {
    judgement: Shared<Judgement>,
    sequence: SequenceId,
    on_redraw: Option<Callback<Redraw>>,
}

#[component]
fn StripView(StripProps { judgement, sequence, on_redraw }: &StripProps) -> Html {
    let lang = use_env().lang;
    let strip = use_memo((judgement.clone(), *sequence), |(judgement, sequence)| {
        strips::strip(judgement, *sequence)
    });
    let (shown, more) = use_more(strip.lanes.len(), 5);
    let drag = use_mut_ref(|| None::<Drag>);

    let pointer = |phase: Phase| {
        let (drag, strip, on_redraw) = (drag.clone(), strip.clone(), on_redraw.clone()?);
        Some(Callback::from(move |event: PointerEvent| {
            let Some(lane) = event.target_dyn_into::<Element>() else { return };
            let bounds = lane.get_bounding_client_rect();
            let fraction = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
            let at = Position::nearest((fraction * 1000.0).round() / 1000.0);
            let redraw = match (phase, &mut *drag.borrow_mut()) {
                (Phase::Down, drag) => {
                    let _ = lane.set_pointer_capture(event.pointer_id());
                    *drag = Some(Drag::begin(&strip.wanted, at, GRIP_PIXELS / bounds.width()));
                    None
                }
                (Phase::Move, Some(drag)) => drag.move_to(strip.sequence, at),
                (_, drag) => drag.take().and(None),
            };
            redraw.into_iter().for_each(|redraw| on_redraw.emit(redraw));
        }))
    };

    let overlaps: Vec<_> = strip.lanes.iter().flat_map(|lane| &lane.overlaps).copied().collect();
    let yours = match &*judgement.proposal {
        ProposalFile::ChangeSet(_) => lang.pick("Your change set", "Ditt endringssett"),
        ProposalFile::Lock(_) => lang.pick("Your lock", "Din lås"),
    };
    let lane = |lane: &Lane| {
        let tone = lane.certainty.map_or(Tone::Neutral, Tone::from);
        let effect = lane
            .certainty
            .map_or(lang.pick("No conflict", "Ingen konflikt"), |c| lang.certainty(c));
        html! {
            <div class={classes!("lane", tone.class())}>
                <span title={judgement.names(lang).scope(&lane.lock.scope)}>
                    <b>{ say!(lang, "Lock {}", "Lås {}", lane.lock.id) }</b>
                    { format!(" {} ", lane.lock.owner.user_name.as_deref().unwrap_or_default()) }
                    <i>{ "· " }{ effect }</i>
                </span>
                <svg aria-hidden="true">{ track(&lane.held, &lane.overlaps) }</svg>
            </div>
        }
    };
    html! {
        <figure class="strip" part="diagram">
            <figcaption>{ judgement.names(lang).sequence(*sequence) }</figcaption>
            <div class={classes!("lane", "yours", on_redraw.as_ref().map(|_| "drawable"))}>
                <span><b>{ yours }</b></span>
                <svg
                    aria-hidden="true"
                    onpointerdown={pointer(Phase::Down)}
                    onpointermove={pointer(Phase::Move)}
                    onpointerup={pointer(Phase::Up)}
                    onpointercancel={pointer(Phase::Up)}
                >
                    { track(&strip.wanted, &overlaps) }
                </svg>
            </div>
            { for strip.lanes[..shown].iter().map(lane) }
            { axis() }
            { more }
        </figure>
    }
}

/// How near an end the pointer must be to take hold of it.
const GRIP_PIXELS: f64 = 10.0;

#[derive(Clone, Copy)]
enum Phase {
    Down,
    Move,
    Up,
}

struct Drag {
    /// The end that stays.
    anchor: Position,
    stretch: Option<Stretch>,
}

impl Drag {
    /// Near an end, the drag moves that end. Inside a stretch it redraws it, and outside it adds one.
    fn begin(stretches: &[Stretch], at: Position, grip: f64) -> Self {
        let is_near = |end: Position| (end.fraction() - at.fraction()).abs() <= grip;
        let by_end = stretches.iter().find_map(|&stretch| {
            let other_end = [(stretch.from, stretch.to), (stretch.to, stretch.from)]
                .into_iter()
                .find(|(end, _)| is_near(*end));
            other_end.map(|(_, anchor)| Self { anchor, stretch: Some(stretch) })
        });
        let around = stretches.iter().find(|stretch| (stretch.from..=stretch.to).contains(&at));
        by_end.unwrap_or(Self { anchor: at, stretch: around.copied() })
    }

    fn move_to(&mut self, sequence: SequenceId, at: Position) -> Option<Redraw> {
        let new = Stretch { sequence, from: at.min(self.anchor), to: at.max(self.anchor) };
        (!new.is_point()).then(|| Redraw { old: self.stretch.replace(new), new })
    }
}

/// The road, with `stretches` on it and `overlaps` on those.
pub fn track(stretches: &[Stretch], overlaps: &[Stretch]) -> Html {
    html! {
        <>
            <line class="road" x1="0" x2="100%" y1="12" y2="12" />
            { shapes("extent", stretches, "12h0") }
            { shapes("overlap", overlaps, "4v16") }
        </>
    }
}

/// A bar for each line, and one path with a `mark` at each point. All is snapped to what a screen
/// can tell apart, so that 50,000 stretches make a few hundred shapes.
fn shapes(class: &'static str, stretches: &[Stretch], mark: &str) -> Html {
    let snap = |at: Position| Position::nearest((at.fraction() * 500.0).round() / 500.0);
    let snapped = stretches.iter().map(|s| Stretch { from: snap(s.from), to: snap(s.to), ..*s });
    let (mut lines, mut points): (Vec<_>, Vec<_>) =
        snapped.partition(|stretch| !stretch.is_point());
    merge_stretches(&mut lines);
    merge_stretches(&mut points);

    let thousandths = |at: Position| at.steps() / 100_000;
    let percent = |thousandths: u32| format!("{}.{}%", thousandths / 10, thousandths % 10);
    let bar = |line: &Stretch| {
        let (from, to) = (thousandths(line.from), thousandths(line.to));
        html!(<rect {class} x={percent(from)} width={percent(to - from)} y="5" height="14" rx="2" />)
    };
    let marks: String =
        points.iter().map(|point| format!("M{} {mark}", thousandths(point.from))).collect();
    html! {
        <>
            { for lines.iter().map(bar) }
            if !marks.is_empty() {
                <svg viewBox="0 0 1000 24" preserveAspectRatio="none"><path {class} d={marks} /></svg>
            }
        </>
    }
}

pub fn axis() -> Html {
    let ticks = ["0", "0.25", "0.5", "0.75", "1"].map(|tick| html!(<span>{ tick }</span>));
    html!(<div class="lane axis" aria-hidden="true"><span /><div>{ for ticks }</div></div>)
}

fn hatching() -> Html {
    html! {
        <svg class="definitions" aria-hidden="true">
            <pattern id="hatching" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
                <rect width="2.5" height="6" />
            </pattern>
        </svg>
    }
}
