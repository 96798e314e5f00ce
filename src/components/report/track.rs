//! The diagram's shapes. Each lane is its own SVG in percentages, so it fits any width without
//! scaling its text, and needs no style attributes.

use veglas_app::diagram::Axis;
use veglas_core::Stretch;
use yew::prelude::*;

/// What a screen can tell apart along a lane.
const GRAINS: f64 = 500.0;

#[derive(Properties, PartialEq)]
pub struct StripFigureProps {
    pub axis: Axis,
    pub caption: AttrValue,
    /// Its lanes.
    pub children: Html,
    #[prop_or_default]
    pub footer: Html,
}

/// An axis in metres has the fractions under them.
#[component]
pub fn StripFigure(
    StripFigureProps { axis, caption, children, footer }: &StripFigureProps,
) -> Html {
    let tick = |share: f64| match axis.metre(share) {
        Some(metre) => {
            let fraction = axis.point(share).filter(|_| share % 0.5 == 0.0);
            let short = |it: Stretch| {
                format!("{}@{}", (it.from.fraction() * 1000.0).round() / 1000.0, it.sequence)
            };
            html! { <>{ format!("{metre:.0} m") }<small>{ fraction.map(short) }</small></> }
        }
        None => share.to_string().into(),
    };
    html! {
        <figure class="strip" part="diagram">
            <figcaption>{ caption }</figcaption>
            { children.clone() }
            <div class="lane axis" aria-hidden="true">
                <span />
                <div>
                    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
                        <span>{ tick(share) }</span>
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
    pub axis: Axis,
    pub stretches: Vec<Stretch>,
    #[prop_or_default]
    pub overlaps: Vec<Stretch>,
    #[prop_or_default]
    pub chosen: Vec<Stretch>,
}

/// The road, with stretches on it and overlaps on those.
#[component]
pub fn Track(TrackProps { axis, stretches, overlaps, chosen }: &TrackProps) -> Html {
    let (lines, points) = snapped(axis, chosen);
    let frames = lines.into_iter().chain(points.into_iter().map(|at| (at, at)));
    html! {
        <>
            <line class="road" x2="100%" y1="12" y2="12" />
            { shapes("extent", snapped(axis, stretches), "12h0") }
            { shapes("overlap", snapped(axis, overlaps), "4v16") }
            for (from, to) in frames {
                <rect class="chosen" x={percent(from - 8)} width={percent(to - from + 16)} y="1" height="22" rx="4" />
            }
        </>
    }
}

/// Lines and points, in grains.
type Snapped = (Vec<(i32, i32)>, Vec<i32>);

/// Joins what falls together, so that 50,000 stretches make a few hundred shapes.
fn snapped(axis: &Axis, stretches: &[Stretch]) -> Snapped {
    let snap = |share: f64| (share * GRAINS).round() as i32;
    let mut all: Vec<_> = stretches
        .iter()
        .flat_map(|it| axis.shares(*it))
        .map(|(from, to)| (snap(from), snap(to)))
        .collect();
    all.sort_unstable();
    all.dedup();
    let points = all.extract_if(.., |(from, to)| from == to).map(|(at, _)| at).collect();
    all.dedup_by(|next, last| {
        let joins = next.0 <= last.1;
        if joins {
            last.1 = last.1.max(next.1);
        }
        joins
    });
    (all, points)
}

/// A bar for each line, and one path with a `mark` at each point.
fn shapes(class: &'static str, (lines, points): Snapped, mark: &str) -> Html {
    let marks: String = points.iter().map(|at| format!("M{at} {mark}")).collect();
    html! {
        <>
            for (from, to) in lines {
                <rect {class} x={percent(from)} width={percent(to - from)} y="5" height="14" rx="2" />
            }
            if !marks.is_empty() {
                <svg viewBox={format!("0 0 {GRAINS} 24")} preserveAspectRatio="none"><path {class} d={marks} /></svg>
            }
        </>
    }
}

fn percent(grains: i32) -> String {
    format!("{:.1}%", f64::from(grains) * 100.0 / GRAINS)
}
