//! A verdict on the screen: the sentence, what is wrong or unknown, the picture, then the tables.

mod conflicts;
mod diagram;
mod findings;
mod parts;
mod track;
mod verdict;
mod whereabouts;

use veglas_app::judgement::Judgement;
use yew::prelude::*;

pub use self::{
    conflicts::Conflicts, diagram::Diagram, findings::Findings, parts::*, track::*, verdict::*,
    whereabouts::Whereabouts,
};
use crate::shared::Shared;

#[derive(Properties, PartialEq)]
pub struct JudgementProps {
    pub judgement: Shared<Judgement>,
}
