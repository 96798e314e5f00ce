//! The diagram's shapes. Each lane is its own SVG in percentages, so it fits any width without
//! scaling its text, and needs no style attributes.

use veglas_core::{Position, SequenceId, Stretch, merge_stretches};
use veglas_words::Names;
use yew::prelude::*;

use crate::{nodes, ui};

pub fn strip(caption: &str, lanes: Vec<Html>, more: Html) -> Html {
    let ticks = ["0", "0.25", "0.5", "0.75", "1"].map(|tick| ui::tag("span", "", nodes![tick]));
    let axis = nodes![ui::tag("span", "", Vec::new()), ui::tag("div", "", ticks.into())];
    let axis = ui::with("div", &[("class", "lane axis"), ("aria-hidden", "true")], axis);
    ui::with(
        "figure",
        &[("class", "strip"), ("part", "diagram")],
        nodes![ui::tag("figcaption", "", nodes![caption]), lanes, axis, more],
    )
}

pub fn lane(class: &str, label: Html, canvas: Html) -> Html {
    ui::with("div", &[("class", &format!("lane {class}"))], vec![label, canvas])
}

pub fn canvas(stretches: &[Stretch], overlaps: &[Stretch]) -> Html {
    ui::with("svg", &[("aria-hidden", "true")], vec![track(stretches, overlaps)])
}

/// One lock on its own, on each of `sequences`.
pub fn lock_strips(names: Names, stretches: &[Stretch], sequences: &[SequenceId]) -> Html {
    let one = |&sequence: &SequenceId| {
        let here: Vec<_> =
            stretches.iter().filter(|stretch| stretch.sequence == sequence).copied().collect();
        let label = ui::tag("span", "", nodes![ui::code(&names.places(&here, 4))]);
        strip(
            &names.sequence(sequence),
            vec![lane("yours", label, canvas(&here, &[]))],
            Html::default(),
        )
    };
    ui::tag("div", "", sequences.iter().map(one).collect())
}

/// The road, with `stretches` on it and `overlaps` on those.
pub fn track(stretches: &[Stretch], overlaps: &[Stretch]) -> Html {
    let road = ui::with(
        "line",
        &[("class", "road"), ("x2", "100%"), ("y1", "12"), ("y2", "12")],
        Vec::new(),
    );
    ui::all(vec![road, shapes("extent", stretches, "12h0"), shapes("overlap", overlaps, "4v16")])
}

/// A bar for each line, and one path with a `mark` at each point. All is snapped to what a screen
/// can tell apart, so that 50,000 stretches make a few hundred shapes.
fn shapes(class: &str, stretches: &[Stretch], mark: &str) -> Html {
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
        let size = [
            ("class", class),
            ("x", &percent(from)),
            ("width", &percent(to - from)),
            ("y", "5"),
            ("height", "14"),
            ("rx", "2"),
        ];
        ui::with("rect", &size, Vec::new())
    };
    let marks: String =
        points.iter().map(|point| format!("M{} {mark}", thousandths(point.from))).collect();
    let marks = (!marks.is_empty()).then(|| {
        let path = ui::with("path", &[("class", class), ("d", &marks)], Vec::new());
        ui::with("svg", &[("viewBox", "0 0 1000 24"), ("preserveAspectRatio", "none")], vec![path])
    });
    ui::all(nodes![lines.iter().map(bar).collect::<Vec<_>>(), marks])
}

pub fn hatching() -> Html {
    let stripe = ui::with("rect", &[("width", "2.5"), ("height", "6")], Vec::new());
    let pattern = [
        ("id", "hatching"),
        ("width", "6"),
        ("height", "6"),
        ("patternUnits", "userSpaceOnUse"),
        ("patternTransform", "rotate(45)"),
    ];
    ui::with(
        "svg",
        &[("class", "definitions"), ("aria-hidden", "true")],
        vec![ui::with("pattern", &pattern, vec![stripe])],
    )
}
