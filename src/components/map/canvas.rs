//! Keeps the map in step with its scene, and hears what the user does on it.

use veglas_app::map::{Labelled, Scene, extent};
use veglas_core::Topic;
use veglas_geo::{Rect, enclosing, lines_and_points};
use veglas_words::t;
use yew::prelude::*;

use super::{
    MapProps,
    background::Background,
    caption::Caption,
    drawing::{DrawingHelp, use_drawing},
    legend::{Legend, Style},
};
use crate::{
    components::{Button, Note},
    element::{Map, MapLabel, MapPoint},
    shared::{Known, Shared},
    state::*,
};

#[component]
pub fn Canvas(props: &MapProps) -> Html {
    let MapProps { scene, known, subject, is_live, judgement, shows_other_locks, ondraw, .. } =
        props;
    let (lang, live, source, chooser) = (use_lang(), use_live(), use_source(), use_chooser());
    let others =
        Shared::from(use_memo((known.clone(), *shows_other_locks), |(known, is_wanted)| {
            Scene::of_locks(known.locks().iter().filter(|_| *is_wanted), None, known.roads())
        }));
    let drawing = use_drawing(known, ondraw.as_ref());
    let choose_at = chooser.choose.reform({
        let scenes = [scene.clone(), others.clone()];
        move |MapPoint { at, reach }| {
            scenes
                .iter()
                .find_map(|it| it.at(at, reach))
                .map(|it| it.selection.clone())
                .unwrap_or_default()
        }
    });
    let (container, view) = (use_node_ref(), use_state_eq(|| None::<Rect>));
    let onpoint = if drawing.is_on { drawing.onpoint.clone() } else { choose_at };
    let opened = use_map(&container, view.setter().to_callback().reform(Some), onpoint);
    let map = opened.clone().flatten();

    use_shapes(&map, scene, &others, known);
    use_labels(&map, scene, known, *view);
    use_effect_with((map.clone(), drawing.anchor), |(map, anchor)| {
        map.iter().for_each(|map| map.draw("anchor", anchor.iter().map(std::slice::from_ref)));
    });
    let chosen = use_chosen(&map, scene, &others);
    use_first_view(&map, scene, known, subject);
    // What is typed into the lock form may lie far from where the user has panned to.
    use_on_change(ondraw.as_ref().and_then(|_| scene.focus()), {
        let (map, scene) = (map.clone(), scene.clone());
        move || map.iter().zip(scene.focus()).for_each(|(map, focus)| map.reveal(focus))
    });
    let is_too_wide = use_state_eq(|| false);
    use_effect_with((view.filter(|_| *is_live), live.revision), {
        let is_too_wide = is_too_wide.setter();
        move |(view, _)| is_too_wide.set(view.is_some_and(|view| !source.view_roads(view)))
    });

    let on_map = |act: fn(&Map)| {
        let map = map.clone();
        Callback::from(move |()| map.iter().for_each(|map| act(map)))
    };
    let step = |is_forward| {
        let (scene, from) = (scene.clone(), chooser.chosen.clone());
        chooser.choose.reform(move |()| scene.step(&from, is_forward).cloned().unwrap_or_default())
    };
    html! {
        <>
            if opened.is_some() && map.is_none() {
                <Note tone={Tone::Doubt}>{ t!(lang, "map-failed") }</Note>
            }
            <div class={classes!("map-frame", drawing.is_on.then_some("drawing"))} hidden={opened.is_some() && map.is_none()}>
                <div ref={container} role="application" tabindex="0" aria-label={t!(lang, "map-label")} />
                <div class="map-buttons">
                    <Button label="+" about={t!(lang, "map-zoom-in")} onclick={on_map(|map| map.zoom(1))} />
                    <Button label="−" about={t!(lang, "map-zoom-out")} onclick={on_map(|map| map.zoom(-1))} />
                    <Button label="⌂" about={t!(lang, "map-home")} onclick={on_map(Map::home)} />
                </div>
                if !scene.features.is_empty() {
                    <div class="map-buttons steps">
                        <Button label="‹" about={t!(lang, "map-previous")} onclick={step(false)} />
                        <Button label="›" about={t!(lang, "map-next")} onclick={step(true)} />
                    </div>
                }
                if *is_too_wide {
                    <p class="map-hint">{ t!(lang, "map-too-wide") }</p>
                }
            </div>
            if map.is_some() {
                <Legend {scene} has_other_locks={others.features.len() > scene.features.iter().filter(|it| it.selection.whole_lock().is_some()).count()} />
                if ondraw.is_some() {
                    <DrawingHelp drawing={drawing.clone()} />
                }
                <Caption {known} judgement={judgement.clone()} is_live={*is_live} place={chosen} map={map.clone()} />
                <Background map={map.clone()} credits_roads={!known.is_example() && !known.roads().is_empty()} />
            }
        </>
    }
}

/// `None` while it loads, and `Some(None)` if it can't be loaded.
#[hook]
fn use_map(
    container: &NodeRef,
    onview: Callback<Rect>,
    onpoint: Callback<MapPoint>,
) -> Option<Option<Shared<Map>>> {
    let (host, options, onpoint, map) =
        (use_host(), use_options(), use_latest(onpoint), use_state(|| None::<Option<Shared<Map>>>));
    use_effect_with(container.clone(), {
        let map = map.setter();
        move |container| {
            let container = container.clone();
            let job = Job::start(async move {
                map.set(Some(Map::open(&host, &container, onview, onpoint).await.map(Shared::new)))
            });
            || drop(job)
        }
    });
    use_effect_with(((*map).clone().flatten(), options.theme), |(map, _)| {
        map.iter().for_each(|map| map.repaint())
    });
    (*map).clone()
}

#[hook]
fn use_shapes(
    map: &Option<Shared<Map>>,
    scene: &Shared<Scene>,
    others: &Shared<Scene>,
    known: &Known,
) {
    use_effect_with((map.clone(), Known::of(known, &[Topic::Roads])), |(map, known)| {
        let Some(map) = map else { return };
        map.draw("road", known.roads().segments().filter_map(|it| Some(&it.course()?.line.0[..])));
    });
    use_effect_with((map.clone(), others.clone()), |(map, others)| {
        let Some(map) = map else { return };
        map.draw(
            Style::OtherLock.name(),
            others.features.iter().flat_map(|it| lines_and_points(&it.shape)),
        );
    });
    use_effect_with((map.clone(), scene.clone()), |(map, scene)| {
        let Some(map) = map else { return };
        for style in Style::OF_A_SCENE {
            let features = scene.features.iter().filter(|it| Style::of(it) == style);
            map.draw(style.name(), features.flat_map(|it| lines_and_points(&it.shape)));
        }
    });
}

#[hook]
fn use_labels(map: &Option<Shared<Map>>, scene: &Shared<Scene>, known: &Known, view: Option<Rect>) {
    let lang = use_lang();
    use_effect_with(
        (map.clone(), scene.clone(), known.clone(), view, lang),
        |(map, scene, known, view, lang)| {
            let (Some(map), Some(view)) = (map, view) else { return };
            let labels = scene.labels(known.roads(), *view).into_iter().map(|label| {
                let (text, kind) = match label.what {
                    Labelled::Lock(id) => (t!(*lang, "lock-name", id = id), "lock"),
                    Labelled::Road(name) => (name, "road"),
                };
                MapLabel { text, kind, x: label.at.x, y: label.at.y }
            });
            map.label(&labels.collect::<Vec<_>>());
        },
    );
}

/// Marks what is chosen, brings it into view, and gives its extent.
#[hook]
fn use_chosen(
    map: &Option<Shared<Map>>,
    scene: &Shared<Scene>,
    others: &Shared<Scene>,
) -> Option<Rect> {
    let selection = use_chooser().chosen;
    let chosen = use_memo(
        (selection.clone(), scene.clone(), others.clone()),
        |(selection, scene, others)| {
            let in_scene: Vec<_> = scene.chosen(selection).cloned().collect();
            if in_scene.is_empty() { others.chosen(selection).cloned().collect() } else { in_scene }
        },
    );
    let place = extent(chosen.iter());
    use_effect_with((map.clone(), Shared::from(chosen)), |(map, chosen)| {
        map.iter().for_each(|map| {
            map.draw("chosen", chosen.iter().flat_map(|it| lines_and_points(&it.shape)))
        });
    });
    use_effect_with((map.clone(), selection, place.is_some()), move |(map, ..)| {
        map.iter().zip(place).for_each(|(map, place)| map.reveal(place));
    });
    place
}

/// With nothing of the scene to show, it shows the roads that there are.
#[hook]
fn use_first_view(
    map: &Option<Shared<Map>>,
    scene: &Shared<Scene>,
    known: &Known,
    subject: &AttrValue,
) {
    let content = use_memo((scene.clone(), known.clone()), |(scene, known)| {
        scene.focus().or_else(|| {
            enclosing(known.roads().segments().filter_map(|it| Some(it.course()?.bounds)))
        })
    });
    use_effect_with((map.clone(), *content), |(map, content)| {
        map.iter().zip(*content).for_each(|(map, content)| map.follow(content))
    });
    let map = map.clone();
    use_on_change(subject.clone(), move || map.iter().for_each(|map| map.home()));
}
