//! The diagram's shapes. Each lane is its own SVG in percentages, so it fits any width without
//! scaling its text, and needs no style attributes.

use veglas_core::{Position, Stretch, merge_stretches};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct StripFigureProps {
    pub caption: AttrValue,
    /// Its lanes.
    pub children: Html,
    #[prop_or_default]
    pub footer: Html,
}

/// One link sequence, with an axis.
#[component]
pub fn StripFigure(StripFigureProps { caption, children, footer }: &StripFigureProps) -> Html {
    html! {
        <figure class="strip" part="diagram">
            <figcaption>{ caption }</figcaption>
            { children.clone() }
            <div class="lane axis" aria-hidden="true">
                <span />
                <div>
                    for tick in ["0", "0.25", "0.5", "0.75", "1"] {
                        <span>{ tick }</span>
                    }
                </div>
            </div>
            { footer.clone() }
        </figure>
    }
}

#[derive(Properties, PartialEq)]
pub struct LaneProps {
    pub class: Classes,
    pub label: Html,
    /// An `<svg>` around a [`Track`].
    pub children: Html,
}

#[component]
pub fn LaneView(LaneProps { class, label, children }: &LaneProps) -> Html {
    html! { <div class={classes!("lane", class.clone())}><span>{ label.clone() }</span>{ children.clone() }</div> }
}

#[derive(Properties, PartialEq)]
pub struct TrackProps {
    pub stretches: Vec<Stretch>,
    #[prop_or_default]
    pub overlaps: Vec<Stretch>,
}

/// The road, with stretches on it and overlaps on those.
#[component]
pub fn Track(TrackProps { stretches, overlaps }: &TrackProps) -> Html {
    html! {
        <>
            <line class="road" x2="100%" y1="12" y2="12" />
            { shapes("extent", stretches, "12h0") }
            { shapes("overlap", overlaps, "4v16") }
        </>
    }
}

/// A bar for each line, and one path with a `mark` at each point. All is snapped to what a screen
/// can tell apart, so that 50,000 stretches make a few hundred shapes.
fn shapes(class: &'static str, stretches: &[Stretch], mark: &str) -> Html {
    let snap = |at: Position| Position::nearest((at.fraction() * 500.0).round() / 500.0);
    let snapped =
        stretches.iter().map(|it| Stretch { from: snap(it.from), to: snap(it.to), ..*it });
    let (mut points, mut lines): (Vec<_>, Vec<_>) = snapped.partition(|stretch| stretch.is_point());
    merge_stretches(&mut lines);
    merge_stretches(&mut points);

    let percent = |fraction: f64| format!("{:.1}%", fraction * 100.0);
    let marks: String =
        points.iter().map(|it| format!("M{:.0} {mark}", it.from.fraction() * 1000.0)).collect();
    html! {
        <>
            for Stretch { from, to, .. } in lines {
                <rect {class} x={percent(from.fraction())} width={percent(to.fraction() - from.fraction())} y="5" height="14" rx="2" />
            }
            if !marks.is_empty() {
                <svg viewBox="0 0 1000 24" preserveAspectRatio="none"><path {class} d={marks} /></svg>
            }
        </>
    }
}
