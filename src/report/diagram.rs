//! The straight-line diagram of a proposal among the locks, and dragging on it.

use veglas_core::{Position, SequenceId, Stretch};
use veglas_nvdb::ProposalFile;
use veglas_words::say;
use web_sys::Element;
use yew::prelude::*;

use super::{
    Judgement,
    strips::{self, Lane},
    track::{self, track},
};
use crate::{
    env::use_env,
    nodes,
    shared::Shared,
    show,
    ui::{self, On, Tag, Tone, use_more},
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
    let strip = |&sequence: &SequenceId| {
        show!(
            StripView { judgement: judgement.clone(), sequence, on_redraw: on_redraw.clone() },
            key = sequence.0
        )
    };
    ui::card(lang.pick("Where on the road", "Hvor på vegen"), nodes![
        ui::hint(lang.pick(
            "Each strip is one piece of road, from its start (0) to its end (1). Hatching and upright strokes mark where yours meets a lock.",
            "Hver stripe er én veglenkesekvens, fra start (0) til slutt (1). Skravur og loddrette streker viser hvor det som sjekkes, møter en lås.",
        )),
        on_redraw.as_ref().map(|_| ui::hint(lang.pick(
            "Drag in your own lane to draw a stretch, or to move one of its ends.",
            "Dra i ditt eget felt for å tegne en strekning, eller for å flytte en av endene.",
        ))),
        track::hatching(),
        ui::tag("div", "", sequences[..shown].iter().map(strip).collect()),
        more,
    ])
}

#[derive(Properties, PartialEq)]
struct StripProps {
    judgement: Shared<Judgement>,
    sequence: SequenceId,
    on_redraw: Option<Callback<Redraw>>,
}

#[component]
fn StripView(StripProps { judgement, sequence, on_redraw }: &StripProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    if judgement.is_live {
        env.source.name_roads([*sequence]);
    }
    let strip = use_memo((judgement.clone(), *sequence), |(judgement, sequence)| {
        strips::strip(judgement, *sequence)
    });
    let (shown, more) = use_more(strip.lanes.len(), 5);
    let drag = use_mut_ref(|| None::<Drag>);

    let pointer = |phase: Phase| {
        let (drag, strip, on_redraw) = (drag.clone(), strip.clone(), on_redraw.clone()?);
        Some(move |event: PointerEvent| {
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
        })
    };

    let overlaps: Vec<_> = strip.lanes.iter().flat_map(|lane| &lane.overlaps).copied().collect();
    let yours = match &*judgement.proposal {
        ProposalFile::ChangeSet(file) if file.status.is_some() => {
            lang.pick("The change set", "Endringssettet")
        }
        ProposalFile::ChangeSet(_) => lang.pick("Your change set", "Ditt endringssett"),
        ProposalFile::Lock(_) => lang.pick("Your lock", "Din lås"),
    };
    let lane = |lane: &Lane| {
        let tone = lane.certainty.map_or(Tone::Neutral, Tone::from);
        let effect = lane
            .certainty
            .map_or(lang.pick("No conflict", "Ingen konflikt"), |c| lang.certainty(c));
        let label = ui::with(
            "span",
            &[("title", &judgement.names(lang).scope(&lane.lock.scope))],
            nodes![
                ui::tag("b", "", nodes![say!(lang, "Lock {}", "Lås {}", lane.lock.id)]),
                format!(" {} ", lane.lock.owner.user_name.as_deref().unwrap_or_default()),
                ui::tag("i", "", nodes![format!("· {effect}")]),
            ],
        );
        track::lane(tone.class(), label, track::canvas(&lane.held, &lane.overlaps))
    };
    let mut canvas = Tag::new("svg", &[("aria-hidden", "true")]);
    for (kind, phase) in [
        (On::onpointerdown, Phase::Down),
        (On::onpointermove, Phase::Move),
        (On::onpointerup, Phase::Up),
        (On::onpointercancel, Phase::Up),
    ] {
        if let Some(handle) = pointer(phase) {
            canvas = canvas.on(kind, handle);
        }
    }
    let canvas = canvas.around(nodes![track(&strip.wanted, &overlaps)]);
    let class = if on_redraw.is_some() { "yours drawable" } else { "yours" };
    let own =
        track::lane(class, ui::tag("span", "", nodes![ui::tag("b", "", nodes![yours])]), canvas);
    let lanes = nodes![own, strip.lanes[..shown].iter().map(lane).collect::<Vec<_>>()];
    track::strip(&judgement.names(lang).sequence(*sequence), lanes, more)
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
