//! What the user has loaded and typed on the Preview page. It outlives a visit to another page.

use std::{ops::Deref, rc::Rc};

use veglas_core::{Checker, Rules, Scope, Timestamp};
use veglas_nvdb::{
    Document, Format, Input, Kind, Problem, ProposalFile, ReadError, extension::Draft, upper_case,
    write,
};
use veglas_words::{Against, Lang, say};
use yew::prelude::*;

use super::lock_form::LockForm;
use crate::shared::Shared;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Giver {
    #[default]
    User,
    Example,
    /// The page that embeds the panel.
    Host,
}

/// Where a file came from.
#[derive(Clone, Default, PartialEq)]
pub struct Origin {
    pub name: String,
    pub saved: Option<Timestamp>,
    pub giver: Giver,
}

/// A file that has been read, or why it could not be. `None` is a failure to get its bytes.
pub struct Arrival {
    pub origin: Origin,
    /// With the text of a proposal.
    pub content: Result<(Document, Rc<str>), Option<ReadError>>,
}

impl Arrival {
    pub fn read(origin: Origin, input: Result<Input, ReadError>) -> Self {
        let read = |input: Input| {
            // `[]` could be an empty look-up, and must not pass for "nothing is locked" by accident.
            let name = upper_case(&origin.name);
            if input.is_empty_list()
                && !["LOCK", "LÅS", "LAS"].iter().any(|word| name.contains(word))
            {
                return Err(Problem::EmptyList.into());
            }
            let document = input.document()?;
            let text = if matches!(document, Document::Proposal(_)) { input.text() } else { "" };
            Ok((document, text.into()))
        };
        Self { content: input.and_then(read).map_err(Some), origin }
    }
}

#[derive(Clone)]
pub enum Body {
    Text(Rc<str>),
    Form(LockForm),
}

#[derive(Clone)]
pub struct Proposed {
    pub id: u32,
    /// Differs for every content that any proposal has had.
    pub stamp: u32,
    pub origin: Origin,
    pub body: Body,
    pub content: Result<Shared<ProposalFile>, ReadError>,
    /// The draft that it is saved as, with the stamp that it had then.
    pub draft: Option<(Rc<Draft>, u32)>,
    /// Its text is open for editing.
    pub is_open: bool,
    /// A part of it has been submitted, and this is the only copy of the rest.
    pub is_remainder: bool,
}

impl Proposed {
    /// `None` for a form that isn't a lock yet.
    pub fn text(&self) -> Option<Rc<str>> {
        match (&self.body, self.content.as_deref()) {
            (Body::Text(text), _) => Some(Rc::clone(text)),
            (_, Ok(ProposalFile::Lock(scope))) => {
                Some(write::proposed_lock(Format::Json, scope).into())
            }
            _ => None,
        }
    }

    pub fn is_form(&self) -> bool {
        matches!(self.body, Body::Form(_))
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.draft.as_ref().is_some_and(|(_, saved)| *saved != self.stamp)
    }

    pub fn name(&self, lang: Lang) -> String {
        match &self.draft {
            Some((draft, _)) => draft.name.clone(),
            None if self.origin.name.is_empty() => lang.pick("Your lock", "Din lås").into(),
            None => self.origin.name.clone(),
        }
    }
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
    pub chosen: u32,
    pub evidence: Vec<Evidence>,
    /// Made of the evidence.
    pub checker: Shared<Checker>,
    /// The large file that is being read.
    pub reading: Option<String>,
    /// The files that could not be read. Each forbids "clear" until it is given again or dismissed.
    pub refused: Vec<(Origin, Option<ReadError>)>,
    /// What has been submitted from here: a name, and the set's id.
    pub sent: Vec<(String, String)>,
    /// Even if it could not be read, it stands in the source's place.
    pub host_gives_evidence: bool,
    serial: u32,
}

type Edit = Box<dyn FnOnce(&mut Workbench)>;

impl Reducible for Workbench {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut next = Self::clone(&self);
        edit(&mut next);
        if next.chosen().is_none() {
            next.chosen = next.proposals.iter().rfind(|it| !it.is_form()).map_or(0, |it| it.id);
        }
        Rc::new(next)
    }
}

/// The workbench, and the way to change it.
#[derive(Clone)]
pub struct Bench(pub UseReducerHandle<Workbench>);

impl Bench {
    pub fn edit(&self, edit: impl FnOnce(&mut Workbench) + 'static) {
        self.0.dispatch(Box::new(edit));
    }

    pub fn action<T: 'static>(&self, edit: impl Fn(&mut Workbench, T) + 'static) -> Callback<T> {
        let (bench, edit) = (self.0.dispatcher(), Rc::new(edit));
        Callback::from(move |value| {
            let edit = Rc::clone(&edit);
            bench.dispatch(Box::new(move |workbench| edit(workbench, value)));
        })
    }
}

impl Deref for Bench {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        &self.0
    }
}

/// It changes with nearly every action, so it is not worth comparing.
impl PartialEq for Bench {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Workbench {
    pub fn chosen(&self) -> Option<&Proposed> {
        self.proposals.iter().find(|it| it.id == self.chosen)
    }

    pub fn get(&mut self, id: u32) -> Option<&mut Proposed> {
        self.proposals.iter_mut().find(|it| it.id == id)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.proposals.iter().any(|it| it.is_remainder || it.has_unsaved_edits())
    }

    pub fn against(&self, lang: Lang, now: Timestamp) -> Against {
        let lists = self.evidence.iter().filter(|file| file.content.kind() == Kind::Locks);
        let lists: Vec<_> = lists.map(|file| &file.origin).collect();
        let mut origin =
            say!(lang, "in {}", "i {}", lang.some_of(lists.iter().map(|list| &list.name), 3));
        if lists.iter().all(|list| list.giver == Giver::Host) {
            origin = lang.pick("that this page has given", "som denne siden har oppgitt").into();
        }
        if let Some(oldest) = lists.iter().filter_map(|list| list.saved).min() {
            origin += &say!(lang, ", saved {}", ", lagret {}", lang.ago(oldest, now));
        }
        Against {
            example: lists.iter().any(|list| list.giver == Giver::Example),
            ..Against::new(&self.checker, origin)
        }
    }

    /// A file takes the place of one of its kind and name. The user's own files clear away the
    /// example, so that invented look-ups never vouch for real objects.
    pub fn receive(&mut self, arrivals: Vec<Arrival>) {
        // A pasted text has no name of its own to come back under.
        let is_pasted = |origin: &Origin| origin.giver == Giver::User && origin.saved.is_none();
        let retries =
            |new: &Origin, old: &Origin| new.name == old.name || is_pasted(new) && is_pasted(old);
        self.refused.retain(|(old, _)| !arrivals.iter().any(|new| retries(&new.origin, old)));
        self.reading = None;
        let before: Vec<_> = self.evidence.iter().map(|file| Rc::clone(&file.content)).collect();
        for Arrival { origin, content } in arrivals {
            let (document, text) = match content {
                Ok(content) => content,
                Err(error) => {
                    self.refused.push((origin, error));
                    continue;
                }
            };
            let is_proposal = matches!(document, Document::Proposal(_));
            let goes = |old: &Origin, same_kind: bool| {
                same_kind && old.name == origin.name
                    || old.giver == Giver::Example && origin.giver != Giver::Example
            };
            self.evidence.retain(|old| !goes(&old.origin, old.content.kind() == document.kind()));
            self.proposals.retain(|old| old.draft.is_some() || !goes(&old.origin, is_proposal));
            match document {
                Document::Proposal(proposal) => self.add(origin, Body::Text(text), Ok(proposal)),
                document => self.evidence.push(Evidence { origin, content: Rc::new(document) }),
            }
        }
        if !before
            .iter()
            .map(Rc::as_ptr)
            .eq(self.evidence.iter().map(|file| Rc::as_ptr(&file.content)))
        {
            self.rebuild(self.checker.rules);
        }
    }

    pub fn rebuild(&mut self, rules: Rules) {
        let mut checker = Checker { rules, ..Checker::default() };
        for file in &self.evidence {
            Document::clone(&file.content).add_to(&mut checker);
        }
        self.checker = Shared::new(checker);
    }

    /// Chooses the latest form, or the latest file.
    pub fn compose(&mut self, form: bool) {
        match self.proposals.iter().rfind(|it| it.is_form() == form) {
            Some(latest) => self.chosen = latest.id,
            None if form => self.add_lock(String::new(), &Scope::default()),
            None => self.chosen = 0,
        }
    }

    pub fn add_lock(&mut self, name: String, scope: &Scope) {
        let body = Body::Form(scope.into());
        self.add(Origin { name, ..Origin::default() }, body.clone(), body.read());
    }

    pub fn add_text(&mut self, origin: Origin, text: Rc<str>) {
        let body = Body::Text(text);
        self.add(origin, body.clone(), body.read());
    }

    pub fn set_body(&mut self, id: u32, body: Body) {
        self.serial += 1;
        let stamp = self.serial;
        if let Some(proposed) = self.get(id) {
            (proposed.content, proposed.body, proposed.stamp) =
                (body.read().map(Shared::new), body, stamp);
        }
    }

    /// Unsaved edits to the same draft stay, unless they are to be given up.
    pub fn open_draft(&mut self, draft: Draft, give_up_edits: bool) {
        let is_it = |it: &Proposed| it.draft.as_ref().is_some_and(|(open, _)| open.id == draft.id);
        if let Some(edited) =
            self.proposals.iter().find(|it| is_it(it) && it.has_unsaved_edits() && !give_up_edits)
        {
            self.chosen = edited.id;
            return;
        }
        self.proposals.retain(|it| !is_it(it));
        self.add_text(Origin::default(), draft.proposal().into());
        if let Some(Ok(ProposalFile::Lock(scope))) = self.chosen().map(|it| it.content.as_deref()) {
            self.set_body(self.chosen, Body::Form(scope.into()));
        }
        if let Some(opened) = self.proposals.last_mut() {
            (opened.draft, opened.is_open) = (Some((Rc::new(draft), opened.stamp)), true);
        }
    }

    fn add(&mut self, origin: Origin, body: Body, content: Result<ProposalFile, ReadError>) {
        self.serial += 1;
        self.chosen = self.serial;
        let content = content.map(Shared::new);
        self.proposals.push(Proposed {
            id: self.serial,
            stamp: self.serial,
            origin,
            body,
            content,
            draft: None,
            is_open: false,
            is_remainder: false,
        });
    }
}

impl Body {
    fn read(&self) -> Result<ProposalFile, ReadError> {
        match self {
            Self::Text(text) => Input::from_text(&**text)?.proposal(),
            Self::Form(form) => form.scope().map(ProposalFile::Lock),
        }
    }
}
