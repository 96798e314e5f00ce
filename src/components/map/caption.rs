//! Says what is chosen, and leads on from it.

use veglas_app::{judgement::Judgement, map::in_vegkart, selection::Selection};
use veglas_geo::Rect;
use veglas_words::{Names, t};
use yew::prelude::*;

use crate::{
    components::{Button, LockLink, Look},
    element::Map,
    shared::{Known, Shared},
    state::{use_chooser, use_lang, use_map_roads},
};

#[derive(Properties, PartialEq)]
pub struct CaptionProps {
    pub known: Known,
    pub judgement: Option<Shared<Judgement>>,
    pub is_live: bool,
    /// `None` if what is chosen isn't on the map.
    pub place: Option<Rect>,
    pub map: Option<Shared<Map>>,
}

#[component]
pub fn Caption(CaptionProps { known, judgement, is_live, place, map }: &CaptionProps) -> Html {
    let (lang, chooser) = (use_lang(), use_chooser());
    let Selection { lock_id, object, stretch } = &*chooser.chosen;
    let (names, lock) = (Names::new(lang, known), lock_id.and_then(|id| known.locks().get(id)));
    let sequences =
        lock.filter(|_| *is_live).map(|lock| lock.scope.sequences()).unwrap_or_default();
    use_map_roads(&sequences);

    let changes = judgement.iter().filter_map(|it| it.set()).flat_map(|set| &set.changes);
    let change = object
        .as_ref()
        .and_then(|name| changes.into_iter().find(|it| it.target.to_string() == *name));
    let conflict = judgement.as_ref().zip(*lock_id).and_then(|(it, id)| it.report().conflict(id));
    let said = match (lock, change, stretch) {
        // The proposal may have changed since it was chosen.
        (Some(lock), _, Some(overlap)) => conflict
            .and_then(|it| chooser.chosen.overlap_in(it))
            .map(|_| t!(lang, "chosen-overlap", id = lock.id, place = names.place(*overlap))),
        (Some(lock), _, None) => Some(t!(
            lang,
            "chosen-lock",
            id = lock.id,
            owner = lang.owner(&lock.owner),
            place = names.places(&lock.scope.stretches, 2)
        )),
        (None, Some(change), _) => {
            Some(format!("{} {}", names.object_type(change.type_id), change.target))
        }
        (None, None, stretch) => stretch.filter(|_| place.is_some()).map(|it| names.place(it)),
    };
    let has_row = change.is_some() || conflict.is_some();
    let zoom =
        map.clone().zip(*place).map(|(map, place)| Callback::from(move |()| map.go_to(place)));
    let vegkart = place.filter(|_| !known.is_example()).and_then(|it| in_vegkart(it.center()));
    html! {
        <div class="map-caption" aria-live="polite">
            if let Some(said) = said {
                <p>
                    <b>{ said }</b>
                    if place.is_none() {
                        { " " }{ t!(lang, "chosen-unplaced") }
                    }
                </p>
                <div class="links">
                    if has_row {
                        <Button look={Look::Quiet} label={t!(lang, "chosen-row")} onclick={&chooser.reveal} />
                    }
                    if let Some(zoom) = zoom {
                        <Button look={Look::Quiet} label={t!(lang, "chosen-zoom")} onclick={zoom} />
                    }
                    if let Some(lock) = lock.filter(|_| *is_live) {
                        <LockLink id={lock.id} />
                    }
                    if let Some(href) = vegkart {
                        <a {href} target="_blank" rel="noreferrer">{ t!(lang, "chosen-vegkart") }</a>
                    }
                </div>
            }
        </div>
    }
}
