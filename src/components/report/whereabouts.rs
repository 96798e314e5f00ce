//! Where a proposal meets the locks: the diagram, and the map beside it.

use std::rc::Rc;

use veglas_app::{
    diagram::Redraw,
    judgement::Judgement,
    map::{OwnShapes, Scene},
};
use veglas_core::Stretch;
use veglas_words::t;
use yew::prelude::*;

use super::Diagram;
use crate::{
    components::{Card, MAP_TOPICS, MapView, nothing},
    shared::{Known, Shared},
    state::{use_lang, use_live, use_map_roads, use_workbench},
};

#[derive(Properties, PartialEq)]
pub struct WhereaboutsProps {
    /// `None` for a lock form that isn't a lock yet, but can be drawn in.
    pub judgement: Option<Shared<Judgement>>,
    /// What a change set was read from.
    #[prop_or_default]
    pub text: Shared<Rc<str>>,
    /// Tells the proposal from others.
    pub subject: AttrValue,
    pub is_live: bool,
    #[prop_or_default]
    pub onredraw: Option<Callback<Redraw>>,
    #[prop_or_default]
    pub ondraw: Option<Callback<Vec<Stretch>>>,
    /// What the form has so far.
    #[prop_or_default]
    pub unjudged: Vec<Stretch>,
}

#[component]
pub fn Whereabouts(
    WhereaboutsProps { judgement, text, subject, is_live, onredraw, ondraw, unjudged }: &WhereaboutsProps,
) -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let evidence = match judgement {
        Some(judgement) => judgement.evidence(),
        None if *is_live => &live.evidence,
        None => workbench.evidence(),
    };
    let known = Known::of(evidence, MAP_TOPICS);
    let proposal = judgement.as_ref().map(|it| Shared::from(Rc::clone(&it.proposal)));
    let own = use_memo(proposal, |proposal| {
        OwnShapes::read(proposal.as_ref().and_then(|it| it.change_set()), text)
    });
    let scene = use_memo(
        (judgement.clone(), known.clone(), unjudged.clone()),
        |(judgement, known, unjudged)| match judgement {
            Some(judgement) => Scene::of(&judgement.assessment, &own),
            None => Scene::of_stretches(unjudged, known.roads()),
        },
    );
    let sequences = use_memo(
        (judgement.clone(), unjudged.clone(), *is_live && live.has_roads()),
        |(judgement, unjudged, is_asked_for)| match judgement {
            _ if !is_asked_for => Vec::new(),
            Some(judgement) => Scene::sequences_of(&judgement.assessment),
            None => unjudged.iter().map(|it| it.sequence).collect(),
        },
    );
    use_map_roads(&sequences);

    let has_diagram = judgement
        .as_ref()
        .is_some_and(|it| it.set().is_none() || !it.report().conflicts.is_empty());
    let can_draw =
        ondraw.is_some() && (*is_live && live.has_roads() || known.roads().has_courses());
    if !has_diagram && !can_draw && scene.features.is_empty() && scene.flaws.is_empty() {
        return nothing();
    }
    html! {
        <Card title={t!(lang, "diagram-title")}>
            <div class="where">
                <MapView
                    scene={Shared::from(scene)}
                    {known}
                    {subject}
                    is_live={*is_live}
                    judgement={judgement.clone()}
                    shows_other_locks=true
                    is_for_browsing={ondraw.is_some()}
                    ondraw={ondraw.clone()}
                />
                if let Some(judgement) = judgement {
                    <Diagram {judgement} onredraw={onredraw.clone()} />
                }
            </div>
        </Card>
    }
}
