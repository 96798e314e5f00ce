//! The ways that things are drawn, and the key to them.

use veglas_app::map::{Feature, Role, Scene};
use veglas_core::Certainty;
use veglas_words::{Lang, t};
use yew::prelude::*;

use crate::{shared::Shared, state::use_lang};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Proposal,
    Blocks,
    MayBlock,
    Lock,
    Overlap,
    PossibleOverlap,
    OtherLock,
}

impl Style {
    pub const OF_A_SCENE: [Self; 6] = [
        Self::Proposal,
        Self::Blocks,
        Self::MayBlock,
        Self::Lock,
        Self::Overlap,
        Self::PossibleOverlap,
    ];

    pub fn of(feature: &Feature) -> Self {
        match (feature.role, feature.certainty) {
            (Role::Proposal, _) => Self::Proposal,
            (Role::Overlap, Some(Certainty::MayBlock)) => Self::PossibleOverlap,
            (Role::Overlap, _) => Self::Overlap,
            (Role::Lock, Some(Certainty::Blocks)) => Self::Blocks,
            (Role::Lock, Some(Certainty::MayBlock)) => Self::MayBlock,
            (Role::Lock, None) => Self::Lock,
        }
    }

    /// In `static/map-shapes.js`, and as a class.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proposal => "proposal",
            Self::Blocks => "blocks",
            Self::MayBlock => "may-block",
            Self::Lock => "lock",
            Self::Overlap => "overlap",
            Self::PossibleOverlap => "possible-overlap",
            Self::OtherLock => "other-lock",
        }
    }

    fn meaning(self, lang: Lang) -> String {
        match self {
            Self::Proposal => t!(lang, "legend-proposal"),
            Self::Blocks => t!(lang, "legend-blocks"),
            Self::MayBlock => t!(lang, "legend-may-block"),
            Self::Lock => t!(lang, "lock"),
            Self::Overlap => t!(lang, "legend-overlap"),
            Self::PossibleOverlap => t!(lang, "legend-possible-overlap"),
            Self::OtherLock => t!(lang, "legend-other-lock"),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct LegendProps {
    pub scene: Shared<Scene>,
    pub has_other_locks: bool,
}

#[component]
pub fn Legend(LegendProps { scene, has_other_locks }: &LegendProps) -> Html {
    let lang = use_lang();
    let used = Style::OF_A_SCENE
        .into_iter()
        .filter(|style| scene.features.iter().any(|it| Style::of(it) == *style));
    html! {
        <ul class="legend">
            for style in used.chain(has_other_locks.then_some(Style::OtherLock)) {
                <li>
                    <svg class={style.name()} viewBox="0 0 36 16" aria-hidden="true">
                        if matches!(style, Style::Overlap | Style::PossibleOverlap) {
                            <path class="outer" d="M1 8h16" /><path class="mark" d="m28 2 6 6-6 6-6-6z" />
                        } else {
                            <path class="outer" d="M8 8h20" /><path d="M8 8h20" />
                        }
                    </svg>
                    { style.meaning(lang) }
                </li>
            }
        </ul>
    }
}
