//! What a page's contents table shares with the views that point into it.

use std::{num::NonZeroUsize, rc::Rc};

use veglas_nvdb::ProposalFile;
use yew::prelude::*;

use crate::shared::Shared;

pub type ContentsHandle = UseReducerHandle<ContentsState>;

/// Some rows that the user has asked to see.
#[derive(Clone, PartialEq)]
pub struct Spotlight {
    /// The set that they are rows of.
    pub of: Shared<ProposalFile>,
    /// Rising.
    pub rows: Shared<Vec<usize>>,
    /// What they have in common.
    pub about: AttrValue,
}

#[derive(Clone, Default, PartialEq)]
pub struct ContentsState {
    pub spotlight: Option<Spotlight>,
    /// Rises each time that rows are asked for, so that the table comes into view.
    pub requests: u32,
    /// The most objects in a part, as typed.
    pub cap: AttrValue,
}

impl ContentsState {
    pub fn most_objects(&self) -> Option<usize> {
        self.cap.trim().parse().ok().map(NonZeroUsize::get)
    }
}

pub enum ContentsAction {
    Show(Spotlight),
    ShowAll,
    SetCap(String),
}

impl Reducible for ContentsState {
    type Action = ContentsAction;

    fn reduce(self: Rc<Self>, action: ContentsAction) -> Rc<Self> {
        let before = Rc::unwrap_or_clone(self);
        Rc::new(match action {
            ContentsAction::Show(rows) => {
                Self { spotlight: Some(rows), requests: before.requests + 1, ..before }
            }
            ContentsAction::ShowAll => Self { spotlight: None, ..before },
            ContentsAction::SetCap(cap) => Self { cap: cap.into(), ..before },
        })
    }
}

#[hook]
pub fn use_contents_state() -> ContentsHandle {
    let alone = use_reducer(ContentsState::default);
    use_context().unwrap_or(alone)
}
