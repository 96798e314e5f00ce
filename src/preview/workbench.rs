//! What the user has loaded and typed on the Preview page. It outlives a visit to another page.

use std::rc::Rc;

use veglas_core::{Checker, Rules, Timestamp};
use veglas_nvdb::{Document, Input, ProposalFile, ReadError};
use veglas_words::{Against, Lang, say};
use yew::prelude::*;

use super::lock_form::LockForm;
use crate::{report::Redraw, shared::Shared};

pub type Bench = UseReducerHandle<Workbench>;

/// Where a file came from.
#[derive(Clone, PartialEq)]
pub struct Origin {
    pub name: String,
    pub saved: Option<Timestamp>,
    pub example: bool,
}

/// A file that has been read, or why it could not be. `None` is a failure to get its bytes.
pub struct Arrival {
    pub origin: Origin,
    pub content: Result<Document, Option<ReadError>>,
}

impl Arrival {
    pub fn read(origin: Origin, input: Result<Input, ReadError>) -> Self {
        Self { origin, content: input.and_then(|input| input.document()).map_err(Some) }
    }
}

#[derive(Clone)]
pub struct Proposed {
    pub origin: Origin,
    pub content: Shared<ProposalFile>,
}

/// A lock list, look-ups or a catalogue.
#[derive(Clone)]
pub struct Evidence {
    pub origin: Origin,
    pub content: Rc<Document>,
}

#[derive(Clone, Default)]
pub struct Workbench {
    pub proposals: Vec<Proposed>,
    chosen: usize,
    pub evidence: Vec<Evidence>,
    /// Made of the evidence.
    pub checker: Shared<Checker>,
    pub composing: bool,
    pub form: LockForm,
    /// The files of the latest drop that could not be read.
    pub refused: Vec<(String, Option<ReadError>)>,
}

pub enum Action {
    Receive(Vec<Arrival>),
    Choose(usize),
    DropProposal(usize),
    DropEvidence(usize),
    UseRules(Rules),
    Compose(bool),
    Edit(LockForm),
    Redraw(Redraw),
    DismissRefused,
}

impl Action {
    pub fn sender(bench: &Bench) -> Callback<Self> {
        let bench = bench.dispatcher();
        Callback::from(move |action| bench.dispatch(action))
    }
}

impl Reducible for Workbench {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        match action {
            Action::Receive(arrivals) => next.receive(arrivals),
            Action::Choose(nth) => (next.chosen, next.composing) = (nth, false),
            Action::DropProposal(nth) => {
                next.proposals.remove(nth);
                next.chosen -= usize::from(next.chosen >= nth.max(1));
            }
            Action::DropEvidence(nth) => {
                next.evidence.remove(nth);
                next.rebuild(next.checker.rules);
            }
            Action::UseRules(rules) => next.rebuild(rules),
            Action::Compose(composing) => next.composing = composing,
            Action::Edit(form) => (next.form, next.composing) = (form, true),
            Action::Redraw(redraw) => next.form.redraw(&redraw),
            Action::DismissRefused => next.refused.clear(),
        }
        Rc::new(next)
    }
}

impl Workbench {
    pub fn chosen(&self) -> Option<&Proposed> {
        self.proposals.get(self.chosen)
    }

    pub fn is_chosen(&self, nth: usize) -> bool {
        !self.composing && self.chosen == nth
    }

    pub fn against(&self, lang: Lang, now: Timestamp) -> Against {
        let lists = self.evidence.iter().filter(|file| matches!(*file.content, Document::Locks(_)));
        let lists: Vec<_> = lists.map(|file| &file.origin).collect();
        let mut origin =
            say!(lang, "in {}", "i {}", lang.some_of(lists.iter().map(|list| &list.name), 3));
        if let Some(oldest) = lists.iter().filter_map(|list| list.saved).min() {
            origin += &say!(lang, ", saved {}", ", lagret {}", lang.ago(oldest, now));
        }
        Against {
            count: self.checker.locks.len(),
            origin,
            example: lists.iter().any(|list| list.example),
        }
    }

    /// A file takes the place of one with its name. The user's own files clear away the example,
    /// so that invented look-ups never vouch for real objects.
    fn receive(&mut self, arrivals: Vec<Arrival>) {
        self.refused.clear();
        let mut evidence_changed = false;
        for Arrival { origin, content } in arrivals {
            let document = match content {
                Ok(document) => document,
                Err(error) => {
                    self.refused.push((origin.name, error));
                    continue;
                }
            };
            let stays = |old: &Origin| old.name != origin.name && (origin.example || !old.example);
            let before = self.evidence.len();
            self.evidence.retain(|old| stays(&old.origin));
            evidence_changed |= self.evidence.len() != before;
            self.proposals.retain(|old| stays(&old.origin));
            if let Document::Proposal(proposal) = document {
                (self.chosen, self.composing) = (self.proposals.len(), false);
                self.proposals.push(Proposed { origin, content: Shared::new(proposal) });
            } else {
                self.evidence.push(Evidence { origin, content: Rc::new(document) });
                evidence_changed = true;
            }
        }
        self.chosen = self.chosen.min(self.proposals.len().saturating_sub(1));
        if evidence_changed {
            self.rebuild(self.checker.rules);
        }
    }

    fn rebuild(&mut self, rules: Rules) {
        let mut checker = Checker { rules, ..Checker::default() };
        for file in &self.evidence {
            Document::clone(&file.content).add_to(&mut checker);
        }
        self.checker = Shared::new(checker);
    }
}
