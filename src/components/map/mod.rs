//! The map, with its key, what is chosen on it, and what it can't show.

mod background;
mod canvas;
mod caption;
mod drawing;
mod legend;

use std::sync::Arc;

use veglas_app::{
    judgement::Judgement,
    map::{GeoJson, Scene},
};
use veglas_core::{Certainty, Lock, Stretch, Topic};
use veglas_words::t;
use yew::prelude::*;

use self::canvas::Canvas;
use super::{Button, Look};
use crate::{
    browser,
    shared::{Known, Shared},
    state::{use_lang, use_live, use_map_roads},
};

/// What a map is drawn from.
pub const MAP_TOPICS: &[Topic] = &[Topic::Locks, Topic::Roads];

#[derive(Clone, Properties, PartialEq)]
pub struct MapProps {
    pub scene: Shared<Scene>,
    /// Of [`MAP_TOPICS`].
    pub known: Known,
    /// When this changes, the view goes to the scene again.
    pub subject: AttrValue,
    /// The source has more roads, and a page for each lock.
    pub is_live: bool,
    /// What the scene is of, unless it is just locks.
    #[prop_or_default]
    pub judgement: Option<Shared<Judgement>>,
    /// The locks that aren't in the scene are drawn faintly.
    #[prop_or_default]
    pub shows_other_locks: bool,
    /// It is worth showing for its roads alone.
    #[prop_or_default]
    pub is_for_browsing: bool,
    /// With this, two clicks on a road give the stretches between them.
    #[prop_or_default]
    pub ondraw: Option<Callback<Vec<Stretch>>>,
}

/// Where there is nothing to draw, the library isn't loaded.
#[component]
pub fn MapView(props: &MapProps) -> Html {
    let MapProps { scene, known, is_live, judgement, is_for_browsing, .. } = props;
    let (lang, live) = (use_lang(), use_live());
    let has_roads = *is_live && live.has_roads() || known.roads().has_courses();
    let is_shown = !scene.features.is_empty() || *is_for_browsing && has_roads;
    let left_off = use_memo((scene.clone(), lang), |(scene, lang)| lang.left_off(scene));
    let export = {
        let (scene, known, judgement) = (scene.clone(), known.clone(), judgement.clone());
        move |()| {
            let collection =
                GeoJson::of(&scene, &known, judgement.as_ref().map(|it| &it.assessment));
            let name = if collection.example { "example-veglas.geojson" } else { "veglas.geojson" };
            browser::download(name, &veglas_api::to_json(&collection));
        }
    };
    html! {
        <div class={classes!("map", (!is_shown).then_some("absent"))} part="map">
            if is_shown {
                <Canvas ..props.clone() />
            }
            for text in left_off.iter() {
                <p class="hint">{ text }</p>
            }
            if !scene.features.is_empty() {
                <Button look={Look::Quiet} label={t!(lang, "map-export")} onclick={export} />
            } else if !has_roads && !left_off.is_empty() {
                <p class="hint">{ t!(lang, "map-needs-roads") }</p>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct LocksMapProps {
    pub locks: Shared<Vec<Arc<Lock>>>,
    pub subject: AttrValue,
    #[prop_or_default]
    pub certainty: Option<Certainty>,
    /// They may lie all over the country, so NVDB is asked only for the roads in view.
    #[prop_or_default]
    pub is_for_browsing: bool,
}

/// Some of the source's locks.
#[component]
pub fn LocksMap(
    LocksMapProps { locks, subject, certainty, is_for_browsing }: &LocksMapProps,
) -> Html {
    let live = use_live();
    let is_asked_for = live.has_roads() && (!is_for_browsing || live.capabilities.feed);
    let sequences = use_memo((locks.clone(), is_asked_for), |(locks, is_asked_for)| {
        locks
            .iter()
            .filter(|_| *is_asked_for)
            .flat_map(|lock| lock.scope.sequences())
            .collect::<Vec<_>>()
    });
    use_map_roads(&sequences);
    let roads = Known::of(&live.evidence, &[Topic::Roads]);
    let scene = use_memo((locks.clone(), *certainty, roads), |(locks, certainty, known)| {
        Scene::of_locks(locks.iter(), *certainty, known.roads())
    });
    html! {
        <MapView scene={Shared::from(scene)} known={Known::of(&live.evidence, MAP_TOPICS)} {subject} is_live=true shows_other_locks={!is_for_browsing} is_for_browsing={*is_for_browsing} />
    }
}
